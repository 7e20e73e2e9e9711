package clocktower.internal.along;

import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.semantics.CompiledExpr;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.Member;
import clocktower.internal.semantics.Values;
import clocktower.problem.Expr;
import org.jspecify.annotations.Nullable;

/** The members of one {@link Reading}, as a tape's steps close them. Their values are worked out when asked for. */
public class MemberFlow {
    final Tape tape;

    /** By step. */
    final int[][][] closing;

    /** The member that is being read. */
    final Member member;

    private final Reading reading;
    private final CodedExpr[] coded;
    private final @Nullable CompiledExpr[] exact;
    private int[][] closed = {};

    MemberFlow(Tape tape, int index) {
        this.tape = tape;
        reading = tape.program.readings.get(index);
        closing = tape.program.closing[index];
        member = new Member(Math.min(reading.scope().width(), closing.length));
        member.trace = tape;
        CodedEvaluator evaluator = new CodedEvaluator(tape, reading.isOnOnePlace() ? null : member);
        coded = reading.values().stream().map(evaluator::compile).toArray(CodedExpr[]::new);
        exact = new CompiledExpr[2 * coded.length];
    }

    /** Takes in a step that the tape has made, and tells how many members it closes. */
    public int advance(int step) {
        closed = closing[step];
        if (closed.length > 64) {
            tape.program.instance.evaluator.charge(closed.length);
        }
        return closed.length;
    }

    /** Turns to one of the members that the last step closed. */
    public void select(int index) {
        int[] places = closed[index];
        member.places = places;
        member.pos = places[0] + 1;
        if (places.length > 1) {
            member.gap = places[1] - places[0] + (places[1] < places[0] ? closing.length : 0);
        }
    }

    /** The selected member's places. */
    public int[] places() {
        return member.places;
    }

    /** The code of one of its values, if that is quickly found; else {@link Codes#NONE}. */
    public final long quickCode(int value) {
        return coded[value].at(member.places[0]);
    }

    /** The code of a value that has a {@link Domain}. Throws an ExprException if there is no value. */
    public long code(int value, boolean asNumber) {
        long code = quickCode(value);
        return code != Codes.NONE && (!asNumber || Codes.isNumber(code))
                ? code
                : tape.program.codes().of(value(value, asNumber));
    }

    /** Whether a value holds, as a condition. Throws an ExprException if there is none. */
    public final boolean holds(int value) {
        long code = quickCode(value);
        return Codes.isNumber(code) ? code != 0 : Values.holds(value(value, true));
    }

    public final Object value(int value, boolean asNumber) {
        int at = 2 * value + (asNumber ? 1 : 0);
        CompiledExpr formula = exact[at];
        if (formula == null) {
            Evaluator evaluator = tape.program.instance.evaluator;
            Expr expr = reading.values().get(value);
            formula = asNumber ? evaluator.compileNumber(expr) : evaluator.compile(expr);
            exact[at] = formula;
        }
        return formula.value(selected());
    }

    /** The selected member, for the evaluator. */
    public final Member selected() {
        for (int slot = 0; slot < member.size; slot++) {
            member.rows[slot] = tape.rows[member.places[slot]];
        }
        return member;
    }

    /** Writes what it keeps beside the tape, once so many places are filled. */
    public void save(StateWriter out, int length) {}

    public void load(StateReader in, int length) {}
}
