package clocktower.internal.task.sample;

import clocktower.common.Budget;
import clocktower.internal.util.PortableMath;
import clocktower.internal.util.SplitMix64;
import java.nio.IntBuffer;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * All ways to make a fixed number of choices, as a layered graph in which equal states are merged. A way weighs the
 * product of its choices' weights, and is drawn in proportion to that.
 */
final class ChoiceDiagram {
    /** Tells the choices that a state has. */
    @FunctionalInterface
    interface Choices {
        void offer(int layer, int[] state, Sink sink);
    }

    /** Takes a choice, and keeps the array of the state that it leads to. */
    @FunctionalInterface
    interface Sink {
        void add(int choice, int[] next, double logWeight);
    }

    /** A choice that leads to a node, with the logarithm of the weight of all ways through it so far. */
    private record Arc(
            Node from,
            int choice,
            double logWeight,
            @Nullable Arc sibling) {}

    private static final class Node {
        double logWeight = Double.NEGATIVE_INFINITY;

        @Nullable
        Arc arcs;

        void add(Node from, int choice, double log) {
            arcs = new Arc(from, choice, log, arcs);
            logWeight = arcs.sibling() == null
                    ? log
                    : Math.max(logWeight, log) + PortableMath.log1p(PortableMath.exp(-Math.abs(logWeight - log)));
        }
    }

    private final Node end = new Node();
    private final int layers;

    private ChoiceDiagram(int layers) {
        this.layers = layers;
    }

    /** Null if it has more than so many arcs. One with a long state counts as several. */
    static @Nullable ChoiceDiagram of(int layers, int[] first, Choices choices, long mostArcs, Budget budget) {
        Node root = new Node();
        root.logWeight = 0;
        Map<IntBuffer, Node> layer = Map.of(IntBuffer.wrap(first), root);
        long[] arcs = {0};
        for (int depth = 0; depth < layers; depth++) {
            Map<IntBuffer, Node> next = new LinkedHashMap<>();
            for (Map.Entry<IntBuffer, Node> entry : layer.entrySet()) {
                Node from = entry.getValue();
                choices.offer(depth, entry.getKey().array(), (choice, state, logWeight) -> {
                    next.computeIfAbsent(IntBuffer.wrap(state), fresh -> new Node())
                            .add(from, choice, from.logWeight + logWeight);
                    arcs[0] += 1 + state.length / 64;
                });
                budget.check();
                if (arcs[0] > mostArcs) {
                    return null;
                }
            }
            layer = next;
        }
        ChoiceDiagram diagram = new ChoiceDiagram(layers);
        layer.values().forEach(last -> diagram.end.add(last, 0, last.logWeight));
        return diagram;
    }

    boolean isEmpty() {
        return end.arcs == null;
    }

    /** The choice in each layer. There must be a way. */
    int[] draw(SplitMix64 random) {
        int[] choices = new int[layers];
        Node node = pick(end, random).from();
        for (int layer = layers - 1; layer >= 0; layer--) {
            Arc arc = pick(node, random);
            choices[layer] = arc.choice();
            node = arc.from();
        }
        return choices;
    }

    private static Arc pick(Node node, SplitMix64 random) {
        Arc arc = Objects.requireNonNull(node.arcs);
        double rest = arc.sibling() == null ? 0 : random.nextDouble();
        for (Arc next = arc.sibling(); next != null; next = arc.sibling()) {
            rest -= PortableMath.exp(arc.logWeight() - node.logWeight);
            if (rest < 0) {
                break;
            }
            arc = next;
        }
        return arc;
    }
}
