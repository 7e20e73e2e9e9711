package clocktower.internal.task.sample;

import clocktower.internal.engine.local.ScoredOrder;
import clocktower.internal.util.SplitMix64;

/** Draws uniformly among more orders than the valid ones, until one is valid. */
record RejectionSampler(Proposal easier, ScoredOrder scored) implements Sampler {
    private static final int TRIAL_DRAWS = 8;

    @Override
    public int[] draw(SplitMix64 random) {
        while (true) {
            int[] order = easier.propose(random);
            if (order != null && scored.admits(order)) {
                return order;
            }
        }
    }

    /** Whether a trial gave valid orders at about so many steps each. It ends once it is well behind, or far ahead. */
    boolean affords(long stepsEach) {
        SplitMix64 random = new SplitMix64(0);
        long begun = scored.counter.read();
        int drawn = 0;
        while (drawn < TRIAL_DRAWS && scored.counter.read() - begun < (drawn + 2) * stepsEach) {
            int[] order = easier.propose(random);
            drawn += order != null && scored.admits(order) ? 1 : 0;
            if (drawn >= 2 && scored.counter.read() - begun < drawn * (stepsEach / 16)) {
                return true;
            }
        }
        return drawn == TRIAL_DRAWS;
    }
}
