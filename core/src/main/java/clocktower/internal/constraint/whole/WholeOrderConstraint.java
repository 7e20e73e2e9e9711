package clocktower.internal.constraint.whole;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.automaton.Technique;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.model.Clause;
import clocktower.internal.model.Footprint;
import clocktower.internal.model.Instance;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.ValueTable;
import clocktower.internal.scoring.DeltaScorer;
import clocktower.internal.scoring.Penalty;
import clocktower.internal.scoring.PlainPenalty;
import clocktower.internal.scoring.Violation;
import clocktower.internal.semantics.CompiledExpr;
import clocktower.internal.semantics.ExprException;
import clocktower.internal.semantics.Exprs;
import clocktower.internal.semantics.Member;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.internal.symmetry.ValueSymmetry;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Expr;
import clocktower.problem.Op;
import clocktower.problem.Rule;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import java.util.function.ToLongFunction;

/**
 * Any clause at all, evaluated on whole orders: slow, and right. Constraints on gathers extend it, and fall back on it where
 * their tables would be too large.
 */
public class WholeOrderConstraint implements Constraint {
    protected final Instance instance;
    protected final Clause.OnOrder clause;

    protected WholeOrderConstraint(Instance instance, Clause.OnOrder clause) {
        this.instance = instance;
        this.clause = clause;
    }

    /** The clause must be on members or on the whole order. */
    public static Constraint of(Instance instance, Clause clause) {
        if (clause instanceof Clause.Along along) {
            return new WholeOrderConstraint(instance, along.whole());
        } else if (clause instanceof Clause.OnMembers each) {
            Expr breaches = Expr.total(each.scope(), Expr.apply(Op.NOT, each.condition()));
            return new WholeOrderConstraint(instance, new Clause.OnOrder(breaches.le(0), each.guarded(), each.rule()));
        }
        return new WholeOrderConstraint(instance, (Clause.OnOrder) clause);
    }

    @Override
    public List<Rule> rules() {
        return List.of(clause.rule());
    }

    @Override
    public List<Propagator> propagators(Path path, Set<Technique> techniques) {
        CompiledExpr test = clause.test(instance.evaluator);
        Function<int[], Member> gathered = gathered();
        return List.of(
                new WholeOrderAutomaton(path, instance, clause.rule(), rows -> test.holds(gathered.apply(rows))));
    }

    @Override
    public List<Penalty> penalties(StepCounter counter) {
        ToLongFunction<Member> violation =
                Violation.of(clause.condition(), clause.test(instance.evaluator), instance.evaluator);
        Function<int[], Member> gathered = gathered();
        long cost = Exprs.cost(clause.condition(), instance.problem);
        return List.of(new PlainPenalty(order -> {
            counter.add(cost);
            return violation.applyAsLong(gathered.apply(order));
        }));
    }

    /** Gives the member that shows an order's gathers, each worked out when it is first read. */
    private Function<int[], Member> gathered() {
        ReferenceEvaluator reference = new ReferenceEvaluator(instance.problem, instance.evaluator.budget());
        return order -> {
            IdentityHashMap<Expr.Gather, Object> known = new IdentityHashMap<>(2);
            Member whole = new Member(0);
            whole.gathered = gather -> known.computeIfAbsent(gather, unknown -> reference.value(gather, order));
            return whole;
        };
    }

    @Override
    public boolean turnsFreely() {
        return hasFootprints()
                && clause.gathers().stream()
                        .allMatch(gather -> Footprint.of(instance, gather).turnsFreely());
    }

    @Override
    public boolean isInvertible() {
        return hasFootprints()
                && clause.gathers().stream()
                        .allMatch(gather -> gather.scope()
                                .match(fixed -> keeps(gather), pairs -> keeps(gather), runs -> false, any -> false));
    }

    private boolean hasFootprints() {
        return !instance.evaluator.along().exceedsMembers(null, clause.condition());
    }

    private boolean keeps(Expr.Gather gather) {
        MemberFunction function =
                new MemberFunction(Footprint.of(instance, gather), ValueTable.formula(gather, instance.evaluator));
        return ValueSymmetry.keeps(function, gather.kind() == Expr.Gather.Kind.UNIQUE);
    }

    /** Scores a gather's members. Where a guarded clause has no value an earlier one is broken, so any score will do. */
    protected final DeltaScorer scorer(Footprint footprint, ToLongFunction<Member> score, StepCounter counter) {
        return DeltaScorer.of(
                footprint,
                member -> {
                    try {
                        return score.applyAsLong(member);
                    } catch (ExprException undefined) {
                        if (clause.guarded()) {
                            return 1;
                        }
                        throw undefined.in(clause.rule().text());
                    }
                },
                counter);
    }
}
