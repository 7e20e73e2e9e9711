package clocktower.internal.structure;

import clocktower.internal.model.Kinds;
import clocktower.internal.util.Lazy;
import clocktower.problem.Choice;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Rules on single places alone. The labelled orders are the perfect matchings of items to places, so their number is
 * the permanent of a matrix. Under a choice, each pool has further places of its own for the items that it leaves out.
 */
public final class Assignment {
    private final Lazy<List<BitMatrix>> components;

    private final List<Integer> alike;

    private Assignment(BitMatrix matrix, List<Integer> alike) {
        this.alike = alike;
        components = new Lazy<>(() -> components(matrix));
    }

    static @Nullable Assignment of(BinaryRules rules) {
        if (rules.ties((first, second, firstKinds, secondKinds) -> false) == null) {
            return null;
        }
        Kinds kinds = rules.instance.kinds;
        Choice choice = kinds.items().choice();
        int[] kindOf = IntStream.range(0, kinds.count())
                .flatMap(kind -> IntStream.range(0, kinds.most(kind)).map(item -> kind))
                .toArray();
        int[] spare =
                IntStream.range(0, choice.quotas().size()).map(kinds::spare).toArray();
        IntStream.range(0, kinds.count())
                .forEach(kind -> spare[kinds.pool(kind)] -= kinds.size(kind) - kinds.most(kind));
        // An order that takes only some of a row's copies would have fewer labellings than others.
        if (Arrays.stream(kindOf).anyMatch(kind -> kinds.most(kind) > 1 && spare[kinds.pool(kind)] > 0)) {
            return null;
        }
        int n = rules.instance.n;
        int[] poolAt = IntStream.range(0, spare.length)
                .flatMap(pool -> IntStream.range(0, spare[pool]).map(item -> pool))
                .toArray();
        return new Assignment(
                new BitMatrix(
                        kindOf.length,
                        (item, place) -> place < n
                                ? rules.places[kindOf[item]].get(place)
                                : poolAt[place - n] == kinds.pool(kindOf[item])),
                IntStream.concat(IntStream.range(0, kinds.count()).map(kinds::most), Arrays.stream(spare))
                        .boxed()
                        .toList());
    }

    /** The sizes of the sets of items, and of further places, within which a matching may be permuted and give the same order. */
    public List<Integer> alike() {
        return alike;
    }

    /** The {@linkplain #components(BitMatrix) components} of the matrix of items by places. */
    public List<BitMatrix> components() {
        return components.get();
    }

    /**
     * Matrices whose permanents multiply to this one's: its Dulmage-Mendelsohn blocks. Entries outside them lie in no
     * perfect matching. If there is no such matching, the only block is a single zero.
     */
    public static List<BitMatrix> components(BitMatrix matrix) {
        int[] columnOf = perfectMatching(matrix);
        if (columnOf == null) {
            return List.of(new BitMatrix(1, (row, column) -> false));
        }
        BitMatrix graph = matrix.minor(IntStream.range(0, matrix.size()).toArray(), columnOf);
        BitMatrix reversed = graph.transposed();
        List<BitMatrix> blocks = new ArrayList<>();
        BitSet done = new BitSet();
        for (int row = 0; row < matrix.size(); row = done.nextClearBit(row)) {
            BitSet block = graph.reach(row, -1);
            block.and(reversed.reach(row, -1));
            done.or(block);
            blocks.add(matrix.minor(
                    block.stream().toArray(),
                    block.stream().map(each -> columnOf[each]).sorted().toArray()));
        }
        return blocks;
    }

    /** By row: its column in some perfect matching. Null if there is none. */
    public static int @Nullable [] perfectMatching(BitMatrix matrix) {
        int n = matrix.size();
        int[] rowOf = new int[n];
        BitSet free = new BitSet();
        free.set(0, n);
        for (int row = 0; row < n; row++) {
            if (!augment(matrix, row, rowOf, free, new BitSet())) {
                return null;
            }
        }
        int[] columnOf = new int[n];
        for (int column = 0; column < n; column++) {
            columnOf[rowOf[column]] = column;
        }
        return columnOf;
    }

    /** Kuhn's search for an augmenting path. It takes a free column first, which keeps dense matrices quick. */
    private static boolean augment(BitMatrix matrix, int row, int[] rowOf, BitSet free, BitSet seen) {
        BitSet columns = matrix.row(row);
        columns.and(free);
        int found = columns.nextSetBit(0);
        if (found < 0) {
            columns = matrix.row(row);
            columns.andNot(seen);
            seen.or(columns);
            found = columns.nextSetBit(0);
            while (found >= 0 && !augment(matrix, rowOf[found], rowOf, free, seen)) {
                found = columns.nextSetBit(found + 1);
            }
        }
        if (found >= 0) {
            rowOf[found] = row;
            free.clear(found);
        }
        return found >= 0;
    }
}
