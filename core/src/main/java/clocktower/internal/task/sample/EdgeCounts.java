package clocktower.internal.task.sample;

import clocktower.common.Budget;
import clocktower.internal.constraint.WindowTypes;
import clocktower.internal.model.Instance;
import clocktower.internal.util.PortableMath;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The ways to say how often an order takes each edge of its {@link DeBruijnGraph}, and on a line how it starts and
 * ends. They are the whole solutions of a linear system: each class has its items, each vertex is left as often as it is
 * entered, and each tally keeps its limits. A solution weighs the number of ways to arrange each vertex's exits.
 */
final class EdgeCounts {
    private static final long MOST_ARCS = 700_000;
    private static final int MOST_VARIABLES = 20_000;

    /**
     * A solution.
     *
     * @param start for a line, the classes of the places before the first edge, as a number
     * @param counts for the edges of each vertex in turn
     */
    record Solution(int start, List<Integer> counts) {}

    /** Limits on a sum of variables. If it is {@code even}, the sum is also the even tallies' least, or one more. */
    private static final class Row {
        final int index;
        final long least;
        final long most;
        final boolean even;

        // What the variables after the one being added can still contribute, while they are added last to first.
        long laterLeast;
        long laterMost;

        /** Likewise, with the variables that are an even tally by themselves at the least or one more. */
        long laterFloors;

        long laterLeastOver;
        long laterMostOver;
        boolean hasLater;

        Row(int index, long least, long most, boolean even) {
            this.index = index;
            this.least = least;
            this.most = most;
            this.even = even;
        }
    }

    /**
     * A variable's part in a row, with the least and the most that later variables add to it. They also add
     * {@code floors} times the even tallies' least, and {@code leastOver} to {@code mostOver} more.
     */
    private record Term(
            Row row,
            int factor,
            long laterLeast,
            long laterMost,
            long floors,
            long leastOver,
            long mostOver,
            boolean isLast) {}

    /** The variable counts one of the exits that {@code exits} sums up, unless that is null. */
    private record Variable(
            int least, int most, List<Term> terms, @Nullable Row exits) {}

    private final WindowTypes types;
    private final DeBruijnGraph graph;
    private final int n;
    private final boolean ring;
    private final List<Variable> variables = new ArrayList<>();
    private final double[] logFactorials;
    private final int starts;
    private int rows;

    private EdgeCounts(WindowTypes types, DeBruijnGraph graph, Instance instance) {
        this.types = types;
        this.graph = graph;
        n = instance.n;
        ring = instance.ring;
        starts = ring ? 0 : graph.vertexOf.length;
        logFactorials = new double[n + 1];
        for (int k = 2; k <= n; k++) {
            logFactorials[k] = logFactorials[k - 1] + PortableMath.log(k);
        }
    }

    /** Null if the edges are too many. */
    static @Nullable EdgeCounts of(WindowTypes types, DeBruijnGraph graph, Instance instance) {
        EdgeCounts counts = new EdgeCounts(types, graph, instance);
        return graph.exits.stream().mapToInt(List::size).sum() <= MOST_VARIABLES && counts.state() ? counts : null;
    }

    /** All solutions, as the choices that {@link #offer} tells; null if they are too varied to count. */
    @Nullable
    ChoiceDiagram diagram(Budget budget) {
        return ChoiceDiagram.of(layers(), first(), this::offer, MOST_ARCS, budget);
    }

    int layers() {
        return variables.size() + 1;
    }

    int[] first() {
        return new int[rows + 1];
    }

    private Row row(long least, long most, boolean even) {
        return new Row(rows++, least, most, even);
    }

    /** States the variables, last to first. False if a class can stand nowhere, which other arguments tell better. */
    private boolean state() {
        List<Row> classes = Arrays.stream(types.bags)
                .map(bag -> row(bag.length, bag.length, false))
                .toList();
        List<Row> flows = graph.exits.stream().map(vertex -> row(0, 0, false)).toList();
        int[] edgesIn = new int[types.tallies.size()];
        graph.exits.forEach(edges -> edges.forEach(edge -> edge.tallies().forEach(tally -> edgesIn[tally]++)));
        Map<Integer, Row> shared = new HashMap<>();
        for (int vertex = graph.exits.size() - 1; vertex >= 0; vertex--) {
            Row exits = exitsOf(vertex);
            if (!ring) {
                add(0, 1, false, List.of(exits), List.of(flows.get(vertex)), null);
            }
            List<DeBruijnGraph.Edge> edges = graph.exits.get(vertex);
            for (int i = edges.size() - 1; i >= 0; i--) {
                DeBruijnGraph.Edge edge = edges.get(i);
                List<Row> plus = new ArrayList<>(List.of(exits, classes.get(edge.cls()), flows.get(edge.to())));
                int least = 0;
                int most = types.bags[edge.cls()].length;
                for (int index : edge.tallies()) {
                    WindowTypes.Tally tally = types.tallies.get(index);
                    least = edgesIn[index] == 1 ? Math.max(least, tally.least()) : least;
                    most = Math.min(most, tally.most());
                    if (edgesIn[index] > 1 || tally.even()) {
                        plus.add(
                                shared.computeIfAbsent(index, first -> row(tally.least(), tally.most(), tally.even())));
                    }
                }
                boolean even = edge.tallies().stream()
                        .anyMatch(index ->
                                edgesIn[index] == 1 && types.tallies.get(index).even());
                add(least, most, even, plus, List.of(flows.get(vertex)), exits);
            }
        }
        Row once = row(1, 1, false);
        for (int past = starts - 1; past >= 0; past--) {
            List<Row> plus = new ArrayList<>(List.of(once, flows.get(graph.vertexOf[past])));
            Arrays.stream(types.classes(past, types.width - 1)).forEach(cls -> plus.add(classes.get(cls)));
            add(0, 1, false, plus, List.of(), null);
        }
        Collections.reverse(variables);
        return classes.stream().allMatch(row -> row.hasLater);
    }

    /** Sums a vertex's exits, and the line's end if it is there. With windows of two, the items fix that sum. */
    private Row exitsOf(int vertex) {
        if (types.width > 2) {
            return row(0, n, false);
        }
        int items = IntStream.range(0, types.bags.length)
                .filter(cls -> graph.vertexOf[cls] == vertex)
                .map(cls -> types.bags[cls].length)
                .sum();
        return row(items, items, false);
    }

    private void add(int least, int most, boolean even, List<Row> plus, List<Row> minus, @Nullable Row exits) {
        Map<Row, Integer> factors = new LinkedHashMap<>();
        plus.forEach(row -> factors.merge(row, 1, Integer::sum));
        minus.forEach(row -> factors.merge(row, -1, Integer::sum));
        List<Term> terms = new ArrayList<>();
        factors.forEach((row, factor) -> {
            terms.add(new Term(
                    row,
                    factor,
                    row.laterLeast,
                    row.laterMost,
                    row.laterFloors,
                    row.laterLeastOver,
                    row.laterMostOver,
                    !row.hasLater));
            row.laterFloors += even ? factor : 0;
            row.laterLeastOver += even ? Math.min(0, factor) : (long) factor * (factor > 0 ? least : most);
            row.laterMostOver += even ? Math.max(0, factor) : (long) factor * (factor > 0 ? most : least);
            row.laterLeast += (long) factor * (factor > 0 ? least : most);
            row.laterMost += (long) factor * (factor > 0 ? most : least);
            row.hasLater = true;
        });
        variables.add(new Variable(least, most, terms, exits));
    }

    /** A state is each open row's sum so far. The first layer chooses its last entry: the even tallies' least. */
    void offer(int layer, int[] sums, ChoiceDiagram.Sink sink) {
        if (layer == 0) {
            int highest = types.tallies.stream()
                    .filter(WindowTypes.Tally::even)
                    .mapToInt(WindowTypes.Tally::most)
                    .min()
                    .orElse(0);
            for (int floor = 0; floor <= highest; floor++) {
                int[] next = sums.clone();
                next[rows] = floor;
                sink.add(floor, next, 0);
            }
            return;
        }
        Variable variable = variables.get(layer - 1);
        long least = variable.least();
        long most = variable.most();
        for (Term term : variable.terms()) {
            Row row = term.row();
            long laterMost = Math.min(term.laterMost(), term.floors() * sums[rows] + term.mostOver());
            long laterLeast = Math.max(term.laterLeast(), term.floors() * sums[rows] + term.leastOver());
            long low = (row.even ? Math.max(row.least, sums[rows]) : row.least) - sums[row.index] - laterMost;
            long high = (row.even ? Math.min(row.most, sums[rows] + 1L) : row.most) - sums[row.index] - laterLeast;
            int factor = term.factor();
            if (factor != 0) {
                least = Math.max(least, -Math.floorDiv(factor > 0 ? -low : high, Math.abs(factor)));
                most = Math.min(most, Math.floorDiv(factor > 0 ? high : -low, Math.abs(factor)));
            } else if (low > 0 || high < 0) {
                return;
            }
        }
        int before = variable.exits() == null ? 0 : sums[variable.exits().index];
        for (int value = (int) Math.min(least, n + 1L); value <= most; value++) {
            int[] next = sums.clone();
            for (Term term : variable.terms()) {
                next[term.row().index] = term.isLast() ? 0 : sums[term.row().index] + term.factor() * value;
            }
            sink.add(value, next, logFactorials[before + value] - logFactorials[before] - logFactorials[value]);
        }
    }

    /** Null where the even tallies all lie above their least: that solution is also drawn under the next higher. */
    @Nullable
    Solution solution(int[] values) {
        int start = IntStream.range(0, starts)
                .filter(past -> values[1 + past] == 1)
                .findFirst()
                .orElse(0);
        List<Integer> counts = new ArrayList<>();
        int[] tallied = new int[types.tallies.size()];
        int at = 1 + starts;
        for (List<DeBruijnGraph.Edge> edges : graph.exits) {
            for (DeBruijnGraph.Edge edge : edges) {
                int count = values[at++];
                counts.add(count);
                edge.tallies().forEach(tally -> tallied[tally] += count);
            }
            at += ring ? 0 : 1;
        }
        int floor = IntStream.range(0, tallied.length)
                .filter(tally -> types.tallies.get(tally).even())
                .map(tally -> tallied[tally])
                .min()
                .orElse(0);
        return floor == values[0] ? new Solution(start, counts) : null;
    }
}
