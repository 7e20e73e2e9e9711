package clocktower.internal.task.estimate;

import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.internal.automaton.Technique;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.beam.LevelExpander;
import clocktower.internal.symmetry.BurnsideTerm;
import clocktower.internal.util.LogNumbers;
import clocktower.internal.util.SplitMix64;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Knuth's estimate of a search tree, with a crowd of probes in place of one. At each level all their children are
 * made, and thinned by priority sampling (Duffield, Lund and Thorup, 2007), so that probes which die are replaced by
 * the children of those that thrive. Each sweep is an unbiased estimate, and sweeps are independent.
 */
public final class KnuthEstimator {
    /** The crowd grows while at least so many more sweeps would fit in the time. */
    private static final int SWEEPS_WANTED = 100;

    /** The most nodes that the crowds of all threads hold at once, and the most that all censuses follow. */
    private static final int MOST_NODES = 1 << 19;

    /** With fewer sweeps' worth of evidence, their spread says too little. */
    private static final int FEWEST_SWEEPS = 8;

    private final SearchSpace space;
    private final BurnsideSum burnside;
    private final int size;

    /**
     * Logarithms of the likely count, and of the ends of a 95% interval.
     *
     * @param tree that of the first term; null if no sweep was finished
     * @param telling false if too few sweeps met solutions for the interval to mean anything
     */
    public record Finding(
            double count,
            double low,
            double high,
            boolean telling,
            @Nullable TreeSize tree) {}

    private final List<Double> logCounts = new ArrayList<>();
    private final double[] logPrefixes;
    private final ChaoEstimator[] censuses;
    private int widest;

    KnuthEstimator(SearchSpace space, BurnsideSum burnside) {
        this.space = space;
        this.burnside = burnside;
        size = space.kinds().items().places();
        logPrefixes = new double[size + 1];
        censuses = new ChaoEstimator[size + 1];
        Arrays.setAll(censuses, length -> new ChaoEstimator(MOST_NODES / size));
    }

    /** Probes until the budget, which must have a time limit, is spent. */
    public static Finding run(SearchSpace space, BurnsideSum burnside, Budget budget) {
        KnuthEstimator probes = new KnuthEstimator(space, burnside);
        Duration time = budget.timeLeft().orElseThrow();
        AtomicLong seeds = new AtomicLong(System.nanoTime());
        budget.inParallel(budget.threads(), limits -> {
            try {
                probes.probe(time, new SplitMix64(seeds.incrementAndGet()), limits);
            } catch (StoppedException timeIsUp) {
                // The sweep that was cut short is dropped.
            }
        });
        return probes.finding();
    }

    /** The first term's tree, from so many probes. It is the same on every run. */
    static TreeSize size(SearchSpace space, BurnsideSum burnside, int probes, Budget budget) {
        KnuthEstimator estimator = new KnuthEstimator(space, burnside);
        SplitMix64 random = new SplitMix64(1);
        List<LevelExpander> sweeps = estimator.sweeps(random, budget);
        int rounds = Math.min(probes, 8);
        for (int round = 0; round < rounds; round++) {
            estimator.sweep(sweeps, probes / rounds, random);
        }
        return estimator.tree();
    }

    private void probe(Duration time, SplitMix64 random, Budget budget) {
        List<LevelExpander> sweeps = sweeps(random, budget);
        long allowance = time.toMillis() * budget.threads() / SWEEPS_WANTED;
        long mostNodes = Math.min(MOST_NODES, budget.memory() / 256) / budget.threads();
        for (int width = 1; ; width = Math.max(width, widest())) {
            long start = System.nanoTime();
            sweep(sweeps, width, random);
            budget.report(1 - (double) budget.timeLeft().orElseThrow().toMillis() / (double) (time.toMillis() + 1));
            boolean quick = 2 * (System.nanoTime() - start) / 1_000_000 < allowance;
            width *= quick && 2L * width * Math.min(size, 64) <= mostNodes ? 2 : 1;
        }
    }

    /** One for each Burnside term, for one thread. */
    List<LevelExpander> sweeps(SplitMix64 random, Budget budget) {
        return burnside.list().stream()
                .map(term -> new LevelExpander(space.cursor(term), random, budget))
                .toList();
    }

    /** Adds one estimate, made with a crowd of this width. */
    void sweep(List<LevelExpander> sweeps, int width, SplitMix64 random) {
        double logCount = LogNumbers.ZERO;
        double[] prefixes = new double[size + 1];
        Arrays.fill(prefixes, 1, size + 1, LogNumbers.ZERO);
        for (int index = 0; index < sweeps.size(); index++) {
            List<LevelExpander.Node> level = sweeps.get(index).start();
            for (int length = 1; length <= size && !level.isEmpty(); length++) {
                level = sweeps.get(index).below(level, node -> 0);
                if (index == 0) {
                    prefixes[length] = logSum(level);
                    see(length, level);
                }
                level = length < size ? thin(level, width, random) : level;
            }
            BurnsideTerm term = burnside.list().get(index);
            logCount = LogNumbers.add(logCount, logSum(level) + LogNumbers.of(term.weight()));
        }
        add(width, logCount - LogNumbers.of(burnside.divisor()), prefixes);
    }

    /** A node weighs what it would hold without rules. The survivors take over the weight of the others. */
    private static List<LevelExpander.Node> thin(List<LevelExpander.Node> level, int width, SplitMix64 random) {
        for (LevelExpander.Node node : level) {
            node.score = node.logPrefixes + node.logChance - Math.log(1 - random.nextDouble());
        }
        double threshold = LevelExpander.threshold(level, width);
        List<LevelExpander.Node> kept =
                level.stream().filter(node -> node.score > threshold).toList();
        kept.forEach(node -> node.logPrefixes = Math.max(node.logPrefixes, threshold - node.logChance));
        return kept;
    }

    private static double logSum(List<LevelExpander.Node> level) {
        double most = level.stream().mapToDouble(node -> node.logPrefixes).max().orElse(LogNumbers.ZERO);
        return most
                + Math.log(level.stream()
                        .mapToDouble(node -> Math.exp(node.logPrefixes - most))
                        .sum());
    }

    private void see(int length, List<LevelExpander.Node> level) {
        synchronized (censuses[length]) {
            level.forEach(node -> censuses[length].see(node.state));
        }
    }

    private synchronized int widest() {
        return widest;
    }

    /** Narrow sweeps vary much more than wide ones, so only the widest are kept. */
    private synchronized void add(int width, double logCount, double[] prefixes) {
        if (width > widest) {
            widest = width;
            logCounts.clear();
            Arrays.fill(logPrefixes, LogNumbers.ZERO);
        }
        if (width == widest) {
            logCounts.add(logCount);
            Arrays.setAll(logPrefixes, length -> LogNumbers.add(logPrefixes[length], prefixes[length]));
        }
    }

    synchronized Finding finding() {
        int sweeps = logCounts.size();
        double most = logCounts.stream().mapToDouble(log -> log).max().orElse(LogNumbers.ZERO);
        if (most == LogNumbers.ZERO) {
            return new Finding(LogNumbers.ZERO, LogNumbers.ZERO, LogNumbers.ZERO, false, sweeps == 0 ? null : tree());
        }
        double sum = logCounts.stream().mapToDouble(log -> Math.exp(log - most)).sum();
        double squares = logCounts.stream()
                .mapToDouble(log -> Math.exp(2 * (log - most)))
                .sum();
        double worth = sum * sum / squares;
        double error = Math.sqrt(Math.max(0, sweeps / worth - 1) / Math.max(1, sweeps - 1));
        // Sweeps are skewed upwards, so the interval is even round the logarithm, and a tenth wider than Student's.
        double margin = 1.1 * (1.96 + 2.7 / worth) * error;
        double mean = most + Math.log(sum / sweeps);
        return new Finding(mean, mean - margin, mean + margin, worth >= FEWEST_SWEEPS, tree());
    }

    /** A count goes on from each different subproblem once, and enters as many children as prefixes have on average. */
    private TreeSize tree() {
        double sweeps = Math.log(logCounts.size());
        double[] calls = new double[size];
        double prefixes = 1;
        double first = space.inverts(burnside.identity()) ? Math.log(0.5) : 0;
        double entered = first;
        for (int length = 0; length < size && logPrefixes[length + 1] > LogNumbers.ZERO; length++) {
            double states = space.uses(Technique.CACHE) ? censuses[length].logStates() : Double.POSITIVE_INFINITY;
            entered = Math.min(entered, states) + logPrefixes[length + 1] - logPrefixes[length];
            entered = Math.min(entered, logPrefixes[length + 1] - sweeps);
            calls[length] = Math.exp(entered);
            prefixes += Math.exp(first + logPrefixes[length + 1] - sweeps);
        }
        return new TreeSize(calls, prefixes);
    }
}
