package clocktower.internal.circuit;

import clocktower.internal.semantics.Evaluator;
import clocktower.problem.Objective;
import clocktower.problem.Problem;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Any objective's cost as straight-line code for one number of places. A cost is the value, negated if more is better.
 * Each gate is evaluated as soon as the places that it reads are filled, so orders share the work on their common prefix.
 * Threads share it, and each has its own {@link CircuitRunner}.
 */
public final class Circuit {
    final Evaluator evaluator;
    final Enclosures enclosures;
    final Gate[] gates;
    final Gate cost;
    final List<Gate> gathers;

    /** By how many places must be filled: the gates that the cost needs. */
    final Gate[][] stages;

    private Circuit(Problem problem, Evaluator evaluator) {
        Objective objective = Objects.requireNonNull(problem.objective());
        CircuitCompiler compiler = new CircuitCompiler(problem, evaluator);
        Gate value = compiler.compile(objective.value(), Site.NONE);
        this.evaluator = evaluator;
        cost = objective.maximize() ? compiler.code.negated(value) : value;
        enclosures = compiler.code.enclosures;
        gates = compiler.code.gates.toArray(Gate[]::new);
        gathers = List.copyOf(compiler.gathers);

        BitSet needed = new BitSet();
        needed.set(cost.index());
        for (int at = cost.index(); at >= 0; at = needed.previousSetBit(at - 1)) {
            IntStream.of(gates[at].x(), gates[at].y(), gates[at].z())
                    .filter(operand -> operand >= 0)
                    .forEach(needed::set);
        }
        stages = IntStream.rangeClosed(0, problem.size())
                .mapToObj(filled -> needed.stream()
                        .mapToObj(at -> gates[at])
                        .filter(gate -> gate.ready() + 1 == filled)
                        .toArray(Gate[]::new))
                .toArray(Gate[][]::new);
    }

    /** Null if it would be too large. The evaluator must have been made for the problem. */
    public static @Nullable Circuit of(Problem problem, Evaluator evaluator) {
        try {
            return problem.size() > Long.SIZE ? null : new Circuit(problem, evaluator);
        } catch (CircuitCompiler.TooLargeException tooLarge) {
            return null;
        }
    }

    /** Every order that costs less than one with this cost has a {@linkplain CircuitRunner#least least cost} below the result. */
    public double ceiling(BigFraction known) {
        // Where all costs are multiples of one unit, a better one is better by a whole unit, so ties need no second
        // look.
        BigFraction limit = cost.denominator() == 0 ? known : known.subtract(BigFraction.of(1, 2 * cost.denominator()));
        return Math.nextUp(limit.doubleValue());
    }
}
