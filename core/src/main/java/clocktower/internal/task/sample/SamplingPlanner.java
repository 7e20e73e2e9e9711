package clocktower.internal.task.sample;

import clocktower.common.Budget;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.local.ScoredOrder;
import clocktower.internal.util.Lazy;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.BiPredicate;
import org.jspecify.annotations.Nullable;

/**
 * Takes the first way of drawing that a fixed amount of work affords. Counting and rejection get a cheap try first, then
 * the ways that ask for a structure, and only then the dear tries: most lists are easy for one way and hopeless for others.
 */
public final class SamplingPlanner {
    private static final long FEW_CALLS = 30_000;
    private static final long SOME_CALLS = 400_000;
    private static final long MOST_CALLS = 4_000_000;

    /** For the counts of all easier problems together. */
    private static final long EASIER_CALLS = 600_000;

    /** For one order by rejection: about as dear as printing it. */
    private static final long FEW_STEPS = 15_000;

    /** For one order by rejection, at most: about a tenth of a second. */
    private static final long MOST_STEPS = 6_000_000;

    /** A part gets its share of those steps, but no less than one in so many. */
    private static final int MOST_SHARERS = 4;

    private static final long DRAW_STEPS_PER_PLACE = 20;

    /** For each length of a walk's tail in turn: the numbers in its tables, and the steps that an order may take. */
    private static final long[][] TAILS = {{100_000, 60_000}, {1_000_000, 400_000}, {5_000_000, MOST_STEPS * 2 / 3}};

    private final Problem problem;
    private final SearchSpace space;
    private final Budget budget;
    private final Satisfiability satisfiability;
    private final int selfImages;
    private final BiPredicate<Problem, Budget> countsToZero;

    /** The plans of the stretches that this planner and its relatives have met. */
    private final Map<List<Object>, SamplingPlan> known;

    /** Whether the whole draw is already known not to be exact, so that no dear try at an exact way can pay. */
    private boolean inexact;

    /** Among how many parts like this problem the work for one order is shared. */
    private int sharers = 1;

    private final Lazy<@Nullable EulerTours> tours;
    final ScoredOrder scored;

    /** @param countsToZero whether a full count ends within a budget, and at 0 */
    public SamplingPlanner(Problem problem, Budget budget, BiPredicate<Problem, Budget> countsToZero) {
        this(problem, budget, countsToZero, new HashMap<>());
    }

    /** Planners under one budget may share their {@code known} plans. */
    public SamplingPlanner(
            Problem problem,
            Budget budget,
            BiPredicate<Problem, Budget> countsToZero,
            Map<List<Object>, SamplingPlan> known) {
        this.problem = problem;
        this.countsToZero = countsToZero;
        this.known = known;
        this.budget = budget;
        space = SearchSpace.reproducible(problem, budget);
        satisfiability = new Satisfiability(budget, countsToZero);
        selfImages = OrbitSampling.mostSelfImages(problem);
        scored = new ScoredOrder(space.model, budget);
        tours = new Lazy<>(() -> EulerTours.of(space.model, scored.counter));
    }

    /** As {@link #choose()}, but without the dear tries at an exact way if the order is part of an inexact draw. */
    public SamplingPlan choose(boolean partOfInexact) {
        inexact = partOfInexact;
        return choose();
    }

    /** Throws if the budget is spent before an order, or a proof that there is none, is found. */
    public SamplingPlan choose() {
        String reason = Satisfiability.argue(space.model);
        if (reason != null) {
            return satisfiability.shrink(new Satisfiability.None(problem, reason));
        }
        SamplingPlan choice = counted(FEW_CALLS);
        if (choice != null) {
            return choice;
        }
        choice = rejecting(scored::shuffled, FEW_STEPS * selfImages);
        choice = choice != null ? choice : toured();
        choice = choice != null ? choice : parted();
        if (choice == null && satisfiability.glance(space) instanceof Satisfiability.None none) {
            return satisfiability.shrink(none);
        }
        choice = choice != null || inexact ? choice : dearAndExact();

        choice = choice != null ? choice : lagged();
        choice = choice != null ? choice : levelled();
        choice = choice != null ? choice : searched(true);
        return inexact && choice instanceof SamplingPlan.Mixed
                ? Objects.requireNonNullElse(dearAndExact(), choice)
                : choice;
    }

    private @Nullable SamplingPlan dearAndExact() {
        SamplingPlan choice = counted(SOME_CALLS);
        WalkWithTail walk = choice == null ? WalkWithTail.of(space.model, scored) : null;
        choice = choice != null ? choice : walked(walk, 0, 1);
        choice = choice != null ? choice : counted(MOST_CALLS);
        choice = choice != null ? choice : walked(walk, 1, TAILS.length);
        choice = choice != null ? choice : rejecting(scored::shuffled, MOST_STEPS);
        return choice != null ? choice : rejectingFromEasier();
    }

    /** Null unless quotas on windows leave few enough counts of edges, and the other rules reject few tours. */
    @Nullable
    SamplingPlan toured() {
        EulerTours own = tours.get();
        String reason = own == null ? null : own.refute();
        if (reason != null) {
            return satisfiability.shrink(new Satisfiability.None(problem, reason));
        }
        Sampler sampler = own == null || !own.isCounted() ? null : afforded(own, MOST_STEPS);
        return sampler == null ? null : new SamplingPlan.Toured(sampler);
    }

    /** Null unless the problem has parts, and the rules that reach across them reject few orders. */
    @Nullable
    SamplingPlan parted() {
        boolean wasInexact = inexact;
        PartsProposal parts = PartsProposal.of(space, this::planOfPart, scored.counter);
        if (inexact && !wasInexact) {
            // The whole is not exact anyway, so the earlier parts need not pay for being so.
            parts = PartsProposal.of(space, this::planOfPart, scored.counter);
        }
        if (parts == null) {
            return null;
        } else if (parts.isEmpty()) {
            return satisfiability.shrink(new Satisfiability.None(problem, parts.reason()));
        }
        Sampler sampler = afforded(parts, 2 * MOST_STEPS);
        if (sampler == null) {
            return null;
        } else if (parts.plans.stream().anyMatch(SamplingPlan.Mixed.class::isInstance)) {
            return new SamplingPlan.Mixed(sampler);
        } else if (parts.plans.stream().anyMatch(SamplingPlan.Chained.class::isInstance)) {
            return new SamplingPlan.Chained(sampler);
        }
        return parts.plans.stream().anyMatch(SamplingPlan.Populated.class::isInstance)
                ? new SamplingPlan.Populated(sampler)
                : new SamplingPlan.Parted(sampler);
    }

    private SamplingPlan planOfPart(Problem part) {
        List<Object> key = List.of(part, part.items().sequence());
        SamplingPlan plan = known.get(key);
        boolean isDear = plan instanceof SamplingPlan.Walked || plan instanceof SamplingPlan.Rejecting;
        if (inexact && isDear) {
            key = List.of(key);
            plan = known.get(key);
        }
        if (plan == null) {
            SamplingPlanner planner = new SamplingPlanner(part, budget, countsToZero, known);
            planner.sharers = Math.min(MOST_SHARERS, sharers * (problem.size() / part.size()));
            plan = planner.choose(inexact);
            known.put(key, plan);
        }
        inexact |= plan instanceof SamplingPlan.Drawn drawn && !drawn.isExact();
        return plan;
    }

    /** Null unless a tail that fits makes the walk succeed often enough. */
    @Nullable
    SamplingPlan walked() {
        return walked(WalkWithTail.of(space.model, scored), 0, TAILS.length);
    }

    private @Nullable SamplingPlan walked(@Nullable WalkWithTail walk, int from, int to) {
        for (int tail = from; walk != null && tail < to; tail++) {
            walk.grow(TAILS[tail][0]);
            Sampler sampler = afforded(walk, TAILS[tail][1]);
            if (sampler != null) {
                return new SamplingPlan.Walked(sampler);
            }
        }
        return null;
    }

    /** Null unless the problem has lags, and populations that are grown by them pass their check. */
    @Nullable
    SamplingPlan lagged() {
        return populated(LagGrowth.of(space.model, scored));
    }

    /** Null unless a balance leaves the level of its counts open, and populations of tours pass their check. */
    @Nullable
    SamplingPlan levelled() {
        EulerTours own = tours.get();
        return own == null || !own.hasLevels() ? null : populated(new TourGrowth(own, scored));
    }

    private @Nullable SamplingPlan populated(@Nullable Growth growth) {
        Sampler sampler = growth == null
                ? null
                : PopulationSampler.checked(
                        growth, space.kinds(), scored.counter, PopulationSampler.SOME_STEPS, any -> true);
        return sampler == null ? null : new SamplingPlan.Populated(overClasses(sampler, selfImages));
    }

    /** The valid ones among the proposals, by classes; null if one class takes more steps. */
    private @Nullable Sampler afforded(Proposal proposal, long steps) {
        RejectionSampler rejection = new RejectionSampler(proposal, scored);
        return rejection.affords((sharers == 1 ? steps : Math.min(steps, MOST_STEPS / sharers)) / selfImages)
                ? overClasses(rejection, selfImages)
                : null;
    }

    /** Null if that takes more calls. */
    @Nullable
    SamplingPlan counted(long calls) {
        CountingSampler sampler = CountingSampler.of(space, calls, budget);
        return sampler == null ? null : counted(sampler);
    }

    private SamplingPlan counted(CountingSampler sampler) {
        return !sampler.isEmpty()
                ? new SamplingPlan.Counted(overClasses(sampler::draw, selfImages), sampler::size)
                : satisfiability.shrink(new Satisfiability.None(problem, null));
    }

    /** Null if one class takes more steps. */
    @Nullable
    SamplingPlan rejecting(Sampler easier, long steps) {
        Sampler sampler = afforded(easier::draw, steps);
        return sampler == null ? null : new SamplingPlan.Rejecting(sampler);
    }

    /** Counts as many of the most often broken rules as it can, and leaves the others to rejection. */
    @Nullable
    SamplingPlan rejectingFromEasier() {
        List<Rule> rules = hardestFirst();
        CountingSampler closest = null;
        long calls = EASIER_CALLS;
        for (int kept = 1; kept < rules.size() && calls >= FEW_CALLS; kept++) {
            Problem easier = problem.withOnly(rules.subList(0, kept));
            SearchSpace relaxed = SearchSpace.reproducible(easier, budget);
            CountingSampler sampler = CountingSampler.of(relaxed, FEW_CALLS, budget);
            if (sampler == null) {
                sampler = CountingSampler.of(relaxed, calls, budget);
                calls /= 2;
            }
            if (sampler == null) {
                break;
            } else if (sampler.isEmpty()) {
                return satisfiability.shrink(new Satisfiability.None(easier, null));
            }
            closest = sampler;
            calls -= FEW_CALLS / 4;
        }
        return closest == null ? null : rejecting(metered(closest), MOST_STEPS);
    }

    private Sampler metered(CountingSampler sampler) {
        return random -> {
            scored.counter.add(DRAW_STEPS_PER_PLACE * scored.n);
            return sampler.draw(random);
        };
    }

    private List<Rule> hardestFirst() {
        Map<Rule, Long> costs = new HashMap<>();
        List<Rule> rules = new ArrayList<>(problem.rules());
        for (Rule rule : rules.size() > 1 ? rules : List.<Rule>of()) {
            ScoredOrder alone =
                    new ScoredOrder(SearchSpace.reproducible(problem.withOnly(List.of(rule)), budget).model, budget);
            SplitMix64 random = new SplitMix64(0);
            for (int trial = 0; trial < 8 && alone.counter.read() < MOST_STEPS; trial++) {
                alone.start(alone.shuffled(random));
                costs.merge(rule, alone.cost(), Long::sum);
            }
        }
        rules.sort(Comparator.comparing(rule -> -costs.getOrDefault(rule, Long.MAX_VALUE)));
        return rules;
    }

    /** Settles whether there is an order, and mixes. If it {@code checks}, chains or else a population must pass. */
    SamplingPlan searched(boolean checks) {
        Satisfiability.Answer answer = satisfiability.settle(space);
        if (answer instanceof Satisfiability.Found found) {
            // These draws are dear, and long orders with many self-images are rare; so those get less than their due.
            int most = Math.min(selfImages, Math.max(1, 256 / scored.n));
            MarkovChainSampler mixing = new MarkovChainSampler(space.model, scored, found.finder(), found.order());
            Sampler chains = checks ? mixing.checked(new RandomisedBacktracking(space, budget)) : null;
            Sampler populated =
                    checks && chains == null ? PopulationSampler.guided(space, mixing, scored.counter) : null;
            Sampler sampler = overClasses(chains != null ? chains : populated != null ? populated : mixing, most);
            if (most < selfImages || (chains == null && populated == null)) {
                return new SamplingPlan.Mixed(sampler);
            }
            return chains != null ? new SamplingPlan.Chained(sampler) : new SamplingPlan.Populated(sampler);
        }
        return answer instanceof Satisfiability.Enumerated full
                ? counted(full.sampler())
                : satisfiability.shrink((Satisfiability.None) answer);
    }

    private Sampler overClasses(Sampler orders, int most) {
        return OrbitSampling.overClasses(
                random -> {
                    budget.check();
                    return orders.draw(random);
                },
                problem.symmetry(),
                most);
    }
}
