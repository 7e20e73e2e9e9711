package clocktower.internal.objective;

import clocktower.common.BadInputException;
import clocktower.internal.model.Footprint;
import clocktower.internal.model.Instance;
import clocktower.internal.model.ValueTable;
import clocktower.internal.scoring.CostScorer;
import clocktower.internal.scoring.DeltaScorer;
import clocktower.internal.scoring.ExtremePenalty;
import clocktower.internal.scoring.Penalty;
import clocktower.internal.scoring.PlainPenalty;
import clocktower.internal.scoring.Rearrangement;
import clocktower.internal.scoring.SumPenalty;
import clocktower.internal.semantics.CompiledExpr;
import clocktower.internal.semantics.Exprs;
import clocktower.internal.semantics.Member;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.problem.Expr;
import clocktower.problem.Objective;
import clocktower.problem.Op;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.ToLongFunction;

/**
 * Scores any objective, approximately, where it has no {@link CostModel}. Each total and extreme is followed by its
 * change, in rounded units, and the objective's formula is applied to their values.
 */
public final class ObjectiveScorer implements CostScorer {
    /** The size of the objective and of each gather at the first order, in the units to which they are rounded. */
    private static final int BITS = 30;

    private static final double MOST = 0x1p52;

    private final Rearrangement move;
    private final RoughFormula formula;
    private final List<Expr.Gather> gathers;
    private final CostScorer[] scorers;

    /** By gather: what one of its scorer's units is worth. */
    private final double[] units;

    private final double[] gathered;

    private final long[] values;
    private final long[] pendingValues;
    private final double perUnit;
    private long cost;
    private long pending;

    /** The instance's kinds must tell apart all that the objective does. The move's order sets the scales. */
    public ObjectiveScorer(Instance instance, Rearrangement move) {
        this.move = move;
        Objective objective = Objects.requireNonNull(instance.problem.objective());
        Expr inWindows = WeightedGathers.inWindows(instance.problem, instance.evaluator);
        Expr whole = objective.maximize() ? Expr.apply(Op.NEGATE, inWindows) : inWindows;
        gathers = Exprs.gathers(whole).stream().distinct().toList();
        formula = RoughFormula.of(whole, gathers, instance.evaluator);
        gathered = new double[gathers.size()];
        scorers = new CostScorer[gathers.size()];
        units = new double[gathers.size()];
        values = new long[gathers.size()];
        pendingValues = new long[gathers.size()];
        ReferenceEvaluator reference = new ReferenceEvaluator(instance.problem, instance.evaluator.budget());
        for (int i = 0; i < scorers.length; i++) {
            gathered[i] = valueOf(reference, gathers.get(i), move.rows());
            units[i] = unitFor(gathered[i]);
            scorers[i] = CostScorer.of(penalty(instance, reference, i), move);
        }
        perUnit = 1 / unitFor(size());
    }

    /** The objective's size, and how far each gather moves it: terms may cancel at the first order, and not at others. */
    private double size() {
        double value = formula.at(gathered);
        double size = Math.abs(value);
        for (int i = 0; i < gathered.length; i++) {
            double[] moved = gathered.clone();
            moved[i] *= 2;
            size += Math.abs(formula.at(moved) - value);
        }
        return Double.isFinite(size) ? size : 0;
    }

    /** Local search may pass through orders that break the rules, where the objective need have no value. */
    private static double valueOf(ReferenceEvaluator reference, Expr whole, int[] rows) {
        try {
            return ((Number) reference.value(whole, rows)).doubleValue();
        } catch (BadInputException noValue) {
            return 0;
        }
    }

    /** A power of two, so that small whole numbers are not rounded. */
    private static double unitFor(double size) {
        return Math.scalb(1.0, (size == 0 ? 0 : Math.getExponent(size)) - BITS);
    }

    private Penalty penalty(Instance instance, ReferenceEvaluator reference, int index) {
        Expr.Gather gather = gathers.get(index);
        double unit = units[index];
        if (gather.kind() == Expr.Gather.Kind.UNIQUE
                || instance.evaluator.along().exceedsMembers(null, gather)) {
            long work = Exprs.cost(gather, instance.problem);
            return new PlainPenalty(rows -> {
                move.counter.add(work);
                return rounded(valueOf(reference, gather, rows) / unit, MOST);
            });
        }
        CompiledExpr value = ValueTable.formula(gather, instance.evaluator);
        double most = MOST * 256 / (double) Math.max(256, gather.scope().members(instance.n, instance.ring));
        ToLongFunction<Member> score = member -> {
            try {
                return rounded(((Number) value.value(member)).doubleValue() / unit, most);
            } catch (BadInputException noValue) {
                return 0;
            }
        };
        Footprint footprint = Footprint.of(instance, gather);
        if (gather.kind() == Expr.Gather.Kind.TOTAL) {
            return new SumPenalty(DeltaScorer.of(footprint, score, move.counter), sum -> sum);
        }
        int sign = gather.kind() == Expr.Gather.Kind.HIGHEST ? 1 : -1;
        units[index] *= sign;
        return new ExtremePenalty(
                DeltaScorer.of(footprint, member -> sign * score.applyAsLong(member) | 1, move.counter));
    }

    private static long rounded(double number, double most) {
        return Math.round(Math.max(-most, Math.min(most, number)));
    }

    @Override
    public long start() {
        Arrays.setAll(values, i -> scorers[i].start());
        cost = combine(values);
        return cost;
    }

    @Override
    public long change(long limit) {
        for (int i = 0; i < scorers.length; i++) {
            pendingValues[i] = values[i] + scorers[i].change(Long.MAX_VALUE);
        }
        pending = combine(pendingValues);
        return pending - cost;
    }

    private long combine(long[] scores) {
        for (int i = 0; i < scores.length; i++) {
            Expr.Gather.Kind kind = gathers.get(i).kind();
            boolean odd = kind == Expr.Gather.Kind.HIGHEST || kind == Expr.Gather.Kind.LOWEST;
            gathered[i] = units[i] * (double) (odd ? scores[i] & ~1 : scores[i]);
        }
        move.counter.add(2L * scores.length);
        double value = formula.at(gathered);
        return Double.isFinite(value) ? rounded(value * perUnit, MOST) : (long) MOST;
    }

    @Override
    public void accept() {
        for (CostScorer scorer : scorers) {
            scorer.accept();
        }
        System.arraycopy(pendingValues, 0, values, 0, values.length);
        cost = pending;
    }
}
