package clocktower.internal.task.optimise;

import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.internal.automaton.Technique;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Model;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.beam.BeamSearch;
import clocktower.internal.engine.local.Annealer;
import clocktower.internal.engine.tour.TourBranchAndBound;
import clocktower.internal.engine.tour.TourOffers;
import clocktower.internal.engine.tour.TourSearch;
import clocktower.internal.model.Footprint;
import clocktower.internal.objective.CostModel;
import clocktower.internal.objective.Cutoff;
import clocktower.internal.objective.Incumbent;
import clocktower.internal.objective.WeightedGathers;
import clocktower.internal.relaxation.TourGraph;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.Intervals;
import clocktower.internal.semantics.Orders;
import clocktower.internal.util.Lazy;
import clocktower.problem.Objective;
import clocktower.problem.Problem;
import clocktower.problem.Scope;
import java.time.Duration;
import java.util.Arrays;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.function.LongSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Finds and proves an objective's best value. It chooses searches by the objective's shape, and they share one
 * {@link Incumbent}: an order that one finds prunes for all, and a floor that one proves may end them all.
 */
public final class Optimiser {
    /** Up to so many items, the first rounds of all searches are short enough to take turns on one thread. */
    private static final int FEW_ITEMS = 24;

    private static final int OPENING_TURNS = 4;

    /** At most so many orders are gone through; and at most the second number if that is to be the chief search. */
    private static final double MOST_ENUMERATED = 1e10;

    private static final double FEW_ORDERS = 1e8;

    /** The steps of a first round, and of a round that a search can go on from: some hundredths of a second. */
    private static final long FIRST_STEPS = 1 << 15;

    private static final long SLICE = 1 << 23;

    /** A bottleneck's totals get this much before the next round of targets, and twice what the last took. */
    private static final Duration TOTALS_FIRST = Duration.ofSeconds(3);

    private final Problem problem;
    private final Set<Technique> techniques;
    private final Incumbent incumbent;
    private final Budget budget;
    private volatile boolean halted;

    private Optimiser(Problem problem, Set<Technique> techniques, Incumbent incumbent, Budget budget) {
        this.problem = problem;
        this.techniques = techniques;
        this.incumbent = incumbent;
        this.budget = budget.withCancellation(() -> halted || incumbent.isProved());
    }

    /**
     * The problem must have an objective. If the budget runs out, the answer is not proved. The listeners hear each better
     * order and each better bound.
     */
    public static Incumbent.Standing best(
            Problem problem,
            Set<Technique> techniques,
            Budget budget,
            Consumer<Incumbent.Standing> improvements,
            Consumer<Incumbent.Standing> bounds) {
        // A model looks at the budget that it was compiled with, from any thread.
        Budget shared = budget.withCancellation(Thread.currentThread()::isInterrupted);
        Incumbent incumbent = new Incumbent(problem, shared, improvements, bounds);
        improve(problem, techniques, incumbent, shared);
        return incumbent.standing();
    }

    /** Goes on until the incumbent is proved or the budget is spent. */
    static void improve(Problem problem, Set<Technique> techniques, Incumbent incumbent, Budget budget) {
        try {
            Evaluator evaluator = new Evaluator(problem, budget);
            Problem unrounded = Restatement.unrounded(problem);
            if (unrounded == null) {
                new Optimiser(Restatement.withConstants(problem, evaluator), techniques, incumbent, budget).run();
            } else {
                new Optimiser(problem, techniques, incumbent, budget).runUnrounded(unrounded, evaluator);
            }
        } catch (StoppedException provedOrStopped) {
            // The incumbent knows which.
        }
    }

    /** Each order and bound of the unrounded objective is passed on. The rounded ones may meet long before those do. */
    private void runUnrounded(Problem unrounded, Evaluator evaluator) {
        Consumer<Incumbent.Standing> hear = standing -> {
            if (standing.order() != null) {
                incumbent.offerValid(
                        standing.order().rows().stream().mapToInt(row -> row).toArray());
            }
            BigFraction bound =
                    standing.bound() == null ? null : Restatement.rounded(problem, standing.bound(), evaluator);
            if (bound != null) {
                incumbent.raiseFloor(incumbent.signed(bound));
            }
        };
        Incumbent own = new Incumbent(unrounded, budget, hear, hear);
        improve(unrounded, techniques, own, budget);
        if (own.isProved()) {
            // A stop may have kept the last order from being passed on.
            hear.accept(own.standing());
            incumbent.prove();
        }
    }

    private void run() {
        Objective objective = Objects.requireNonNull(problem.objective());
        Evaluator evaluator = new Evaluator(problem, budget);
        BigFraction extreme = Intervals.extreme(problem, evaluator, objective.value(), objective.maximize());
        if (extreme != null) {
            incumbent.raiseFloor(incumbent.signed(extreme));
        }
        WeightedGathers sum = WeightedGathers.of(problem, evaluator);
        boolean usesShapes =
                techniques.contains(Technique.DERIVED_BOUNDS) && problem.items().size() > 1;
        // A limit on a bottleneck is a rule on each member, which cuts and guides better than any cost but a running
        // one.
        boolean isBottleneck = sum != null
                && sum.isBottleneck()
                && sum.weights().keySet().stream().noneMatch(evaluator.along()::readsAlong);
        if (usesShapes && !isBottleneck) {
            runPortfolio();
        }
        TargetSearch targets = new TargetSearch(problem, techniques, incumbent, budget);
        BottleneckSearch totals = usesShapes && sum != null && isBottleneck && gainsByTotals(sum)
                ? new BottleneckSearch(problem, sum, incumbent, budget)
                : null;
        while (!incumbent.isProved()) {
            long start = System.nanoTime();
            targets.round();
            if (totals != null) {
                totals.run(Duration.ofNanos(2 * (System.nanoTime() - start)).plus(TOTALS_FIRST));
            }
        }
    }

    /** Each target is tabulated anew, which for wider members takes too long; and few items need no help. */
    private boolean gainsByTotals(WeightedGathers bottleneck) {
        return problem.size() > FEW_ITEMS
                && bottleneck.weights().keySet().stream()
                        .allMatch(extreme -> extreme.scope().width() <= 2);
    }

    private void runPortfolio() {
        long start = System.nanoTime();
        SearchSpace space = SearchSpace.of(problem, techniques, share(2), CostModel.divider(problem, budget));
        if (problem.rules().isEmpty()) {
            incumbent.offer(Arrays.copyOf(Orders.sorted(problem.items()), problem.size()));
        }
        CostModel costs = CostModel.of(space.model);
        Portfolio portfolio = new Portfolio();
        portfolio.add(1, this::firstOrder);
        TourGraph tours = costs == null ? null : costs.tours();
        boolean onlyTours = tours != null && space.model.constraints.stream().allMatch(this::isOnTours);
        if (onlyTours) {
            portfolio.addLate(0.05, 1, () -> annealing(space.model, costs, 0));
        } else {
            portfolio.add(1, () -> annealing(space.model, costs, 0));
        }
        if (costs != null && tours != null) {
            addTourSearches(portfolio, space.model, costs, tours, onlyTours);
        }
        if (costs != null) {
            portfolio.add(onlyTours ? 0.2 : 1, () -> beam(space, costs));
        }
        addEnumeration(portfolio, space, costs);

        boolean isChief = costs == null;

        // Each target is compiled anew, which takes at least as long as the costs did.
        portfolio.addLate(isChief ? 0.5 : 0.05, 1 + 2 * (System.nanoTime() - start), () -> targets(isChief));
        if (problem.items().size() <= FEW_ITEMS) {
            portfolio.open(OPENING_TURNS, budget);
        }
        for (int seed = 1; !isChief && portfolio.size() <= budget.threads(); seed++) {
            long own = seed;
            portfolio.add(
                    1,
                    () -> costs != null && tours != null && onlyTours
                            ? touring(space.model, costs, tours, own)
                            : annealing(space.model, costs, own));
        }
        portfolio.run(budget, () -> halted = true);
    }

    /** Whether a tour's graph can say all that a constraint does. */
    private boolean isOnTours(Constraint constraint) {
        return !constraint.conditions().isEmpty()
                && constraint.conditions().stream().allMatch(condition -> {
                    Footprint reads = condition.footprint;
                    return (reads.scope.equals(Scope.every(2)) && !reads.readsPos())
                            || Stream.of(Scope.at(1), Scope.at(problem.size()), Scope.at(1, problem.size()))
                                    .anyMatch(reads.scope::equals);
                });
    }

    private void addTourSearches(
            Portfolio portfolio, Model model, CostModel costs, TourGraph tours, boolean onlyTours) {
        portfolio.add(onlyTours ? 1 : 0.05, () -> touring(model, costs, tours, 0));
        portfolio.add(onlyTours ? 1 : 0.2, () -> {
            TourOffers offers = new TourOffers(model, tours, new Cutoff(costs, incumbent));
            TourBranchAndBound search = new TourBranchAndBound(tours, offers, share(16));
            LongSupplier steps = growing(FIRST_STEPS, 4, SLICE);
            return () -> search.round(steps.getAsLong());
        });
    }

    private BooleanSupplier touring(Model model, CostModel costs, TourGraph tours, long seed) {
        TourOffers offers = new TourOffers(model, tours, new Cutoff(costs, incumbent));
        TourSearch search = new TourSearch(tours, offers, seed, budget);
        LongSupplier steps = growing(16L * tours.size * tours.size, 2, SLICE);
        return () -> {
            search.round(steps.getAsLong());
            return true;
        };
    }

    private BooleanSupplier annealing(Model model, @Nullable CostModel costs, long seed) {
        Annealer annealer = new Annealer(model, costs, incumbent, seed, budget);
        long n = problem.items().size();
        LongSupplier steps = growing(Math.min(64 * n * n, SLICE), 1.6, 1L << 50);
        return () -> {
            annealer.round(steps.getAsLong());
            return true;
        };
    }

    private BooleanSupplier beam(SearchSpace space, CostModel costs) {
        int[] guess = costs.guess();
        if (guess != null) {
            new Cutoff(costs, incumbent).offer(guess);
        }
        return new BeamSearch(space, costs, incumbent, share(4))::round;
    }

    /** Where the rules are hard to meet, this finds an order or shows that there is none. */
    private BooleanSupplier firstOrder() {
        TargetSearch search = new TargetSearch(problem, techniques, incumbent, share(8).withThreads(1));
        return () -> {
            if (incumbent.cost() == null) {
                search.askForBetter();
            }
            return incumbent.cost() == null;
        };
    }

    /** Beside a beam, which gives better bounds, it only matters if the beam runs out of room. */
    private BooleanSupplier targets(boolean isChief) {
        int threads = isChief ? Math.max(1, budget.threads() - 2) : 1;
        TargetSearch search = new TargetSearch(problem, techniques, incumbent, share(4).withThreads(threads));
        Runnable round = isChief ? search::round : search::askForBetter;
        return () -> {
            round.run();
            return true;
        };
    }

    /** Where states merge, a beam is far ahead of it. Elsewhere each thread may join in. */
    private void addEnumeration(Portfolio portfolio, SearchSpace space, @Nullable CostModel costs) {
        double orders = Enumeration.orders(space);
        if (orders > (costs == null ? MOST_ENUMERATED : FEW_ORDERS)) {
            return;
        }
        Lazy<@Nullable Enumeration> shared = new Lazy<>(() -> Enumeration.of(space, incumbent));
        Supplier<BooleanSupplier> worker = () -> {
            Enumeration enumeration = shared.get();
            if (enumeration == null) {
                return () -> false;
            }
            Enumeration.Worker own = enumeration.new Worker(budget);
            LongSupplier steps = growing(FIRST_STEPS, 4, SLICE);
            return () -> own.round(steps.getAsLong());
        };
        double share = orders > FEW_ORDERS ? 1 : costs == null ? 12 : 6;
        if (costs == null) {
            portfolio.add(share, worker);
        }
        for (int thread = costs == null ? 1 : 0; thread < budget.threads(); thread++) {
            portfolio.addLate(share, 1, worker);
        }
    }

    /** The budget with one of so many parts of its memory. */
    private Budget share(int parts) {
        return budget.withMemory(budget.memory() / parts);
    }

    private static LongSupplier growing(long first, double factor, long most) {
        AtomicLong next = new AtomicLong(Math.min(first, most));
        return () -> next.getAndSet((long) Math.min((double) most, (double) next.get() * factor));
    }
}
