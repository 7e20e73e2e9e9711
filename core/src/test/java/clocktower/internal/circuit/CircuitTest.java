package clocktower.internal.circuit;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.RandomAlong;
import clocktower.RandomObjectives;
import clocktower.RandomProblems;
import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.internal.semantics.Selections;
import clocktower.internal.semantics.Values;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Expr;
import clocktower.problem.Problem;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class CircuitTest {
    private static final int SEEDS = Integer.getInteger("seeds", 1);

    private long orders;
    private long tight;

    @Test
    void noPrefixIsBoundedAboveItsOrdersAndMostOrdersAreBoundedTightly() {
        for (int seed = 0; seed < 60 * SEEDS; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            Problem problem = seed % 3 == 0
                    ? RandomObjectives.any(random, 6)
                    : seed % 3 == 1 ? RandomAlong.next(random) : RandomProblems.next(random, 6);
            Expr value = seed % 3 == 0 ? problem.objective().value() : RandomObjectives.formula(random, problem);
            try {
                compare(problem.minimize(value), random);
                compare(problem.maximize(value), random);
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("seed " + seed + ": " + Shapes.describe(problem.minimize(value)), failure);
            }
        }
        assertThat(tight).isGreaterThan(orders * 9 / 10);
    }

    private void compare(Problem problem, Random random) {
        Circuit circuit = Circuit.of(problem, new Evaluator(problem, Budget.untimed()));
        CircuitRunner runner = new CircuitRunner(circuit, new StepCounter(Budget.untimed()));
        ReferenceEvaluator reference = new ReferenceEvaluator(problem, Budget.untimed());
        Map<List<Double>, BigFraction> bySignature = new HashMap<>();
        for (int trial = 0; trial < 12; trial++) {
            int[] rows = new Selections(problem.items()).draw(random);
            BigFraction value =
                    Values.fraction(reference.value(problem.objective().value(), rows));
            BigFraction cost = problem.objective().maximize() ? value.negate() : value;
            for (int place = 0; place < rows.length; place++) {
                runner.put(place, rows[place]);
                assertThat(runner.least(place + 1)).isLessThanOrEqualTo(cost.doubleValue());
            }
            double least = runner.least(rows.length);
            for (Map.Entry<List<Double>, BigFraction> other : bySignature.entrySet()) {
                assertThat(other.getValue().compareTo(cost) <= 0 || least < circuit.ceiling(other.getValue()))
                        .isTrue();
            }
            if (runner.signature() != null) {
                assertThat(bySignature.computeIfAbsent(runner.signature(), fresh -> cost))
                        .isEqualTo(cost);
            }
            orders++;
            tight += cost.doubleValue() - least <= 1e-9 * (1 + Math.abs(least)) && Double.isFinite(least) ? 1 : 0;
        }
    }
}
