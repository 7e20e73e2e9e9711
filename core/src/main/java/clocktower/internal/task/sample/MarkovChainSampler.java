package clocktower.internal.task.sample;

import clocktower.internal.engine.local.ScoredOrder;
import clocktower.internal.util.PortableMath;
import clocktower.internal.util.SplitMix64;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds a new order for each draw, then walks from it by moves that keep it valid. The moves are
 * symmetric, so the walk tends to the uniform distribution on the orders that it can reach. How fast is not known.
 */
final class MarkovChainSampler implements Sampler {
    private static final long MOST_STEPS = 10_000_000;

    private final ScoredOrder scored;
    private final OrderFinder finder;

    /** The same for every draw: to stop after so many successes would favour orders that are easy to leave. */
    private long moves;

    /** Takes the walk's length from a trial walk. Random exchanges mix n items in (n ln n) / 2; this makes 4 times that. */
    MarkovChainSampler(ScoredOrder scored, OrderFinder finder, int[] valid) {
        this.scored = scored;
        this.finder = finder;
        SplitMix64 random = new SplitMix64(0);
        double wanted = 100 + 2 * scored.n * PortableMath.log(scored.n);
        long begun = scored.counter.read();
        scored.start(valid);
        for (long made = 0;
                scored.canMove() && made < wanted && moves < 200 * wanted && scored.counter.read() - begun < MOST_STEPS;
                moves++) {
            made += step(random) ? 1 : 0;
        }
    }

    @Override
    public int[] draw(SplitMix64 random) {
        return Objects.requireNonNull(draw(random, Long.MAX_VALUE));
    }

    /** Null if no order is found in so many steps. */
    int @Nullable [] draw(SplitMix64 random, long maxSteps) {
        int[] found = finder.find(random, maxSteps);
        return found == null ? null : mixed(found, random);
    }

    /** Walks on from a valid order. If that was drawn uniformly, so is the result. */
    int[] mixed(int[] valid, SplitMix64 random) {
        scored.start(valid);
        for (long move = 0; move < moves; move++) {
            step(random);
        }
        return scored.order();
    }

    private boolean step(SplitMix64 random) {
        return scored.attempt(random.nextInt(scored.n), 0, random);
    }
}
