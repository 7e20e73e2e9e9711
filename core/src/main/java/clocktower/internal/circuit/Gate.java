package clocktower.internal.circuit;

import clocktower.problem.Expr;
import org.jspecify.annotations.Nullable;

/**
 * One operation of a {@link Circuit}. It writes the register of its own index, and reads earlier ones. Conditions are 1 or 0.
 *
 * @param ready the last place that its value depends on, or -1
 * @param denominator a multiple of the denominator of each value that it can have; 0 if none is known
 * @param table for {@link Kind#TABLE}
 * @param call for {@link Kind#CALL}: the function, whose last one or two operands the registers stand for
 */
record Gate(
        int index,
        Kind kind,
        int x,
        int y,
        int z,
        int ready,
        long denominator,
        @Nullable PlaceTable table,
        Expr.@Nullable Apply call) {
    enum Kind {
        TABLE,
        ADD,
        SUBTRACT,
        MULTIPLY,
        DIVIDE,
        /** Division that rounds down. */
        DIV,
        /** Of whole numbers. */
        MOD,
        MIN,
        MAX,
        ABS,
        FLOOR,
        SQRT,
        BELOW,
        EQUAL,
        IF,
        /** Any other function, which the evaluator works out once its operands are known exactly. */
        CALL
    }
}
