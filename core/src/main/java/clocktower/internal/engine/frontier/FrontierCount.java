package clocktower.internal.engine.frontier;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.LayerSpec;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/**
 * A count by the frontier method, in one part: it searches for a good order of the edges, and then sweeps them. Its
 * layout is the moves of the search's next round, or 0 once that is over, and then the order.
 */
final class FrontierCount implements Job {
    /** The share of a sweep's expected time that may go into the search for its order. */
    private static final double SEARCH_SHARE = 0.25;

    /** Planning anneals briefly where the sweep is long, and might yet be the best way. */
    private static final double FEWEST_NANOS_TO_LOOK = 3e8;

    private static final double MOST_GAIN = 1e3;
    private static final double HOPELESS_NANOS = 1e15;

    private static final long FIRST_MOVES = 20_000;
    private static final long MOST_MOVES = 1L << 27;

    private final EdgeOrder start;
    private final double stateNanos;
    private final double cost;
    private final Function<Frontier, SubgraphSpec> family;
    private final Function<Map<Integer, BigInteger>, BigInteger> result;

    /**
     * @param stateNanos the time for each modelled state
     * @param result gives the number from what {@link FrontierSweep#count} does
     */
    FrontierCount(
            EdgeOrder start,
            double stateNanos,
            double ceiling,
            Budget budget,
            Function<Frontier, SubgraphSpec> family,
            Function<Map<Integer, BigInteger>, BigInteger> result) {
        double first = start.states * stateNanos;
        boolean worthLook = first > FEWEST_NANOS_TO_LOOK
                && ceiling > FEWEST_NANOS_TO_LOOK
                && first / MOST_GAIN < Math.min(ceiling, HOPELESS_NANOS);
        this.start = worthLook ? OrderAnnealer.improve(start, FIRST_MOVES, 0, budget) : start;
        cost = new Frontier(this.start).slots > Frontier.MOST_SLOTS
                ? Double.POSITIVE_INFINITY
                : this.start.states * stateNanos;
        this.stateNanos = stateNanos;
        this.family = family;
        this.result = result;
    }

    @Override
    public double cost() {
        return cost;
    }

    @Override
    public int parts() {
        return 1;
    }

    @Override
    public BigInteger share(int index, Budget budget) {
        return share(index, Snapshots.NONE, budget);
    }

    @Override
    public BigInteger share(int index, Snapshots snapshots, Budget budget) {
        long began = System.nanoTime();
        Iterator<long[]> saved = snapshots.saved();
        EdgeOrder order = search(saved.hasNext() ? saved.next() : null, snapshots, budget);
        double searched = saved.hasNext() ? 0 : shareDone(began, order, budget);
        return result.apply(FrontierSweep.count(
                family.apply(new Frontier(order)),
                layout(0, order),
                saved,
                snapshots,
                budget.withProgress(share -> budget.report(searched + (1 - searched) * share))));
    }

    /** Of the whole count, if a sweep in this order is all that is left. */
    private double shareDone(long began, EdgeOrder order, Budget budget) {
        double spent = (double) (System.nanoTime() - began);
        return spent / (1 + spent + order.states * stateNanos / budget.threads());
    }

    @Override
    public int depth(int index) {
        return start.edges();
    }

    @Override
    public LayerSpec layers(int index, long @Nullable [] layout, Budget budget) {
        EdgeOrder order = search(layout, Snapshots.NONE, budget);
        SubgraphSpec spec = family.apply(new Frontier(order));
        long[] root = new long[1 + spec.words];
        root[0] = 1;
        return new LayerSpec(
                List.of(new LayerSpec.Root(root, BigInteger.ONE, 0)),
                order.edges(),
                order::profile,
                () -> new EdgeStep(spec),
                false,
                layout(0, order),
                counts -> {
                    Map<Integer, BigInteger> byEdges = new HashMap<>();
                    counts.forEach((edges, count) -> byEdges.put(edges.intValue(), count));
                    return result.apply(byEdges);
                });
    }

    private static long[] layout(long moves, EdgeOrder order) {
        return LongStream.concat(LongStream.of(moves), order.ends()).toArray();
    }

    /** Anneals in rounds of doubling length, each thread by itself, while the sweep would still take far longer. */
    private EdgeOrder search(long @Nullable [] layout, Snapshots snapshots, Budget budget) {
        long began = System.nanoTime();
        EdgeOrder best = layout == null ? start : start.withEnds(Arrays.copyOfRange(layout, 1, layout.length));
        AtomicLong seeds = new AtomicLong();
        for (long moves = layout == null ? FIRST_MOVES : layout[0]; moves > 0 && moves <= MOST_MOVES; moves *= 2) {
            double threads = best.states * stateNanos * SEARCH_SHARE / (2 * moves * OrderAnnealer.MOVE_NANOS);
            if (threads < 1) {
                break;
            }
            EdgeOrder from = best;
            long length = moves;
            List<EdgeOrder> found = Collections.synchronizedList(new ArrayList<>());
            budget.inParallel(
                    (int) threads,
                    shared -> found.add(OrderAnnealer.improve(from, length, seeds.incrementAndGet(), shared)));
            best = found.stream().reduce(best, EdgeOrder::orBetter);
            budget.report(shareDone(began, best, budget));
            long[] reached = layout(2 * moves, best);
            snapshots.offer(8L * reached.length, out -> out.accept(reached));
        }
        return new Frontier(best).slots > Frontier.MOST_SLOTS ? start : best;
    }
}
