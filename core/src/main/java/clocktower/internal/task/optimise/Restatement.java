package clocktower.internal.task.optimise;

import clocktower.common.BadInputException;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.Member;
import clocktower.internal.semantics.Orders;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.internal.semantics.Values;
import clocktower.problem.Expr;
import clocktower.problem.Objective;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import clocktower.problem.Scope;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Restates an objective so that its shape shows. The best orders of the result are best orders of the original. */
final class Restatement {
    private static final Set<Op> ROUNDINGS =
            Set.of(Op.FLOOR, Op.CEIL, Op.ROUND, Op.FLOOR_SQRT, Op.CEIL_SQRT, Op.ROUND_SQRT);

    private Restatement() {}

    /** With a number for each gather that is the same in all orders, such as the sum of the weights under a mean. */
    static Problem withConstants(Problem problem, Evaluator evaluator) {
        ReferenceEvaluator reference = new ReferenceEvaluator(problem, evaluator.budget());
        return with(problem, folded(value(problem), gather -> {
            boolean isFixed = problem.placesAll()
                    && gather.scope().equals(Scope.every(1))
                    && gather.values().stream().allMatch(evaluator.along()::readsItemAlone);
            try {
                return isFixed
                        ? new Expr.Constant(Values.fraction(reference.value(gather, Orders.sorted(problem.items()))))
                        : gather;
            } catch (BadInputException noValue) {
                // Perhaps the objective never reads it.
                return gather;
            }
        }));
    }

    private static Expr folded(Expr expr, Function<Expr.Gather, Expr> fold) {
        if (expr instanceof Expr.Apply apply) {
            return new Expr.Apply(
                    apply.op(),
                    apply.operands().stream()
                            .map(operand -> folded(operand, fold))
                            .toList());
        }
        return expr instanceof Expr.Gather gather ? fold.apply(gather) : expr;
    }

    /** Without the rounding that encloses the objective, which never turns two values round. Null if there is none. */
    static @Nullable Problem unrounded(Problem problem) {
        return value(problem) instanceof Expr.Apply apply && ROUNDINGS.contains(apply.op())
                ? with(problem, apply.operands().get(0))
                : null;
    }

    /** A bound on the {@link #unrounded} objective, as one on the problem's own. Null for the root of a negative one. */
    static @Nullable BigFraction rounded(Problem problem, BigFraction bound, Evaluator evaluator) {
        Op rounding = ((Expr.Apply) value(problem)).op();
        try {
            return evaluator
                    .compileNumber(Expr.apply(rounding, new Expr.Constant(bound)))
                    .number(new Member(0));
        } catch (BadInputException noValue) {
            return null;
        }
    }

    private static Expr value(Problem problem) {
        return Objects.requireNonNull(problem.objective()).value();
    }

    private static Problem with(Problem problem, Expr value) {
        Objective old = Objects.requireNonNull(problem.objective());
        return new Problem(
                problem.items(),
                problem.isRing(),
                problem.symmetry(),
                problem.rules(),
                new Objective(old.maximize(), value, old.text()),
                problem.columns());
    }
}
