package clocktower.internal.objective;

import clocktower.common.BadInputException;
import clocktower.internal.semantics.CompiledExpr;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.Member;
import clocktower.internal.semantics.Values;
import clocktower.problem.Expr;
import java.util.List;
import java.util.function.DoubleBinaryOperator;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import org.apache.commons.numbers.fraction.BigFraction;

/** An objective in doubles, from the values of its gathers. It only guides local search, so it may be a little off. */
@FunctionalInterface
interface RoughFormula {
    /** NaN or infinite where it has no value. */
    double at(double[] gathered);

    static RoughFormula of(Expr expr, List<Expr.Gather> gathers, Evaluator evaluator) {
        if (expr instanceof Expr.Gather gather) {
            int index = gathers.indexOf(gather);
            return gathered -> gathered[index];
        } else if (expr instanceof Expr.Constant constant) {
            double value = constant.value().doubleValue();
            return gathered -> value;
        }
        return expr instanceof Expr.Apply apply ? applied(apply, gathers, evaluator) : exact(expr, gathers, evaluator);
    }

    private static RoughFormula applied(Expr.Apply apply, List<Expr.Gather> gathers, Evaluator evaluator) {
        Function<DoubleBinaryOperator, RoughFormula> folded = join -> {
            RoughFormula[] operands = apply.operands().stream()
                    .map(operand -> of(operand, gathers, evaluator))
                    .toArray(RoughFormula[]::new);
            return gathered -> {
                double result = operands[0].at(gathered);
                for (int i = 1; i < operands.length; i++) {
                    result = join.applyAsDouble(result, operands[i].at(gathered));
                }
                return result;
            };
        };
        Function<DoubleUnaryOperator, RoughFormula> mapped = function -> {
            RoughFormula operand = of(apply.operands().get(0), gathers, evaluator);
            return gathered -> function.applyAsDouble(operand.at(gathered));
        };
        return switch (apply.op()) {
            case ADD -> folded.apply(Double::sum);
            case SUBTRACT -> folded.apply((x, y) -> x - y);
            case MULTIPLY -> folded.apply((x, y) -> x * y);
            case DIVIDE -> folded.apply((x, y) -> x / y);
            case POWER -> folded.apply(StrictMath::pow);
            case MIN -> folded.apply(Math::min);
            case MAX -> folded.apply(Math::max);
            case NEGATE -> mapped.apply(x -> -x);
            case ABS -> mapped.apply(Math::abs);
            default -> exact(apply, gathers, evaluator);
        };
    }

    private static RoughFormula exact(Expr expr, List<Expr.Gather> gathers, Evaluator evaluator) {
        CompiledExpr formula = evaluator.compileNumber(expr);
        return gathered -> {
            Member whole = new Member(0);
            whole.gathered = gather -> {
                double value = gathered[gathers.indexOf(gather)];
                return value == (long) value
                        ? (Object) (long) value
                        : Values.of(BigFraction.from(Double.isFinite(value) ? value : 0));
            };
            try {
                return ((Number) formula.value(whole)).doubleValue();
            } catch (BadInputException noValue) {
                return Double.NaN;
            }
        };
    }
}
