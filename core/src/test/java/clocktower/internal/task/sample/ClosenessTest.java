package clocktower.internal.task.sample;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.internal.engine.local.ScoredOrder;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import clocktower.solve.Solver;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Holds mixing against exact frequencies, which come from counts: of the first item at each place, and of equal items two
 * places apart. With {@code -Ddraws=10000} it prints the table in docs/shuffling.md.
 */
class ClosenessTest {
    private static final int DRAWS = Integer.getInteger("draws", 300);
    private static final boolean FULL = DRAWS > 300;

    static Stream<Arguments> problems() {
        Rule differ = Rule.each(Scope.every(2), Expr.item(0).ne(Expr.item(1)));
        Expr twoBack = Expr.total(Scope.every(3), Expr.item(0).eq(Expr.item(2)));
        return Stream.of(
                problem(
                        "40 + 24, runs of at most 2",
                        copies(40, 24),
                        Rule.each(Scope.runs("value"), Expr.Measure.LENGTH.le(2))),
                problem("24 + 14 + 12, neighbours differ", copies(24, 14, 12), differ),
                problem("6 + 5 + 5 + 4 + 4 + 3, keep 3", copies(6, 5, 5, 4, 4, 3), Rule.keep(3, "value")),
                problem("3 x 10, 2-back", copies(10, 10, 10), differ, Rule.require(twoBack.eq(Expr.number(14)))),
                problem(
                        "12 + 48, at most 1 in 4",
                        copies(12, 48),
                        Rule.each(
                                Scope.every(4),
                                Expr.count(Expr.column("value").eq(Expr.number(0)))
                                        .le(1))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("problems")
    void mixingComesAsCloseAsTheSampleCanTell(String name, Problem problem) {
        List<Rule> events = new ArrayList<>();
        for (int place = 1; place <= problem.items().size(); place += FULL ? 1 : place) {
            events.add(Rule.each(Scope.at(place), Expr.item(0).eq(Expr.number(0))));
            if (place > 2) {
                Expr values = new Expr.Aggregate(Expr.Aggregate.Kind.DISTINCT, Expr.column("value"));
                events.add(Rule.each(Scope.over(place - 2, place), values.le(1)));
            }
        }
        BigInteger all = Solver.of(problem).count().value();
        double[] exact = events.stream()
                .mapToDouble(event -> BigFraction.of(
                                Solver.of(problem.with(event)).count().value(), all)
                        .doubleValue())
                .toArray();
        double mixed = largestError(FairnessTest.sampler("mixing", problem), problem, events, exact);
        if (FULL) {
            RandomisedBacktracking dive = new RandomisedBacktracking(Shapes.space(problem), Budget.standard());
            Sampler dived = new MarkovChainSampler(
                    Shapes.space(problem).model,
                    new ScoredOrder(Shapes.space(problem).model, Budget.standard()),
                    dive,
                    dive.find(new SplitMix64(0), Long.MAX_VALUE));
            System.out.printf(
                    Locale.ROOT,
                    "| %s | %.3f | %.3f | %.3f |%n",
                    name,
                    largestError(FairnessTest.sampler("counting", problem), problem, events, exact),
                    mixed,
                    largestError(dived, problem, events, exact));
        }
        // Four standard errors at the most, and room for a bias of two in a hundred.
        assertThat(mixed).isLessThan(2 / Math.sqrt(DRAWS) + 0.02);
    }

    private static double largestError(Sampler sampler, Problem problem, List<Rule> events, double[] exact) {
        ReferenceEvaluator reference = new ReferenceEvaluator(problem, Budget.untimed());
        SplitMix64 dice = new SplitMix64(1);
        int[] times = new int[events.size()];
        for (int draw = 0; draw < DRAWS; draw++) {
            int[] order = sampler.draw(dice);
            for (int event = 0; event < times.length; event++) {
                times[event] += reference.obeys(events.get(event), order) ? 1 : 0;
            }
        }
        double largest = 0;
        for (int event = 0; event < times.length; event++) {
            largest = Math.max(largest, Math.abs((double) times[event] / DRAWS - exact[event]));
        }
        return largest;
    }

    private static Arguments problem(String name, Items items, Rule... rules) {
        return Arguments.of(name, Problem.line(items).with(rules));
    }

    /** The numbers from 0, each so many times. */
    static Items copies(int... counts) {
        Items items = Items.numbers();
        for (int value = 0; value < counts.length; value++) {
            items = items.and(Items.numbers(value).times(counts[value]));
        }
        return items;
    }
}
