package clocktower.internal.util;

import java.util.random.RandomGenerator;

/** Steele, Lea and Flood's SplitMix64. It is spelled out because Java does not promise to keep its own generators' output. */
public final class SplitMix64 implements RandomGenerator {
    private static final long GAMMA = 0x9E3779B97F4A7C15L;

    private long state;

    /** The seed is scrambled, so that seeds 1, 2, 3 give unrelated numbers. */
    public SplitMix64(long seed) {
        state = hash(seed);
    }

    /** The first number that the algorithm gives from a state. */
    public static long hash(long state) {
        return scramble(state + GAMMA);
    }

    /** The number that the algorithm gives from a state after so many others. */
    public static long nth(long state, int others) {
        return hash(state + others * GAMMA);
    }

    public static long scramble(long bits) {
        long z = (bits ^ bits >>> 30) * 0xBF58476D1CE4E5B9L;
        z = (z ^ z >>> 27) * 0x94D049BB133111EBL;
        return z ^ z >>> 31;
    }

    @Override
    public long nextLong() {
        state += GAMMA;
        return scramble(state);
    }

    /** Without bias, by Lemire's multiplication and rejection. */
    @Override
    public int nextInt(int bound) {
        while (true) {
            long product = (nextLong() >>> 32) * bound;
            long low = product & 0xFFFF_FFFFL;
            if (low >= bound || low >= (1L << 32) % bound) {
                return (int) (product >>> 32);
            }
        }
    }

    @Override
    public double nextDouble() {
        return (double) (nextLong() >>> 11) * 0x1p-53;
    }

    /** From 1 to {@code most}, with each number of binary digits about equally likely. */
    public int small(int most) {
        int digits = 1 + nextInt(32 - Integer.numberOfLeadingZeros(most));
        return 1 + nextInt(Math.min(most, 1 << digits));
    }
}
