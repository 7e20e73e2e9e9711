package clocktower.internal.constraint.sum;

import clocktower.internal.constraint.StretchBound;
import clocktower.internal.model.Instance;
import clocktower.internal.model.WeightedSum;
import org.jspecify.annotations.Nullable;

/** What {@link CoverBound} does for a path, for a set of unused items and windows of two or three places. */
final class StretchCovers implements StretchBound {
    private final long[] weight;
    private final int width;
    private final int n;
    private final Covers covers;
    private final long[] before;
    private final @Nullable ChainBound chains;
    private final long[] weightOfItem;
    private final long[] rankOfItem;
    private int length;
    private long ranks;

    StretchCovers(Instance instance, WeightedSum weights) {
        weight = weights.of[0];
        width = weights.width();
        n = instance.n;
        covers = new Covers(instance.kinds, instance.ring, weights);
        before = covers.before;
        chains = covers.chains;
        weightOfItem = new long[n];
        rankOfItem = new long[n];
        int item = 0;
        for (int kind = 0; kind < weight.length; kind++) {
            for (int copy = 0; copy < instance.kinds.size(kind); copy++) {
                weightOfItem[item] = weight[kind];
                rankOfItem[item++] = chains == null ? 0 : chains.rank(kind, copy);
            }
        }
    }

    @Override
    public void begin(int first, int second) {
        before[1] = weight[first];
        before[2] = weight[first] + weight[second];
    }

    @Override
    public boolean enter(long unused) {
        long placed = covers.total;
        long ranked = 0;
        for (long rest = unused; rest != 0; rest &= rest - 1) {
            int item = Long.numberOfTrailingZeros(rest);
            placed -= weightOfItem[item];
            ranked |= rankOfItem[item];
        }
        ranks = ranked;
        length = n - Long.bitCount(unused);
        before[length] = placed;
        return length < 2 || covers.fit(length, length);
    }

    @Override
    public boolean admits(int previous, int last) {
        if (length < 2) {
            return true;
        }
        before[length - 1] = before[length] - weight[last];
        before[length - 2] = before[length - 1] - weight[previous];
        return covers.fit(length - width + 1, length - 1)
                && covers.letNeighboursDiffer(length)
                && (chains == null || chains.fit(length, ranks));
    }
}
