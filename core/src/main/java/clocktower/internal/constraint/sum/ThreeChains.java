package clocktower.internal.constraint.sum;

import clocktower.internal.constraint.StretchBound;
import clocktower.internal.model.Instance;
import clocktower.internal.model.WeightedSum;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * {@link StretchCovers} for a ring with windows of three places and weights that lie close together. While three places are
 * open it gives the same answers, from registers, and works out once what depends on the unused items alone. Weights count from 1 here.
 */
final class ThreeChains implements StretchBound {
    private static final int MOST_RANGE = 1 << 12;

    private final Covers covers;
    private final int n;
    private final long below;
    private final int limit;
    private final int heaviest;
    private final int[] weight;
    private final int[] weightOfItem;
    private final long[] rankOfItem;

    /** By the trailing zeros of a set of ranks, and by its leading zeros. Every weight is near the empty set. */
    private final int[] lightestOf = new int[65];

    private final int[] heaviestOf = new int[65];

    /** By weight: the ranks that weigh no more. */
    private final long[] upTo;

    // Of the items entered: their ranks and number, and the slack of the cover from the next place.
    private long items;
    private int open;
    private int slack;

    // The slacks of the two covers before that one, with the weights of the items that they start with.
    private int slackWithLast;
    private int slackWithBoth;

    private int leastSlack;

    private ThreeChains(Instance instance, WeightedSum weights, Covers covers, ChainBound chains) {
        this.covers = covers;
        n = instance.n;
        below = weights.extreme(0, false) - 1;
        limit = (int) (weights.most - 3 * below);
        heaviest = (int) (weights.extreme(0, true) - below);
        weight = Arrays.stream(weights.of[0])
                .mapToInt(each -> (int) (each - below))
                .toArray();
        weightOfItem = new int[n];
        rankOfItem = new long[n];
        upTo = new long[heaviest + 1];
        int item = 0;
        for (int kind = 0; kind < weight.length; kind++) {
            for (int copy = 0; copy < instance.kinds.size(kind); copy++) {
                long rank = chains.rank(kind, copy);
                weightOfItem[item] = weight[kind];
                rankOfItem[item++] = rank;
                lightestOf[Long.numberOfTrailingZeros(rank)] = weight[kind];
                heaviestOf[Long.numberOfLeadingZeros(rank)] = weight[kind];
                upTo[weight[kind]] |= rank;
            }
        }
        lightestOf[64] = heaviest;
        for (int step = 1; step <= heaviest; step++) {
            upTo[step] |= upTo[step - 1];
        }
    }

    /** Null unless it fits. */
    static @Nullable StretchBound of(Instance instance, WeightedSum weights) {
        long lightest = weights.extreme(0, false);
        Covers covers = new Covers(instance.kinds, instance.ring, weights);
        return covers.chains != null
                        && weights.width() == 3
                        && weights.extreme(0, true) - lightest < MOST_RANGE
                        && Math.abs(weights.most - 3 * lightest) < 3 * MOST_RANGE
                ? new ThreeChains(instance, weights, covers, covers.chains)
                : null;
    }

    @Override
    public void begin(int first, int second) {
        covers.before[1] = weight[first] + below;
        covers.before[2] = covers.before[1] + weight[second] + below;
    }

    @Override
    public boolean enter(long unused) {
        int left = 0;
        long ranks = 0;
        for (long rest = unused; rest != 0; rest &= rest - 1) {
            int item = Long.numberOfTrailingZeros(rest);
            left += weightOfItem[item];
            ranks |= rankOfItem[item];
        }
        items = ranks;
        open = Long.bitCount(unused);
        int length = n - open;
        long placed = covers.total - left - open * below;
        slack = (int) (placed - covers.needed(length));
        slackWithLast = (int) (placed - below - covers.needed(length - 1));
        slackWithBoth = (int) (placed - 2 * below - covers.needed(length - 2));
        leastSlack = covers.leastSlack(length);
        return slack >= 0;
    }

    /** As {@link ChainBound#fit}. Chain 0 has the next place, 1 runs through the previous item, and 2 through the last. */
    @Override
    public boolean admits(int previous, int last) {
        int start1 = weight[previous];
        int start2 = weight[last];
        int start0 = limit - start1 - start2;
        int slack0 = slack;
        int slack1 = slackWithBoth - start1 - start2;
        int slack2 = slackWithLast - start2;
        if ((slack1 | slack2 | (slack0 + slack1 + slack2 - leastSlack)) < 0) {
            return false;
        }
        long all0 = items & between(start0 - slack1, start0 + slack0);
        long all1 = items & between(start1 - slack2, start1 + slack1);
        long all2 = items & between(start2 - slack0, start2 + slack2);
        while ((all0 | all1 | all2) == items) {
            long own0 = all0 & ~(all1 | all2);
            long own1 = all1 & ~(all0 | all2);
            long own2 = all2 & ~(all0 | all1);
            if ((room(all0, own0, (open + 2) / 3) | room(all1, own1, (open + 1) / 3) | room(all2, own2, open / 3))
                    < 0) {
                return false;
            }
            long kept0 = all0 & near(own0, Math.max(slack0, slack1));
            long kept1 = all1 & near(own1, Math.max(slack1, slack2));
            long kept2 = all2 & near(own2, Math.max(slack2, slack0));
            if (((kept0 ^ all0) | (kept1 ^ all1) | (kept2 ^ all2)) == 0) {
                return true;
            }
            all0 = kept0;
            all1 = kept1;
            all2 = kept2;
        }
        return false;
    }

    /** Negative if a chain can take too few items for its places, or must take too many. */
    private static int room(long all, long own, int places) {
        return (Long.bitCount(all) - places) | (places - Long.bitCount(own));
    }

    /** The ranks whose weights are within a distance of all of these. */
    private long near(long ranks, int distance) {
        return between(
                heaviestOf[Long.numberOfLeadingZeros(ranks)] - distance,
                lightestOf[Long.numberOfTrailingZeros(ranks)] + distance);
    }

    private long between(int low, int high) {
        return upTo[Math.max(0, Math.min(high, heaviest))] & ~upTo[Math.max(0, Math.min(low - 1, heaviest))];
    }
}
