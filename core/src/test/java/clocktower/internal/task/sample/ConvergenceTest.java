package clocktower.internal.task.sample;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.internal.engine.local.ScoredOrder;
import clocktower.internal.semantics.Orders;
import clocktower.internal.util.SplitMix64;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** The check that lets Markov chains be called "checked". */
class ConvergenceTest {
    private static final Budget BUDGET = Budget.standard();

    /** Two sides take turns, and few items of the second may come first. Only reversing the whole line changes the turn. */
    private static final Problem TURNS = Problem.line(Items.cross(
                            Items.range(1, 2).named("side"), Items.range(1, 10).named("word"))
                    .times(2))
            .with(Rule.each(Scope.every(2), Expr.item(0, "side").ne(Expr.item(1, "side"))), Rule.keep(2, "word"));

    private static Convergence of(Problem problem, IntFunction<Sampler> chain) {
        SplitMix64 random = new SplitMix64(1);
        int[][][] orders = IntStream.range(0, Convergence.CHAINS)
                .mapToObj(chain)
                .map(sampler -> Stream.generate(() -> sampler.draw(random))
                        .limit(Convergence.SNAPSHOTS)
                        .toArray(int[][]::new))
                .toArray(int[][][]::new);
        return Convergence.of(orders, Labellings.of(Shapes.space(problem).model), new StepCounter(BUDGET));
    }

    private static Sampler shuffles(Problem problem) {
        return new ScoredOrder(Shapes.space(problem).model, BUDGET)::shuffled;
    }

    @Test
    void independentOrdersPass() {
        Sampler any = shuffles(TURNS);
        assertThat(of(TURNS, chain -> any).holds()).isTrue();
    }

    @Test
    void oneChainThatNeverLeavesItsRegionFails() {
        Sampler any = shuffles(TURNS);
        IntFunction<Sampler> keepsItsFirstSide = chain -> random -> Stream.generate(() -> any.draw(random))
                .filter(order -> (order[0] < 10) == (chain > 0))
                .findFirst()
                .orElseThrow();
        Convergence convergence = of(TURNS, keepsItsFirstSide);
        assertThat(convergence.holds()).isFalse();
        assertThat(convergence.isFrozen()).isTrue();
    }

    @Test
    void regionsThatNoSingleMeasureShowsFail() {
        Problem problem = Problem.line(Items.range(1, 40))
                .with(Rule.each(Scope.every(2), Expr.item(0).minus(Expr.item(1)).le(0)));
        // Each chain keeps the odd or the even values at the odd places.
        IntFunction<Sampler> keepsItsParity = chain -> random -> {
            int[] order = new int[40];
            for (int half = 0; half < 2; half++) {
                int[] ranks = IntStream.range(0, 20).toArray();
                Orders.shuffle(ranks, random);
                for (int i = 0; i < 20; i++) {
                    order[2 * i + half] = 2 * ranks[i] + ((half + chain) % 2);
                }
            }
            return order;
        };
        assertThat(of(problem, keepsItsParity).holds()).isFalse();
    }

    @Test
    void blocksThatNoMoveExchangesAreDrawnByTheirSharesInAnotherWay() {
        Expr word = Expr.column("word");
        Problem problem = Problem.line(Items.cross(
                                Items.range(1, 3).named("block"),
                                Items.range(1, 8).named("word"))
                        .times(2))
                .with(
                        Rule.together("block"),
                        Rule.keep(5, "word"),
                        Rule.each(
                                Scope.at(1),
                                Expr.column("block").ne(Expr.number(1)).implies(word.le(2))));
        SamplingPlan plan = new SamplingPlanner(problem, BUDGET, (part, budget) -> false).searched(true);
        assertThat(plan).isInstanceOf(SamplingPlan.Populated.class);
        SplitMix64 random = new SplitMix64(1);
        long first = IntStream.range(0, 300)
                .filter(draw -> ((SamplingPlan.Drawn) plan).sampler().draw(random)[0] < 8)
                .count();
        // 8 against 2 and 2 is two thirds, with a standard error of 8 draws.
        assertThat(first).isBetween(172L, 228L);
    }

    @Test
    void aTwoBackTaskIsChecked() {
        Expr targets = Expr.total(Scope.every(3), Expr.item(0).eq(Expr.item(2)));
        Problem problem = Problem.line(Items.range(1, 8).times(8)).with(Rule.require(targets.eq(Expr.number(28))));
        assertThat(new SamplingPlanner(problem, BUDGET, (part, budget) -> false).searched(true))
                .isInstanceOf(SamplingPlan.Chained.class);
    }
}
