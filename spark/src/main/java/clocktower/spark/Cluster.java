package clocktower.spark;

import clocktower.cli.internal.Counting;
import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.common.StoppedException;
import clocktower.problem.Expr;
import clocktower.problem.Problem;
import clocktower.solve.Count;
import clocktower.solve.Distribution;
import clocktower.solve.Ledger;
import clocktower.solve.Method;
import clocktower.solve.Solver;
import clocktower.solve.Split;
import clocktower.solve.StateGraph;
import java.io.Serializable;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.function.IntFunction;
import org.apache.spark.SparkConf;
import org.jspecify.annotations.Nullable;

/** Counts on Spark, from the driver: parts with layers go through the shuffle in turn, and the others are tasks. */
final class Cluster implements Counting.Counter, AutoCloseable {
    /** A task costs Spark tens of milliseconds, so quick parts travel together. The driver tries some for this long. */
    private static final Duration TRIAL_TIME = Duration.ofMillis(500);

    /** So a task takes about two seconds. */
    private static final int TRIALS_PER_TASK = 4;

    /** However quick the parts seem, since those that were not tried may be slow. */
    private static final int FEWEST_TASKS = 64;

    /** So that the last tasks keep few cores waiting. */
    private static final int FEWEST_TASKS_PER_CORE = 8;

    private record Finished(int part, BigInteger share) implements Serializable {}

    private final Driver driver;
    private final @Nullable Long memory;

    Cluster(SparkConf settings, @Nullable Long memory) {
        driver = new Driver(settings);
        this.memory = memory;
    }

    @Override
    public Count count(Problem problem, Method method, Budget budget, @Nullable Ledger ledger) {
        // Methods must fit an executor's memory, whatever the driver has. Planning takes none of it.
        Budget planning = Budget.of(budget.workers(), driver.executorMemory(memory))
                .withThreads(budget.threads())
                .withCancellation(budget::spent);
        Solver solver = Solver.of(problem, budget).using(method).within(planning);
        Tally tally = null;
        try {
            Split split =
                    ledger == null ? split(solver, method, budget) : ledger.split(() -> split(solver, method, budget));
            tally = new Tally(split, ledger, budget);
            if (!tally.open.isEmpty()) {
                count(problem, method, solver, tally);
            }
        } catch (StoppedException stopped) {
            if (!budget.spent()) {
                throw stopped;
            }
        }
        return tally == null ? new Count(BigInteger.ZERO, false, 0) : tally.count();
    }

    private Split split(Solver solver, Method method, Budget budget) {
        return method == Method.AUTO ? solver.splitFor(driver.cores(budget)) : solver.split();
    }

    private void count(Problem problem, Method method, Solver solver, Tally tally) {
        Split split = tally.split;
        Budget budget = tally.budget;
        IntFunction<@Nullable StateGraph> graphs = solver.states(split);
        List<Integer> single = new ArrayList<>();
        for (int part : tally.open) {
            StateGraph graph = graphs.apply(part);
            if (graph == null) {
                single.add(part);
                continue;
            }
            ShuffledLayers layers = layers(
                    graph,
                    limits -> Objects.requireNonNull(
                            Solver.of(problem).within(limits).states(split).apply(part)),
                    tally.ledger,
                    budget.withProgress(tally::report));
            layers.run();
            tally.add(part, layers.share());
        }
        if (single.isEmpty()) {
            return;
        }
        // Parts near each other tend to cost alike; but in a search they also share subproblems.
        if (split.method() != Method.DEPTH_FIRST && split.method() != Method.PARTS) {
            Collections.shuffle(single, new Random(0));
        }
        int tasks = tasksFor(single, solver, split, budget);
        Job<IntFunction<BigInteger>> job = new Job<>(
                limits -> Solver.of(problem).using(method).within(limits).shares(split), memory);
        driver.run(
                driver.spark()
                        .parallelize(single, tasks)
                        .map(part -> new Finished(part, job.compiled().apply(part))),
                (task, batch) -> batch.forEach(next -> tally.add(next.part(), next.share())),
                budget);
    }

    @Override
    public Distribution countBy(Problem problem, Expr value, Budget budget, @Nullable Ledger ledger) {
        StateGraph graph = Solver.of(problem, budget).statesBy(value);
        Distribution kept = ledger == null ? null : ledger.distribution(graph.name());
        if (kept != null) {
            return kept;
        }
        ShuffledLayers layers =
                layers(graph, limits -> Solver.of(problem).within(limits).statesBy(value), ledger, budget);
        try {
            layers.run();
        } catch (StoppedException stopped) {
            if (!budget.spent()) {
                throw stopped;
            }
        }
        Distribution found = layers.distribution();
        if (ledger != null && found.exact()) {
            ledger.keep(graph.name(), found);
        }
        return found;
    }

    private ShuffledLayers layers(
            StateGraph graph, Job.Recipe<StateGraph> recipe, @Nullable Ledger ledger, Budget budget) {
        Snapshots snapshots = ledger == null ? Snapshots.NONE : ledger.snapshots(graph.name(), budget);
        return new ShuffledLayers(driver, graph, recipe, memory, snapshots, budget);
    }

    /** Tries random parts until the trial's time is up. Where none was finished by then, each part is a task. */
    private int tasksFor(List<Integer> parts, Solver solver, Split split, Budget budget) {
        int fewest = Math.max(FEWEST_TASKS, FEWEST_TASKS_PER_CORE * driver.cores(budget));
        if (parts.size() <= fewest) {
            return parts.size();
        }
        List<Integer> sample = new ArrayList<>(parts);
        Collections.shuffle(sample, new Random(0));
        int finished = 0;
        try {
            IntFunction<BigInteger> trial = solver.within(
                            budget.withTimeLimit(TRIAL_TIME).withProgress(unheard -> {}))
                    .shares(split);
            for (; finished < parts.size() / fewest; finished++) {
                BigInteger unused = trial.apply(sample.get(finished));
            }
        } catch (StoppedException timeIsUp) {
            // The usual end, for a count that is worth a cluster.
        } catch (BadInputException refused) {
            // Another method was planned for an executor's memory, and need not fit the driver's.
            if (split.method() == Method.DEPTH_FIRST) {
                throw refused;
            }
        }
        return Math.max(fewest, parts.size() / Math.max(1, TRIALS_PER_TASK * finished));
    }

    @Override
    public void close() {
        driver.close();
    }

    /** The shares of one count, as they come. */
    private static final class Tally {
        final Split split;
        final @Nullable Ledger ledger;
        final Budget budget;

        /** The parts that the ledger lacked. */
        final List<Integer> open = new ArrayList<>();

        private BigInteger sum = BigInteger.ZERO;
        private int finished;

        Tally(Split split, @Nullable Ledger ledger, Budget budget) {
            this.split = split;
            this.ledger = ledger;
            this.budget = budget;
            for (int part = 0; part < split.size(); part++) {
                BigInteger kept = ledger == null ? null : ledger.share(part);
                if (kept == null) {
                    open.add(part);
                } else {
                    sum = sum.add(kept);
                    finished++;
                }
            }
        }

        void add(int part, BigInteger share) {
            if (ledger != null) {
                ledger.keep(part, share);
            }
            sum = sum.add(share);
            finished++;
            report(0);
        }

        void report(double ofNextPart) {
            budget.report((finished + ofNextPart) / split.size());
        }

        Count count() {
            boolean whole = finished == split.size();
            return new Count(whole ? split.total(sum) : split.atLeast(sum), whole, 0, split.method());
        }
    }
}
