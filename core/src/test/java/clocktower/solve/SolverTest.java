package clocktower.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocktower.Shapes;
import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Objective;
import clocktower.problem.Op;
import clocktower.problem.Order;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import clocktower.problem.Symmetry;
import java.math.BigInteger;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

class SolverTest {
    private static String count(Problem problem) {
        return Solver.of(problem).count().value().toString();
    }

    /** A budget that is spent after it has been asked so many times. */
    private static Budget stoppingAfter(int looks) {
        AtomicInteger asked = new AtomicInteger();
        return Budget.standard().withThreads(1).withCancellation(() -> asked.incrementAndGet() > looks);
    }

    @Test
    void countsArePublishedOnes() {
        assertThat(count(Shapes.clock(12, 21))).isEqualTo("261"); // Rolfe and Purdom
        assertThat(count(Shapes.queens(11))).isEqualTo("2680"); // OEIS A000170
        assertThat(count(Shapes.sums(18, Op.PRIME))).isEqualTo("385072"); // A051252
        assertThat(count(Shapes.sums(38, Op.SQUARE))).isEqualTo("25"); // A071984
        assertThat(count(Shapes.langford(8))).isEqualTo("150"); // A014552
        assertThat(count(Shapes.costas(9))).isEqualTo("760"); // A008404
        assertThat(count(Shapes.graceful(12))).isEqualTo("1328"); // A006967
    }

    @Test
    void countsWidenPastALong() {
        assertThat(count(Problem.line(Items.range(1, 9).times(3))
                        .with(Rule.each(Scope.every(2), Shapes.A.ne(Shapes.B)))))
                .isEqualTo("135143407245840698880"); // A193638
    }

    @Test
    void leastSumsOfTheClockArePublishedOnes() {
        List<Integer> least = new ArrayList<>();
        for (int n = 3; n <= 24; n++) {
            Best best = Solver.of(Shapes.circle(n).minimize(Expr.highest(Scope.every(3), Shapes.SUM)))
                    .best();
            assertThat(best.proved()).isTrue();
            least.add(best.value().intValue());
        }
        assertThat(least) // A066385
                .containsExactly(6, 9, 10, 11, 14, 15, 16, 18, 20, 21, 23, 24, 25, 27, 29, 30, 32, 33, 35, 36, 38, 39);
    }

    @Test
    void eachMethodMakesFewerCallsThanTheOneBefore() {
        Solver solver = Solver.of(Shapes.clock(10, 18)).within(Budget.standard().withThreads(1));
        long before = Long.MAX_VALUE;
        for (Method method : List.of(Method.EXHAUSTIVE, Method.BACKTRACK, Method.BOUND, Method.AUTO)) {
            long calls = solver.using(method).count().calls();
            assertThat(calls).as(method.name()).isLessThan(before);
            before = calls;
        }
    }

    @Test
    void aLimitGetsTheSameBoundsHoweverItIsSpelled() {
        Expr sum = Expr.item(2).plus(Shapes.A).plus(Shapes.B);
        Problem respelled = Shapes.circle(14).with(Rule.each(Scope.every(3), Expr.apply(Op.GT, Expr.number(25), sum)));
        Budget alone = Budget.standard().withThreads(1);
        assertThat(Solver.of(respelled).within(alone).count())
                .isEqualTo(Solver.of(Shapes.clock(14, 24)).within(alone).count());
    }

    /** An observed count looks up one subproblem at a time; a plain one, in tables this large, several. */
    @Test
    void lookingUpChildrenTogetherChangesNothing() {
        Problem apart = Problem.line(Items.range(1, 15))
                .with(Rule.each(Scope.every(2), Shapes.A.minus(Shapes.B).abs().ge(2)));
        Observer rootOnly = new Observer() {
            @Override
            public int depth() {
                return 0;
            }
        };
        assertThat(count(apart)).isEqualTo("175203184374"); // OEIS A002464
        assertThat(Solver.of(apart).observe(List.of(), rootOnly).value()).hasToString("175203184374");
    }

    @Test
    void pricesProveTotalsThatNoSearchCouldExhaust() {
        Expr jump = Expr.total(Scope.every(2), Shapes.A.minus(Shapes.B).abs());
        Expr moment = Expr.total(Scope.every(1), Shapes.A.times(Expr.Measure.POS));
        assertThat(Solver.of(Shapes.circle(30).maximize(jump)).best().bound().intValue())
                .isEqualTo(30 * 30 / 2);
        assertThat(Solver.of(Problem.line(Items.range(1, 30)).maximize(moment))
                        .best()
                        .bound()
                        .intValue())
                .isEqualTo(30 * 31 * 61 / 6);
    }

    @Test
    void rulesOnDifferencesAreSearchedOneWayUp() {
        Solver queens = Solver.of(Shapes.queens(9));
        assertThat(queens.count().value()).isEqualTo(352); // OEIS A000170
        assertThat(queens.count().calls())
                .isLessThan(queens.observe(List.of(), new Observer() {}).calls() * 2 / 3);
        Problem lopsided = Shapes.queens(9).with(Rule.each(Scope.at(1), Shapes.A.le(2)));
        assertThat(Solver.of(lopsided).count().value())
                .isEqualTo(Solver.of(lopsided).using(Method.BACKTRACK).count().value());
    }

    @Test
    void tooLittleMemoryCostsOnlyCalls() {
        Solver solver = Solver.of(Shapes.sums(16, Op.PRIME)).using(Method.DEPTH_FIRST);
        Count roomy = solver.count();
        Count cramped = solver.within(Budget.standard().withMemory(10_000)).count();
        assertThat(cramped.value()).isEqualTo(roomy.value());
        assertThat(cramped.calls()).isGreaterThan(roomy.calls());
    }

    @Test
    void thousandsOfItemsOverflowNoStack() {
        Problem alternating = Problem.line(Items.words("left", "right").times(5000))
                .with(Rule.each(Scope.every(2), Shapes.A.ne(Shapes.B)));
        assertThat(count(alternating)).isEqualTo("2");
        assertThat(Solver.of(alternating).list()).hasSize(2);
    }

    @Test
    void moreKindsThanAWordHoldsAreCounted() {
        Expr near = Shapes.A.minus(Expr.Measure.POS).abs().le(1);
        assertThat(count(Problem.line(Items.range(1, 100)).with(Rule.each(Scope.every(1), near))))
                .isEqualTo("573147844013817084101"); // the 101st Fibonacci number
    }

    @Test
    void skippingJumpsByCounts() {
        Solver solver = Solver.of(Shapes.derangements(16));
        BigInteger last = solver.count().value().subtract(BigInteger.ONE);
        assertThat(solver.list(last).map(Order::toString)).containsExactly("16 15 14 13 12 11 10 9 8 7 6 5 4 3 2 1");
    }

    @Test
    void aListThatStartsFromAGuessIsStillWhole() {
        Problem problem = Shapes.clock(20, 33);
        Checker checker = Checker.of(problem);
        List<Order> faces = Solver.of(problem).list().toList();
        assertThat(faces)
                .hasSize(506)
                .doesNotHaveDuplicates()
                .allMatch(face -> checker.check(face).isValid());
        assertThat(Solver.of(problem).list(BigInteger.valueOf(300))).isEqualTo(faces.subList(300, 506));
    }

    @Test
    void aStoppedCountIsALowerBoundAndSaysSo() {
        int found = 0;
        for (int looks = 100; found == 0; looks += looks / 4) {
            Count count =
                    Solver.of(Shapes.queens(15)).within(stoppingAfter(looks)).count();
            assertThat(count.exact()).isFalse();
            found = count.value().intValueExact();
        }
        assertThat(found).isBetween(1, 2_279_183);
    }

    @Test
    void aStoppedListThrows() {
        assertThatThrownBy(() -> Solver.of(Shapes.queens(14))
                        .within(stoppingAfter(100))
                        .list()
                        .toList())
                .isInstanceOf(StoppedException.class);
    }

    @Test
    void aRuleMayHaveTheSameTextAsTheObjective() {
        Expr steps = Expr.total(Scope.every(2), Expr.apply(Op.ABS, Shapes.A.minus(Shapes.B)));
        Expr scrambled = Expr.apply(Op.MOD, Shapes.A.times(Shapes.B).plus(Shapes.A), Expr.number(17));
        Objective objective = new Objective(false, Expr.total(Scope.every(2), scrambled), "same");
        Random random = new Random(1);
        for (int trial = 0; trial < 40; trial++) {
            Items items = Items.numbers(random.longs(8, 1, 60).toArray());
            Problem free = new Problem(items, false, Symmetry.NONE, List.of(), objective, List.of());
            Problem ruled = free.with(new Rule.Require(steps.le(200), "same"));
            Problem renamed = free.with(new Rule.Require(steps.le(200), "other"));
            assertThat(Solver.of(ruled).best().value())
                    .as("trial %d", trial)
                    .isEqualTo(Solver.of(renamed).best().value());
        }
    }

    @Test
    void aStoppedBestKeepsItsOrderAndItsBound() {
        Problem problem = Shapes.circle(60).minimize(Expr.highest(Scope.every(3), Shapes.SUM));
        List<Integer> heard = new ArrayList<>();
        Best best = Solver.of(problem)
                .within(stoppingAfter(3000))
                .best(better -> heard.add(-better.value().intValue()));
        assertThat(best.proved()).isFalse();
        assertThat(best.bound().intValue()).isLessThan(best.value().intValue());
        assertThat(Checker.of(problem).check(best.order()).value()).isEqualTo(best.value());
        assertThat(heard)
                .isSorted()
                .doesNotHaveDuplicates()
                .endsWith(-best.value().intValue());
    }

    @Test
    void aBoundOfOnesOwnIsJudged() {
        Solver solver = Solver.of(Shapes.clock(12, 21)).using(Method.BACKTRACK);
        Bound.Trial sound = solver.tryBound(prefix -> prefix.unusedSum() <= 21L * ((12 - prefix.length() + 2) / 3));
        assertThat(sound.callsSaved()).isPositive();
        assertThat(sound.losesSolutions()).isFalse();
        assertThat(solver.tryBound(prefix -> prefix.length() != 2 || prefix.value(1) > 1)
                        .losesSolutions())
                .isTrue();
    }

    @Test
    void aSplitFitsOnlyItsOwnProblem() {
        Split split = Solver.of(Shapes.queens(8)).split();
        String unnamed = split.toText().replaceFirst("2;\\w+", "1");
        for (Split stored : List.of(split, Split.fromText(split.toText()), Split.fromText(unnamed))) {
            for (Problem other : List.of(
                    Shapes.queens(7),
                    Problem.line(Items.range(1, 8)),
                    Shapes.costas(8),
                    Shapes.queens(8).upTo(Symmetry.MIRROR))) {
                assertThatThrownBy(() -> Solver.of(other).shares(stored)).isInstanceOf(BadInputException.class);
            }
            assertThat(IntStream.range(0, stored.size())
                            .mapToObj(Solver.of(Shapes.queens(8)).shares(stored))
                            .reduce(BigInteger.ZERO, BigInteger::add))
                    .isEqualTo(92);
        }
        assertThatThrownBy(() -> Split.fromText("3" + split.toText().substring(1)))
                .hasMessageContaining("later release");
    }

    @Test
    void aSplitWithNumbersOutOfRangeIsBadInput() {
        for (String text : List.of(
                "1;0,1;1;1;0.2;0",
                "1;0,1;1;1;1.0;0",
                "1;0,1;0;1;0.0;0",
                "1;0,-1;1;1;0.0;0",
                "1;0,1;1;1:PIN.0.2;0.0;0",
                "1;0,1;1;1:ROTATION.0.0;0.0;0",
                "1;0,1;1;-1;0.0;0")) {
            assertThatThrownBy(() -> Split.fromText(text)).as(text).isInstanceOf(BadInputException.class);
        }
        for (String text : List.of("1;0,1;1;1;0.0.1.0;0", "1;0,1;1;1:PIN.2.0;0.0;0")) {
            assertThatThrownBy(() -> Solver.of(Shapes.queens(2)).shares(Split.fromText(text)))
                    .as(text)
                    .isInstanceOf(BadInputException.class);
        }
    }

    @Test
    void anInterruptStopsAndProvesNothing() {
        Problem problem = Shapes.queens(28).minimize(Expr.total(Scope.at(1), Shapes.A));
        Thread caller = Thread.currentThread();
        for (Method method : EnumSet.range(Method.EXHAUSTIVE, Method.DEPTH_FIRST)) {
            for (int looks : new int[] {1, 30, 3000}) {
                AtomicInteger asked = new AtomicInteger();
                Budget interrupted = Budget.standard().withCancellation(() -> {
                    if (asked.incrementAndGet() == looks) {
                        caller.interrupt();
                    }
                    return false;
                });
                Best best = Solver.of(problem).using(method).within(interrupted).best();
                Thread.interrupted();
                assertThat(best.proved())
                        .as("%s after %d", method, looks)
                        .isEqualTo(BigFraction.ONE.equals(best.value()));
            }
        }
    }

    @Test
    void negativeValuesCompareAsNumbersDo() {
        Expr debt = Expr.total(Scope.at(1), Expr.number(0).minus(Shapes.A));
        Problem line = Problem.line(Items.range(1, 3));
        assertThat(Solver.of(line.minimize(debt)).best().value())
                .isLessThan(Solver.of(line.maximize(debt)).best().value());
    }

    @Test
    void clausesOnOneScopeAreTheSameSearchAsTheirConjunction() {
        Expr up = Shapes.A.minus(Shapes.B);
        Expr down = Shapes.B.minus(Shapes.A);
        Budget alone = Budget.standard().withThreads(1);
        Problem line = Problem.line(Items.range(1, 10));
        for (Scope scope : List.of(Scope.pairs(), Scope.every(2))) {
            Expr banned = scope.equals(Scope.pairs()) ? Expr.Measure.GAP : Expr.number(1);
            Count joined = Solver.of(line.with(Rule.each(scope, up.abs().ne(banned))), alone)
                    .count();
            assertThat(Solver.of(line.with(Rule.each(scope, up.ne(banned)), Rule.each(scope, down.ne(banned))), alone)
                            .count())
                    .isEqualTo(joined);
            assertThat(Solver.of(line.with(Rule.each(scope, up.ne(banned).and(down.ne(banned)))), alone)
                            .count())
                    .isEqualTo(joined);
        }
    }

    @Test
    void checkingTheRulesObeysTheBudget() {
        Expr c = Expr.item(2);
        Expr quotient = Expr.apply(
                Op.DIVIDE, Shapes.A, Shapes.B.times(Shapes.B).minus(c.times(c).times(Expr.number(2))));
        Problem slow = Problem.line(Items.range(1, 2000)).with(Rule.each(Scope.every(3), quotient.ge(0)));
        assertThatThrownBy(() -> Solver.of(slow, stoppingAfter(20))).isInstanceOf(StoppedException.class);
    }

    @Test
    void aRefusalOfTheRootIsExplained() {
        Set<String> details = new HashSet<>();
        Solver.of(Shapes.clock(12, 19)).observe(List.of(), new Observer() {
            @Override
            public void cut(Prefix prefix, int row, String reason, Supplier<String> detail) {
                details.add(prefix.length() + " " + reason + ": " + detail.get());
            }
        });
        assertThat(details).containsExactly("0 forward bound: the 12 open windows add up to 3×78 = 234 > 12×19 = 228");
    }

    @Test
    void anEstimateOfASmallCountIsTheCount() {
        Estimate estimate = Solver.of(Shapes.queens(8))
                .within(Budget.standard().withTimeLimit(Duration.ofMinutes(5)))
                .estimate();
        assertThat(estimate.worth()).isEqualTo(Estimate.Worth.EXACT);
        assertThat(estimate.count()).isEqualTo(92);
    }
}
