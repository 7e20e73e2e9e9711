package clocktower.solve;

import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.internal.automaton.Technique;
import clocktower.internal.semantics.Validation;
import clocktower.internal.task.sample.DistinctSampler;
import clocktower.internal.task.sample.SamplingPlan;
import clocktower.internal.task.sample.SamplingPlanner;
import clocktower.internal.task.sample.Seeds;
import clocktower.internal.util.SplitMix64;
import clocktower.internal.util.Streams;
import clocktower.problem.Order;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Symmetry;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Draws random valid orders, or proves that there are none. Each order has passed the {@link Checker}. Within a
 * release, a seed gives the same orders on every machine and under every budget. The seed is mixed with the items
 * and rules, so two problems get unrelated orders from it. Not for two threads at once.
 *
 * <pre>{@code
 * Shuffler shuffler = Shuffler.of(problem, Budget.standard());
 * List<Order> thirty = shuffler.orders(42).limit(30).toList();
 * }</pre>
 */
public final class Shuffler {
    /** How orders are drawn. The first that a fixed amount of work can afford is taken. */
    public enum Way {
        /** By descending the counts of valid orders. Exactly uniform. */
        COUNTING,
        /** Uniformly under fewer rules, until an order obeys them all. Exactly uniform. */
        REJECTION,
        /** By drawing the sequence of the groups, and each group by itself. Exactly uniform. */
        PARTS,
        /** As Euler tours of the transitions. Exactly uniform. */
        TOUR,
        /** By a random walk whose last places are counted. Exactly uniform. */
        WALK,
        /** From a weighted population of prefixes. Checked against another, but not proved uniform. */
        POPULATION,
        /** By local search, and then by random moves for as long as independent chains took to agree. Not proved uniform. */
        CHAINS,
        /** By local search, and then many random moves that keep the order valid. Of unknown fairness. */
        MIXING;

        /** Whether each valid order, or each class under a symmetry, is equally likely, given ideal random bits. */
        public boolean isUniform() {
            return fairness() == Fairness.EXACT;
        }

        public Fairness fairness() {
            return switch (this) {
                case COUNTING, REJECTION, PARTS, TOUR, WALK -> Fairness.EXACT;
                case POPULATION, CHAINS -> Fairness.CHECKED;
                case MIXING -> Fairness.UNKNOWN;
            };
        }
    }

    /** What is known of the chances that the valid orders get. */
    public enum Fairness {
        /** Proved equal, given ideal random bits. */
        EXACT,
        /** Not proved equal, but independent populations of orders agreed. */
        CHECKED,
        /** Some orders may be likelier than others. */
        UNKNOWN;

        /** In plain words. */
        public String meaning() {
            return switch (this) {
                case EXACT -> "exactly uniform: each valid order is equally likely";
                case CHECKED -> "checked, but not proved uniform: independent populations of orders agreed";
                case UNKNOWN -> "valid, but of unknown fairness: some orders may be likelier than others";
            };
        }
    }

    private final Problem problem;
    private final Budget budget;
    private final Checker checker;
    private final SamplingPlan choice;

    /** The plans of the groups that are drawn apart. */
    private final Map<List<Object>, SamplingPlan> known;

    private Shuffler(Problem problem, Budget budget, Map<List<Object>, SamplingPlan> known, boolean inexact) {
        this.problem = problem;
        this.budget = budget;
        this.known = known;
        choice = new SamplingPlanner(problem, budget, Shuffler::countsToZero, known).choose(inexact);
        checker = Checker.of(problem, budget);
    }

    /**
     * Chooses the way, and settles whether any order exists. The budget also covers all later draws. Refuses a problem
     * whose rules have no meaning.
     *
     * @throws StoppedException if the budget is spent while that is undecided
     */
    public static Shuffler of(Problem problem, Budget budget) {
        return of(problem, budget, false);
    }

    /** For a study whose other orders may be {@code inexact} already, which saves the dear tries at an exact way. */
    static Shuffler of(Problem problem, Budget budget, boolean inexact) {
        Validation.require(problem, budget);
        Problem rules = new Problem(
                problem.items(), problem.isRing(), problem.symmetry(), problem.rules(), null, problem.columns());
        return new Shuffler(rules, budget, new HashMap<>(), inexact);
    }

    private static boolean countsToZero(Problem problem, Budget budget) {
        Count count = count(problem, budget);
        return count.exact() && count.value().signum() == 0;
    }

    /** Its progress is not that of the shuffle, so nobody hears of it. */
    private static Count count(Problem problem, Budget budget) {
        return solver(problem, budget.withProgress(share -> {})).count();
    }

    /** For some of the rules that were checked, which need no second check. */
    private static Solver solver(Problem problem, Budget budget) {
        return new Solver(problem, EnumSet.allOf(Technique.class), Method.AUTO, budget);
    }

    /** Present if no order exists. The streams are then empty. */
    public Optional<Conflict> conflict() {
        if (choice instanceof SamplingPlan.Refusal refusal) {
            List<Rule> rules = problem.rules().stream()
                    .distinct()
                    .filter(refusal.rules()::contains)
                    .toList();
            return Optional.of(new Conflict(rules, refusal.minimal(), refusal.reason()));
        }
        return Optional.empty();
    }

    public Way way() {
        if (choice instanceof SamplingPlan.Mixed) {
            return Way.MIXING;
        } else if (choice instanceof SamplingPlan.Chained) {
            return Way.CHAINS;
        } else if (choice instanceof SamplingPlan.Populated) {
            return Way.POPULATION;
        } else if (choice instanceof SamplingPlan.Walked) {
            return Way.WALK;
        } else if (choice instanceof SamplingPlan.Toured) {
            return Way.TOUR;
        } else if (choice instanceof SamplingPlan.Parted) {
            return Way.PARTS;
        }
        return choice instanceof SamplingPlan.Rejecting ? Way.REJECTION : Way.COUNTING;
    }

    public Fairness fairness() {
        return way().fairness();
    }

    /**
     * A shuffler for this problem with more rules, under the same budget. Groups that both draw apart are planned only
     * once, so this is the quick way to give each participant a sequence of groups.
     */
    public Shuffler with(Rule... more) {
        Problem narrower = problem.with(more);
        Validation.require(narrower, budget);
        return new Shuffler(narrower, budget, known, false);
    }

    /** How many different orders can be drawn, if the way is {@link Way#COUNTING} and the budget lasts. */
    public Optional<BigInteger> size() {
        if (choice instanceof SamplingPlan.Counted counted) {
            return problem.symmetry() == Symmetry.NONE
                    ? Optional.of(counted.orders().get())
                    : Optional.of(count(problem, budget)).filter(Count::exact).map(Count::value);
        }
        return conflict().map(none -> BigInteger.ZERO);
    }

    /** Independent draws without end. The stream throws {@link StoppedException} once the budget is spent. */
    public Stream<Order> orders(long seed) {
        SplitMix64 random = random(seed);
        return lazily(() ->
                choice instanceof SamplingPlan.Drawn drawn ? drawn.sampler().draw(random) : null);
    }

    /** As {@link #orders}, without repeats. The stream ends only when it has given every order that exists. */
    public Stream<Order> distinctOrders(long seed) {
        return choice instanceof SamplingPlan.Drawn drawn
                ? lazily(new DistinctSampler(drawn.sampler(), random(seed), way().isUniform(), this::listed)::next)
                : Stream.empty();
    }

    private SplitMix64 random(long seed) {
        return new SplitMix64(Seeds.mixed(seed, problem));
    }

    private Iterator<int[]> listed() {
        return solver(problem, budget)
                .list()
                .map(order -> order.rows().stream().mapToInt(row -> row).toArray())
                .iterator();
    }

    private Stream<Order> lazily(Supplier<int @Nullable []> next) {
        return Streams.untilNull(next).map(this::checked);
    }

    private Order checked(int[] rows) {
        Order order = new Order(problem.items(), Arrays.stream(rows).boxed().toList());
        if (!checker.check(order).isValid()) {
            throw new IllegalStateException("a drawn order fails the check: " + order);
        }
        return order;
    }
}
