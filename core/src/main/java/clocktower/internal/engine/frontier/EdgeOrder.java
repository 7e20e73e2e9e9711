package clocktower.internal.engine.frontier;

import clocktower.common.Budget;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** A graph's edges in the order in which they are decided, with a model of the states that this gives. Immutable. */
final class EdgeOrder {
    private static final int GREEDY_STARTS = 4;

    final int vertices;
    final int[] from;
    final int[] to;
    /** The modelled states, summed over the edges. */
    final double states;

    private final Ways ways;
    /** By vertex and by how many of its edges are decided: by what factor the next changes the number of states. */
    private final double[][] growth;

    /**
     * By what factor a vertex on the frontier multiplies the states.
     *
     * @param twoEdges if it has just one edge decided and one not
     * @param oneEdge if it has just one decided, or just one not
     */
    record Ways(double twoEdges, double oneEdge, double otherwise) {
        double of(int decided, int degree) {
            int fewer = Math.min(decided, degree - decided);
            return fewer == 0 ? 1 : degree == 2 ? twoEdges : fewer == 1 ? oneEdge : otherwise;
        }
    }

    EdgeOrder(int vertices, int[] from, int[] to, Ways ways) {
        this.vertices = vertices;
        this.from = from;
        this.to = to;
        this.ways = ways;
        growth = new double[vertices][];
        int[] degree = degrees();
        for (int v = 0; v < vertices; v++) {
            growth[v] = new double[degree[v]];
            for (int decided = 0; decided < degree[v]; decided++) {
                growth[v][decided] = ways.of(decided + 1, degree[v]) / ways.of(decided, degree[v]);
            }
        }
        states = Arrays.stream(profile()).sum();
    }

    int edges() {
        return from.length;
    }

    int[] degrees() {
        int[] degree = new int[vertices];
        for (int edge = 0; edge < edges(); edge++) {
            degree[from[edge]]++;
            degree[to[edge]]++;
        }
        return degree;
    }

    double growth(int vertex, int decided) {
        return growth[vertex][decided];
    }

    /** By edge: the modelled states once it is decided. */
    double[] profile() {
        double[] profile = new double[edges()];
        int[] decided = new int[vertices];
        double now = 1;
        for (int edge = 0; edge < profile.length; edge++) {
            now *= growth(from[edge], decided[from[edge]]++) * growth(to[edge], decided[to[edge]]++);
            profile[edge] = now;
        }
        return profile;
    }

    /** With the edges of these indices, in turn. */
    EdgeOrder permuted(int[] edges) {
        return new EdgeOrder(
                vertices,
                Arrays.stream(edges).map(e -> from[e]).toArray(),
                Arrays.stream(edges).map(e -> to[e]).toArray(),
                ways);
    }

    /** The edges in turn, each as its two ends. */
    LongStream ends() {
        return IntStream.range(0, edges()).mapToLong(edge -> (long) from[edge] << 32 | to[edge]);
    }

    /** The same graph in the order of these {@link #ends}. */
    EdgeOrder withEnds(long[] ends) {
        return new EdgeOrder(
                vertices,
                Arrays.stream(ends).mapToInt(both -> (int) (both >> 32)).toArray(),
                Arrays.stream(ends).mapToInt(both -> (int) both).toArray(),
                ways);
    }

    EdgeOrder orBetter(EdgeOrder other) {
        return other.states < states ? other : this;
    }

    /** The best of the order of the vertices' numbers and of a few greedy ones. */
    EdgeOrder greedy(Budget budget) {
        int[][] neighbours = Arrays.stream(degrees()).mapToObj(int[]::new).toArray(int[][]::new);
        int[] filled = new int[vertices];
        for (int edge = 0; edge < edges(); edge++) {
            neighbours[from[edge]][filled[from[edge]]++] = to[edge];
            neighbours[to[edge]][filled[to[edge]]++] = from[edge];
        }
        EdgeOrder best = byVertices(IntStream.range(0, vertices).toArray());
        List<Integer> starts = IntStream.range(0, vertices)
                .filter(v -> filled[v] > 0)
                .boxed()
                .sorted(Comparator.comparingInt(v -> filled[v]))
                .limit(GREEDY_STARTS)
                .toList();
        for (int start : starts) {
            if (best.states > 100.0 * edges()) {
                best = best.orBetter(byVertices(ranks(start, neighbours, budget)));
            }
        }
        return best;
    }

    /** Each vertex in turn brings its edges to the earlier ones. */
    private EdgeOrder byVertices(int[] rank) {
        long[] keys = new long[edges()];
        for (int edge = 0; edge < keys.length; edge++) {
            long a = rank[from[edge]];
            long b = rank[to[edge]];
            keys[edge] = (Math.max(a, b) * vertices + Math.min(a, b)) << 32 | edge;
        }
        Arrays.sort(keys);
        return permuted(Arrays.stream(keys).mapToInt(key -> (int) key).toArray());
    }

    /** Takes next the vertex that widens the frontier least; among those, the one with the most earlier neighbours. */
    private int[] ranks(int start, int[][] neighbours, Budget budget) {
        int[] rank = new int[vertices];
        Arrays.fill(rank, -1);
        int[] open = Arrays.stream(neighbours).mapToInt(all -> all.length).toArray();
        for (int taken = 0, next = start; taken < vertices; taken++) {
            budget.check();
            rank[next] = taken;
            for (int v : neighbours[next]) {
                open[v]--;
            }
            long least = Long.MAX_VALUE;
            for (int v = 0; v < vertices; v++) {
                long score = rank[v] < 0 ? score(v, neighbours[v], rank, open) : Long.MAX_VALUE;
                if (score < least) {
                    least = score;
                    next = v;
                }
            }
        }
        return rank;
    }

    private long score(int vertex, int[] neighbours, int[] rank, int[] open) {
        int earlier = neighbours.length - open[vertex];
        if (earlier == 0) {
            return Long.MAX_VALUE / 2 + neighbours.length;
        }
        long widening = open[vertex] > 0 ? 1 : 0;
        int oldest = vertices;
        for (int v : neighbours) {
            if (rank[v] >= 0) {
                widening -= open[v] == 1 ? 1 : 0;
                oldest = Math.min(oldest, rank[v]);
            }
        }
        return (widening << 40) - ((long) earlier << 20) + oldest;
    }
}
