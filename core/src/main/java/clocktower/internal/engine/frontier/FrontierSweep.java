package clocktower.internal.engine.frontier;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.internal.engine.layered.Blocks;
import clocktower.internal.model.KindClasses;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.Deque;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * Counts a {@link SubgraphSpec}'s subgraphs by deciding the edges in order, and merging equal states.
 *
 * <p>Edges are decided in <i>batches</i> that leave some of the frontier alone. States that differ there cannot merge
 * within the batch, so they are sorted into buckets by that part. Each bucket then goes through the whole batch by
 * itself: on any thread, with no lock, and in tables that fit the processor's cache.
 */
final class FrontierSweep {
    private static final int MOST_BATCHED = 12;
    private static final int BUCKET_RECORDS = 1024;
    private static final int MOST_BUCKETS = 1 << 15;
    private static final long REPORT_NANOS = 100_000_000;

    private final SubgraphSpec spec;
    private final Frontier frontier;
    private final Budget budget;
    private final MemoryAccount memory;
    /** Tables that no thread is using. */
    private final Deque<StateTable> idle = new ArrayDeque<>();

    private long reportedAt = System.nanoTime();

    /** The edges from {@code first} up to {@code end}, which leave the slots {@code untouched} alone. */
    private record Batch(int first, int end, long untouched, int buckets) {}

    private FrontierSweep(SubgraphSpec spec, Budget budget) {
        this.spec = spec;
        this.budget = budget;
        frontier = spec.frontier;
        memory = new MemoryAccount(budget);
    }

    /**
     * The numbers of subgraphs by their number of edges, or all under 0 if the spec does not count edges.
     *
     * @param layout starts each snapshot, which goes on with the {@link Blocks} of one layer
     * @param saved such blocks to go on from, or none
     */
    static Map<Integer, BigInteger> count(
            SubgraphSpec spec, long[] layout, Iterator<long[]> saved, Snapshots snapshots, Budget budget) {
        return new FrontierSweep(spec, budget).run(layout, saved, snapshots);
    }

    private record Start(Batch batch, Buckets layer) {}

    private Start start(Iterator<long[]> saved) {
        Deque<long[]> blocks = new ArrayDeque<>();
        long records = 0;
        int limbs = 1;
        while (saved.hasNext()) {
            long[] block = saved.next();
            budget.check();
            memory.take(8L * block.length);
            blocks.add(block);
            records += (block.length - Blocks.HEAD) / (Blocks.words(block) + Blocks.limbs(block));
            limbs = Math.max(limbs, Blocks.limbs(block));
        }
        Batch batch = batch(blocks.isEmpty() ? 0 : Blocks.level(blocks.getFirst()), records);
        Buckets layer = new Buckets(batch.buckets(), batch.untouched(), spec.words + limbs, spec, memory);
        if (blocks.isEmpty()) {
            long[] root = new long[spec.words + 1];
            root[spec.words] = 1;
            layer.addAll(root, root.length);
        }
        for (long[] block = blocks.poll(); block != null; block = blocks.poll()) {
            budget.check();
            memory.take(-8L * block.length);
            layer.read(block);
        }
        return new Start(batch, layer);
    }

    private static void offer(List<Buckets> layer, int edge, long[] layout, Snapshots snapshots) {
        long longs = layer.stream()
                .mapToLong(each -> each.records * (each.stride + 1))
                .sum();
        snapshots.offer(8 * longs, out -> {
            out.accept(layout);
            Blocks.Writer writer = new Blocks.Writer(edge, 1, out);
            layer.forEach(each -> each.write(writer));
            writer.flush();
        });
    }

    private Map<Integer, BigInteger> run(long[] layout, Iterator<long[]> saved, Snapshots snapshots) {
        double[] profile = frontier.order.profile();
        Start start = start(saved);
        Batch batch = start.batch();
        List<Buckets> layer = List.of(start.layer());
        double done = Arrays.stream(profile, 0, batch.first()).sum() / frontier.order.states;
        while (batch.first() < profile.length) {
            Batch next = batch(
                    batch.end(), layer.stream().mapToLong(each -> each.records).sum());
            double share = Arrays.stream(profile, batch.first(), batch.end()).sum() / frontier.order.states;
            layer = advance(layer, batch, next, done, share);
            done += share;
            batch = next;
            if (batch.first() < profile.length) {
                offer(layer, batch.first(), layout, snapshots);
            }
        }
        return counts(layer);
    }

    /** As many edges as leave enough slots alone to tell the buckets apart. */
    private Batch batch(int first, long records) {
        int edges = frontier.order.edges();
        if (first == edges) {
            return new Batch(edges, edges, 0, 1);
        }
        int buckets = (int) Math.min(MOST_BUCKETS, 1 + records / BUCKET_RECORDS);
        int needed = buckets == 1 ? 0 : KindClasses.bitsFor(buckets) + 1;
        long untouched = frontier.used[first] & ~frontier.ends(first);
        int end = first + 1;
        while (end < Math.min(edges, first + MOST_BATCHED)
                && Long.bitCount(untouched & ~frontier.ends(end)) >= needed) {
            untouched &= ~frontier.ends(end++);
        }
        return new Batch(first, end, untouched, buckets);
    }

    private List<Buckets> advance(List<Buckets> layer, Batch batch, Batch next, double done, double share) {
        // An edge at most doubles the sum of all counts.
        double weight = layer.stream().mapToDouble(each -> each.weight).sum();
        int stride = layer.get(0).stride + (weight * (1 << (batch.end() - batch.first())) > 0x1p62 ? 1 : 0);
        List<Buckets> written = Collections.synchronizedList(new ArrayList<>());
        AtomicInteger claimed = new AtomicInteger();
        budget.inParallel(batch.buckets() / 4, shared -> {
            Buckets out = new Buckets(next.buckets(), next.untouched(), stride, spec, memory);
            written.add(out);
            StateTable[] tables = {borrow(), borrow()};
            for (int bucket = claimed.getAndIncrement(); bucket < batch.buckets(); bucket = claimed.getAndIncrement()) {
                load(layer, bucket, tables[0], stride);
                StateTable result = decide(batch, tables, stride, shared);
                out.addAll(result.records, result.end);
                report(done + share * bucket / batch.buckets());
            }
            giveBack(tables);
        });
        return written;
    }

    private synchronized void report(double shareDone) {
        if (System.nanoTime() - reportedAt > REPORT_NANOS) {
            reportedAt = System.nanoTime();
            budget.report(shareDone);
        }
    }

    private void load(List<Buckets> layer, int bucket, StateTable table, int stride) {
        table.reset(layer.stream().mapToLong(each -> each.size(bucket)).sum(), spec.words, stride);
        layer.forEach(each -> each.drain(bucket, table, stride));
    }

    /** Takes the first table's states through the batch, and gives the table that they end in. */
    private StateTable decide(Batch batch, StateTable[] tables, int stride, Budget shared) {
        int now = 0;
        for (int edge = batch.first(); edge < batch.end(); edge++, now ^= 1) {
            shared.check();
            tables[now ^ 1].reset(2L * tables[now].end / stride, spec.words, stride);
            tables[now ^ 1].expand(tables[now].records, tables[now].end, spec, edge);
        }
        return tables[now];
    }

    private synchronized StateTable borrow() {
        return idle.isEmpty() ? new StateTable(memory) : idle.remove();
    }

    private synchronized void giveBack(StateTable[] tables) {
        idle.addAll(List.of(tables));
    }

    private Map<Integer, BigInteger> counts(List<Buckets> layer) {
        int stride = layer.get(0).stride;
        StateTable table = borrow();
        load(layer, 0, table, stride);
        Map<Integer, BigInteger> counts = new TreeMap<>();
        for (int at = 0; at < table.end; at += stride) {
            BigInteger count = BigInteger.ZERO;
            for (int limb = stride - 1; limb >= spec.words; limb--) {
                count = count.shiftLeft(StateTable.LIMB_BITS).add(BigInteger.valueOf(table.records[at + limb]));
            }
            counts.merge(spec.countsEdges ? (int) table.records[at + spec.words - 1] : 0, count, BigInteger::add);
        }
        return counts;
    }
}
