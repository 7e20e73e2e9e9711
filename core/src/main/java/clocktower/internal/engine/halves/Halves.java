package clocktower.internal.engine.halves;

import clocktower.internal.constraint.Model;
import clocktower.internal.constraint.StretchBound;
import clocktower.internal.engine.Reduction;
import clocktower.internal.model.Kinds;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Comparator;
import java.util.function.IntFunction;
import java.util.function.IntUnaryOperator;
import java.util.function.LongPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * An order under {@link Triples}, cut in two. A closed order starts with a <i>head</i> of two kinds, from which one half
 * runs forward and the other backward. An open one has a single head that holds no items.
 */
final class Halves {
    final ItemBits items;

    /** How many places each half fills. The forward half has as many, or one more. */
    final int ahead;

    final int behind;

    /** Whether the backward half is the forward one. */
    final boolean alike;

    /** From the number of orders with these heads to that of the model's orders of kinds. */
    final Reduction reduction;

    /** As {@linkplain Triples#tail tails}. */
    final int[] heads;

    private final Model model;
    private final boolean closed;
    private final long[][] forward;
    private final long[][] backward;

    /** Whether the reflection in the first place keeps the rules, so that its two neighbours may be put in order. */
    private final boolean reflects;

    /** By kind: how many triples have it in their middle. */
    private final int[] freedom;

    Halves(Model model, Triples triples) {
        this.model = model;
        Kinds kinds = model.instance.kinds;
        int n = model.instance.n;
        items = new ItemBits(kinds);
        closed = triples.closed;
        int start = closed ? 2 : 0;
        behind = (n - start) / 2;
        ahead = n - start - behind;
        IntUnaryOperator at = place -> closed ? Math.floorMod(place, n) : place;
        IntFunction<long[]> onward =
                place -> triples.table(at.applyAsInt(place - 2), at.applyAsInt(place - 1), at.applyAsInt(place));
        IntFunction<long[]> back =
                place -> triples.table(at.applyAsInt(place + 2), at.applyAsInt(place + 1), at.applyAsInt(place));
        forward = IntStream.rangeClosed(start, start + ahead).mapToObj(onward).toArray(long[][]::new);
        backward = IntStream.rangeClosed(0, behind)
                .mapToObj(step -> back.apply(n - 1 - step))
                .toArray(long[][]::new);
        alike = !closed && Arrays.deepEquals(Arrays.copyOf(forward, behind + 1), backward);
        reflects = closed
                && IntStream.range(0, n).allMatch(place -> Arrays.equals(onward.apply(place), back.apply(-place)));
        freedom = IntStream.range(0, kinds.count())
                .map(kind -> IntStream.range(0, kinds.count())
                        .map(far -> Long.bitCount(forward[0][Triples.tail(far, kind)]))
                        .sum())
                .toArray();
        long firsts = triples.table(Triples.NOWHERE, Triples.NOWHERE, 0)[0];
        if (model.instance.ring && model.turnsFreely()) {
            int pin = IntStream.range(0, kinds.count())
                    .boxed()
                    .min(Comparator.comparingInt(kinds::size).thenComparingInt(kind -> freedom[kind]))
                    .orElseThrow();
            firsts &= 1L << pin;
            reduction =
                    new Reduction(BigInteger.ZERO, BigInteger.valueOf(n), BigInteger.valueOf(kinds.size(pin)), true);
        } else {
            reduction = Reduction.SUM;
        }
        heads = closed ? heads(firsts, triples.table(Triples.NOWHERE, 0, 1)) : new int[1];
    }

    private int[] heads(long firsts, long[] seconds) {
        IntStream.Builder found = IntStream.builder();
        for (int first = 0; first < freedom.length; first++) {
            for (int second = 0; second < freedom.length; second++) {
                if ((firsts >> first & seconds[Triples.tail(0, first)] >> second & 1) != 0
                        && (first != second || model.instance.kinds.size(first) > 1)) {
                    found.add(Triples.tail(first, second));
                }
            }
        }
        return found.build().toArray();
    }

    /** Whether no state's count can outgrow its word. A set of k items has at most k! orders. */
    boolean countsFit() {
        return mostWays(forward, ahead) < SetLayer.MOST_COUNT && 2 * mostWays(backward, behind) < SetLayer.MOST_COUNT;
    }

    private static double mostWays(long[][] tables, int steps) {
        double factorial = 1;
        double walks = 1;
        for (int step = 0; step < steps; step++) {
            factorial *= step + 1;
            walks *= Arrays.stream(tables[step]).mapToInt(Long::bitCount).max().orElseThrow();
        }
        return Math.min(factorial, walks);
    }

    /** The items that are not in a head. */
    long beside(int head) {
        long rest = closed ? items.all ^ items.tops(items.all, 1L << (head & 63)) : items.all;
        return closed ? rest ^ items.tops(rest, 1L << (head >> 6)) : rest;
    }

    Half forward(int head) {
        return half(forward, head, null);
    }

    /** Of two mirror images, it takes the one whose last kind is the less free: that leaves fewer heads alive. */
    Half backward(int head) {
        return half(backward, Triples.tail(head >> 6, head & 63), reflects ? openings(head >> 6) : null);
    }

    private long[] openings(int second) {
        long[] openings = new long[freedom.length];
        Arrays.setAll(openings, last -> 1 + Integer.signum(64 * (freedom[second] - freedom[last]) + second - last));
        return openings;
    }

    /** The forward half's sets that leave an item for the last place of a closed order. */
    LongPredicate leavingLast(int head) {
        long kinds = closed ? backward[0][Triples.tail(head >> 6, head & 63)] : -1;
        long[] openings = openings(head >> 6);
        long lasts = IntStream.range(0, items.kindOf.length)
                .filter(item ->
                        (kinds >> items.kindOf[item] & 1) != 0 && (!reflects || openings[items.kindOf[item]] > 0))
                .mapToLong(item -> 1L << item)
                .sum();
        return set -> (set & lasts) != 0;
    }

    /** The sets of one half's last layer that the other's completes. */
    LongPredicate meeting(int head, SetLayer other) {
        long all = beside(head);
        return set -> other.find(items.minus(all, set)) >= 0;
    }

    private Half half(long[][] tables, int head, long @Nullable [] openings) {
        return new Half(items, tables, () -> new LayerMerger(items, bounds(head)), beside(head), head, openings);
    }

    /** A line's bounds count its places from an end, and a closed line's halves do not start there. */
    private StretchBound[] bounds(int head) {
        StretchBound[] bounds = model.constraints.stream()
                .filter(constraint -> closed == model.instance.ring)
                .flatMap(constraint -> constraint.stretchBounds().stream())
                .toArray(StretchBound[]::new);
        Arrays.stream(bounds).forEach(bound -> bound.begin(head & 63, head >> 6));
        return bounds;
    }

    /** The orders that a stretch of the forward half's sets make with the backward half. */
    BigInteger join(int head, SetLayer left, int from, int to, SetLayer right) {
        long all = beside(head);
        BigInteger sum = BigInteger.ZERO;
        long small = 0;
        for (int i = from; i < to; i++) {
            int match = right.find(items.minus(all, left.sets[i]));
            for (int d = left.starts[i], afterD; match >= 0 && d < left.starts[i + 1]; d = afterD) {
                afterD = left.endOfGroup(i, d);
                for (int e = right.starts[match], afterE; e < right.starts[match + 1]; e = afterE) {
                    afterE = right.endOfGroup(match, e);
                    long before = left.leadingTo(d, afterD, forward[ahead], SetLayer.last(right.states[e]));
                    long after = right.leadingTo(e, afterE, backward[behind], SetLayer.last(left.states[d]));
                    if ((before | after) >>> 31 == 0 && small >>> 62 == 0) {
                        small += before * after;
                    } else {
                        sum = sum.add(BigInteger.valueOf(before).multiply(BigInteger.valueOf(after)))
                                .add(BigInteger.valueOf(small));
                        small = 0;
                    }
                }
            }
        }
        return sum.add(BigInteger.valueOf(small));
    }
}
