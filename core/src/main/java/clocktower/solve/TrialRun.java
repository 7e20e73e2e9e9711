package clocktower.solve;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.SubtreeCount;
import clocktower.internal.engine.depthfirst.Parts;
import clocktower.internal.task.count.JobCounter;
import clocktower.internal.task.count.PartCounter;
import clocktower.internal.task.count.Planner;
import clocktower.internal.task.count.WholeJob;
import clocktower.internal.task.estimate.TreeSize;
import clocktower.internal.util.SplitMix64;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The start of a real count, with its parts in a random order, and what that shows of the time that all would take. */
final class TrialRun {
    /** With fewer finished parts, their mean says too little. */
    private static final int FEWEST_PARTS = 30;

    /** What was counted. It is exact if the trial got to the end. */
    final Count count;

    /** The nanoseconds of the whole count, given the probes' tree if they have one; not a number if nothing tells. */
    final ToDoubleFunction<@Nullable TreeSize> nanos;

    private TrialRun(Count count, ToDoubleFunction<@Nullable TreeSize> nanos) {
        this.count = count;
        this.nanos = nanos;
    }

    /** The first stretch of time warms the compiler up, so that the second shows the true pace. */
    static TrialRun ofSearch(SearchSpace space, BurnsideSum burnside, Duration first, Duration second, Budget budget) {
        long start = System.nanoTime();
        Parts cut = Parts.of(space, burnside, budget);
        Parts parts = new Parts(cut.kindOfRow(), cut.burnside(), shuffled(cut.list()), 0);
        PartCounter counter = new PartCounter(space, parts, budget);
        Map<Integer, BigInteger> shares = new HashMap<>();
        SubtreeCount warm = counter.all(part -> null, shares::put, budget.withTimeLimit(first));
        int early = shares.size();
        long again = System.nanoTime();
        SubtreeCount timed = counter.all(shares::get, shares::put, budget.withTimeLimit(second));
        long end = System.nanoTime();
        Count count =
                Solver.total(cut.burnside(), new SubtreeCount(timed.value().max(warm.value()), timed.whole(), 0));
        if (timed.whole()) {
            return new TrialRun(count, tree -> (double) (end - start));
        }
        double others = new Planner(space, burnside, budget).otherCost() / TreeSize.NANOS_PER_CALL;
        // Later parts find more in the cache, so on average they take no longer than these did.
        int late = shares.size() - early;
        double most = late < FEWEST_PARTS
                ? Double.POSITIVE_INFINITY
                : (double) timed.calls() / late * (parts.list().size() - shares.size());
        return new TrialRun(count, tree -> {
            if (timed.calls() == 0 || (tree == null && late < FEWEST_PARTS)) {
                return Double.NaN;
            }
            double likely = tree == null
                    ? most
                    : tree.callsWithin(space.memoryLeft(budget.memory()))
                            + others
                            - (double) (warm.calls() + timed.calls());
            double left = Math.min(most, Math.max((double) timed.calls(), likely));
            return (double) (end - start) + left * (double) (end - again) / (double) timed.calls();
        });
    }

    /** Where no progress shows in that time, the planner's cost stands. */
    static TrialRun ofJob(WholeJob whole, Duration first, Duration second, Budget budget) {
        List<Integer> parts =
                shuffled(IntStream.range(0, whole.job().parts()).boxed().toList());
        Count count = new Count(BigInteger.ZERO, false, 0);
        double nanos = Double.NaN;
        for (Duration time : List.of(first, second)) {
            long start = System.nanoTime();
            // Layers may report seldom, so the time that counts is that of the last report.
            double[] paced = {Double.NaN};
            JobCounter counter =
                    new JobCounter(whole.job(), budget.withTimeLimit(time).withProgress(share -> {
                        synchronized (paced) {
                            paced[0] = (double) (System.nanoTime() - start) / share;
                        }
                    }));
            count = PlannedCount.total(
                    whole.parts(), counter.count(parts, (part, share) -> {}, part -> Snapshots.NONE));
            double spent = (double) (System.nanoTime() - start);
            if (count.exact()) {
                return new TrialRun(count, tree -> spent);
            }
            nanos = Double.isFinite(paced[0]) ? paced[0] : spent / counter.shareDone();
            nanos = Math.max(spent, Double.isFinite(nanos) ? nanos : whole.job().cost() / budget.threads());
        }
        double foreseen = nanos;
        return new TrialRun(count, tree -> foreseen);
    }

    private static <T> List<T> shuffled(List<T> items) {
        List<T> copy = new ArrayList<>(items);
        SplitMix64 random = new SplitMix64(1);
        for (int i = copy.size() - 1; i > 0; i--) {
            Collections.swap(copy, i, random.nextInt(i + 1));
        }
        return copy;
    }
}
