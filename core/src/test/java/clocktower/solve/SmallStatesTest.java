package clocktower.solve;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.BruteForce;
import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.internal.automaton.Technique;
import clocktower.problem.Expr;
import clocktower.problem.Graph;
import clocktower.problem.Items;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import clocktower.problem.Symmetry;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

/** Choices, patterns and {@code after} are followed with little memory of the past, and bounded without loss. */
class SmallStatesTest {
    private static final int SEEDS = Integer.getInteger("seeds", 1);
    private static final Expr A = Expr.item(0);
    private static final Expr B = Expr.item(1);
    private static final Expr C = Expr.item(2);
    private static final Expr VALUE = Expr.column(Items.VALUE);
    private static final Budget BUDGET = Budget.standard().withThreads(1);

    @Test
    void tightChoicesLoseNothingToBoundsKeysOrStructures() {
        for (int seed = 0; seed < 100 * SEEDS; seed++) {
            Problem problem = Shapes.choosing(new Random(seed * 0x9E3779B97F4A7C15L), 6 + seed % 2);
            Solver solver = Solver.of(problem, BUDGET);
            BigInteger plain = new Solver(problem, EnumSet.noneOf(Technique.class), Method.DEPTH_FIRST, BUDGET)
                    .count()
                    .value();
            for (Plan plan : solver.plans()) {
                assertThat(solver.using(plan.method()).count().value())
                        .as("%s on %s", plan.method(), Shapes.describe(problem))
                        .isEqualTo(plain);
            }
            assertThat(solver.list(plain.shiftRight(1)).count()).isEqualTo((plain.longValue() + 1) / 2);
        }
    }

    @Test
    void totalsOverPatternsAgreeWithBruteForce() {
        for (int seed = 0; seed < 25 * SEEDS; seed++) {
            Problem problem = Shapes.patterns(new Random(seed * 0x9E3779B97F4A7C15L), 5 + seed % 2);
            int classes = BruteForce.classes(problem).size();
            for (Method method : List.of(Method.DEPTH_FIRST, Method.LAYERS)) {
                assertThat(Solver.of(problem, BUDGET).using(method).count().value())
                        .as("%s on %s", method, Shapes.describe(problem))
                        .isEqualTo(classes);
            }
        }
    }

    @Test
    void aTotalOverThreePlacesKeepsOnlyItsValue() {
        Expr rising = Expr.total(Scope.any(3), A.le(B).and(B.le(C)));
        // Noonan's formula for one rising triple, OEIS A003517: 3 / n * binomial(2n, n + 3).
        assertWork(Problem.line(Items.range(1, 12)).with(Rule.require(rising.eq(Expr.number(1)))), "326876", 30_000);
    }

    @Test
    void afterAddsNothingToAState() {
        // Each item but the last has a smaller one after it just if the order ends in 1.
        Expr smaller = Expr.after(Expr.count(VALUE.le(A)));
        Problem problem = Problem.line(Items.range(1, 11))
                .with(Rule.each(Scope.every(1), smaller.ge(1).or(Expr.Measure.POS.ge(11))));
        assertWork(problem, "3628800", 11 << 11);
        Rule heavy = Rule.each(Scope.every(1), Expr.after(Expr.sum(VALUE)).ge(1).or(VALUE.le(1)));
        assertWork(Problem.line(Items.range(1, 11)).with(heavy), "3628800", 11 << 11);
    }

    @Test
    void copiesThatCannotRunOutAreNoPartOfAKey() {
        Problem words = Problem.line(Items.range(0, 9).times(30).choose(30))
                .with(Rule.each(
                        Scope.every(2),
                        Expr.apply(Op.MOD, A.plus(B), Expr.number(10)).ge(1)));
        assertWork(words, BigInteger.valueOf(9).pow(29).multiply(BigInteger.TEN).toString(), 30_000);
    }

    @Test
    void poolsThatOfferTheSameShareTheirSubproblems() {
        Items versions = Items.cross(
                Items.range(1, 20).named("item"), Items.words("x", "y").named("side"));
        Problem problem =
                Problem.line(versions.onePer("item")).with(Rule.each(Scope.runs("side"), Expr.Measure.LENGTH.le(2)));
        // 20! sequences of the items, times twice the Fibonacci number 10946 of the sides.
        assertWork(
                problem,
                new BigInteger("2432902008176640000")
                        .multiply(BigInteger.valueOf(2 * 10946))
                        .toString(),
                30_000);
    }

    @Test
    void theLightestItemsToComeBoundAChoice() {
        // Only the numbers up to 12 can make a clock face with so low a limit.
        Problem faces = Problem.ring(Items.range(1, 30).choose(12)).upTo(Symmetry.ROTATION_AND_MIRROR);
        assertWork(faces.with(Rule.each(Scope.every(3), Expr.sum(VALUE).le(19))), "0", 1);
        Expr products = Expr.total(Scope.every(1), A.times(Expr.Measure.POS));
        assertWork(Problem.line(Items.range(1, 30).choose(10)).with(Rule.require(products.le(220))), "1", 2_000);
    }

    @Test
    void theCyclesOfAGridAreCountedByTheFrontier() {
        List<Graph.Edge> edges = new ArrayList<>();
        for (int cell = 0; cell < 25; cell++) {
            edges.add(Graph.Edge.of(cell, cell % 5 < 4 ? cell + 1 : -1));
            edges.add(Graph.Edge.of(cell, cell + 5));
        }
        BigInteger cycles = BigInteger.ZERO;
        for (int length = 4; length <= 24; length++) {
            Problem problem = Problem.ring(Items.range(0, 24).choose(length))
                    .upTo(Symmetry.ROTATION_AND_MIRROR)
                    .with(Rule.each(Scope.every(2), Graph.ofEdges("grid", edges).joins(A, B)));
            BigInteger count =
                    Solver.of(problem, BUDGET).using(Method.FRONTIER).count().value();
            assertThat(Solver.of(problem, BUDGET)
                            .using(Method.DEPTH_FIRST)
                            .count()
                            .value())
                    .isEqualTo(count);
            cycles = cycles.add(count);
        }
        assertThat(cycles).isEqualTo(9349); // OEIS A140517
    }

    @Test
    void ranksCountAnyChoiceAtOnce() {
        Expr zigzag = Expr.apply(Op.MOD, Expr.Measure.POS, Expr.number(2)).eq(A.le(B));
        Problem problem = Problem.line(Items.range(1, 20).choose(10)).with(Rule.each(Scope.every(2), zigzag));
        // The ways to choose, times OEIS A000111.
        assertThat(Solver.of(problem).using(Method.RANKS).count().value()).isEqualTo(184756L * 50521);
    }

    private static void assertWork(Problem problem, String expected, long mostCalls) {
        Count count = Solver.of(problem, BUDGET).using(Method.DEPTH_FIRST).count();
        assertThat(count.value()).isEqualTo(expected);
        assertThat(count.calls()).isLessThanOrEqualTo(mostCalls);
    }
}
