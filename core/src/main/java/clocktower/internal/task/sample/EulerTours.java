package clocktower.internal.task.sample;

import clocktower.internal.constraint.Model;
import clocktower.internal.constraint.WindowTypes;
import clocktower.internal.model.Instance;
import clocktower.internal.semantics.Orders;
import clocktower.internal.util.SplitMix64;
import clocktower.internal.util.StepCounter;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Objects;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Draws orders whose transitions are counted out, as Euler tours. It draws how often each edge is taken, shuffles each
 * vertex's exits, and follows them. Each order comes from exactly one such shuffle, so all are equally likely. By the
 * BEST theorem the walk takes every edge just if the last exits form a spanning tree: about once in as many tries as
 * there are vertices.
 */
final class EulerTours implements Proposal {
    private final WindowTypes types;
    private final DeBruijnGraph graph;
    final EdgeCounts counts;

    /** Null if the counts are too varied. */
    private final @Nullable ChoiceDiagram diagram;

    private final Instance instance;
    private final StepCounter counter;

    private EulerTours(
            WindowTypes types, DeBruijnGraph graph, EdgeCounts counts, Instance instance, StepCounter counter) {
        this.types = types;
        this.graph = graph;
        this.counts = counts;
        this.instance = instance;
        this.counter = counter;
        diagram = counts.diagram(instance.evaluator.budget());
    }

    /** Null unless the model has quotas on windows. */
    static @Nullable EulerTours of(Model model, StepCounter counter) {
        WindowTypes types = WindowTypes.of(model);
        if (types == null || types.width < 2) {
            return null;
        }
        DeBruijnGraph graph = new DeBruijnGraph(types);
        EdgeCounts counts = EdgeCounts.of(types, graph, model.instance);
        return counts == null ? null : new EulerTours(types, graph, counts, model.instance, counter);
    }

    /** Whether the ways to meet the quotas could be counted. Only then can it {@link #propose}. */
    boolean isCounted() {
        return diagram != null;
    }

    /** Whether some counts are free but for being even. Few moves lead from one level of them to another. */
    boolean hasLevels() {
        return types.tallies.stream().anyMatch(WindowTypes.Tally::even);
    }

    /** Why the model has no order, if no counts of edges fit; else null. */
    @Nullable
    String refute() {
        return diagram != null && diagram.isEmpty()
                ? "with these numbers of items, the "
                        + (types.width == 2 ? "transitions" : "sequences of " + types.width)
                        + " cannot all come as often as is asked"
                : null;
    }

    @Override
    public int @Nullable [] propose(SplitMix64 random) {
        return follow(counts.solution(Objects.requireNonNull(diagram).draw(random)), random);
    }

    /** Shuffles the exits and follows them. Null without a solution, or if the walk misses an edge. */
    int @Nullable [] follow(EdgeCounts.@Nullable Solution solution, SplitMix64 random) {
        counter.add(2L * instance.n + 2L * types.talliesOf.size());
        if (solution == null) {
            return null;
        }
        Iterator<Integer> times = solution.counts().iterator();
        int[][] exits = new int[graph.exits.size()][];
        for (int vertex = 0; vertex < exits.length; vertex++) {
            IntStream.Builder own = IntStream.builder();
            for (int edge = 0; edge < graph.exits.get(vertex).size(); edge++) {
                for (int copies = times.next(); copies > 0; copies--) {
                    own.add(edge);
                }
            }
            exits[vertex] = own.build().toArray();
            Orders.shuffle(exits[vertex], random);
        }
        int first = instance.ring ? 0 : types.width - 1;
        int[] classAt = Arrays.copyOf(types.classes(solution.start(), first), instance.n);
        int[] taken = new int[exits.length];
        int vertex = instance.ring ? random.nextInt(exits.length) : graph.vertexOf[solution.start()];
        for (int place = first; place < classAt.length; place++) {
            if (taken[vertex] == exits[vertex].length) {
                return null;
            }
            DeBruijnGraph.Edge edge = graph.exits.get(vertex).get(exits[vertex][taken[vertex]++]);
            classAt[place] = edge.cls();
            vertex = edge.to();
        }
        return Orders.dealt(classAt, types.bags, random);
    }
}
