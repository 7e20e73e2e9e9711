package clocktower.internal.symmetry;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.Path;
import clocktower.internal.model.Kinds;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;
import java.util.stream.IntStream;

/**
 * One term of a count under symmetry: the valid orders of kinds that meet some further conditions, and what each of
 * them weighs.
 */
public record BurnsideTerm(BigInteger weight, List<Fix> fixes) implements Serializable {
    /** All orders, each once. */
    public static final BurnsideTerm ALL = new BurnsideTerm(BigInteger.ONE, List.of());

    /** A condition on an order. Stored splits hold these by name, so their meanings never change. */
    public record Fix(Type type, int x, int y) implements Serializable {}

    /** The kinds of {@link Fix}. */
    public enum Type {
        /** Place x holds kind y. */
        PIN,
        /** Place x holds an earlier kind than place y. */
        ASCENT,
        /** Kind x stands before kind y. */
        PRECEDENCE,
        /** The order repeats after x places. */
        ROTATION,
        /** Places that add up to x, round the ring, hold the same kind. If y is 1, so do the two on the axis. */
        REFLECTION,
        /** The first place holds an earlier kind than all others. */
        LEAST_FIRST
    }

    /** The term with no fix but its pin, moved to the first place. */
    public BurnsideTerm pinnedFirst() {
        return new BurnsideTerm(
                weight,
                fixes.stream()
                        .filter(fix -> fix.type == Type.PIN)
                        .map(fix -> new Fix(Type.PIN, 0, fix.y))
                        .toList());
    }

    /** Where the turn or mirror that maps its orders onto themselves takes a place, of {@code n}. */
    public int image(int place, int n) {
        for (Fix fix : fixes) {
            if (fix.type == Type.ROTATION || fix.type == Type.REFLECTION) {
                return Math.floorMod(fix.type == Type.ROTATION ? fix.x + place : fix.x - place, n);
            }
        }
        return place;
    }

    /** Whether it asks which of two kinds is the earlier, so that none can be renamed. */
    public boolean comparesKinds() {
        return fixes.stream().anyMatch(fix -> fix.type == Type.ASCENT || fix.type == Type.LEAST_FIRST);
    }

    /** How many places are pinned to a kind. */
    public int pins(int kind) {
        return (int) fixes.stream()
                .filter(fix -> fix.type == Type.PIN && fix.y == kind)
                .count();
    }

    /** Whether its fixes name only places and kinds that there are. */
    public boolean fits(int n, int kinds) {
        return fixes.stream()
                .allMatch(fix -> fix.x >= 0
                        && fix.y >= 0
                        && switch (fix.type) {
                            case PIN -> fix.x < n && fix.y < kinds;
                            case ASCENT -> fix.x < fix.y && fix.y < n;
                            case PRECEDENCE -> fix.x < kinds && fix.y < kinds;
                            case ROTATION -> fix.x > 0 && fix.x <= n;
                            case REFLECTION -> fix.x < n && fix.y <= 1;
                            case LEAST_FIRST -> true;
                        });
    }

    /** The automata that admit just the orders which meet its fixes. */
    public List<Automaton> automata(Path path) {
        return fixes.stream().map(fix -> automaton(fix, path)).toList();
    }

    private Automaton automaton(Fix fix, Path path) {
        int n = path.size;
        return switch (fix.type) {
            case PIN -> new SymmetryBreaker.Pin(path, fix.x, fix.y);
            case ASCENT -> new SymmetryBreaker.Ascent(path, fix.x, fix.y);
            case LEAST_FIRST -> new SymmetryBreaker.LeastFirst(path);
            case PRECEDENCE -> new SymmetryBreaker.Precedence(path, fix.x, fix.y);
            case ROTATION ->
                fixedPoints(
                        IntStream.range(0, n).map(p -> Math.max(-1, p - fix.x)).toArray(), fix.x, n / fix.x, path);
            case REFLECTION -> {
                int[] source = IntStream.range(0, n)
                        .map(p -> Math.floorMod(fix.x - p, n) < p ? Math.floorMod(fix.x - p, n) : -1)
                        .toArray();
                if (fix.y == 1) {
                    source[n / 2] = 0;
                }
                yield fixedPoints(source, fix.x == 0 ? n / 2 + 1 : (n + 1) / 2, 2, path);
            }
        };
    }

    private Automaton fixedPoints(int[] source, int copying, int orbit, Path path) {
        Kinds kinds = path.kinds;
        // Where items are left out nothing is pinned, and any kind may take the places that are their own image.
        int onAxis = orbit * copying - path.size;
        int[] share = IntStream.range(0, kinds.count())
                .map(kind -> (kinds.size(kind) + (path.placesAll() ? pins(kind) : onAxis)) / orbit)
                .toArray();
        return new FixedPointAutomaton(path, source, copying, share);
    }
}
