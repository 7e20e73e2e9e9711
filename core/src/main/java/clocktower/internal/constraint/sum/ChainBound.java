package clocktower.internal.constraint.sum;

import clocktower.internal.model.Kinds;
import clocktower.internal.model.WeightedSum;
import clocktower.internal.util.WeightIndex;
import java.util.Arrays;
import java.util.stream.IntStream;

/**
 * The chain bound for a ring of up to 64 items. With windows of K places, each K-th place forms a chain. Two
 * neighbouring windows differ by one step of a chain, so a rise is paid from the slack of the window before it, and a
 * fall from that of the window it ends. A chain's rises thus add up to at most one cover's slack and its falls to the
 * next one's, which keeps its values in a narrow range. The K ranges must between them take every unused item.
 */
final class ChainBound {
    /** The widest window for which the test pays. */
    static final int MOST = 6;

    private final int width;
    private final long limit;
    private final long[] before;
    private final long[] slack;

    /** Items are ranked by weight, and sets of them are bit sets of ranks. */
    private final long[] weightOfRank;

    private final int[][] ranksOfKind;
    private final WeightIndex byWeight;

    /** By the first open place of a chain: how many open places it has. */
    private final int[] places;

    // For each chain: the lowest and highest values that it must reach, how far they may lie apart, and its candidates.
    private final long[] low = new long[MOST];
    private final long[] high = new long[MOST];
    private final long[] member = new long[MOST];
    private final long[] candidates = new long[MOST];

    ChainBound(Kinds kinds, WeightedSum weights, long[] before, long[] slack) {
        int n = kinds.items().places();
        this.before = before;
        this.slack = slack;
        width = weights.width();
        limit = weights.most;
        long[] weight = weights.of[0];
        int[] kindOfRank = IntStream.range(0, weight.length)
                .boxed()
                .sorted((x, y) -> Long.compare(weight[x], weight[y]))
                .flatMapToInt(kind -> IntStream.range(0, kinds.size(kind)).map(copy -> kind))
                .toArray();
        weightOfRank = Arrays.stream(kindOfRank).mapToLong(kind -> weight[kind]).toArray();
        ranksOfKind = IntStream.range(0, weight.length)
                .mapToObj(kind -> IntStream.range(0, n)
                        .filter(rank -> kindOfRank[rank] == kind)
                        .toArray())
                .toArray(int[][]::new);
        byWeight = new WeightIndex(weightOfRank);
        places = IntStream.range(0, n)
                .map(place -> (n - place + width - 1) / width)
                .toArray();
    }

    /** An item's bit in a set of ranks. */
    long rank(int kind, int copy) {
        return 1L << ranksOfKind[kind][copy];
    }

    /** The first so many items of each kind. */
    long ranks(int[] left) {
        long ranks = 0;
        for (int kind = 0; kind < ranksOfKind.length; kind++) {
            for (int copy = 0; copy < left[kind]; copy++) {
                ranks |= rank(kind, copy);
            }
        }
        return ranks;
    }

    /** Needs the slacks of the open covers, the ranks of the unused items, and at least K - 1 filled places. */
    boolean fit(int length, long items) {
        int chains = Math.min(width, places.length - length);
        for (int chain = 0; chain < chains; chain++) {
            int previous = length + chain - width;
            // The window before the next place is closed, so that chain starts from the value that would fill it.
            long start = chain == 0
                    ? limit - before[length] + before[previous + 1]
                    : before[previous + 1] - before[previous];
            long rises = slack[chain == 0 ? length : previous];
            long falls = slack[previous + 1];
            low[chain] = start + Math.min(0, rises - falls);
            high[chain] = start + Math.max(0, rises - falls);
            member[chain] = Math.max(rises, falls);
            candidates[chain] = byWeight.between(start - falls, start + rises, 0, items);
        }
        return share(length, items, chains);
    }

    /** An item that only one chain can take stretches that chain, which narrows its range, until nothing changes. */
    private boolean share(int length, long items, int chains) {
        for (long settled = 0; ; ) {
            long once = 0;
            long twice = 0;
            for (int chain = 0; chain < chains; chain++) {
                twice |= once & candidates[chain];
                once |= candidates[chain];
            }
            if (once != items) {
                return false;
            }
            long narrowed = 0;
            for (int chain = 0; chain < chains; chain++) {
                long all = candidates[chain];
                long own = all & ~twice;
                int wanted = places[length + chain];
                if (Long.bitCount(all) < wanted || Long.bitCount(own) > wanted) {
                    return false;
                }
                if ((own & ~settled) != 0) {
                    low[chain] = Math.min(low[chain], weightOfRank[Long.numberOfTrailingZeros(own)]);
                    high[chain] = Math.max(high[chain], weightOfRank[63 - Long.numberOfLeadingZeros(own)]);
                    candidates[chain] =
                            byWeight.between(high[chain] - member[chain], low[chain] + member[chain], 0, all);
                    narrowed |= all ^ candidates[chain];
                }
            }
            if (narrowed == 0) {
                return true;
            }
            settled = ~twice;
        }
    }
}
