package clocktower.internal.task.sample;

import clocktower.internal.engine.local.ScoredOrder;
import clocktower.internal.util.PortableMath;
import clocktower.internal.util.SplitMix64;
import org.jspecify.annotations.Nullable;

/**
 * Grows the {@link EdgeCounts} of an Euler tour one at a time, where their solutions are too varied to count. Each is
 * chosen evenly among the values that it can still have, and weighs the ways to arrange its edge among the exits.
 */
final class TourGrowth implements Growth {
    private final EulerTours tours;
    private final EdgeCounts counts;
    private final ScoredOrder scored;

    // By depth: the state before the step, and the step's choice.
    private final int[][] states;
    private final int[] values;

    // What the choices offered so far have come to.
    private int offered;
    private double logWeight;

    TourGrowth(EulerTours tours, ScoredOrder scored) {
        this.tours = tours;
        this.scored = scored;
        counts = tours.counts;
        values = new int[counts.layers()];
        states = new int[values.length + 1][];
        states[0] = counts.first();
    }

    @Override
    public int steps() {
        return values.length;
    }

    @Override
    public double step(int depth, SplitMix64 random) {
        offered = 0;
        counts.offer(depth, states[depth], (value, next, log) -> {
            if (random.nextInt(++offered) == 0) {
                values[depth] = value;
                states[depth + 1] = next;
                logWeight = log;
            }
        });
        scored.counter.add(8 + offered * (4L + states[depth].length / 16));
        return offered == 0 ? 0 : offered * PortableMath.exp(logWeight);
    }

    @Override
    public void undo(int depth) {}

    @Override
    public int @Nullable [] order(SplitMix64 random) {
        int[] order = tours.follow(counts.solution(values), random);
        return order != null && scored.admits(order) ? order : null;
    }
}
