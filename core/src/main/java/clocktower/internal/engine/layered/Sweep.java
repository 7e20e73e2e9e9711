package clocktower.internal.engine.layered;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.common.StoppedException;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.LayerSpec;
import clocktower.internal.model.Instance;
import clocktower.internal.util.Lazy;
import clocktower.internal.util.Streams;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * Counts a {@link LayerSpec}'s paths breadth first, on the budget's threads. A layer that outgrows its room is finished
 * first, and then the layer before it goes on. So any memory will do, though less of it merges fewer states.
 *
 * <p>A snapshot is the spec's layout, and then {@link Blocks} of the finished paths and of all waiting states.
 */
public final class Sweep {
    /** A layer may always take so much. */
    private static final long LEAST_ROOM = 1 << 14;

    private static final long REPORT_NANOS = 100_000_000;

    /** A large layer is expanded in rounds of this length, between which a snapshot can be taken. */
    private static final long ROUND_NANOS = 500_000_000;

    private final LayerSpec spec;
    private final Budget budget;
    private final Map<BigFraction, BigInteger> finished = new HashMap<>();
    private final Deque<LayerSpec.Step> idle = new ArrayDeque<>();
    private final Lazy<double[]> remaining;

    /** The layers with states still to expand, by level. The deepest is filled while it has room, and then goes first. */
    private final TreeMap<Integer, Layer> waiting = new TreeMap<>();

    private volatile long reportedAt = System.nanoTime();

    public Sweep(LayerSpec spec, Budget budget) {
        this.spec = spec;
        this.budget = budget;
        remaining = new Lazy<>(spec::remaining);
    }

    /** The share of a job's part that has layers. */
    public static BigInteger share(Job job, int part, Snapshots snapshots, Budget budget) {
        Iterator<long[]> saved = snapshots.saved();
        LayerSpec spec = job.layers(part, saved.hasNext() ? saved.next() : null, budget);
        Sweep sweep = new Sweep(spec, budget);
        sweep.resume(saved, snapshots);
        return spec.share().apply(sweep.finished());
    }

    /** The blocks that a count starts with. */
    public static Iterator<long[]> roots(LayerSpec spec) {
        List<long[]> blocks = new ArrayList<>();
        for (int i = 0; i < spec.roots().size(); i++) {
            LayerSpec.Root root = spec.roots().get(i);
            int width = root.state().length;
            Blocks.Writer writer = new Blocks.Writer(i * spec.depth(), 1, blocks::add);
            int at = writer.add(spec.valued() ? width + 1 : width, 0, root.weight());
            System.arraycopy(root.state(), 0, writer.block, at, width);
            if (spec.valued()) {
                writer.block[at + width] = root.result();
            }
            writer.flush();
        }
        return blocks.iterator();
    }

    /** The numbers of whole paths by their value. After a stop they are lower bounds. */
    public Map<BigFraction, BigInteger> finished() {
        return finished;
    }

    public long[] finishedBlock() {
        return Blocks.ofFinished(finished);
    }

    /**
     * Follows all paths from a snapshot, however much memory its run had, or else from the roots.
     *
     * @param saved the snapshot's blocks after its layout, or none
     */
    public void resume(Iterator<long[]> saved, Snapshots snapshots) {
        try {
            (saved.hasNext() ? saved : roots(spec)).forEachRemaining(this::read);
        } catch (StoppedException tooLarge) {
            budget.check();
            waiting.clear();
            finished.clear();
            // States take many times as much room in a layer as in blocks.
            Instalments rest = new Instalments(snapshots, budget.memory() / 16);
            while (rest.remain()) {
                run(rest.next(), rest);
            }
        }
        run(Collections.emptyIterator(), snapshots);
    }

    /** Follows all paths from the states in some blocks to their ends. Throws if the budget is spent. */
    public void run(Iterator<long[]> blocks, Snapshots snapshots) {
        blocks.forEachRemaining(this::read);
        while (!waiting.isEmpty()) {
            Layer deepest = waiting.lastEntry().getValue();
            Layer parent = deepest.level % spec.depth() == 0 ? null : waiting.get(deepest.level - 1);
            Layer layer = parent != null && deepest.left() == 1 && deepest.bytes() <= room(deepest) ? parent : deepest;
            Layer next = waiting.computeIfAbsent(layer.level + 1, level -> new Layer(spec, level, 0));
            double before = layer.left();
            long began = System.nanoTime();
            layer.expand(
                    next,
                    room(next),
                    finished,
                    idle,
                    () -> {
                        report(layer, before);
                        return System.nanoTime() - began > ROUND_NANOS;
                    },
                    budget);
            next.fraction += layer.fraction * (before - layer.left());
            if (layer.left() == 0) {
                waiting.remove(layer.level);
            }
            if (next.size() == 0) {
                waiting.remove(next.level);
            }
            if (!waiting.isEmpty()) {
                snapshots.offer(held() / 2, this::write);
            }
        }
    }

    /** For the deepest layer. The more of its root's wait already, the more are likely to need room after it. */
    private long room(Layer deepest) {
        int above =
                waiting.tailMap(deepest.level - deepest.level % spec.depth()).size() - 1;
        return Math.max(LEAST_ROOM, (budget.memory() - held() + deepest.bytes()) * 2 / Math.min(8, 2 + above));
    }

    private long held() {
        return waiting.values().stream().mapToLong(Layer::bytes).sum();
    }

    private void read(long[] block) {
        budget.check();
        if (Blocks.level(block) == Blocks.FINISHED) {
            Blocks.addFinished(block, finished);
            return;
        }
        waiting.computeIfAbsent(Blocks.level(block), level -> new Layer(spec, level, Blocks.fraction(block)))
                .read(block);
        // A snapshot may come from a run with more memory.
        if (held()
                > budget.memory() + budget.memory() / 8 + Instance.FREE_TABLE_BYTES + 4 * LEAST_ROOM * waiting.size()) {
            throw StoppedException.outOfMemory();
        }
    }

    private void write(Consumer<long[]> out) {
        out.accept(spec.layout());
        out.accept(finishedBlock());
        for (Layer layer : waiting.values()) {
            layer.write(List.of(new Blocks.Writer(layer.level, layer.fraction * layer.left(), out)));
        }
    }

    /** @param before what was left of the current layer when its expansion began */
    private void report(Layer current, double before) {
        if (System.nanoTime() - reportedAt > REPORT_NANOS) {
            reportedAt = System.nanoTime();
            double[] work = remaining.get();
            double left = spec.isLast(current.level)
                    ? 0
                    : current.fraction * (before - current.left()) * work[current.level + 1];
            for (Layer layer : waiting.values()) {
                left += layer.fraction == 0 ? 0 : layer.fraction * layer.left() * work[layer.level];
            }
            budget.report(Math.max(0, 1 - left));
        }
    }

    /**
     * Takes the states in some blocks of one level a step on, lazily, and deals the new ones to a cluster's shards. It
     * merges as many at a time as the memory holds. Where a path ends up depends on its state alone, so a task that is
     * run again gives each shard the same counts. Finished paths go to shard 0.
     */
    public Iterator<Map.Entry<Integer, long[]>> advance(Iterator<long[]> blocks, int shards) {
        long room = Math.max(LEAST_ROOM, budget.memory() / 4);
        return Streams.<List<Map.Entry<Integer, long[]>>>untilNull(() -> {
                    boolean fresh = waiting.isEmpty();
                    while (fresh && held() < room && blocks.hasNext()) {
                        read(blocks.next());
                    }
                    return waiting.isEmpty() ? null : deal(waiting.lastEntry().getValue(), room, shards);
                })
                .flatMap(List::stream)
                .iterator();
    }

    private List<Map.Entry<Integer, long[]>> deal(Layer layer, long room, int shards) {
        Layer next = new Layer(spec, layer.level + 1, 1);
        layer.expand(next, room, finished, idle, () -> false, budget);
        if (layer.left() == 0) {
            waiting.remove(layer.level);
        }
        List<Map.Entry<Integer, long[]>> pieces = new ArrayList<>();
        next.write(IntStream.range(0, shards)
                .mapToObj(shard -> new Blocks.Writer(next.level, 1, block -> pieces.add(Map.entry(shard, block))))
                .toList());
        if (!finished.isEmpty()) {
            pieces.add(Map.entry(0, finishedBlock()));
            finished.clear();
        }
        return pieces;
    }
}
