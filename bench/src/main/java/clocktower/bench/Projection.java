package clocktower.bench;

import clocktower.common.Budget;
import clocktower.formats.rules.RuleReader;
import clocktower.solve.Method;
import clocktower.solve.Solver;
import clocktower.solve.Split;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.function.IntFunction;

/**
 * Projects a count's speed-up on 64 cores from the measured cost of each part.
 *
 * <p>A {@link SampledProjection} serves the methods whose parts share nothing. For a depth-first search, one thread
 * plays all the cores. As on Spark, the next part goes to the core that is free first. It is really
 * counted there, with that core's executor's own cache, and its processor time moves that core's clock on. So uneven
 * parts and lost cache sharing are measured. Scheduling, the network and contention for memory are not.
 */
public final class Projection {
    private static final int CORES = 64;
    private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

    private record Core(IntFunction<BigInteger> executor, long freeAt) {}

    /** Times are in nanoseconds: that of all cores together, and that of the last to finish. */
    private record Outcome(BigInteger count, long work, long span) {}

    private Projection() {}

    /** Takes problems in the rule language. */
    public static void main(String[] problems) {
        for (String rules : problems) {
            Solver solver = new RuleReader().statements(rules).read().apply(Solver::of);
            Split split = solver.splitFor(CORES);
            if (solver.states(split).apply(0) != null) {
                throw new IllegalArgumentException("layers go through the shuffle, which is not projected: " + rules);
            } else if (split.method() != Method.DEPTH_FIRST) {
                System.out.println(rules);
                SampledProjection.print(solver, split, CORES);
                continue;
            }
            play(solver, split, 1, 1); // warms the compiler up
            // With one cache the work is that of one core, since the parts come in the same order.
            Outcome alone = play(solver, split, 1, CORES);
            System.out.printf(
                    Locale.ROOT, "%s%n%d parts, %.1f s on one core%n", rules, split.size(), alone.work() / 1e9);
            for (int executors : new int[] {1, 8, CORES}) {
                Outcome spread = executors == 1 ? alone : play(solver, split, executors, CORES / executors);
                if (!spread.count().equals(alone.count())) {
                    throw new IllegalStateException("counted " + spread.count() + " and " + alone.count());
                }
                System.out.printf(
                        Locale.ROOT,
                        "%2d executors of %2d cores: %5.2f times the work, speed-up %4.1f%n",
                        executors,
                        CORES / executors,
                        (double) spread.work() / alone.work(),
                        (double) alone.work() / spread.span());
            }
        }
    }

    private static Outcome play(Solver solver, Split split, int executors, int coresEach) {
        Budget budget = Budget.standard().withMemory(Budget.standard().memory() / executors);
        List<IntFunction<BigInteger>> caches = new ArrayList<>();
        for (int executor = 0; executor < executors; executor++) {
            caches.add(solver.within(budget).shares(split));
        }
        PriorityQueue<Core> cores = new PriorityQueue<>(Comparator.comparingLong(Core::freeAt));
        for (int core = 0; core < executors * coresEach; core++) {
            cores.add(new Core(caches.get(core % executors), core));
        }
        BigInteger sum = BigInteger.ZERO;
        long work = 0;
        long span = 0;
        for (int part = 0; part < split.size(); part++) {
            Core core = cores.remove();
            long start = THREADS.getCurrentThreadCpuTime();
            sum = sum.add(core.executor().apply(part));
            long cost = THREADS.getCurrentThreadCpuTime() - start;
            work += cost;
            span = Math.max(span, core.freeAt() + cost);
            cores.add(new Core(core.executor(), core.freeAt() + cost));
        }
        return new Outcome(split.total(sum), work, span);
    }
}
