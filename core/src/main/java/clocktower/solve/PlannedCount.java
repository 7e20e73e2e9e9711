package clocktower.solve;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.common.StoppedException;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.SubtreeCount;
import clocktower.internal.engine.depthfirst.Parts;
import clocktower.internal.task.count.JobCounter;
import clocktower.internal.task.count.JobParts;
import clocktower.internal.task.count.PartCounter;
import clocktower.internal.task.count.Planner;
import clocktower.internal.task.count.WholeJob;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;

/** One count, by the method that was asked for or by the one that the planner chooses. */
final class PlannedCount {
    /** A search may take so many times its expected time, and this much more, before the choice is made again. */
    private static final int OVERRUN = 3;

    private static final double GRACE_NANOS = 5e8;

    private final SearchSpace space;
    private final BurnsideSum burnside;
    private final Method method;
    private final Budget budget;
    private final Planner planner;

    PlannedCount(SearchSpace space, Method method, Budget budget) {
        this.space = space;
        this.method = method;
        this.budget = budget;
        burnside = BurnsideSum.of(space);
        planner = new Planner(space, burnside, budget);
    }

    List<Plan> plans() {
        List<Plan> plans = new ArrayList<>();
        double others = planner.otherCost();
        for (Planner.Choice choice : planner.all()) {
            plans.add(new Plan(Method.named(choice.method()), choice.cost() / 1e9));
            if (choice.job() == null) {
                // Layers meet the same states, and pack and unpack each.
                plans.add(new Plan(Method.LAYERS, 3 * choice.cost() / 1e9));
            }
        }
        plans.sort(Comparator.comparingDouble(Plan::seconds));
        plans.replaceAll(plan -> new Plan(plan.method(), plan.seconds() + others / 1e9));
        return plans;
    }

    /** Refuses a method whose structure the problem lacks. */
    Planner.Choice choice() {
        if (method == Method.AUTO) {
            return planner.best();
        } else if (!method.needsStructure() && method != Method.LAYERS) {
            return new Planner.Choice(Planner.DEPTH_FIRST, 0, null);
        }
        Planner.Choice choice = planner.named(method.label());
        if (choice == null) {
            throw new BadInputException("the method " + method.label() + " does not fit this problem, or its memory;"
                    + " these do: "
                    + plans().stream().map(plan -> plan.method().label()).collect(Collectors.joining(", ")));
        }
        return choice;
    }

    Split splitWithout(Set<String> methods) {
        methods.forEach(planner::exclude);
        return split(choice());
    }

    Split splitFor(int cores) {
        return split(method == Method.AUTO ? planner.bestOn(cores) : choice());
    }

    WholeJob whole(String name, Job job) {
        return WholeJob.of(name, job, space, burnside, budget);
    }

    private Split split(Planner.Choice choice) {
        Job job = choice.job();
        String fingerprint = space.problem().fingerprint();
        return job == null
                ? new Split(Parts.of(space, burnside, budget), fingerprint)
                : new Split(whole(choice.method(), job).parts(), fingerprint);
    }

    Count count() {
        return count(choice());
    }

    private Count count(Planner.Choice choice) {
        Job job = choice.job();
        if (job == null) {
            return search(choice.cost());
        }
        try {
            WholeJob whole = whole(choice.method(), job);
            return total(
                    whole.parts(),
                    new JobCounter(whole.job(), budget).all(part -> null, (part, share) -> {}, part -> Snapshots.NONE));
        } catch (StoppedException stopped) {
            if (budget.spent() || method != Method.AUTO) {
                throw stopped;
            }
            return count(instead(choice));
        }
    }

    /** The next best after a choice that ran out of memory. */
    Planner.Choice instead(Planner.Choice failed) {
        planner.exclude(failed.method());
        return planner.best();
    }

    static Count total(JobParts parts, SubtreeCount sum) {
        BigInteger value = sum.whole() ? parts.total(sum.value()) : parts.atLeast(sum.value());
        return new Count(value, sum.whole(), 0, Method.named(parts.method()));
    }

    /** Probes can miss most of a tree. So a search that overruns is weighed again, by the pace that it has shown. */
    private Count search(double expected) {
        Parts parts = Parts.of(space, burnside, budget);
        PartCounter counter = new PartCounter(space, parts, budget);
        Map<Integer, BigInteger> shares = new HashMap<>();
        double allowed = OVERRUN * (expected > 0 ? expected + planner.otherCost() : 0) / budget.threads() + GRACE_NANOS;
        boolean watched = expected > 0 && allowed < 1e18;
        SubtreeCount sum = counter.all(
                part -> null, shares::put, watched ? budget.withTimeLimit(Duration.ofNanos((long) allowed)) : budget);
        if (watched && !sum.whole() && !budget.spent()) {
            try {
                Planner.Choice rival = planner.cheaperThan(
                        allowed * budget.threads() * (parts.list().size() - shares.size()) / (shares.size() + 1));
                if (rival != null) {
                    return count(rival);
                }
                SubtreeCount rest = counter.all(shares::get, (part, share) -> {}, budget);
                sum = new SubtreeCount(
                        rest.value().max(sum.value()), rest.whole(), sum.calls() + rest.calls() - parts.calls());
            } catch (StoppedException stopped) {
                // What the search had found still stands.
            }
        }
        return Solver.total(parts.burnside(), sum).by(method == Method.AUTO ? Method.DEPTH_FIRST : method);
    }
}
