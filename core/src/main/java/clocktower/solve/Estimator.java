package clocktower.solve;

import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.internal.automaton.Technique;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.task.count.Planner;
import clocktower.internal.task.estimate.KnuthEstimator;
import clocktower.internal.util.LogNumbers;
import clocktower.problem.Problem;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Spends part of the time on the real count, which may finish and otherwise shows its pace, and the rest on probes. */
final class Estimator {
    private static final Duration STANDARD_TIME = Duration.ofSeconds(5);

    private Estimator() {}

    static Estimate estimate(Problem problem, Set<Technique> techniques, Method method, Budget given) {
        Duration time = given.timeLeft()
                .map(left -> left.isNegative() ? Duration.ZERO : left)
                .orElse(STANDARD_TIME);
        Budget budget = given.withTimeLimit(time);
        try {
            return estimate(SearchSpace.of(problem, techniques, budget), method, time, budget);
        } catch (StoppedException whileCompiling) {
            return new Estimate(Estimate.Worth.TOO_FEW_SOLUTIONS, BigInteger.ZERO, BigInteger.ZERO, null, null);
        }
    }

    private static Estimate estimate(SearchSpace space, Method method, Duration time, Budget budget) {
        BurnsideSum burnside = BurnsideSum.of(space);
        long start = System.nanoTime();
        PlannedCount planned = new PlannedCount(space, method, budget);
        Planner.Choice choice = planned.choice();
        double planning = (double) (System.nanoTime() - start);
        TrialRun trial = trial(space, burnside, planned, choice, method, time, budget.withProgress(share -> {}));
        Count count = trial.count;
        if (count.exact()) {
            Duration counted = Duration.ofNanos((long) (planning + trial.nanos.applyAsDouble(null)));
            return new Estimate(Estimate.Worth.EXACT, count.value(), count.value(), count.value(), counted);
        }
        KnuthEstimator.Finding finding = KnuthEstimator.run(space, burnside, budget);
        Duration likely = duration(planning + trial.nanos.applyAsDouble(finding.tree()));
        BigInteger atLeast =
                count.value().max(finding.count() > Double.NEGATIVE_INFINITY ? BigInteger.ONE : BigInteger.ZERO);
        BigInteger middle = LogNumbers.number(finding.count()).max(atLeast);
        if (!finding.telling()) {
            return new Estimate(Estimate.Worth.TOO_FEW_SOLUTIONS, middle, atLeast, null, likely);
        }
        // The ends are widened past the digits that rounding drops.
        BigInteger low = LogNumbers.number(finding.low() - 1e-5).max(atLeast);
        BigInteger high = LogNumbers.number(finding.high() + 1e-5).max(middle);
        return new Estimate(Estimate.Worth.LIKELY, middle, low, high, likely);
    }

    /** A method that runs out of memory gives way to the next, as it would in a count. */
    private static TrialRun trial(
            SearchSpace space,
            BurnsideSum burnside,
            PlannedCount planned,
            Planner.Choice choice,
            Method method,
            Duration time,
            Budget budget) {
        Job job = choice.job();
        Duration first = time.dividedBy(10);
        Duration second = time.dividedBy(4);
        if (job == null) {
            return TrialRun.ofSearch(space, burnside, first, second, budget);
        }
        try {
            return TrialRun.ofJob(planned.whole(choice.method(), job), first, second, budget);
        } catch (StoppedException stopped) {
            if (budget.spent() || method != Method.AUTO) {
                throw stopped;
            }
            return trial(space, burnside, planned, planned.instead(choice), method, time, budget);
        }
    }

    /** Times past a Duration's range become its longest. */
    private static @Nullable Duration duration(double nanos) {
        if (Double.isNaN(nanos)) {
            return null;
        }
        double seconds = nanos / 1e9;
        return seconds < 1e9 ? Duration.ofMillis((long) (1e3 * seconds)) : Duration.ofSeconds((long) seconds);
    }
}
