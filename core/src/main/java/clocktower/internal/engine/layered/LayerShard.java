package clocktower.internal.engine.layered;

import clocktower.internal.automaton.StateWriter;
import clocktower.internal.util.SplitMix64;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * States of one width, each with the number of prefixes that lead to it, or with a histogram of their results. Threads
 * may add at once, and read later. Each {@code add} tells by how many bytes the shard grew.
 */
final class LayerShard {
    private static final int BIG_BYTES = 96;

    /** The words of a state. The first that is added decides. */
    private int width;

    /** An open-addressed table. A slot is a state and then its count; its first word is 0 while it is empty. */
    private long[] slots = {};

    /** By slot, once some count has outgrown a long: what is to be added to it. */
    private @Nullable BigInteger[] carried = {};

    /** By slot, if the states have histograms in place of counts. */
    private @Nullable Histogram[] histograms = {};

    private long histogramBytes;
    private int bits = 2;
    private int size;

    /** The slots before this one have been expanded. Only the thread that has taken the shard moves it on. */
    int position;

    /** The number of slots. Those that {@link #holds} a state are spread among them. */
    int capacity() {
        return slots.length == 0 ? 0 : 1 << bits;
    }

    int size() {
        return size;
    }

    int width() {
        return width;
    }

    boolean holds(int slot) {
        return slots[start(slot)] != 0;
    }

    long[] words() {
        return slots;
    }

    /** Where a slot's state starts among the {@link #words}. */
    int start(int slot) {
        return slot * (width + 1);
    }

    /** A count is this, plus its {@link #large} part if it has one. */
    long small(int slot) {
        return slots[start(slot) + width];
    }

    @Nullable
    BigInteger large(int slot) {
        return carried.length == 0 ? null : carried[slot];
    }

    BigInteger count(int slot) {
        BigInteger large = large(slot);
        return large == null ? BigInteger.valueOf(small(slot)) : large.add(BigInteger.valueOf(small(slot)));
    }

    @Nullable
    Histogram histogram(int slot) {
        return histograms.length == 0 ? null : histograms[slot];
    }

    /** Roughly the bytes that it takes. */
    private long bytes() {
        return 8L * slots.length + (long) BIG_BYTES * carried.length + 8L * histograms.length + histogramBytes;
    }

    /** Adds prefixes to the state at {@code from}. */
    synchronized long add(long[] state, int from, int words, long small, @Nullable BigInteger large) {
        long before = bytes();
        int slot = claim(state, from, words);
        int at = start(slot) + width;
        if (large == null && slots[at] + small >= 0) {
            slots[at] += small;
        } else {
            carried = carried.length == 0 ? new BigInteger[capacity()] : carried;
            BigInteger sum = count(slot).add(BigInteger.valueOf(small));
            carried[slot] = large == null ? sum : sum.add(large);
            slots[at] = 0;
        }
        return bytes() - before;
    }

    /** Adds prefixes to the histogram of the state at {@code from}. */
    synchronized long add(long[] state, int from, int words, Consumer<Histogram> prefixes) {
        long before = bytes();
        int slot = claim(state, from, words);
        histograms = histograms.length == 0 ? new Histogram[capacity()] : histograms;
        Histogram histogram = histograms[slot];
        if (histogram == null) {
            histogram = new Histogram();
            histograms[slot] = histogram;
        } else {
            histogramBytes -= histogram.bytes();
        }
        prefixes.accept(histogram);
        histogramBytes += histogram.bytes();
        return bytes() - before;
    }

    private int claim(long[] state, int from, int words) {
        if (slots.length == 0) {
            width = words;
            slots = new long[(width + 1) << bits];
        } else if (4L * size >= 3L << bits) {
            grow();
        }
        return slotOf(state, from);
    }

    /** Finds a state's slot, or gives it one. Each size of table mixes the hash anew, or copying would cluster. */
    private int slotOf(long[] state, int from) {
        long hash = SplitMix64.scramble(StateWriter.hash(state, from, width) + bits);
        for (int slot = (int) (hash >>> -bits); ; slot = (slot + 1) & ((1 << bits) - 1)) {
            int at = start(slot);
            if (slots[at] == 0) {
                System.arraycopy(state, from, slots, at, width);
                size++;
                return slot;
            } else if (slots[at] == state[from] && Arrays.equals(slots, at, at + width, state, from, from + width)) {
                return slot;
            }
        }
    }

    private void grow() {
        long[] old = slots;
        @Nullable BigInteger[] oldCarried = carried;
        @Nullable Histogram[] oldHistograms = histograms;
        bits++;
        size = 0;
        slots = new long[2 * old.length];
        carried = new BigInteger[2 * oldCarried.length];
        histograms = new Histogram[2 * oldHistograms.length];
        for (int from = 0, was = 0; from < old.length; from += width + 1, was++) {
            if (old[from] != 0) {
                int slot = slotOf(old, from);
                slots[start(slot) + width] = old[from + width];
                if (carried.length > 0) {
                    carried[slot] = oldCarried[was];
                }
                if (histograms.length > 0) {
                    histograms[slot] = oldHistograms[was];
                }
            }
        }
    }
}
