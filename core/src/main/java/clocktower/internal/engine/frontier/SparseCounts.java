package clocktower.internal.engine.frontier;

import clocktower.common.Budget;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.Jobs;
import clocktower.internal.structure.BitMatrix;
import clocktower.internal.structure.NeighbourGraph;
import clocktower.internal.structure.PartialTour;
import java.math.BigInteger;
import java.util.BitSet;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Counts labelled orders by the frontier method, over what is allowed or over what is forbidden. */
public final class SparseCounts {
    /** A graph with more edges for each vertex is not tried. */
    private static final int MOST_EDGES_EACH = 12;

    // The factors and times are fitted to measured sweeps.
    private static final EdgeOrder.Ways MATCHED = new EdgeOrder.Ways(1.5, 1.6, 1.9);
    private static final EdgeOrder.Ways UNDIRECTED = new EdgeOrder.Ways(1.2, 2.4, 3.6);
    private static final EdgeOrder.Ways DIRECTED = new EdgeOrder.Ways(1.5, 2.2, 4.5);
    private static final EdgeOrder.Ways PATHS = new EdgeOrder.Ways(2.2, 3, 5);
    private static final EdgeOrder.Ways OPTIONAL = new EdgeOrder.Ways(1.6, 2.4, 3.4);
    private static final double STATE_NANOS = 30;

    private SparseCounts() {}

    /** A matrix's permanent, as the perfect matchings of its ones. No row or column may be empty. */
    public static Job matchings(BitMatrix matrix, double ceiling, Budget budget) {
        EdgeOrder order = order(bipartite(matrix, true), MATCHED, budget);
        return order == null
                ? Jobs.OUT_OF_REACH
                : new FrontierCount(
                        order,
                        STATE_NANOS,
                        ceiling,
                        budget,
                        frontier -> new MatchingSpec(frontier, true),
                        SparseCounts::all);
    }

    /**
     * A matrix's permanent, by inclusion and exclusion: k rooks on its zeros that do not attack each other can be
     * completed in (n - k)! ways (Kaplansky and Riordan, 1946).
     */
    public static Job rooks(BitMatrix matrix, double ceiling, Budget budget) {
        EdgeOrder order = order(bipartite(matrix, false), MATCHED, budget);
        return order == null
                ? Jobs.OUT_OF_REACH
                : new FrontierCount(
                        order,
                        bySizeNanos(order, matrix.size()),
                        ceiling,
                        budget,
                        frontier -> new MatchingSpec(frontier, false),
                        counts -> alternatingSum(counts, matrix.size()));
    }

    /** As the Hamiltonian cycles of the allowed arcs. */
    public static Job cycles(NeighbourGraph graph, double ceiling, Budget budget) {
        if (!graph.isConnected()) {
            return Jobs.ZERO;
        }
        boolean reversible = graph.isSymmetricFrom(0);
        boolean directed = !graph.isSymmetricFrom(1);
        EdgeOrder order = order(edges(graph.arcs(), directed, reversible), directed ? DIRECTED : UNDIRECTED, budget);
        if (order == null) {
            return Jobs.OUT_OF_REACH;
        }
        Function<Frontier, SubgraphSpec> family =
                directed ? frontier -> new DirectedPathSpec(frontier, true) : CycleSpec::new;
        return Jobs.times(
                new FrontierCount(order, STATE_NANOS, ceiling, budget, family, SparseCounts::all),
                graph.factor().shiftLeft(reversible ? 1 : 0));
    }

    /** As the cycles of one length among the allowed arcs. */
    public static Job cycles(PartialTour tour, double ceiling, Budget budget) {
        NeighbourGraph graph = tour.graph();
        boolean reversible = graph.isSymmetricFrom(0);
        boolean directed = !reversible && !(tour.throughHub() && graph.isSymmetricFrom(1));
        if (graph.size() < tour.length()
                || (tour.throughHub() ? graph.arcs().degree(0) : graph.arcs().ones()) == 0) {
            return Jobs.ZERO;
        }
        EdgeOrder order = order(edges(graph.arcs(), directed, reversible), directed ? PATHS : OPTIONAL, budget);
        if (order == null) {
            return Jobs.OUT_OF_REACH;
        }
        BitSet hub = new BitSet();
        hub.set(0, tour.throughHub());
        hub.set(graph.size(), order.vertices);
        int length = tour.length() + order.vertices - graph.size();
        return Jobs.times(
                new FrontierCount(
                        order,
                        STATE_NANOS * (1 + length / 4.0),
                        ceiling,
                        budget,
                        frontier -> new ShortCycleSpec(frontier, length, directed, hub),
                        counts -> counts.getOrDefault(length, BigInteger.ZERO)),
                graph.factor().shiftLeft(reversible ? 1 : 0));
    }

    /** The arcs, or else each edge once. If only the hub's arcs lack their reverses, it is split. */
    private static BitMatrix edges(BitMatrix arcs, boolean directed, boolean reversible) {
        return directed
                ? arcs
                : reversible ? new BitMatrix(arcs.size(), (u, v) -> u < v && arcs.has(u, v)) : withSplitHub(arcs);
    }

    /**
     * By inclusion and exclusion over the forbidden arcs: k of them that form disjoint paths leave n - k pieces, which
     * make (n - k - 1)! cycles. If they form a cycle of all n vertices, they are in that one.
     */
    public static Job avoidingArcs(NeighbourGraph graph, double ceiling, Budget budget) {
        int n = graph.size();
        EdgeOrder order =
                order(new BitMatrix(n, (u, v) -> u != v && !graph.arcs().has(u, v)), PATHS, budget);
        return order == null
                ? Jobs.OUT_OF_REACH
                : Jobs.times(
                        new FrontierCount(
                                order,
                                bySizeNanos(order, n),
                                ceiling,
                                budget,
                                frontier -> new DirectedPathSpec(frontier, false),
                                counts -> alternatingSum(counts, n - 1)),
                        graph.factor());
    }

    /** Each state comes with many numbers of edges, and its count has many limbs. */
    private static double bySizeNanos(EdgeOrder order, int n) {
        int most = Math.min(n, order.edges());
        return (1 + most / 2.0) * (2 * STATE_NANOS + most / 10.0);
    }

    /** Row i is vertex 2i and column j is vertex 2j + 1, so that a band matrix is in a good order already. */
    private static BitMatrix bipartite(BitMatrix matrix, boolean entry) {
        return new BitMatrix(
                2 * matrix.size(), (u, v) -> u % 2 == 0 && v % 2 == 1 && matrix.has(u / 2, v / 2) == entry);
    }

    /** Each edge once, with the hub as a path of three: vertex 0 keeps its arcs out, and a new vertex takes those in. */
    private static BitMatrix withSplitHub(BitMatrix arcs) {
        int n = arcs.size();
        return new BitMatrix(
                n + 2, (u, v) -> u < v && (v < n ? arcs.has(u, v) : v == n ? arcs.has(u, 0) : u == 0 || u == n));
    }

    /** A first order of a graph's arcs, or null if they are too many. */
    private static @Nullable EdgeOrder order(BitMatrix graph, EdgeOrder.Ways ways, Budget budget) {
        int edges = graph.ones();
        if (edges > MOST_EDGES_EACH * graph.size()) {
            return null;
        }
        int[] from = new int[edges];
        int[] to = new int[edges];
        int edge = 0;
        for (int u = 0; u < graph.size(); u++) {
            BitSet row = graph.row(u);
            for (int v = row.nextSetBit(0); v >= 0; v = row.nextSetBit(v + 1)) {
                from[edge] = u;
                to[edge++] = v;
            }
        }
        return new EdgeOrder(graph.size(), from, to, ways).greedy(budget);
    }

    private static BigInteger all(Map<Integer, BigInteger> counts) {
        return counts.getOrDefault(0, BigInteger.ZERO);
    }

    /** The sum of (-1)^k counts[k] (n - k)!, where k may be n + 1, and then has the weight 1. */
    private static BigInteger alternatingSum(Map<Integer, BigInteger> counts, int n) {
        BigInteger sum = BigInteger.ZERO;
        BigInteger completions = BigInteger.ONE;
        for (int k = n + 1; k >= 0; k--) {
            completions = completions.multiply(BigInteger.valueOf(Math.max(1, n - k)));
            BigInteger term = counts.getOrDefault(k, BigInteger.ZERO).multiply(completions);
            sum = k % 2 == 0 ? sum.add(term) : sum.subtract(term);
        }
        return sum;
    }
}
