package clocktower.bench;

import clocktower.common.Budget;
import clocktower.solve.Solver;
import clocktower.solve.Split;
import com.sun.management.OperatingSystemMXBean;
import java.lang.management.ManagementFactory;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.PriorityQueue;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * Projects the speed-up of parts that share nothing, on executors of one core, from a random sample of them. An
 * executor's start is measured too, as this process's own, so it must be the first thing that the process counts.
 */
final class SampledProjection {
    private static final double WARM_UP_SECONDS = 4;
    private static final double SAMPLE_SECONDS = 20;

    /** What Spark is charged for a task, and for starting an application. One core by itself pays neither. */
    private static final double TASK_SECONDS = 0.05;

    private static final double START_SECONDS =
            Double.parseDouble(System.getenv().getOrDefault("SPARK_START", "10"));

    private SampledProjection() {}

    /** That of all threads, since the compiler and the collector would take an executor's one core too. */
    private static double processorSeconds() {
        return (double) ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class)
                        .getProcessCpuTime()
                / 1e9;
    }

    static void print(Solver solver, Split split, int executors) {
        IntFunction<BigInteger> shares =
                solver.within(Budget.standard().withThreads(1)).shares(split);
        Random random = new Random(1);
        List<Integer> parts = IntStream.range(0, split.size()).boxed().collect(Collectors.toCollection(ArrayList::new));
        Collections.shuffle(parts, random);
        int early = time(shares, parts, WARM_UP_SECONDS, 1).size();
        double cold = processorSeconds();
        List<Double> sample = time(shares, parts, SAMPLE_SECONDS, early);
        double setUp =
                cold - sample.stream().limit(early).mapToDouble(each -> each).sum();

        // Each part is a task, which goes to the executor that is free first.
        PriorityQueue<Double> freeAt = new PriorityQueue<>(Collections.nCopies(executors, setUp));
        double alone = setUp;
        for (int i = 0; i < split.size(); i++) {
            double seconds = sample.get(i < sample.size() ? i : random.nextInt(sample.size()));
            alone += seconds;
            freeAt.add(freeAt.remove() + seconds + TASK_SECONDS);
        }
        double spread = Collections.max(freeAt);
        System.out.printf(
                Locale.ROOT,
                "%s, %d parts, of which %d took %.2f to %.2f s; %.1f s to set an executor up%n"
                        + "one core %.0f s; %d executors of 1 core %.1f s: speed-up %.1f, or %.1f with %.0f s to start Spark%n",
                split.method().label(),
                split.size(),
                sample.size(),
                Collections.min(sample),
                Collections.max(sample),
                setUp,
                alone,
                executors,
                spread,
                alone / spread,
                alone / (spread + START_SECONDS),
                START_SECONDS);
    }

    /** The seconds of the first parts: at least so many, and more until the time is up. */
    private static List<Double> time(IntFunction<BigInteger> shares, List<Integer> parts, double seconds, int fewest) {
        List<Double> times = new ArrayList<>();
        double end = processorSeconds() + seconds;
        while (times.size() < parts.size() && (times.size() < fewest || processorSeconds() < end)) {
            double before = processorSeconds();
            BigInteger unused = shares.apply(parts.get(times.size()));
            times.add(processorSeconds() - before);
        }
        return times;
    }
}
