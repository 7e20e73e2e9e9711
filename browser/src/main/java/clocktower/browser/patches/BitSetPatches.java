package clocktower.browser.patches;

import java.util.BitSet;
import java.util.stream.IntStream;

/** Patches of {@link BitSet}. */
public final class BitSetPatches {
    private static final String BIT_SET = "java.util.BitSet";

    private BitSetPatches() {}

    /** TeaVM's spreads bit 31 of a word over its upper half, and can drop the last word. */
    @Patch(BIT_SET)
    public static long[] toLongArray(BitSet set) {
        long[] words = new long[(set.length() + 63) / 64];
        for (int bit = set.nextSetBit(0); bit >= 0; bit = set.nextSetBit(bit + 1)) {
            words[bit >> 6] |= 1L << bit;
        }
        return words;
    }

    /** TeaVM's gives a bit again after each pause, so that {@code flatMap} never ends. */
    @Patch(BIT_SET)
    public static IntStream stream(BitSet set) {
        return IntStream.iterate(set.nextSetBit(0), bit -> bit >= 0, bit -> set.nextSetBit(bit + 1));
    }

    /** TeaVM's reads past the end of a set whose last word is full. */
    @Patch(value = BIT_SET, original = "previousWithin")
    public static int previousSetBit(BitSet set, int from) {
        return previousWithin(set, Math.min(from, set.length() - 1));
    }

    private static native int previousWithin(BitSet set, int from);

    /** TeaVM's can read past the end for an empty range. */
    @Patch(value = BIT_SET, original = "flipSome")
    public static void flip(BitSet set, int from, int to) {
        if (from != to) {
            flipSome(set, from, to);
        }
    }

    private static native void flipSome(BitSet set, int from, int to);
}
