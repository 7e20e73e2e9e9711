package clocktower.internal.constraint.sum;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.model.KindClasses;
import clocktower.internal.model.WeightedSum;
import clocktower.internal.util.WeightIndex;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Limits on a weighted sum over every window. The kinds that fit the next place are one range of weights. */
final class WindowSumAutomaton extends Automaton {
    private final WeightedSum weights;
    private final KindClasses classes;
    private final int width;
    private final WeightIndex[] byWeight;
    private final long[] leastTail;
    private final long[] mostTail;

    WindowSumAutomaton(Path path, String rule, WeightedSum weights) {
        super(path, rule);
        this.weights = weights;
        classes = weights.classes(path.kinds);
        width = weights.width();
        leastTail = weights.tails(false);
        mostTail = weights.tails(true);
        byWeight = new WeightIndex[width];
        for (int slot = 0; slot < width; slot++) {
            boolean same = slot > 0 && weights.weighAlike(slot - 1, slot);
            byWeight[slot] = same ? byWeight[slot - 1] : new WeightIndex(weights.of[slot]);
        }
    }

    @Override
    public boolean masks(int place) {
        return true;
    }

    @Override
    public long allowed(int word, long open) {
        int place = path.length;
        int slot = Math.min(place, width - 1);
        long sum = sum(place - slot, 0, slot);
        // The first window is judged before it is full, with the slots after this one at their best.
        long low = weights.least - sum - mostTail[slot + 1];
        long high = weights.most - sum - leastTail[slot + 1];
        long passing = byWeight[slot].between(low, high, word, open);
        return path.ring && place == path.size - 1 ? closingRing(word, passing) : passing;
    }

    private long closingRing(int word, long open) {
        long passing = open;
        for (int slot = 0; slot < width - 1; slot++) {
            long sum = sum(path.length - slot, 0, slot) + sum(0, slot + 1, width);
            passing = byWeight[slot].between(weights.least - sum, weights.most - sum, word, passing);
        }
        return passing;
    }

    /** The weights of the slots from {@code from} up to {@code to}, the first of which is at {@code place}. */
    private long sum(int place, int from, int to) {
        long sum = 0;
        for (int slot = from; slot < to; slot++) {
            sum += weights.of[slot][path.kindAt[place + slot - from]];
        }
        return sum;
    }

    @Override
    public boolean readsUsed() {
        return false;
    }

    @Override
    public void save(StateWriter out) {
        out.places(classes, 0, head());
        out.places(classes, tail(), path.length);
    }

    @Override
    public void load(StateReader in) {
        in.places(classes, 0, head());
        in.places(classes, tail(), path.length);
    }

    /** The open windows read the places from here on, and on a ring those before the {@link #head}. */
    private int tail() {
        return Math.max(0, path.length - width + 1);
    }

    private int head() {
        return path.ring ? Math.min(tail(), width - 1) : 0;
    }

    @Override
    public String explain() {
        int filled = Math.min(path.length, width);
        int lastStart = path.ring && path.length == path.size ? path.size - 1 : path.length - filled;
        for (int start = path.length - filled; start <= lastStart; start++) {
            int first = start;
            long[] parts = IntStream.range(0, filled)
                    .mapToLong(slot -> weights.of[slot][path.kindAt[(first + slot) % path.size]])
                    .toArray();
            long sum = Arrays.stream(parts).sum();
            boolean over = sum + leastTail[filled] > weights.most;
            if (over || sum + mostTail[filled] < weights.least) {
                String terms = Arrays.stream(parts).mapToObj(weights::text).collect(Collectors.joining(" + "));
                long rest = over ? leastTail[filled] : mostTail[filled];
                return path.stretch(start, filled) + ": " + terms
                        + (filled < width ? " + at " + (over ? "least " : "most ") + weights.text(rest) : "")
                        + " = " + weights.text(sum + rest)
                        + (over ? " > " + weights.text(weights.most) : " < " + weights.text(weights.least));
            }
        }
        return "";
    }
}
