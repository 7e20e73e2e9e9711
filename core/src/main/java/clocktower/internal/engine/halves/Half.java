package clocktower.internal.engine.halves;

import clocktower.common.Budget;
import clocktower.common.StoppedException;
import java.util.Arrays;
import java.util.Iterator;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.LongPredicate;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** One half of an order, which grows a layer at a time from a line's end or from a ring's first two places. */
final class Half {
    /** A stretch of a new layer is worth a thread's while if it comes from so many states. */
    private static final int STATES_PER_STRETCH = 20_000;

    private static final int MOST_STRETCHES = 1024;

    private final ItemBits items;
    private final long[][] tables;
    private final Supplier<LayerMerger> mergers;
    private final LayerMerger merger;
    private final long @Nullable [] openings;
    private SetLayer layer = new SetLayer();
    private int steps;
    private long usable;

    /**
     * @param tables by step, and one past the last: what may come after each tail
     * @param openings by kind, how often an order counts that has it at the first step; null for once
     */
    Half(
            ItemBits items,
            long[][] tables,
            Supplier<LayerMerger> mergers,
            long unused,
            int tail,
            long @Nullable [] openings) {
        this.items = items;
        this.tables = tables;
        this.mergers = mergers;
        this.openings = openings;
        merger = mergers.get();
        usable = unused;
        if (merger.enter(unused) && merger.admits(tail & 63, tail >> 6)) {
            layer.add(unused, items.tops(unused, tables[0][tail]), new long[] {1L << SetLayer.TAIL_BITS | tail}, 0, 1);
        }
    }

    SetLayer layer() {
        return layer;
    }

    int steps() {
        return steps;
    }

    /** The items that it may still use, or has used. */
    long usable() {
        return usable;
    }

    /** A block of its measures, and then the layer's. */
    void write(Consumer<long[]> out) {
        out.accept(new long[] {steps, layer.size});
        layer.write(out);
    }

    /** Goes on from what a half of the same head has written. */
    void read(Iterator<long[]> blocks, long room, Budget budget) {
        long[] measures = blocks.next();
        steps = (int) measures[0];
        layer = new SetLayer();
        while (layer.size < measures[1]) {
            budget.check();
            layer.read(blocks.next());
            if (layer.bytes() > room) {
                throw StoppedException.outOfMemory();
            }
        }
    }

    /** Drops the ways that use an item, now or later. */
    void avoid(long item) {
        usable &= ~item;
        layer = layer.avoiding(item);
    }

    /** Fills one more place, leaving only wanted sets. Throws if the new layer would take more than so many bytes. */
    void grow(LongPredicate wanted, long room, Budget budget) {
        LayerMerger.Step step = new LayerMerger.Step(layer, tables[steps], tables[steps + 1], usable, wanted);
        long[] cuts = cuts();
        SetLayer[] stretches = new SetLayer[cuts.length - 1];
        AtomicInteger taken = new AtomicInteger();
        AtomicLong bytes = new AtomicLong();
        budget.inParallel(stretches.length, shared -> {
            LayerMerger own = stretches.length == 1 ? merger : mergers.get();
            for (int next = taken.getAndIncrement(); next < stretches.length; next = taken.getAndIncrement()) {
                shared.check();
                stretches[next] = own.merge(step, cuts[next], cuts[next + 1]);
                // Joining the stretches takes their room again.
                if (bytes.addAndGet(stretches[next].bytes()) > Math.min(room / 2, SetLayer.MOST_BYTES)) {
                    throw StoppedException.outOfMemory();
                }
            }
        });
        layer = SetLayer.joining(stretches);
        layer = steps++ == 0 && openings != null ? layer.weighted(openings) : layer;
    }

    /** Sets that divide the next layer about evenly: one successor each of evenly spaced sets. */
    private long[] cuts() {
        long[] cuts = new long[2 + Math.min(MOST_STRETCHES, layer.stateCount() / STATES_PER_STRETCH)];
        for (int i = 2; i < cuts.length; i++) {
            int index = (int) ((long) layer.size * (i - 2) / (cuts.length - 2));
            long exits = layer.exits[index];
            for (int skipped = exits == 0 ? 0 : i % Long.bitCount(exits); skipped > 0; skipped--) {
                exits &= exits - 1;
            }
            cuts[i] = layer.sets[index] - Long.lowestOneBit(exits);
        }
        cuts[1] = items.all + 1;
        Arrays.sort(cuts);
        return cuts;
    }
}
