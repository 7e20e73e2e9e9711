package clocktower.internal.circuit;

import clocktower.internal.semantics.Values;
import clocktower.problem.Expr;
import clocktower.problem.Op;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.apache.commons.numbers.fraction.BigFraction;

/** Builds the gates of a {@link Circuit}. Equal gates are made once. */
final class CircuitAssembler {
    /** Stands in a table for rows that cannot stand together, and for those that give no value. */
    enum Missing {
        IMPOSSIBLE,
        UNDEFINED
    }

    /** Doubles cannot tell apart the multiples of a much finer unit. */
    private static final long MOST_DENOMINATOR = 1L << 40;

    final List<Gate> gates = new ArrayList<>();
    final Enclosures enclosures = new Enclosures();

    private final Map<List<?>, Gate> known = new HashMap<>();
    private final int rows;

    CircuitAssembler(int rows) {
        this.rows = rows;
    }

    private Gate once(List<?> key, IntFunction<Gate> maker) {
        return known.computeIfAbsent(key, fresh -> {
            gates.add(maker.apply(gates.size()));
            return gates.get(gates.size() - 1);
        });
    }

    /** The cells are values or {@link Missing}, numbered as in a {@link PlaceTable}. */
    Gate table(int first, int last, List<Object> cells) {
        return once(List.of(first, last, cells), index -> {
            PlaceTable table = new PlaceTable(first, last, rows);
            long denominator = 1;
            for (int cell = 0; cell < cells.size(); cell++) {
                Object value = cells.get(cell);
                if (value != Missing.IMPOSSIBLE) {
                    enclosures.add(value);
                    double[] ends = enclosures.of(value);
                    table.include(cell, ends[0], ends[1]);
                }
                if (value instanceof BigFraction number) {
                    BigInteger below = number.getDenominator().abs();
                    denominator = lcm(denominator, below.bitLength() < Long.SIZE ? below.longValue() : 0);
                }
            }
            return new Gate(index, Gate.Kind.TABLE, -1, -1, -1, last, denominator, table, null);
        });
    }

    Gate constant(Object value) {
        return table(-1, -1, List.of(value));
    }

    /** A whole number or an infinity of which only an interval is known. */
    Gate within(double low, double high) {
        return once(List.of(low, high), index -> {
            PlaceTable table = new PlaceTable(-1, -1, rows);
            table.include(0, low, high);
            return new Gate(index, Gate.Kind.TABLE, -1, -1, -1, -1, 1, table, null);
        });
    }

    Gate apply(Gate.Kind kind, Gate x) {
        return apply(kind, x, x);
    }

    Gate apply(Gate.Kind kind, Gate x, Gate y) {
        long denominator =
                switch (kind) {
                    case ADD, SUBTRACT, MIN, MAX, ABS -> lcm(x.denominator(), y.denominator());
                    case MULTIPLY -> product(x.denominator(), y.denominator());
                    case DIVIDE, SQRT -> 0;
                    case DIV, MOD, FLOOR, BELOW, EQUAL -> 1;
                    case TABLE, IF, CALL -> throw new AssertionError(kind);
                };
        return gate(kind, x, y, y, denominator);
    }

    /** The condition may be any number. */
    Gate choose(Gate condition, Gate yes, Gate no) {
        return gate(Gate.Kind.IF, condition, yes, no, lcm(yes.denominator(), no.denominator()));
    }

    private Gate gate(Gate.Kind kind, Gate x, Gate y, Gate z, long denominator) {
        int ready = Math.max(x.ready(), Math.max(y.ready(), z.ready()));
        return once(
                List.of(kind, x.index(), y.index(), z.index()),
                index -> new Gate(index, kind, x.index(), y.index(), z.index(), ready, denominator, null, null));
    }

    Gate call(Expr.Apply function, Gate x, Gate y) {
        long denominator = function.op() == Op.CELL || function.op() == Op.POWER ? 0 : 1;
        int ready = Math.max(x.ready(), y.ready());
        gates.add(new Gate(
                gates.size(), Gate.Kind.CALL, x.index(), y.index(), y.index(), ready, denominator, null, function));
        return gates.get(gates.size() - 1);
    }

    /** There must be an operand. */
    Gate fold(Gate.Kind kind, List<Gate> operands) {
        return operands.stream().reduce((x, y) -> apply(kind, x, y)).orElseThrow();
    }

    Gate not(Gate x) {
        return apply(Gate.Kind.EQUAL, x, constant(Values.FALSE));
    }

    Gate negated(Gate x) {
        return apply(Gate.Kind.SUBTRACT, constant(Values.FALSE), x);
    }

    Gate ceiling(Gate x) {
        return negated(apply(Gate.Kind.FLOOR, negated(x)));
    }

    /** Halves go away from zero. */
    Gate rounded(Gate x) {
        Gate size =
                apply(Gate.Kind.FLOOR, apply(Gate.Kind.ADD, apply(Gate.Kind.ABS, x), constant(BigFraction.of(1, 2))));
        return choose(apply(Gate.Kind.BELOW, x, constant(Values.FALSE)), negated(size), size);
    }

    Gate remainder(Gate x, Gate y) {
        return x.denominator() == 1 && y.denominator() == 1
                ? apply(Gate.Kind.MOD, x, y)
                : apply(Gate.Kind.SUBTRACT, x, apply(Gate.Kind.MULTIPLY, y, apply(Gate.Kind.DIV, x, y)));
    }

    /** By squaring. The exponent must be positive. */
    Gate power(Gate base, long exponent) {
        if (exponent == 1) {
            return base;
        }
        Gate root = power(apply(Gate.Kind.ABS, base), exponent / 2);
        Gate square = apply(Gate.Kind.MULTIPLY, root, root);
        return exponent % 2 == 0 ? square : apply(Gate.Kind.MULTIPLY, square, base);
    }

    private static long lcm(long x, long y) {
        return x == 0 || y == 0
                ? 0
                : product(x / BigInteger.valueOf(x).gcd(BigInteger.valueOf(y)).longValue(), y);
    }

    private static long product(long x, long y) {
        return (double) x * (double) y > (double) MOST_DENOMINATOR ? 0 : x * y;
    }
}
