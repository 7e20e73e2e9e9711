package clocktower.internal.engine.layered;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * States and their counts as arrays of longs, for snapshots and for a cluster's shuffle.
 *
 * <p>A block is a head and then records. The head is the level, a record's words, its limbs, and the fraction of the
 * level that the block's layer stands for. A record is a state, then a running result if there is one, and then its count
 * in limbs of 63 bits, the lowest first. A block of the level {@link #FINISHED} holds the counts of whole paths instead.
 */
public final class Blocks {
    public static final int FINISHED = -1;
    public static final int HEAD = 4;

    private static final int LIMB_BITS = 63;
    private static final int MOST_LONGS = 1 << 14;

    private Blocks() {}

    public static int level(long[] block) {
        return (int) block[0];
    }

    public static int words(long[] block) {
        return (int) block[1];
    }

    public static int limbs(long[] block) {
        return (int) block[2];
    }

    static double fraction(long[] block) {
        return Double.longBitsToDouble(block[3]);
    }

    static BigInteger number(long[] block, int at, int limbs) {
        BigInteger number = BigInteger.ZERO;
        for (int limb = limbs - 1; limb >= 0; limb--) {
            number = number.shiftLeft(LIMB_BITS).add(BigInteger.valueOf(block[at + limb]));
        }
        return number;
    }

    private static int limbsOf(BigInteger number) {
        return 1 + number.bitLength() / LIMB_BITS;
    }

    /** The highest limb of a negative number is negative. */
    private static long limb(BigInteger number, int index, int limbs) {
        long bits = number.shiftRight(LIMB_BITS * index).longValue();
        return index == limbs - 1 ? bits : bits & Long.MAX_VALUE;
    }

    /** Each value is a numerator, a denominator and a count, and each of those its number of limbs and the limbs. */
    static long[] ofFinished(Map<BigFraction, BigInteger> counts) {
        LongStream.Builder block = LongStream.builder().add(FINISHED);
        counts.forEach((value, count) -> {
            for (BigInteger number : List.of(value.getNumerator(), value.getDenominator(), count)) {
                int limbs = limbsOf(number);
                block.add(limbs);
                IntStream.range(0, limbs).forEach(index -> block.add(limb(number, index, limbs)));
            }
        });
        return block.build().toArray();
    }

    public static void addFinished(long[] block, Map<BigFraction, BigInteger> counts) {
        BigInteger[] numbers = new BigInteger[3];
        for (int at = 1; at < block.length; ) {
            for (int i = 0; i < numbers.length; i++, at += 1 + (int) block[at]) {
                numbers[i] = number(block, at + 1, (int) block[at]);
            }
            counts.merge(BigFraction.of(numbers[0], numbers[1]), numbers[2], BigInteger::add);
        }
    }

    /** Gathers the records of one level into blocks. */
    public static final class Writer {
        /** The open block. */
        public long[] block = new long[HEAD];

        private final Consumer<long[]> out;
        private int end = HEAD;

        public Writer(int level, double fraction, Consumer<long[]> out) {
            this.out = out;
            block[0] = level;
            block[3] = Double.doubleToLongBits(fraction);
        }

        /** Gives the offset of a new record, which is all zeros. It may have more limbs than were asked for. */
        public int add(int words, int limbs) {
            if (limbs > limbs(block) || end >= MOST_LONGS) {
                flush();
                block[2] = Math.max(limbs, limbs(block));
            }
            block[1] = words;
            int at = end;
            end += words + limbs(block);
            if (end > block.length) {
                block = Arrays.copyOf(block, 2 * end);
            }
            Arrays.fill(block, at, end, 0);
            return at;
        }

        /** The count is {@code large} if there is one, and else {@code small}. */
        int add(int words, long small, @Nullable BigInteger large) {
            int limbs = large == null ? 1 : limbsOf(large);
            int at = add(words, limbs);
            for (int index = 0; index < limbs; index++) {
                block[at + words + index] = large == null ? small : limb(large, index, limbs);
            }
            return at;
        }

        public void flush() {
            if (end > HEAD) {
                out.accept(Arrays.copyOf(block, end));
                end = HEAD;
            }
        }
    }
}
