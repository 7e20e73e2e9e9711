package clocktower.internal.engine.signed;

import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.Jobs;
import clocktower.internal.engine.Reduction;
import clocktower.internal.model.Instance;
import clocktower.internal.structure.Assignment;
import clocktower.internal.structure.BitMatrix;
import clocktower.internal.structure.NeighbourGraph;
import clocktower.internal.util.Lazy;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts the Hamiltonian cycles of a bipartite graph. In any graph with adjacency matrix A they number the sum, over the
 * sets S of vertices that lack one given vertex, of det(-A[S]) perm(A[not S]) (Goulden and Jackson, 1981). Here one
 * matrix holds the arcs from rows to columns and another those back, so S is equally many rows I and columns J, and its
 * term is (-1)^|I| times, for each matrix, det[I, J] perm[not I, not J].
 *
 * <p>Rows go into I or not one by one. Each extends the determinants, or the permanents, of all column sets at once. A
 * part decides the first rows, and its value is exact.
 */
public final class MinorSum implements Job {
    private static final int MOST_ROWS = 26;
    private static final int MOST_DECIDED = 12;
    private static final int FEWEST_UNDECIDED = 7;

    /** With fewer, a part is over before its progress could be shown. */
    private static final int FEWEST_ROWS_TO_REPORT = 19;

    /** One matrix if the two are equal. */
    private final List<BitMatrix> matrices;

    private final int n;
    private final int decided;
    private final double bits;
    private final Lazy<ColumnSets> sets;
    /** Tables that finished parts have left for later ones. */
    private final Deque<Minors[]> idle = new ArrayDeque<>();

    /** Both matrices are by row and column. */
    private MinorSum(BitMatrix out, BitMatrix back) {
        n = out.size();
        // The last rows are expanded most often, so they should be sparse, and lie in the columns that are cheap.
        int[] rows = sorted(row -> row == 0 ? -Double.MAX_VALUE : -out.degree(row) - back.degree(row));
        int[] columns = sorted(column -> IntStream.range(0, n)
                .mapToDouble(i -> out.has(rows[i], column) || back.has(rows[i], column) ? 1 << i : 0)
                .sum());
        matrices = (out.hasSameEntries(back) ? Stream.of(out) : Stream.of(out, back))
                .map(matrix -> matrix.minor(rows, columns))
                .toList();
        decided = Math.max(0, Math.min(MOST_DECIDED, n - 1 - FEWEST_UNDECIDED));
        bits = out.permanentBits() + back.permanentBits();
        sets = new Lazy<>(() -> new ColumnSets(n));
    }

    private int[] sorted(ToDoubleFunction<Integer> key) {
        return IntStream.range(0, n)
                .boxed()
                .sorted(Comparator.comparingDouble(key))
                .mapToInt(i -> i)
                .toArray();
    }

    /** The number of labelled orders, or null unless the graph without its hub is bipartite. */
    public static @Nullable Job of(NeighbourGraph graph, Budget budget) {
        BitSet side = graph.side();
        if (side == null) {
            return null;
        }
        int rows = Math.min(MOST_ROWS, graph.size() / 2 + 1);
        if (Minors.bytes(rows) > Math.max(Instance.FREE_TABLE_BYTES, budget.memory())) {
            return Jobs.OUT_OF_REACH;
        }
        int[] one = side.stream().toArray();
        int[] other = IntStream.range(1, graph.size()).filter(v -> !side.get(v)).toArray();
        BitMatrix arcs = graph.arcs();
        Job cycles;
        if (Math.abs(one.length - other.length) > 1) {
            cycles = Jobs.ZERO;
        } else if (one.length != other.length) {
            cycles = one.length < other.length ? cycles(arcs, one, other) : cycles(arcs, other, one);
        } else if (graph.isSymmetricFrom(0)) {
            cycles = Jobs.times(cycles(arcs, one, other), BigInteger.TWO);
        } else {
            cycles = Jobs.sum(List.of(cycles(arcs, one, other), cycles(arcs, other, one)));
        }
        return Jobs.times(cycles, graph.factor());
    }

    /**
     * The cycles that reach the hub from a column. The hub is the first row. If that leaves a column too few, the hub
     * is the first column as well, and a cycle must go from the one straight to the other.
     */
    private static Job cycles(BitMatrix arcs, int[] fewer, int[] more) {
        boolean twice = fewer.length == more.length;
        int[] rows = IntStream.concat(IntStream.of(0), Arrays.stream(fewer)).toArray();
        int[] columns =
                twice ? IntStream.concat(IntStream.of(0), Arrays.stream(more)).toArray() : more;
        BitMatrix out = new BitMatrix(
                rows.length, (i, j) -> (twice && (i == 0 || j == 0)) ? i == j : arcs.has(rows[i], columns[j]));
        BitMatrix back = new BitMatrix(rows.length, (i, j) -> arcs.has(columns[j], rows[i]));
        if (Assignment.perfectMatching(out) == null || Assignment.perfectMatching(back) == null) {
            return Jobs.ZERO;
        }
        boolean fits = rows.length <= MOST_ROWS
                && out.permanentBits() + back.permanentBits() < ProductSum.MOST_BITS
                && Math.max(out.permanentBits(), back.permanentBits()) < Long.SIZE - 2;
        return fits ? new MinorSum(out, back) : Jobs.OUT_OF_REACH;
    }

    @Override
    public double cost() {
        double terms = binomial(2 * n - 1, n - 1);
        double degree = matrices.stream()
                        .mapToInt(matrix -> matrix.degree(n - 1) + matrix.degree(n - 2))
                        .sum()
                / 2.0;
        return terms * (3 * matrices.size() + 0.7 * degree);
    }

    @Override
    public int parts() {
        return 1 << decided;
    }

    /** A set I has as many terms as there are column sets of its size. Vandermonde's identity adds those up. */
    @Override
    public double weight(int part) {
        return terms(part) / binomial(2 * n - 1, n - 1);
    }

    private double terms(int part) {
        int free = n - 1 - decided;
        return binomial(n + free, free + Integer.bitCount(part));
    }

    private static double binomial(int size, int chosen) {
        double ways = 1;
        for (int i = 1; i <= chosen; i++) {
            ways *= (double) (size - chosen + i) / i;
        }
        return ways;
    }

    @Override
    public BigInteger share(int index, Budget budget) {
        Minors[] tables = borrow(budget);
        try {
            ProductSum[] byParity = {new ProductSum(bits), new ProductSum(bits)};
            new Expansion(tables, index, byParity, budget).from(0, 0, Minors.EMPTY, Minors.EMPTY);
            return byParity[0].value().subtract(byParity[1].value());
        } finally {
            giveBack(tables);
        }
    }

    private synchronized Minors[] borrow(Budget budget) {
        if (!idle.isEmpty()) {
            return idle.remove();
        }
        if (matrices.size() * Minors.bytes(n) > Math.max(Instance.FREE_TABLE_BYTES, budget.memory())) {
            throw StoppedException.outOfMemory();
        }
        return matrices.stream().map(matrix -> new Minors(matrix, sets.get())).toArray(Minors[]::new);
    }

    private synchronized void giveBack(Minors[] tables) {
        idle.add(tables);
    }

    @Override
    public Reduction reduction() {
        return Reduction.signed(BigInteger.ZERO, BigInteger.ONE, BigInteger.ONE);
    }

    /** One part's recursion over the rows. */
    private final class Expansion {
        private final Minors[] tables;
        private final int part;
        private final ProductSum[] byParity;
        private final Budget budget;
        private double added;

        Expansion(Minors[] tables, int part, ProductSum[] byParity, Budget budget) {
            this.tables = tables;
            this.part = part;
            this.byParity = byParity;
            this.budget = budget;
        }

        /** Of the earlier rows {@code chosen} are in I. The last row in I, and the last outside, name the minors so far. */
        void from(int row, int chosen, int lastIn, int lastOut) {
            if (row == n) {
                addTerms(chosen, lastIn, lastOut);
                if (n >= FEWEST_ROWS_TO_REPORT) {
                    added += binomial(n, chosen);
                    budget.report(added / terms(part));
                }
                return;
            }
            budget.check();
            boolean free = row > decided;
            boolean in = row > 0 && !free && (part >> (row - 1) & 1) != 0;
            if (!in) {
                for (Minors table : tables) {
                    table.expand(row, lastOut, row - chosen + 1, false);
                }
                from(row + 1, chosen, lastIn, row);
            }
            if (in || free) {
                for (Minors table : tables) {
                    table.expand(row, lastIn, chosen + 1, true);
                }
                from(row + 1, chosen + 1, row, lastOut);
            }
        }

        private void addTerms(int chosen, int lastIn, int lastOut) {
            ColumnSets columns = tables[0].sets;
            for (int high = 0; high < columns.blocks; high++) {
                int length = columns.length(high, chosen);
                if (length > 0) {
                    long[] out = tables[0].products(high, length, lastIn, lastOut);
                    long[] back = tables.length == 1 ? out : tables[1].products(high, length, lastIn, lastOut);
                    byParity[chosen & 1].add(out, back, length);
                }
            }
        }
    }
}
