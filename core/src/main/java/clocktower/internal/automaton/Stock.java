package clocktower.internal.automaton;

import clocktower.common.Budget;
import clocktower.internal.model.Kinds;
import clocktower.problem.Choice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The unused items of a choice as a key holds them: without what cannot change the number of completions.
 *
 * <ul>
 *   <li>Under {@code one per}, pools that offer the same are exchangeable, so only the number taken of each sort counts.
 *   <li>If no automaton {@linkplain Automaton#readsUsed reads the used items}, it does not matter which item a pool gave,
 *       nor how many more copies there are than open places.
 * </ul>
 */
final class Stock {
    /** By kind, after an {@link #update}. */
    final int[] left;

    private final Path path;
    private final boolean forgets;
    /** Kinds from pools that give one item. Only the sum of their used items counts. */
    private final int[][] bags;

    private Stock(Path path, boolean forgets, int[][] bags) {
        this.path = path;
        this.forgets = forgets;
        this.bags = bags;
        left = new int[path.left.length];
    }

    /** Null if it would leave nothing out. */
    static @Nullable Stock of(Path path, Automaton[] automata, Budget budget) {
        Kinds kinds = path.kinds;
        if (!kinds.isChoosing()) {
            return null;
        }
        boolean forgets = Arrays.stream(automata).noneMatch(Automaton::readsUsed);
        Choice choice = kinds.items().choice();
        if (choice.column() == null) {
            return forgets && !kinds.areSingle() ? new Stock(path, true, new int[0][]) : null;
        }
        int[] looks = kinds.looks(budget);
        Map<List<Integer>, Integer> offers = new HashMap<>();
        Map<List<Integer>, List<Integer>> bags = new LinkedHashMap<>();
        for (int[] rows : choice.pools()) {
            int[] pool = Arrays.stream(rows).map(kinds::of).toArray();
            int offer = offers.computeIfAbsent(
                    Arrays.stream(pool)
                            .map(kind -> looks[kind])
                            .sorted()
                            .boxed()
                            .toList(),
                    fresh -> offers.size());
            Arrays.stream(pool)
                    .filter(kind -> kinds.most(kind) == 1)
                    .forEach(kind -> bags.computeIfAbsent(
                                    List.of(offer, forgets ? 0 : looks[kind]), fresh -> new ArrayList<>())
                            .add(kind));
        }
        return new Stock(
                path,
                false,
                bags.values().stream()
                        .map(bag -> bag.stream().mapToInt(kind -> kind).toArray())
                        .toArray(int[][]::new));
    }

    /** Those of the families that lie in no bag. */
    List<int[]> outside(List<int[]> families) {
        return families.stream()
                .filter(family -> bags.length == 0 || path.kinds.most(family[0]) > 1)
                .toList();
    }

    void update() {
        int most = forgets ? path.size - path.length : Integer.MAX_VALUE;
        for (int kind = 0; kind < left.length; kind++) {
            left[kind] = Math.min(path.left[kind], most);
        }
        for (int[] bag : bags) {
            int used = 0;
            for (int kind : bag) {
                used += path.kinds.size(kind) - path.left[kind];
            }
            for (int i = 0; i < bag.length; i++) {
                left[bag[i]] = i < used ? 0 : 1;
            }
        }
    }
}
