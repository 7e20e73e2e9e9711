package clocktower.internal.engine.layered;

import clocktower.common.Budget;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.engine.LayerSpec;
import clocktower.internal.util.SplitMix64;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The different states of one level with their counts, in shards, so that all threads can build the next layer. */
final class Layer {
    private static final int SHARDS = 32;

    /** So that each shard fits an array. */
    private static final long MOST_BYTES = 1L << 36;

    private static final int STATES_PER_THREAD = 512;

    final int level;

    /** Of all the work at this level, the fraction that the layer stood for before any of it was expanded. */
    double fraction;

    private final LayerSpec spec;
    private final LayerShard[] shards = new LayerShard[SHARDS];
    private final AtomicLong bytes = new AtomicLong();

    Layer(LayerSpec spec, int level, double fraction) {
        this.spec = spec;
        this.level = level;
        this.fraction = fraction;
        Arrays.setAll(shards, shard -> new LayerShard());
    }

    long size() {
        return Arrays.stream(shards).mapToLong(LayerShard::size).sum();
    }

    long bytes() {
        return bytes.get();
    }

    /** The fraction of its slots that are still to be expanded. It is rough while threads work. */
    double left() {
        long all = 0;
        long done = 0;
        for (LayerShard shard : shards) {
            all += shard.capacity();
            done += shard.position;
        }
        return all == 0 ? 0 : (double) (all - done) / (double) all;
    }

    private LayerShard home(long[] state, int from, int width) {
        return shards[(int) (StateWriter.hash(state, from, width) >>> 16) & (SHARDS - 1)];
    }

    /** Merges in a block of this level. */
    void read(long[] block) {
        int words = Blocks.words(block);
        int limbs = Blocks.limbs(block);
        int width = spec.valued() ? words - 1 : words;
        long grown = 0;
        for (int at = Blocks.HEAD; at < block.length; at += words + limbs) {
            BigInteger count = limbs == 1 ? null : Blocks.number(block, at + words, limbs);
            BigInteger large = count == null || count.bitLength() < Long.SIZE ? null : count;
            long small = large == null ? block[at + words] : 0;
            long result = block[at + words - 1];
            LayerShard home = home(block, at, width);
            grown += !spec.valued()
                    ? home.add(block, at, width, small, large)
                    : home.add(block, at, width, histogram -> {
                        if (large == null) {
                            histogram.add(result, small);
                        } else {
                            histogram.carry(result, large);
                        }
                    });
        }
        bytes.addAndGet(grown);
    }

    /** Writes the states that are still to be expanded. Equal states of any layers get writers of the same index. */
    void write(List<Blocks.Writer> writers) {
        for (LayerShard shard : shards) {
            long[] words = shard.words();
            int width = shard.width();
            for (int slot = shard.position; slot < shard.capacity(); slot++) {
                if (!shard.holds(slot)) {
                    continue;
                }
                int from = shard.start(slot);
                long hash = SplitMix64.scramble(StateWriter.hash(words, from, width));
                Blocks.Writer writer = writers.get((int) ((hash >>> 1) % writers.size()));
                Histogram histogram = shard.histogram(slot);
                if (histogram == null) {
                    int at = writer.add(width, shard.small(slot), shard.large(slot) == null ? null : shard.count(slot));
                    System.arraycopy(words, from, writer.block, at, width);
                } else {
                    histogram.forEach((result, small, large) -> {
                        int at = writer.add(width + 1, small, large);
                        System.arraycopy(words, from, writer.block, at, width);
                        writer.block[at + width] = result;
                    });
                }
            }
        }
        writers.forEach(Blocks.Writer::flush);
    }

    /**
     * Expands further states into the next layer, until none is left or that has outgrown its room. Whole paths are
     * added to {@code finished}, even if the budget then runs out.
     *
     * @param idle steps that no thread is using
     * @param enough is asked now and then, from any thread, whether to leave the rest for later
     */
    void expand(
            Layer next,
            long room,
            Map<BigFraction, BigInteger> finished,
            Deque<LayerSpec.Step> idle,
            BooleanSupplier enough,
            Budget budget) {
        AtomicInteger taken = new AtomicInteger();
        long limit = Math.min(room, MOST_BYTES);
        budget.inParallel((int) Math.min(SHARDS, size() / STATES_PER_THREAD), limits -> {
            LayerSpec.Step step;
            synchronized (idle) {
                step = idle.poll();
            }
            Expansion expansion = new Expansion(step == null ? spec.steps().get() : step, next);
            try {
                int index = taken.getAndIncrement();
                while (index < SHARDS && expansion.run(shards[index], limit, enough, limits)) {
                    index = taken.getAndIncrement();
                }
            } finally {
                synchronized (finished) {
                    expansion.finished.forEach((value, count) -> finished.merge(value, count, BigInteger::add));
                }
            }
            synchronized (idle) {
                idle.add(expansion.step);
            }
        });
    }

    /** One thread's work. It hands the prefixes of one state at a time on to the states that follow. */
    private final class Expansion implements LayerSpec.Sink {
        final LayerSpec.Step step;
        final Map<BigFraction, BigInteger> finished = new HashMap<>();

        private final Layer next;
        private final boolean last = spec.isLast(level);
        private long grown;
        private long small;
        private @Nullable BigInteger large;
        private @Nullable Histogram histogram;

        Expansion(LayerSpec.Step step, Layer next) {
            this.step = step;
            this.next = next;
        }

        /** Whether it came to the shard's end. */
        boolean run(LayerShard shard, long room, BooleanSupplier enough, Budget budget) {
            int slot = shard.position;
            for (int seen = 0; slot < shard.capacity() && next.bytes() <= room; slot++) {
                if (shard.holds(slot)) {
                    if (seen++ % 32 == 0) {
                        shard.position = slot;
                        budget.check();
                        if (enough.getAsBoolean() && seen > 1) {
                            break;
                        }
                    }
                    small = shard.small(slot);
                    large = shard.large(slot);
                    histogram = shard.histogram(slot);
                    step.expand(level, shard.words(), shard.start(slot), this);
                    // Histograms grow a little at each step, and threads should not meet at the counter so often.
                    if (grown > room >> 10) {
                        charge();
                    }
                }
            }
            shard.position = slot;
            charge();
            return slot == shard.capacity();
        }

        private void charge() {
            next.bytes.addAndGet(grown);
            grown = 0;
        }

        @Override
        public void accept(long[] state, int width) {
            Histogram prefixes = histogram;
            if (last && prefixes == null) {
                finished.merge(step.value(state, 0), count(small, large), BigInteger::add);
            } else if (prefixes == null) {
                grown += next.home(state, 0, width).add(state, 0, width, small, large);
            } else if (last) {
                prefixes.forEach((result, some, more) ->
                        finished.merge(step.value(state, step.after(result)), count(some, more), BigInteger::add));
            } else {
                grown += next.home(state, 0, width).add(state, 0, width, into -> into.addAll(prefixes, step::after));
            }
        }

        @Override
        public void finish(BigInteger ways) {
            finished.merge(BigFraction.ZERO, ways.multiply(count(small, large)), BigInteger::add);
        }

        private static BigInteger count(long small, @Nullable BigInteger large) {
            return large == null ? BigInteger.valueOf(small) : large.add(BigInteger.valueOf(small));
        }
    }
}
