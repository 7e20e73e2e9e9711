package clocktower.internal.constraint.sum;

import clocktower.internal.model.Kinds;
import clocktower.internal.model.WeightedSum;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The arithmetic of an upper limit on a plain window sum. Windows laid end to end from some place cover all the open
 * places, so their sum is known, and each such cover must keep within its windows' limits by itself. The forward bound is
 * the sum of these bounds.
 */
final class Covers {
    /** The weight of all items. */
    final long total;

    /** The sum of the items before each place. The caller fills it in, for the first and last places of a prefix. */
    final long[] before;

    /** For a ring that is short enough, and windows that are narrow enough. */
    final @Nullable ChainBound chains;

    private final int n;
    private final int width;

    /** By its first place: a cover's limits less the weight of all items. */
    private final long[] allowance;

    /** By its first place: how many of a ring's first places the cover runs on into. */
    private final int[] overrun;

    /** By its first place: how much a cover has to spare. It depends only on the items before that place. */
    private final long[] slack;

    /** Neighbouring windows differ by two items' difference; if none weigh the same, one of the two has slack. */
    private final boolean neighboursDiffer;

    Covers(Kinds kinds, boolean ring, WeightedSum weights) {
        n = kinds.items().places();
        width = weights.width();
        before = new long[n + 1];
        allowance = new long[n + 1];
        overrun = new int[n + 1];
        slack = new long[n + 1];
        long sum = 0;
        for (int kind = 0; kind < kinds.count(); kind++) {
            sum += weights.of[0][kind] * kinds.size(kind);
        }
        total = sum;
        long lightest = weights.extreme(0, false);
        long heaviest = weights.extreme(0, true);
        long limit = weights.most;
        for (int first = 0; first <= n; first++) {
            int odd = (n - first) % width;
            // On a line the last few places lie in a window whose other items weigh at least the least.
            long end = ring ? limit : Math.min(odd * heaviest, limit - (width - odd) * lightest);
            allowance[first] = (n - first) / width * limit + (odd == 0 ? 0 : end) - total;
            overrun[first] = ring && odd > 0 ? width - odd : 0;
        }
        neighboursDiffer =
                ring && n > width && Arrays.stream(weights.of[0]).distinct().count() == n;
        chains = ring && n <= 64 && width <= ChainBound.MOST ? new ChainBound(kinds, weights, before, slack) : null;
    }

    /** Whether the cover from the first place fits, as far as is known before any place is filled. */
    boolean mayFit() {
        return overrun[0] > 0 || allowance[0] >= 0;
    }

    /** The least that the items before a place must weigh for the cover from there to fit. */
    long needed(int first) {
        return before[overrun[first]] - allowance[first];
    }

    /** Works out the slacks of the covers that start from one place up to another. */
    boolean fit(int from, int to) {
        for (int first = from; first <= to; first++) {
            slack[first] = before[first] - needed(first);
            if (slack[first] < 0) {
                return false;
            }
        }
        return true;
    }

    /** Whether there is slack for every other open window, where it needs some. */
    boolean letNeighboursDiffer(int length) {
        return !neighboursDiffer || allSlack(length) >= leastSlack(length);
    }

    int leastSlack(int length) {
        return neighboursDiffer ? openWindows(length) / 2 : 0;
    }

    long allSlack(int length) {
        long sum = 0;
        for (int first = length - width + 1; first <= length; first++) {
            sum += slack[first];
        }
        return sum;
    }

    int openWindows(int length) {
        return n - length + width - 1;
    }
}
