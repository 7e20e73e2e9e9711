package clocktower.internal.task.sample;

import clocktower.common.Budget;
import clocktower.internal.semantics.Orders;
import clocktower.internal.util.SplitMix64;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Draws the sequence of a problem's <i>units</i>: its stretches, and the items outside them. It is uniform among those
 * that put each unit where it may start and after one that it may follow, as far as those can be counted.
 */
final class UnitSequences {
    private static final long MOST_ARCS = 300_000;

    /** The most units whose followers are compared. */
    private static final int MOST_COMPARED = 1_000;

    /**
     * A stretch, or the loose items of one kind, each of which is placed by itself.
     *
     * @param starts the places where it may start
     */
    record Unit(BitSet kinds, int size, int copies, BitSet starts) {}

    private final List<Unit> units;

    /** By type: its units, once for each copy. Those of one type can change places in any sequence. */
    private final int[][] bags;

    /** Null if any sequence will do. */
    private final @Nullable ChoiceDiagram diagram;

    private UnitSequences(List<Unit> units, int[][] bags, @Nullable ChoiceDiagram diagram) {
        this.units = units;
        this.bags = bags;
        this.diagram = diagram;
    }

    /** Heeds both places and followers if it can, and else fewer. */
    static UnitSequences of(List<Unit> units, boolean placed, BitSet @Nullable [] followers, Budget budget) {
        BitSet[] follows = followers == null || units.size() > MOST_COMPARED ? null : follows(units, followers);
        UnitSequences counted = placed && follows != null ? counted(units, true, follows, budget) : null;
        counted = counted == null && placed ? counted(units, true, null, budget) : counted;
        counted = counted == null && follows != null ? counted(units, false, follows, budget) : counted;
        return counted != null
                ? counted
                : new UnitSequences(
                        units,
                        new int[][] {
                            bag(units, IntStream.range(0, units.size()).boxed().toList())
                        },
                        null);
    }

    /** By unit: those that may follow it. A stretch is said to follow itself, which it cannot anyway. */
    private static BitSet[] follows(List<Unit> units, BitSet[] followers) {
        BitSet[] follows = new BitSet[units.size()];
        for (int unit = 0; unit < follows.length; unit++) {
            BitSet kinds = new BitSet();
            units.get(unit).kinds().stream().forEach(kind -> kinds.or(followers[kind]));
            follows[unit] = new BitSet();
            for (int next = 0; next < follows.length; next++) {
                follows[unit].set(next, kinds.intersects(units.get(next).kinds()));
            }
        }
        return follows;
    }

    private static int[] bag(List<Unit> units, List<Integer> some) {
        return some.stream()
                .flatMap(unit -> Collections.nCopies(units.get(unit).copies(), unit).stream())
                .mapToInt(unit -> unit)
                .toArray();
    }

    private static @Nullable UnitSequences counted(
            List<Unit> units, boolean placed, BitSet @Nullable [] follows, Budget budget) {
        List<List<Integer>> types = types(units, placed, follows, budget);
        int[][] bags = types.stream().map(type -> bag(units, type)).toArray(int[][]::new);
        int count = bags.length;
        // A state is the units left of each type, then the places filled and the last type.
        int[] first = new int[count + 2];
        Arrays.setAll(first, type -> type < count ? bags[type].length : 0);
        ChoiceDiagram.Choices choices = (layer, state, sink) -> {
            for (int type = 0; type < count && placed; type++) {
                if (state[type] > 0 && units.get(bags[type][0]).starts().length() <= state[count]) {
                    return;
                }
            }
            for (int type = 0; type < count; type++) {
                Unit unit = units.get(bags[type][0]);
                int[] before = bags[state[count + 1]];
                if (state[type] > 0
                        && (!placed || unit.starts().get(state[count]))
                        && (follows == null || layer == 0 || follows[before[before.length - 1]].get(bags[type][0]))) {
                    int[] next = state.clone();
                    next[type]--;
                    next[count] += placed ? unit.size() : 0;
                    next[count + 1] = follows == null ? 0 : type;
                    sink.add(type, next, 0);
                }
            }
        };
        int layers = units.stream().mapToInt(Unit::copies).sum();
        ChoiceDiagram diagram = ChoiceDiagram.of(layers, first, choices, MOST_ARCS, budget);
        return diagram == null ? null : new UnitSequences(units, bags, diagram);
    }

    private static List<List<Integer>> types(
            List<Unit> units, boolean placed, BitSet @Nullable [] follows, Budget budget) {
        List<List<Integer>> types = new ArrayList<>();
        Map<Object, List<List<Integer>>> byPlaces = new HashMap<>();
        for (int index = 0; index < units.size(); index++) {
            budget.check();
            int unit = index;
            Object look =
                    placed ? List.of(units.get(unit).size(), units.get(unit).starts()) : List.of();
            List<List<Integer>> alike = byPlaces.computeIfAbsent(look, first -> new ArrayList<>());
            List<Integer> type = alike.stream()
                    .filter(some -> follows == null || areTwins(units, follows, some.get(0), unit))
                    .findFirst()
                    .orElseGet(ArrayList::new);
            if (type.isEmpty()) {
                alike.add(type);
                types.add(type);
            }
            type.add(unit);
        }
        return types;
    }

    /** Whether any copy of one can change places with any of the other. */
    private static boolean areTwins(List<Unit> units, BitSet[] follows, int x, int y) {
        boolean mutual = follows[x].get(y);
        return follows[y].get(x) == mutual
                && (units.get(x).copies() == 1 || follows[x].get(x) == mutual)
                && (units.get(y).copies() == 1 || follows[y].get(y) == mutual)
                && IntStream.range(0, follows.length)
                        .allMatch(other -> other == x
                                || other == y
                                || (follows[x].get(other) == follows[y].get(other)
                                        && follows[other].get(x) == follows[other].get(y)));
    }

    boolean isEmpty() {
        return diagram != null && diagram.isEmpty();
    }

    /** The units, first to last. There must be a sequence. */
    int[] draw(SplitMix64 random) {
        int[] typeAt = diagram != null
                ? diagram.draw(random)
                : new int[units.stream().mapToInt(Unit::copies).sum()];
        return Orders.dealt(typeAt, bags, random);
    }
}
