package clocktower.internal.engine.halves;

import clocktower.common.Budget;
import clocktower.internal.util.SplitMix64;

/**
 * An estimate of a half's layers. The half is grown, and whenever a layer passes a small size, a random item is banned.
 * The sets that avoid the banned items have all their states, and each set of one size is as likely as any to be among
 * them. So scaling by that chance has no bias.
 *
 * @param states in all layers
 * @param bytes in the largest layer
 * @param dies whether it is certain that the half cannot be filled
 */
record HalfSize(double states, double bytes, boolean dies) {
    private static final int MOST_STATES = 500;

    static HalfSize of(Half half, int steps, SplitMix64 random, Budget budget) {
        int items = Long.bitCount(half.usable());
        double states = 0;
        double bytes = 0;
        while (half.steps() < steps && half.layer().size > 0) {
            // Enough items must remain for the last layer, and one more for some choice there.
            while (half.layer().stateCount() > MOST_STATES && Long.bitCount(half.usable()) > steps + 1) {
                half.avoid(anyOf(half.usable(), random));
            }
            if (half.layer().stateCount() > 64 * MOST_STATES) {
                // Too few items are left to ban. The layers to come are taken to be like the largest so far.
                return new HalfSize(states + bytes / 8 * (steps - half.steps()), bytes, false);
            }
            half.grow(set -> true, Long.MAX_VALUE, budget);
            double scale = 1;
            for (int left = items; left > Long.bitCount(half.usable()); left--) {
                scale *= (double) left / (left - half.steps());
            }
            states += scale * half.layer().stateCount();
            bytes = Math.max(bytes, scale * half.layer().bytes());
        }
        return new HalfSize(states, bytes, half.layer().size == 0 && Long.bitCount(half.usable()) == items);
    }

    private static long anyOf(long items, SplitMix64 random) {
        long rest = items;
        for (int skipped = random.nextInt(Long.bitCount(items)); skipped > 0; skipped--) {
            rest &= rest - 1;
        }
        return Long.lowestOneBit(rest);
    }
}
