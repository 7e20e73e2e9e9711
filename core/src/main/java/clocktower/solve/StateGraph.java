package clocktower.solve;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.LayerSpec;
import clocktower.internal.engine.layered.Blocks;
import clocktower.internal.engine.layered.Sweep;
import clocktower.internal.task.count.StateLayers;
import clocktower.internal.util.Lazy;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A part of a count, or a count by a value, as paths through layers of states, for a caller that keeps the layers
 * itself, as a cluster does. States travel in <i>blocks</i>, each of one {@link #level}. Start with the {@link #first}
 * ones, and {@link #advance} the lowest level until only {@link #FINISHED} blocks are left. Those give the answer.
 *
 * <p>A snapshot of the work is the {@link #layout}, and then all blocks that wait. Blocks mean the same in every process
 * of one release that has the same layout. Many threads may use a graph.
 */
public final class StateGraph {
    /** The level of blocks that hold whole paths. */
    public static final int FINISHED = Blocks.FINISHED;

    private final String name;
    private final Job job;
    private final int part;
    private final @Nullable StateLayers byValue;
    private final Budget budget;
    private final Lazy<LayerSpec> spec;
    private final Lazy<double[]> remaining;

    StateGraph(String name, Job job, int part, @Nullable StateLayers byValue, long @Nullable [] layout, Budget budget) {
        this.name = name;
        this.job = job;
        this.part = part;
        this.byValue = byValue;
        this.budget = budget;
        Lazy<LayerSpec> laidOut = new Lazy<>(() -> job.layers(part, layout, budget));
        spec = laidOut;
        remaining = new Lazy<>(() -> laidOut.get().remaining());
    }

    /** What a {@link Ledger} keeps its snapshots under, and its {@link #distribution}. */
    public String name() {
        return name;
    }

    /** The choices that the states depend on, such as an order of edges. Unless they were given, this makes them. */
    public long[] layout() {
        return spec.get().layout().clone();
    }

    /** The graph with the layout that another process chose, or that a snapshot starts with. */
    public StateGraph with(long[] layout) {
        return new StateGraph(name, job, part, byValue, layout.clone(), budget);
    }

    public Iterator<long[]> first() {
        return Sweep.roots(spec.get());
    }

    public static int level(long[] block) {
        return Blocks.level(block);
    }

    /** Whether all that follows from a level is finished. */
    public boolean isLast(int level) {
        return spec.get().isLast(level);
    }

    /** The likely fraction of all work that lies in a level and in those that its paths go on to. */
    public double workFrom(int level) {
        return remaining.get()[level];
    }

    /** False if so few states are likely to meet that blocks had better be {@link #finish}ed apart. */
    public boolean merges() {
        return byValue == null || byValue.merges();
    }

    /**
     * What follows from blocks of one level, lazily: blocks of the next level or finished ones, each with one of so many
     * shards. Equal states go to the same shard, and merge if they are advanced together.
     */
    public Iterator<Map.Entry<Integer, long[]>> advance(Iterator<long[]> blocks, int shards, Budget limits) {
        return new Sweep(spec.get(), limits).advance(blocks, shards);
    }

    /** Follows the states in some blocks to the end, and gives one finished block. */
    public long[] finish(List<long[]> blocks, Budget limits) {
        Sweep sweep = new Sweep(spec.get(), limits);
        sweep.run(blocks.iterator(), Snapshots.NONE);
        return sweep.finishedBlock();
    }

    /** The part's share, from all finished blocks. */
    public BigInteger share(List<long[]> finished) {
        return spec.get().share().apply(paths(finished));
    }

    /** For a count by a value: what some finished blocks show. It is exact if they are all. */
    public Distribution distribution(List<long[]> finished, boolean all) {
        if (byValue == null) {
            throw new IllegalStateException("the graph counts by no value");
        }
        return new Distribution(byValue.classes(paths(finished)), all);
    }

    private static Map<BigFraction, BigInteger> paths(List<long[]> finished) {
        Map<BigFraction, BigInteger> paths = new HashMap<>();
        finished.forEach(block -> Blocks.addFinished(block, paths));
        return paths;
    }
}
