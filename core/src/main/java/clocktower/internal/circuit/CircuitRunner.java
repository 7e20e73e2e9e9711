package clocktower.internal.circuit;

import clocktower.common.BadInputException;
import clocktower.internal.semantics.Member;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Evaluates a {@link Circuit} on one thread, in interval arithmetic. Whatever doubles may have rounded is widened
 * outwards, so each register encloses the exact value wherever there is one.
 */
public final class CircuitRunner {
    private static final double INFINITY = Double.POSITIVE_INFINITY;
    private static final int MOST_CALLS_KEPT = 1 << 14;

    private final Circuit circuit;
    private final int[] rows;
    private final double[] low;
    private final double[] high;
    private final StepCounter counter;
    private final Map<Arguments, double[]> calls = new HashMap<>();

    private record Arguments(int gate, double x, double y) {}

    public CircuitRunner(Circuit circuit, StepCounter counter) {
        this.circuit = circuit;
        this.counter = counter;
        rows = new int[circuit.stages.length - 1];
        low = new double[circuit.gates.length];
        high = new double[circuit.gates.length];
        run(0, 0);
    }

    /** Fills a place. All places before it must be filled, and those after it are open again. */
    public void put(int place, int row) {
        rows[place] = row;
        run(place + 1, place + 1);
    }

    /** No order that starts with the first so many places costs less. It takes as long as filling the others. */
    public double least(int filled) {
        for (int stage = filled + 1; stage <= rows.length; stage++) {
            run(stage, filled);
        }
        return low[circuit.cost.index()];
    }

    /** Whole orders that give equal lists cost exactly the same. Null if the doubles cannot tell. */
    public @Nullable List<Double> signature() {
        List<Double> values = circuit.gathers.stream()
                .map(gather -> numerator(gather.index()))
                .toList();
        return values.contains(Double.NaN) ? null : values;
    }

    /** A register's exact value times its denominator, or a text's point; NaN if its interval leaves a doubt. */
    private double numerator(int register) {
        double denominator = (double) circuit.gates[register].denominator();
        double from = low[register] * denominator;
        if (low[register] == high[register] && low[register] >= Enclosures.FIRST_TEXT) {
            return low[register];
        }
        return denominator > 0 && high[register] * denominator - from < 0.25 && Math.abs(from) < 0x1p48
                ? Math.rint(from)
                : Double.NaN;
    }

    private void run(int stage, int filled) {
        counter.add(1 + circuit.stages[stage].length / 2);
        for (Gate gate : circuit.stages[stage]) {
            PlaceTable table = gate.table();
            if (table == null) {
                apply(gate, low[gate.x()], high[gate.x()], low[gate.y()], high[gate.y()]);
            } else {
                int at = table.find(rows, filled);
                set(gate, table.ends[at], table.ends[at + 1]);
            }
        }
    }

    /** The first operand lies from a to b, and the second from c to d. */
    private void apply(Gate gate, double a, double b, double c, double d) {
        switch (gate.kind()) {
            case ADD -> widen(gate, a + c, b + d);
            case SUBTRACT -> widen(gate, a - d, b - c);
            case MULTIPLY -> {
                if (a >= 0 && c >= 0) {
                    widen(gate, a * c, b * d);
                } else {
                    span(gate, a * c, a * d, b * c, b * d);
                }
            }
            case DIVIDE -> divide(gate, a, b, c, d);
            case DIV -> {
                if (areWhole(a, b, c, d)) {
                    point(gate, (double) Math.floorDiv((long) a, (long) c));
                } else {
                    divide(gate, a, b, c, d);
                    set(
                            gate,
                            Math.floor(Math.nextDown(low[gate.index()])),
                            Math.floor(Math.nextUp(high[gate.index()])));
                }
            }
            case MOD -> {
                if (areWhole(a, b, c, d)) {
                    point(gate, (double) Math.floorMod((long) a, (long) c));
                } else {
                    set(gate, Math.min(0, c), Math.max(0, d));
                }
            }
            case MIN -> set(gate, Math.min(a, c), Math.min(b, d));
            case MAX -> set(gate, Math.max(a, c), Math.max(b, d));
            case ABS -> set(gate, Math.max(0, Math.max(a, -b)), Math.max(-a, b));
            case FLOOR -> set(gate, Math.floor(a), Math.floor(b));
            case SQRT -> widen(gate, Math.sqrt(a), Math.sqrt(b));
            case BELOW -> set(gate, b < c ? 1 : 0, b < c || (a < d && !isNothing(gate, d - a)) ? 1 : 0);
            case EQUAL -> {
                boolean meet = a <= d && c <= b;
                set(
                        gate,
                        meet && ((b <= c && d <= a) || isNothing(gate, Math.max(b - c, d - a))) ? 1 : 0,
                        meet ? 1 : 0);
            }
            case IF -> {
                int yes = a == 0 && b == 0 ? gate.z() : gate.y();
                int no = a <= 0 && b >= 0 ? gate.z() : gate.y();
                set(gate, Math.min(low[yes], low[no]), Math.max(high[yes], high[no]));
            }
            case CALL -> call(gate);
            case TABLE -> throw new AssertionError("a table has no operands");
        }
    }

    /** Whether a gate's operands lie further apart than this if they differ at all. So decimals can be shown equal. */
    private boolean isNothing(Gate gate, double distance) {
        double grid = (double) circuit.gates[gate.x()].denominator() * (double) circuit.gates[gate.y()].denominator();
        return grid > 0 && distance * grid < 0.5;
    }

    private static boolean areWhole(double a, double b, double c, double d) {
        return a == b && c == d && c != 0 && Math.abs(a) < Enclosures.EXACT && Math.abs(c) < Enclosures.EXACT;
    }

    private void divide(Gate gate, double a, double b, double c, double d) {
        if (c <= 0 && d >= 0) {
            set(gate, -INFINITY, INFINITY);
        } else {
            span(gate, a / c, a / d, b / c, b / d);
        }
    }

    private void span(Gate gate, double p, double q, double r, double s) {
        widen(gate, Math.min(Math.min(p, q), Math.min(r, s)), Math.max(Math.max(p, q), Math.max(r, s)));
    }

    /** Takes the ends of one rounded operation. Where infinities left one without a value, nothing is known of it. */
    private void widen(Gate gate, double from, double to) {
        if (gate.denominator() == 1 && Math.abs(from) < Enclosures.EXACT && Math.abs(to) < Enclosures.EXACT) {
            set(gate, from, to);
        } else {
            set(
                    gate,
                    Double.isNaN(from) ? -INFINITY : Math.nextDown(from),
                    Double.isNaN(to) ? INFINITY : Math.nextUp(to));
        }
    }

    private void point(Gate gate, double value) {
        set(gate, value, value);
    }

    private void set(Gate gate, double from, double to) {
        low[gate.index()] = from;
        high[gate.index()] = to;
    }

    private void call(Gate gate) {
        Arguments arguments = new Arguments(gate.index(), numerator(gate.x()), numerator(gate.y()));
        counter.add(8);
        if (Double.isNaN(arguments.x() + arguments.y())) {
            set(gate, -INFINITY, INFINITY);
            return;
        } else if (calls.size() >= MOST_CALLS_KEPT) {
            calls.clear();
        }
        double[] ends = calls.computeIfAbsent(arguments, fresh -> circuit.enclosures.of(evaluate(gate, fresh)));
        set(gate, ends[0], ends[1]);
    }

    private @Nullable Object evaluate(Gate gate, Arguments arguments) {
        Expr.Apply function = Objects.requireNonNull(gate.call());
        List<Expr> operands = new ArrayList<>(function.operands());
        operands.set(operands.get(0) instanceof Expr.Lookup ? 1 : 0, literal(gate.x(), arguments.x()));
        operands.set(operands.size() - 1, literal(gate.y(), arguments.y()));
        try {
            return circuit.evaluator
                    .compile(new Expr.Apply(function.op(), operands))
                    .value(new Member(0));
        } catch (BadInputException noValue) {
            return null;
        }
    }

    private Expr literal(int register, double numerator) {
        return numerator >= Enclosures.FIRST_TEXT
                ? Expr.text(circuit.enclosures.text(numerator))
                : new Expr.Constant(BigFraction.of((long) numerator, circuit.gates[register].denominator()));
    }
}
