package clocktower.internal.constraint.along;

import clocktower.internal.along.Codes;
import clocktower.internal.along.MemberFlow;
import clocktower.internal.along.Reading;
import clocktower.internal.along.RunFlow;
import clocktower.internal.along.Tape;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.model.Clause;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.ExprException;
import clocktower.internal.semantics.Exprs;
import clocktower.internal.semantics.PlaceColumns;
import clocktower.internal.semantics.Values;
import clocktower.problem.Expr;
import clocktower.problem.Op;
import clocktower.problem.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;

/** A condition on each member of a scope. */
final class MemberMonitor extends Monitor {
    private static final long WORST = 1 << 20;

    private final Tape tape;
    private final MemberFlow flow;
    private final boolean graded;

    /** By step: how badly its members break the condition. */
    private final long[] breaches;

    MemberMonitor(Clause.Along clause, Tape tape, int reading) {
        super(clause);
        this.tape = tape;
        flow = tape.flow(reading);
        graded = tape.program.readings.get(reading).values().size() > 1;
        breaches = new long[tape.program.instance.n];
    }

    /** The condition and, for a comparison, the difference of its sides, which gives local search a slope. */
    static Reading reading(Scope scope, Expr condition) {
        boolean compares = condition instanceof Expr.Apply apply
                && List.of(Op.LT, Op.LE, Op.GT, Op.GE).contains(apply.op());
        List<Expr> sides = Exprs.children(condition);
        return new Reading(
                scope,
                compares && scope.columns().isEmpty()
                        ? List.of(condition, sides.get(0).minus(sides.get(1)))
                        : List.of(condition));
    }

    @Override
    void take(int step) {
        long sum = 0;
        for (int closed = flow.advance(step) - 1; closed >= 0; closed--) {
            flow.select(closed);
            sum += holds() ? 0 : tape.journal.keeps ? distance() : 1;
        }
        tape.journal.set(breaches, step, sum, step);
    }

    private boolean holds() {
        try {
            return flow.holds(0);
        } catch (ExprException undefined) {
            tolerate(undefined);
            return false;
        }
    }

    private long distance() {
        if (flow instanceof RunFlow runs) {
            return Math.max(1, runs.excess());
        }
        long code = graded ? flow.quickCode(1) : 0;
        return Codes.isNumber(code) ? Math.max(1, Math.min(WORST, Math.abs(code) / tape.program.codes().one)) : 1;
    }

    @Override
    boolean admits(int step) {
        return breaches[step] == 0 && !(flow instanceof RunFlow runs && runs.selectOpen(step) && runs.excess() > 0);
    }

    @Override
    long cost() {
        long sum = 0;
        for (long breach : breaches) {
            sum += breach;
        }
        return sum;
    }

    @Override
    void save(StateWriter out, int length) {
        flow.save(out, length);
    }

    @Override
    void load(StateReader in, int length) {
        flow.load(in, length);
    }

    @Override
    String explain(Path path) {
        int step = path.length - 1;
        int closed = flow.advance(step);
        do {
            if (--closed >= 0) {
                flow.select(closed);
            }
        } while (closed >= 0 && holds());
        if (flow instanceof RunFlow runs) {
            if (closed < 0) {
                runs.selectOpen(step);
            }
            return "a run of " + runs.length() + (closed < 0 ? " is too long" : " is not allowed")
                    + values(Expr.column(
                            Objects.requireNonNull(clause.scope()).columns().get(0)));
        }
        return path.failure(IntStream.of(flow.places())
                        .filter(place -> place <= step)
                        .toArray())
                + values(clause.condition());
    }

    /** As in ", where t is 12 and close is 9": the sides of a comparison, or else what looks along the order. */
    private String values(Expr condition) {
        Evaluator evaluator = tape.program.instance.evaluator;
        boolean compares = Exprs.isComparison(condition);
        List<Expr> parts = new ArrayList<>(compares ? Exprs.children(condition) : List.of());
        if (!compares) {
            collect(condition, evaluator.along(), parts);
        }
        List<String> told = new ArrayList<>();
        for (Expr part : parts.stream().distinct().limit(3).toList()) {
            try {
                String value = Values.text(evaluator.compile(part).value(flow.selected()));
                if (!(part instanceof Expr.Constant || part instanceof Expr.Text)) {
                    told.add(part + " is " + (value.isEmpty() ? "empty" : value));
                }
            } catch (ExprException behindAGuard) {
                // The condition did not read it either.
            }
        }
        return told.isEmpty() ? "" : ", where " + String.join(" and ", told);
    }

    private static void collect(Expr expr, PlaceColumns along, List<Expr> parts) {
        if (along.isAlong(expr) || (expr instanceof Expr.Aggregate && along.readsAlong(expr))) {
            parts.add(expr);
        } else {
            Exprs.children(expr).forEach(child -> collect(child, along, parts));
        }
    }
}
