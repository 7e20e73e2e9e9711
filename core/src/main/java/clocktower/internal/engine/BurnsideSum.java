package clocktower.internal.engine;

import clocktower.internal.automaton.Cursor;
import clocktower.internal.automaton.Technique;
import clocktower.internal.model.Kinds;
import clocktower.internal.symmetry.BurnsideTerm;
import clocktower.problem.Items;
import clocktower.problem.Problem;
import clocktower.problem.Symmetry;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiConsumer;
import java.util.stream.IntStream;

/**
 * A count under symmetry, by Burnside's lemma: the number of classes is the average, over all rotations and
 * reflections, of the valid orders that each maps onto themselves. The first term is the identity's. Without repeated
 * items it is the only one.
 */
public record BurnsideSum(List<BurnsideTerm> list, BigInteger divisor) implements Serializable {
    /** Probing for the best pin takes the cube of this. */
    private static final int MOST_PROBED = 64;

    /** For a count. A ring whose turns are all valid is searched in one turn only, even if they count apart. */
    public static BurnsideSum of(SearchSpace space) {
        return of(space, space.turnsFreely());
    }

    /** For a list: the first term shows every class at least once. */
    public static BurnsideSum showingAll(SearchSpace space) {
        return of(space, space.problem().symmetry().rotates());
    }

    /** As {@link #showingAll}, but if it can a choice then shows each class once, even where its states grow by that. */
    public static BurnsideSum forList(SearchSpace space) {
        return space.model.instance.placesAll() ? showingAll(space) : ofChoice(space, true);
    }

    /**
     * Where no row comes twice, one turn of a ring has its earliest kind first. That is used unless the kinds gain more
     * from being renamed.
     */
    private static BurnsideSum ofChoice(SearchSpace space, boolean directed) {
        Kinds kinds = space.kinds();
        Symmetry symmetry = space.problem().symmetry();
        int n = space.problem().size();
        boolean repeats = IntStream.range(0, kinds.count()).anyMatch(kind -> kinds.most(kind) > 1);
        if (repeats || n <= 2 || symmetry == Symmetry.NONE || space.renamings() > n) {
            return withFixedPoints(space.problem(), repeats);
        }
        List<BurnsideTerm.Fix> fixes = new ArrayList<>();
        long turns = symmetry.rotates() ? n : 1;
        if (symmetry.rotates()) {
            fixes.add(new BurnsideTerm.Fix(BurnsideTerm.Type.LEAST_FIRST, 0, 0));
        }
        if (symmetry.mirrors() && directed) {
            fixes.add(new BurnsideTerm.Fix(BurnsideTerm.Type.ASCENT, fixes.size(), n - 1));
        }
        long group = symmetry.mirrors() ? 2 * turns : turns;
        return new BurnsideSum(
                List.of(new BurnsideTerm(BigInteger.valueOf(directed ? group : turns), List.copyOf(fixes))),
                BigInteger.valueOf(group));
    }

    /**
     * Where items are left out, none can be pinned, and any may stand on an axis. Each kind is one row, so a term weighs
     * just as much as the rotations or reflections that it stands for.
     */
    private static BurnsideSum withFixedPoints(Problem problem, boolean repeats) {
        int n = problem.size();
        int turns = problem.symmetry().rotates() ? n : 1;

        List<BurnsideTerm> terms = new ArrayList<>(List.of(BurnsideTerm.ALL));
        BiConsumer<Integer, BurnsideTerm.Fix> add =
                (times, fix) -> terms.add(new BurnsideTerm(BigInteger.valueOf(times), List.of(fix)));
        for (int orbit = 2; orbit <= turns && repeats; orbit++) {
            if (n % orbit == 0) {
                add.accept(totient(orbit), new BurnsideTerm.Fix(BurnsideTerm.Type.ROTATION, n / orbit, 0));
            }
        }
        if (problem.symmetry().mirrors() && (repeats || n <= 2)) {
            // Half the axes of an even ring run through two places.
            int throughTwo = turns % 2 == 0 ? turns / 2 : 0;
            add.accept(turns - throughTwo, new BurnsideTerm.Fix(BurnsideTerm.Type.REFLECTION, n - 1, 0));
            if (throughTwo > 0) {
                add.accept(throughTwo, new BurnsideTerm.Fix(BurnsideTerm.Type.REFLECTION, 0, 0));
            }
        }
        return new BurnsideSum(
                List.copyOf(terms), BigInteger.valueOf(problem.symmetry().mirrors() ? 2L * turns : turns));
    }

    private static BurnsideSum of(SearchSpace space, boolean pins) {
        if (!space.model.instance.placesAll()) {
            return ofChoice(space, false);
        }
        Kinds kinds = space.kinds();
        Symmetry symmetry = space.problem().symmetry();
        int n = kinds.items().size();
        int turns = symmetry.rotates() ? n : 1;
        int pin = pins ? choosePin(space) : -1;
        // Of all orders, the share with the pinned kind at a given place is its share of the items.
        int pinned = pin < 0 ? 1 : kinds.size(pin);
        List<BurnsideTerm.Fix> fixes = breakSymmetry(space, pin);
        int images = (pins ? n : 1) * (fixes.size() > (pin < 0 ? 0 : 1) ? 2 : 1);
        List<BurnsideTerm> terms = new ArrayList<>(List.of(term(kinds, 1, images, fixes)));
        for (int orbit = 2; orbit <= turns; orbit++) {
            if (leftOver(kinds.items(), orbit).isEmpty()) {
                terms.add(term(
                        kinds,
                        orbit,
                        (long) totient(orbit) * pinned,
                        List.of(new BurnsideTerm.Fix(BurnsideTerm.Type.ROTATION, n / orbit, 0))));
            }
        }
        if (symmetry.mirrors()) {
            addReflections(terms, kinds, turns, pinned);
        }
        long group = symmetry.mirrors() ? 2L * turns : turns;
        return new BurnsideSum(List.copyOf(terms), BigInteger.valueOf(group * pinned));
    }

    /** The first term. Every valid order is one of its orders, turned or mirrored. */
    public BurnsideTerm identity() {
        return list.get(0);
    }

    /** Whether the first term shows every class exactly once. */
    public boolean areExact(Kinds kinds) {
        return list.size() == 1 && identity().weight().equals(kinds.fillings(1).multiply(divisor));
    }

    private static List<BurnsideTerm.Fix> breakSymmetry(SearchSpace space, int pin) {
        Kinds kinds = space.kinds();
        int n = kinds.items().size();
        List<BurnsideTerm.Fix> pins =
                pin < 0 ? List.of() : List.of(new BurnsideTerm.Fix(BurnsideTerm.Type.PIN, 0, pin));
        if (!space.problem().symmetry().mirrors() || n < pins.size() + 2) {
            return pins;
        }
        List<BurnsideTerm.Fix> fixes = new ArrayList<>(pins);
        if (kinds.areSingle() && !space.uses(Technique.EARLY_SYMMETRY)) {
            fixes.add(new BurnsideTerm.Fix(BurnsideTerm.Type.ASCENT, pins.size(), n - 1));
        } else if (kinds.areSingle() && pin >= 0 && space.remembersTwoFirstPlaces()) {
            // The key holds the first two places anyway, so ordering the pin's neighbours halves the tree for nothing.
            return List.of(
                    new BurnsideTerm.Fix(BurnsideTerm.Type.PIN, 1, pin),
                    new BurnsideTerm.Fix(BurnsideTerm.Type.ASCENT, 0, 2));
        } else {
            // Those that can follow the pin come first: if it has only two neighbours, that decides at once.
            Cursor cursor = space.cursor(new BurnsideTerm(BigInteger.ONE, pins));
            int[] near = pin >= 0 && cursor.moveTo(new int[] {pin}) ? cursor.candidates() : new int[0];
            int[] pair = IntStream.concat(IntStream.of(near), IntStream.range(0, kinds.count()))
                    .filter(kind -> kind != pin && kinds.size(kind) == 1)
                    .distinct()
                    .limit(2)
                    .toArray();
            if (pair.length == 2) {
                fixes.add(new BurnsideTerm.Fix(BurnsideTerm.Type.PRECEDENCE, pair[0], pair[1]));
            }
        }
        return List.copyOf(fixes);
    }

    /** The rarest kind; among those, the one with the fewest ways to go on; among those, the last. */
    private static int choosePin(SearchSpace space) {
        Kinds kinds = space.kinds();
        Cursor cursor = space.cursor(BurnsideTerm.ALL);
        boolean probe = space.uses(Technique.EARLY_SYMMETRY) && kinds.count() <= MOST_PROBED && cursor.path.size > 3;
        int[] ways = IntStream.range(0, kinds.count())
                .map(kind -> probe && cursor.moveTo(new int[] {kind}) ? waysOn(cursor) : 0)
                .toArray();
        return IntStream.range(0, kinds.count())
                .boxed()
                .min(Comparator.comparingInt(kinds::size)
                        .thenComparingInt(kind -> ways[kind])
                        .thenComparing(Comparator.reverseOrder()))
                .orElseThrow();
    }

    private static int waysOn(Cursor cursor) {
        int ways = 0;
        for (int kind : cursor.candidates()) {
            if (cursor.push(kind)) {
                ways += Long.bitCount(cursor.allowed(0));
                cursor.pop();
            }
        }
        return ways;
    }

    /** Only places on the axis are their own image, so they must hold the rows with an odd number of copies. */
    private static void addReflections(List<BurnsideTerm> terms, Kinds kinds, int turns, long pinned) {
        int n = kinds.items().size();
        List<Integer> odd = leftOver(kinds.items(), 2).stream().map(kinds::of).toList();
        BurnsideTerm.Fix reverse = new BurnsideTerm.Fix(BurnsideTerm.Type.REFLECTION, n - 1, 0);
        if (odd.size() == 1) {
            terms.add(term(
                    kinds,
                    2,
                    turns * pinned,
                    List.of(reverse, new BurnsideTerm.Fix(BurnsideTerm.Type.PIN, n / 2, odd.get(0)))));
        } else if (odd.isEmpty()) {
            terms.add(term(kinds, 2, Math.max(1, turns / 2) * pinned, List.of(reverse)));
        }
        // Half the axes of an even ring run through two places.
        if (turns > 1 && odd.isEmpty()) {
            terms.add(term(
                    kinds, 2, turns / 2 * pinned, List.of(new BurnsideTerm.Fix(BurnsideTerm.Type.REFLECTION, 0, 1))));
        } else if (turns > 1 && odd.size() == 2) {
            List<BurnsideTerm.Fix> fixes = List.of(
                    new BurnsideTerm.Fix(BurnsideTerm.Type.REFLECTION, 0, 0),
                    new BurnsideTerm.Fix(BurnsideTerm.Type.PIN, 0, odd.get(0)),
                    new BurnsideTerm.Fix(BurnsideTerm.Type.PIN, n / 2, odd.get(1)));
            terms.add(term(kinds, 2, turns * pinned, fixes));
        }
    }

    private static BurnsideTerm term(Kinds kinds, int orbit, long times, List<BurnsideTerm.Fix> fixes) {
        return new BurnsideTerm(kinds.fillings(orbit).multiply(BigInteger.valueOf(times)), fixes);
    }

    /** Up to three rows whose copies do not fill whole orbits. */
    private static List<Integer> leftOver(Items items, int orbit) {
        return IntStream.range(0, items.rows().size())
                .filter(row -> items.copies(row) % orbit != 0)
                .limit(3)
                .boxed()
                .toList();
    }

    /** How many rotations have orbits of this size. */
    private static int totient(int orbit) {
        BigInteger size = BigInteger.valueOf(orbit);
        return (int) IntStream.rangeClosed(1, orbit)
                .filter(k -> size.gcd(BigInteger.valueOf(k)).equals(BigInteger.ONE))
                .count();
    }
}
