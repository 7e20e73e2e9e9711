package clocktower.internal.engine.parts;

import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Model;
import clocktower.internal.constraint.WindowTypes;
import clocktower.internal.model.Instance;
import clocktower.internal.model.Kinds;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.semantics.Groups;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntUnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The groups of kinds that stand side by side in every valid order, however the rules say so. Two that share an item
 * make one longer stretch.
 */
public final class Stretches {
    /** The most kinds whose followers are closed transitively. */
    private static final int MOST_KINDS = 600;

    /** By kind: the places that it may have. Null if that is not known. */
    public final BitSet @Nullable [] places;

    /** By kind: those that may follow it. Null if that is not known. */
    public final BitSet @Nullable [] followers;

    private final Instance instance;
    private final Kinds kinds;

    /** A forest of kinds, with a tree for each stretch. */
    private final int[] parent;

    private final BitSet grouped = new BitSet();

    /** The model's orders must hold all of its items. */
    public Stretches(Model model) {
        instance = model.instance;
        kinds = instance.kinds;
        parent = IntStream.range(0, kinds.count()).toArray();
        List<MemberFunction> conditions = model.conditions();
        places = !instance.ring && conditions.stream().anyMatch(each -> each.arity() == 1)
                ? model.allowedPlaces()
                : null;
        followers = conditions.stream().anyMatch(each -> each.arity() == 2) ? model.followers() : null;
        for (Constraint constraint : model.constraints) {
            int[] groups = constraint.groups();
            if (groups != null) {
                join(kind -> groups[kinds.row(kind, 0)]);
            }
        }
        if (places != null) {
            cut(places);
        }
        if (followers != null && !instance.ring && kinds.count() <= MOST_KINDS) {
            // A line that leaves a strongly connected component cannot come back to it.
            BitSet[] reach = closure(
                    Arrays.stream(followers).map(row -> (BitSet) row.clone()).toArray(BitSet[]::new));
            join(kind -> IntStream.range(0, reach.length)
                    .filter(other -> reach[kind].get(other) && reach[other].get(kind))
                    .findFirst()
                    .orElse(-1));
        }
        WindowTypes windows = WindowTypes.of(model);
        if (windows != null && windows.width == 2 && windows.bags.length <= MOST_KINDS) {
            fewChanges(windows);
        }
    }

    /** Takes in groups of kinds, by their codes. One that holds all items, or only one, says nothing. */
    private void join(IntUnaryOperator codeOf) {
        Map<Integer, List<Integer>> groups = IntStream.range(0, parent.length)
                .boxed()
                .collect(Collectors.groupingBy(codeOf::applyAsInt, TreeMap::new, Collectors.toList()));
        groups.forEach((code, group) -> {
            int size = group.stream().mapToInt(kinds::size).sum();
            if (code >= 0 && size > 1 && size < instance.n) {
                for (int kind : group) {
                    grouped.set(kind);
                    parent[root(kind)] = root(group.get(0));
                }
            }
        });
    }

    private int root(int kind) {
        int root = kind;
        while (parent[root] != root) {
            parent[root] = parent[parent[root]];
            root = parent[root];
        }
        return root;
    }

    /** Where the first places admit only as many items as they are, those items fill them, and can be nowhere else. */
    private void cut(BitSet[] allowed) {
        int[] startOf = new int[allowed.length];
        Map<Integer, List<Integer>> byFirstPlace = IntStream.range(0, allowed.length)
                .boxed()
                .collect(Collectors.groupingBy(kind -> allowed[kind].nextSetBit(0)));
        Arrays.fill(startOf, -1);
        List<Integer> open = new ArrayList<>();
        for (int place = 0, start = 0, items = 0; place < instance.n; place++) {
            for (int kind : byFirstPlace.getOrDefault(place, List.of())) {
                open.add(kind);
                items += kinds.size(kind);
            }
            if (items == place + 1) {
                for (int kind : open) {
                    startOf[kind] = start;
                    allowed[kind].clear(place + 1, instance.n);
                }
                open.clear();
                start = place + 1;
            }
        }
        join(kind -> startOf[kind]);
    }

    /** Where a tally allows only the changes that it takes to visit some islands of classes, each is visited once. */
    private void fewChanges(WindowTypes windows) {
        int radix = windows.bags.length;
        for (int each = 0; each < Math.min(windows.tallies.size(), 8); each++) {
            BitSet[] near = Stream.generate(BitSet::new).limit(radix).toArray(BitSet[]::new);
            for (int type = 0; type < radix * radix; type++) {
                List<Integer> tallies = windows.talliesOf.get(type);
                if (type / radix == type % radix || (tallies != null && !tallies.contains(each))) {
                    near[type / radix].set(type % radix);
                    near[type % radix].set(type / radix);
                }
            }
            long islands = Arrays.stream(closure(near)).distinct().count();
            if (windows.tallies.get(each).most() <= islands - (instance.ring ? 0 : 1)) {
                int[] islandOf = new int[kinds.count()];
                for (int cls = 0; cls < radix; cls++) {
                    for (int row : windows.bags[cls]) {
                        islandOf[kinds.of(row)] = near[cls].nextSetBit(0);
                    }
                }
                join(kind -> islandOf[kind]);
            }
        }
    }

    /** Warshall's algorithm, in place. */
    private static BitSet[] closure(BitSet[] relation) {
        for (int via = 0; via < relation.length; via++) {
            for (BitSet row : relation) {
                if (row.get(via)) {
                    row.or(relation[via]);
                }
            }
        }
        return relation;
    }

    /** Each stretch, as the rows of its items in the sequence in which they were given. */
    public List<List<Integer>> groups() {
        int[] codes = Arrays.stream(kinds.ofRows())
                .map(kind -> grouped.get(kind) ? root(kind) : Groups.NONE)
                .toArray();
        return Groups.sequences(codes, instance.problem.items()).values().stream()
                .filter(rows -> rows.size() < instance.n)
                .sorted(Comparator.comparing(rows -> rows.get(0)))
                .toList();
    }
}
