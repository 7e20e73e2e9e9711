package clocktower.internal.task.count;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.internal.automaton.Cursor;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.CountingMethod;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.depthfirst.DepthFirstSearch;
import clocktower.internal.engine.depthfirst.Memoiser;
import clocktower.internal.engine.depthfirst.SubproblemCache;
import clocktower.internal.task.estimate.TreeSize;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Chooses how to count, by expected cost. It decides by counted work, so a problem gets the same plan on every run
 * with the same memory. A count that a short search finishes is not planned at all.
 */
public final class Planner {
    public static final String DEPTH_FIRST = "depth-first";

    public static final String LAYERS = "layers";

    private static final int TRIAL_STEPS = 20_000;

    /** The placements that the first probes try, and the most that any do. */
    private static final double FIRST_PROBES = TreeSize.FEW_STEPS;

    private static final double MOST_PROBES = 2_000_000;

    /** What the first probes take before the JVM has compiled them. A quicker job needs no rival. */
    private static final double PROBING_NANOS = 5e7;

    /** A job may be weighed against one placement of a probe for each so many nanoseconds that it costs. */
    private static final double NANOS_PER_PROBE = 50_000;

    /** Probes seldom meet the states that few prefixes lead to, and may count a search so many times too short. */
    private static final double UNSEEN_STATES = 30;

    /** A method that fits. Depth-first search always does, and has no job. */
    public record Choice(
            String method, double cost, @Nullable Job job) {
        boolean refinesSearch() {
            return job != null && job.refinesSearch();
        }
    }

    private final SearchSpace space;
    private final BurnsideSum burnside;
    private final Budget budget;
    private final Set<String> excluded = new HashSet<>();

    public Planner(SearchSpace space, BurnsideSum burnside, Budget budget) {
        this.space = space;
        this.burnside = burnside;
        this.budget = budget;
    }

    /** Leaves a method out of later choices. */
    public void exclude(String method) {
        excluded.add(method);
    }

    public Choice best() {
        if (isSmall()) {
            return new Choice(DEPTH_FIRST, 0, null);
        }
        Choice quick = cheaperThan(PROBING_NANOS);
        if (quick != null) {
            return quick;
        }
        Choice search = search(FIRST_PROBES);
        Choice job = cheaperThan(search.cost());
        if (job == null || job.refinesSearch()) {
            return job == null ? search : job;
        }
        // Few probes miss how often subproblems recur, so a long job is worth a closer look at its rival.
        double probes = Math.min(MOST_PROBES, job.cost() / NANOS_PER_PROBE);
        search = probes > 2 * FIRST_PROBES ? search(probes) : search;
        return search.cost() < job.cost() ? search : job;
    }

    /** The cheapest job, if one is expected to cost less than this. */
    public @Nullable Choice cheaperThan(double ceiling) {
        Choice best = null;
        for (String method : Methods.all().keySet()) {
            double limit = best == null ? ceiling : best.cost();
            Choice next = excluded.contains(method) ? null : plan(method, limit);
            double doubt = best == null && next != null && next.refinesSearch() ? UNSEEN_STATES : 1;
            best = next != null && next.cost() < doubt * limit ? next : best;
        }
        return best;
    }

    /** Every method that fits, the cheapest first. */
    public List<Choice> all() {
        List<Choice> all = new ArrayList<>(List.of(search(5 * FIRST_PROBES)));
        for (String method : Methods.all().keySet()) {
            Choice choice = named(method);
            if (choice != null) {
                all.add(choice);
            }
        }
        all.sort(Comparator.comparingDouble(Choice::cost));
        return all;
    }

    /** A method's job whatever it costs, or null if the problem lacks its structure. */
    public @Nullable Choice named(String method) {
        return method.equals(LAYERS)
                ? new Choice(LAYERS, Double.POSITIVE_INFINITY, StateLayers.of(space, burnside, budget))
                : plan(method, Double.POSITIVE_INFINITY);
    }

    /** The quickest on a cluster of so many cores, each with the budget's memory. */
    public Choice bestOn(int cores) {
        if (isSmall()) {
            return new Choice(DEPTH_FIRST, 0, null);
        }
        List<Choice> all = new ArrayList<>();
        for (String method : Methods.all().keySet()) {
            Choice choice = named(method);
            if (choice != null && choice.job() != null) {
                all.add(new Choice(method, ClusterCost.of(choice.job(), cores), choice.job()));
            }
        }
        double least = all.stream().mapToDouble(Choice::cost).min().orElse(Double.POSITIVE_INFINITY);
        double probes = Math.max(FIRST_PROBES, Math.min(MOST_PROBES, least * cores / NANOS_PER_PROBE));
        if (TreeSize.stepsPerProbe(space) > 2 * probes) {
            all.add(new Choice(DEPTH_FIRST, Double.MAX_VALUE, null));
        } else {
            TreeSize tree = TreeSize.of(space, burnside.identity(), probes, budget);
            all.add(0, new Choice(DEPTH_FIRST, ClusterCost.depthFirst(tree, cores, budget.memory()), null));
            all.add(new Choice(LAYERS, ClusterCost.layers(tree, cores), StateLayers.of(space, burnside, budget)));
        }
        return Collections.min(all, Comparator.comparingDouble(Choice::cost));
    }

    /** What Burnside's other terms add to the cost of any choice. */
    public double otherCost() {
        return WholeJob.otherCost(space, burnside, budget);
    }

    private @Nullable Choice plan(String name, double ceiling) {
        CountingMethod method = Methods.all().get(name);
        if (method == null) {
            return null;
        }
        budget.check();
        try {
            Job job = method.plan(space.model, ceiling, budget);
            return job == null ? null : new Choice(name, job.cost(), job);
        } catch (BadInputException noValue) {
            // Tables hold members that no valid order may reach. A search meets only those that matter.
            return null;
        } catch (StoppedException noRoom) {
            budget.check();
            return null;
        }
    }

    private boolean isSmall() {
        Cursor cursor = space.cursor(burnside.identity());
        DepthFirstSearch trial =
                new DepthFirstSearch(cursor, new Memoiser(cursor, SubproblemCache.of(space, budget), 0, false));
        trial.begin();
        while (!trial.isDone() && trial.steps < TRIAL_STEPS) {
            budget.check();
            trial.run();
        }
        return trial.isDone();
    }

    private Choice search(double probes) {
        double cost = TreeSize.stepsPerProbe(space) > 2 * probes
                ? Double.POSITIVE_INFINITY
                : TreeSize.of(space, burnside.identity(), probes, budget).nanos();
        return new Choice(DEPTH_FIRST, cost, null);
    }
}
