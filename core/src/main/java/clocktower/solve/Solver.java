package clocktower.solve;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.internal.automaton.Technique;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.SubtreeCount;
import clocktower.internal.engine.depthfirst.Parts;
import clocktower.internal.model.Kinds;
import clocktower.internal.objective.Incumbent;
import clocktower.internal.semantics.Validation;
import clocktower.internal.task.count.JobCounter;
import clocktower.internal.task.count.JobParts;
import clocktower.internal.task.count.PartCounter;
import clocktower.internal.task.count.StateLayers;
import clocktower.internal.task.list.Lister;
import clocktower.internal.task.optimise.Optimiser;
import clocktower.internal.util.Lazy;
import clocktower.internal.util.Streams;
import clocktower.problem.Expr;
import clocktower.problem.Order;
import clocktower.problem.Problem;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Counts, lists and optimises a problem's valid orders. Immutable, and safe to share between threads. Interrupting the
 * calling thread stops a search as its budget would.
 */
public final class Solver {
    private static final Count NOTHING_YET = new Count(BigInteger.ZERO, false, 0);

    private final Problem problem;
    private final Set<Technique> techniques;
    private final Method method;
    private final Budget budget;

    Solver(Problem problem, Set<Technique> techniques, Method method, Budget budget) {
        this.problem = problem;
        this.techniques = techniques;
        this.method = method;
        this.budget = budget;
    }

    /** A solver with {@link Method#AUTO} and the standard budget. Refuses a problem whose rules have no meaning. */
    public static Solver of(Problem problem) {
        return of(problem, Budget.standard());
    }

    /**
     * As {@link #of(Problem)}, within a budget that also covers checking the rules.
     *
     * @throws StoppedException if it is spent before they are checked
     */
    public static Solver of(Problem problem, Budget budget) {
        Validation.require(problem, budget);
        return new Solver(problem, techniques(Method.AUTO), Method.AUTO, budget);
    }

    public Solver using(Method method) {
        return new Solver(problem, techniques(method), method, budget);
    }

    public Solver within(Budget limits) {
        return new Solver(problem, techniques, method, limits);
    }

    private static Set<Technique> techniques(Method method) {
        return switch (method) {
            case EXHAUSTIVE -> EnumSet.noneOf(Technique.class);
            case BACKTRACK -> EnumSet.of(Technique.CUT);
            case BOUND -> EnumSet.of(Technique.CUT, Technique.FORWARD_BOUND);
            default -> EnumSet.allOf(Technique.class);
        };
    }

    /** Refuses a method that needs a structure which the problem lacks. */
    public Count count() {
        return count(UnaryOperator.identity());
    }

    private Count count(UnaryOperator<Kinds> relabel) {
        return orNothing(
                () -> new PlannedCount(SearchSpace.of(problem, techniques, budget, relabel), method, budget).count());
    }

    /** The methods that fit the count, the cheapest first. Throws if the budget runs out. */
    public List<Plan> plans() {
        return new PlannedCount(SearchSpace.of(problem, techniques(Method.AUTO), budget), Method.AUTO, budget).plans();
    }

    /**
     * Counts again by the cheapest other method. If that would take over a minute, and a hundred times as long as the
     * first, the first runs again on relabelled items. Throws if the budget runs out before one is chosen.
     */
    public Verification verify(Count first) {
        List<Plan> plans = plans();
        double reach = Math.max(
                60,
                100
                        * plans.stream()
                                .filter(plan -> plan.method() == first.method())
                                .mapToDouble(Plan::seconds)
                                .findFirst()
                                .orElse(Double.POSITIVE_INFINITY));
        for (Plan plan : plans) {
            if (plan.method() != first.method() && plan.seconds() <= reach) {
                Count second = using(plan.method()).count();
                if (second.exact() || budget.spent()) {
                    return new Verification(first, second, false);
                }
            }
        }
        Solver again = using(first.method());
        try {
            return new Verification(first, again.count(kinds -> kinds.relabelled(false)), true);
        } catch (BadInputException needsTheirSequence) {
            return new Verification(first, again.count(kinds -> kinds.relabelled(true)), true);
        }
    }

    static Count count(SearchSpace space, BurnsideSum burnside, Budget budget) {
        return orNothing(() -> {
            Parts parts = Parts.of(space, burnside, budget);
            return total(
                    parts.burnside(),
                    new PartCounter(space, parts, budget).all(part -> null, (part, share) -> {}, budget));
        });
    }

    /**
     * Counts the parts that the ledger lacks, and tells it each as it is finished. Under {@link Method#AUTO}, a method that
     * runs out of memory gives way to the next best.
     */
    public Count count(Ledger ledger) {
        return orNothing(() -> count(ledger, new HashSet<>()));
    }

    private Count count(Ledger ledger, Set<String> outgrown) {
        Split split = ledger.split(() -> splitWithout(outgrown));
        JobParts parts = split.jobParts();
        if (parts == null) {
            return total(split.parts().burnside(), counter(split).all(ledger::share, ledger::keep, budget))
                    .by(techniques.contains(Technique.CACHE) ? Method.DEPTH_FIRST : method);
        }
        Ledger next = ledger.successor(budget.memory());
        if (next == null) {
            try {
                return PlannedCount.total(parts, jobShares(split, ledger));
            } catch (StoppedException stopped) {
                if (budget.spent() || method != Method.AUTO) {
                    throw stopped;
                }
                next = ledger.outgrow(budget.memory());
            }
        }
        outgrown.add(parts.method());
        return next == null ? count() : count(next, outgrown);
    }

    private SubtreeCount jobShares(Split split, Ledger ledger) {
        if (IntStream.range(0, split.size()).allMatch(part -> ledger.share(part) != null)) {
            split.requireOwn(problem);
            return new SubtreeCount(
                    IntStream.range(0, split.size())
                            .mapToObj(part -> Objects.requireNonNull(ledger.share(part)))
                            .reduce(BigInteger.ZERO, BigInteger::add),
                    true,
                    0);
        }
        return new JobCounter(split.job(problem, budget), budget)
                .all(ledger::share, ledger::keep, part -> ledger.snapshots(split.nameOf(part), budget));
    }

    static Count total(BurnsideSum burnside, SubtreeCount sum) {
        return new Count(sum.value().divide(burnside.divisor()), sum.whole(), sum.calls());
    }

    /** A count that is stopped before it has found anything is still an answer. */
    static Count orNothing(Supplier<Count> count) {
        try {
            return count.get();
        } catch (StoppedException stopped) {
            return NOTHING_YET;
        }
    }

    /** The count's parts. They do not depend on threads; memory may decide the method. Throws if the budget runs out. */
    public Split split() {
        return splitWithout(Set.of());
    }

    private Split splitWithout(Set<String> methods) {
        SearchSpace space = SearchSpace.reproducible(problem, techniques, budget, UnaryOperator.identity());
        return new PlannedCount(space, method, budget).splitWithout(methods);
    }

    /** As {@link #split}, by the method that is quickest on a cluster of so many cores, each with the budget's memory. */
    public Split splitFor(int cores) {
        SearchSpace space = SearchSpace.reproducible(problem, techniques, budget, UnaryOperator.identity());
        return new PlannedCount(space, method, budget).splitFor(Math.max(1, cores));
    }

    /**
     * Gives a part's share on the caller's thread, or throws if the budget runs out. Many threads may call the
     * function; they share one cache. Refuses the split of another problem.
     */
    public IntFunction<BigInteger> shares(Split split) {
        if (split.jobParts() != null) {
            Job job = split.job(problem, budget);
            Budget single = budget.withThreads(1).withMemory(budget.memory() / budget.threads());
            Object turn = new Object();
            return part -> {
                if (!job.isThreaded(Objects.checkIndex(part, job.parts()))) {
                    return job.share(part, single);
                }
                synchronized (turn) {
                    return job.share(part, budget);
                }
            };
        }
        PartCounter counter = counter(split);
        return part -> {
            SubtreeCount share = counter.share(part, budget);
            if (!share.whole()) {
                budget.check();
                throw new StoppedException("cancelled");
            }
            return share.value();
        };
    }

    /** Gives a part as layers of states, or null if it is not counted by any. Refuses the split of another problem. */
    public IntFunction<@Nullable StateGraph> states(Split split) {
        if (split.jobParts() == null) {
            return part -> null;
        }
        Job job = split.job(problem, budget);
        return part -> job.depth(Objects.checkIndex(part, job.parts())) == 0
                ? null
                : new StateGraph(split.nameOf(part), job, part, null, null, budget);
    }

    /** {@link #countBy} as layers of states. */
    public StateGraph statesBy(Expr value) {
        StateLayers states = Distribution.states(problem, value, true, budget);
        return new StateGraph(problem.fingerprint(value), states, 0, states, null, budget);
    }

    private PartCounter counter(Split split) {
        return new PartCounter(split.space(problem, techniques, budget), split.parts(), budget);
    }

    /**
     * Counts by a value of the whole order, such as a total, in one search and by a method of its own. Like an objective,
     * the value must be the same for all orders of a class.
     */
    public Distribution countBy(Expr value) {
        return Distribution.of(problem, value, null, budget);
    }

    /** Goes on from what the ledger has kept of this count, and keeps its progress there. */
    public Distribution countBy(Expr value, Ledger ledger) {
        return Distribution.of(problem, value, ledger, budget);
    }

    /** The valid orders, one for each class, lazily. The stream throws a StoppedException if the budget runs out. */
    public Stream<Order> list() {
        return list(BigInteger.ZERO);
    }

    /** As {@link #list()}, less the first {@code skip} orders. */
    public Stream<Order> list(BigInteger skip) {
        if (skip.signum() < 0) {
            throw new BadInputException("cannot skip " + skip + " orders");
        }
        Lazy<Lister> lister = new Lazy<>(() -> new Lister(problem, techniques, skip, budget));
        return Streams.untilNull(() -> lister.get().next());
    }

    public Best best() {
        return best(better -> {});
    }

    /** The objective's best value. The listener hears each better order as it is found, from any thread, one at a time. */
    public Best best(Consumer<Best> improvements) {
        return best(improvements, tighter -> {});
    }

    /** As {@link #best(Consumer)}, with a second listener that hears each better bound. */
    public Best best(Consumer<Best> improvements, Consumer<Best> bounds) {
        if (problem.objective() == null) {
            throw new BadInputException("the problem has no objective; add a 'minimize' or a 'maximize'");
        }
        return best(Optimiser.best(
                problem,
                techniques,
                budget,
                standing -> improvements.accept(best(standing)),
                standing -> bounds.accept(best(standing))));
    }

    private Best best(Incumbent.Standing standing) {
        return new Best(standing.order(), standing.value(), standing.bound(), standing.proved());
    }

    /** Counts and probes until the budget's time limit, or for five seconds if it has none. */
    public Estimate estimate() {
        return Estimator.estimate(problem, techniques, method, budget);
    }

    /**
     * Counts on one thread from a prefix of rows that an observer was shown, reporting each step. Where a class is
     * met more than once, as with repeated items under symmetry, a prefix's count is its share, rounded down.
     */
    public Count observe(List<Integer> prefix, Observer observer) {
        return orNothing(
                () -> ObservedCount.count(SearchSpace.of(problem, techniques, budget), prefix, observer, budget));
    }

    /** Counts without and with a bound of one's own. Neither count merges rows or remembers subproblems. */
    public Bound.Trial tryBound(Bound bound) {
        Set<Technique> plain = EnumSet.allOf(Technique.class);
        plain.retainAll(techniques);
        plain.removeAll(EnumSet.of(Technique.MERGE, Technique.CACHE));
        try {
            SearchSpace space = SearchSpace.of(problem, plain, budget);
            BurnsideSum burnside = BurnsideSum.of(space);
            SearchSpace bounded = space.with(path -> new UserBound(path, bound));
            return new Bound.Trial(count(space, burnside, budget), count(bounded, burnside, budget));
        } catch (StoppedException stopped) {
            return new Bound.Trial(NOTHING_YET, NOTHING_YET);
        }
    }
}
