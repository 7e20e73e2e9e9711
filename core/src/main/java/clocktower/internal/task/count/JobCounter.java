package clocktower.internal.task.count;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.common.StoppedException;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.SubtreeCount;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** Adds up a job's parts on the budget's threads: first the threaded ones in turn, and then the others side by side. */
public final class JobCounter {
    private static final long REPORT_NANOS = 100_000_000;

    private final Job job;
    private final Budget budget;
    private final BitSet finished = new BitSet();

    /** By part that is under way: how far it has come. */
    private final Map<Integer, Double> begun = new HashMap<>();

    private BigInteger sum = BigInteger.ZERO;
    private volatile long reportedAt = System.nanoTime();

    public JobCounter(Job job, Budget budget) {
        this.job = job;
        this.budget = budget;
    }

    /**
     * As {@link PartCounter#all}. Throws a StoppedException if a part needs more memory than there is.
     *
     * @param snapshots gives those of a threaded part, as it begins
     */
    public SubtreeCount all(
            IntFunction<@Nullable BigInteger> known,
            BiConsumer<Integer, BigInteger> keeper,
            IntFunction<Snapshots> snapshots) {
        List<Integer> waiting = new ArrayList<>();
        for (int part = 0; part < job.parts(); part++) {
            BigInteger share = known.apply(part);
            if (share == null) {
                waiting.add(part);
            } else {
                add(part, share, (kept, same) -> {});
            }
        }
        return count(waiting, keeper, snapshots);
    }

    /** Counts only these parts, in this order as far as their kinds allow. The count is whole if they were all. */
    public SubtreeCount count(
            List<Integer> parts, BiConsumer<Integer, BigInteger> keeper, IntFunction<Snapshots> snapshots) {
        List<Integer> single =
                parts.stream().filter(part -> !job.isThreaded(part)).toList();
        AtomicInteger taken = new AtomicInteger();
        int threads = Math.max(1, Math.min(budget.threads(), single.size()));
        try {
            for (int part : parts) {
                if (job.isThreaded(part)) {
                    count(part, snapshots.apply(part), keeper, budget);
                }
            }
            budget.inParallel(threads, shared -> {
                Budget own = shared.withThreads(1).withMemory(shared.memory() / threads);
                for (int next = taken.getAndIncrement(); next < single.size(); next = taken.getAndIncrement()) {
                    count(single.get(next), Snapshots.NONE, keeper, own);
                }
            });
        } catch (StoppedException stopped) {
            if (!budget.spent()) {
                throw stopped;
            }
        }
        synchronized (this) {
            return new SubtreeCount(sum, finished.cardinality() == job.parts(), 0);
        }
    }

    private void count(int part, Snapshots snapshots, BiConsumer<Integer, BigInteger> keeper, Budget own) {
        own.check();
        add(part, job.share(part, snapshots, own.withProgress(share -> hear(part, share))), keeper);
        report();
    }

    private void hear(int part, double share) {
        synchronized (this) {
            begun.put(part, share);
        }
        report();
    }

    private synchronized void add(int part, BigInteger share, BiConsumer<Integer, BigInteger> keeper) {
        keeper.accept(part, share);
        sum = sum.add(share);
        finished.set(part);
        begun.remove(part);
    }

    private void report() {
        if (System.nanoTime() - reportedAt > REPORT_NANOS) {
            reportedAt = System.nanoTime();
            budget.report(shareDone());
        }
    }

    /** The fraction of the job's cost that lies behind. */
    public synchronized double shareDone() {
        double done = finished.stream().mapToDouble(job::weight).sum();
        for (Map.Entry<Integer, Double> part : begun.entrySet()) {
            done += part.getValue() * job.weight(part.getKey());
        }
        return Math.min(1, done);
    }
}
