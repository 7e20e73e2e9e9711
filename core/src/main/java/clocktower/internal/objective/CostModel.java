package clocktower.internal.objective;

import clocktower.common.Budget;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Model;
import clocktower.internal.model.Clause;
import clocktower.internal.model.Footprint;
import clocktower.internal.model.Instance;
import clocktower.internal.model.Kinds;
import clocktower.internal.model.Scale;
import clocktower.internal.relaxation.LinearAssignment;
import clocktower.internal.relaxation.TourGraph;
import clocktower.internal.scoring.CostScorer;
import clocktower.internal.scoring.Rearrangement;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.Exprs;
import clocktower.problem.Expr;
import clocktower.problem.Objective;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * A weighted sum of totals and extremes as terms in whole units. Where the values have no common unit of a handy size they are
 * rounded down, so a bound in units is still a bound; an order then costs less than {@link #rounding} units more than its
 * terms say. Threads share it.
 */
public final class CostModel {
    /** No order's units lie beyond this, either way. */
    public static final long MOST = LinearAssignment.FORBIDDEN / 4;

    /** The most items for a table with a cell for each two. */
    static final int MOST_NODES = 2048;

    public final Instance instance;
    public final List<CostTerm> terms;
    public final Precedences precedences;

    /** 0 if the units are exact. */
    public final long rounding;

    private final BigFraction unit;
    private final BigFraction constant;

    CostModel(
            Instance instance,
            List<CostTerm> terms,
            Precedences precedences,
            BigFraction unit,
            BigFraction constant,
            long rounding) {
        this.instance = instance;
        this.terms = List.copyOf(terms);
        this.precedences = precedences;
        this.unit = unit;
        this.constant = constant;
        this.rounding = rounding;
    }

    /** Null if some part of the objective has no known shape, or its values cannot be tabulated. */
    public static @Nullable CostModel of(Model model) {
        return new CostCompiler(model).compile();
    }

    /** Makes kinds so fine that the objective cannot tell the items of one apart. */
    public static UnaryOperator<Kinds> divider(Problem problem, Budget budget) {
        Objective objective = Objects.requireNonNull(problem.objective());
        Expr limit = objective.value().le(0);
        Rule rule = new Rule.Require(limit, objective.text());
        Evaluator evaluator = new Evaluator(problem, budget);
        Clause reader = evaluator.along().exceedsMembers(null, limit)
                ? new Clause.Along(null, limit, false, rule)
                : new Clause.OnOrder(limit, false, rule);
        return kinds -> kinds.dividedBy(Kinds.merged(List.of(reader), evaluator).ofRows());
    }

    BigFraction cost(long units) {
        return unit.multiply(units).add(constant);
    }

    long unitsUp(BigFraction cost) {
        return -new Scale(unit).floor(constant.subtract(cost));
    }

    /** The tours that the orders are, if the cost lies between neighbours alone; else null. */
    public @Nullable TourGraph tours() {
        return terms.size() == 1 && terms.get(0) instanceof NeighbourCost neighbours ? neighbours.graph() : null;
    }

    /** A good order of kinds that a relaxation gives, which may break rules; or null. */
    public int @Nullable [] guess() {
        return terms.size() == 1 && terms.get(0) instanceof PlaceCost places ? places.cheapestOrder() : null;
    }

    /** Whether the objective's form shows that it treats all turns of a ring alike. */
    public static boolean turnsFreely(Instance instance) {
        return instance.ring
                && Exprs.gathers(WeightedGathers.inWindows(instance.problem, instance.evaluator)).stream()
                        .allMatch(gather -> !instance.evaluator.along().exceedsMembers(null, gather)
                                && Footprint.of(instance, gather).turnsFreely());
    }

    /** Whether a search that follows this model's automata and scorers may leave a constraint out. */
    public boolean replaces(Constraint constraint) {
        return precedences.replace(constraint)
                || terms.stream().anyMatch(term -> term instanceof RunningCost running && running.replaces(constraint));
    }

    /** For the constraints that it {@link #replaces}, and for its terms. */
    public List<Function<Path, Propagator>> propagators() {
        List<Function<Path, Propagator>> all = new ArrayList<>();
        if (!precedences.isEmpty()) {
            all.add(precedences::propagator);
        }
        terms.forEach(term -> all.add(term::automaton));
        return all;
    }

    /** How badly an order breaks the constraints that it {@link #replaces}. They are asked after the terms' scorers. */
    public List<CostScorer> breaches(Rearrangement move, List<CostScorer> ofTerms) {
        List<CostScorer> all = new ArrayList<>();
        for (CostScorer scorer : ofTerms) {
            if (scorer instanceof RunningScorer running) {
                all.add(running.breaches());
            }
        }
        if (!precedences.isEmpty()) {
            all.add(precedences.scorer(move));
        }
        return all;
    }
}
