package clocktower.solve;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocktower.BruteForce;
import clocktower.RandomProblems;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Order;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class ShufflerTest {
    private static final int CASES = Integer.getInteger("cases", 200);
    private static final Expr A = Expr.item(0);
    private static final Expr B = Expr.item(1);

    @Test
    void distinctDrawsGiveEveryClassOnceAndAConflictHasNoRuleToSpare() {
        int conflicts = 0;
        for (int seed = 0; seed < CASES; seed++) {
            Problem random = RandomProblems.next(new Random(seed), 1 + seed % 6);
            Problem problem =
                    random.with(Rule.keep(seed / 6 % 3, random.items().columns().get(0)));
            List<List<Integer>> classes = BruteForce.classes(problem);
            Shuffler shuffler = Shuffler.of(problem, Budget.standard());
            assertThat(shuffler.size()).as("seed %d", seed).contains(BigInteger.valueOf(classes.size()));
            assertThat(shuffler.distinctOrders(seed)
                            .map(Order::rows)
                            .sorted(ShufflerTest::compare)
                            .toList())
                    .as("seed %d", seed)
                    .isEqualTo(classes);
            assertThat(shuffler.conflict().isPresent()).isEqualTo(classes.isEmpty());
            if (classes.isEmpty()) {
                conflicts++;
                Conflict conflict = shuffler.conflict().orElseThrow();
                assertThat(shuffler.orders(seed)).isEmpty();
                assertThat(conflict.minimal()).isTrue();
                assertThat(BruteForce.classes(problem.withOnly(conflict.rules())))
                        .isEmpty();
                for (Rule spared : conflict.rules()) {
                    List<Rule> rest = new ArrayList<>(conflict.rules());
                    rest.remove(spared);
                    assertThat(BruteForce.classes(problem.withOnly(rest)))
                            .as("seed %d", seed)
                            .isNotEmpty();
                }
            }
        }
        assertThat(conflicts).isBetween(CASES / 10, CASES / 2);
    }

    private static int compare(List<Integer> x, List<Integer> y) {
        return x.toString().compareTo(y.toString());
    }

    static Stream<Arguments> ways() {
        return Stream.of(
                Arguments.of(
                        Shuffler.Way.COUNTING,
                        Problem.line(Items.words("left", "right").times(100))
                                .with(Rule.each(Scope.runs("value"), Expr.Measure.LENGTH.le(2)))),
                Arguments.of(
                        Shuffler.Way.REJECTION,
                        Problem.line(Items.range(1, 84))
                                .with(Rule.each(Scope.every(2), A.minus(B).abs().ge(3)))),
                Arguments.of(
                        Shuffler.Way.CHAINS,
                        Problem.line(Items.range(1, 40).times(3)).with(Rule.keep(12, "value"))),
                Arguments.of(
                        Shuffler.Way.PARTS,
                        Problem.line(Items.range(1, 30).times(3))
                                .with(
                                        Rule.together("value"),
                                        Rule.each(Scope.every(2), A.minus(B).ne(Expr.number(1))))),
                Arguments.of(
                        Shuffler.Way.TOUR,
                        Problem.line(Items.range(1, 5).times(21)).with(Rule.balance(Scope.every(2), A, B))),
                Arguments.of(
                        Shuffler.Way.POPULATION,
                        Problem.line(Items.range(1, 100).times(2)).with(Rule.lag(10, 40, "value"))));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("ways")
    void aSeedRepeatsWhateverTheBudgetAndTheDrawsBefore(Shuffler.Way way, Problem problem) {
        Shuffler used = Shuffler.of(problem, Budget.standard());
        List<Order> others = used.orders(8).limit(3).toList();
        List<Order> five = used.orders(7).limit(5).toList();
        AtomicBoolean stop = new AtomicBoolean();
        Shuffler lean = Shuffler.of(
                problem, Budget.standard().withThreads(1).withMemory(0).withCancellation(stop::get));
        assertThat(lean.way()).isEqualTo(way);
        assertThat(lean.orders(7).limit(2)).containsExactlyElementsOf(five.subList(0, 2));
        assertThat(five).doesNotHaveDuplicates().doesNotContainAnyElementsOf(others);
        stop.set(true);
        assertThatThrownBy(() -> lean.orders(7).findFirst()).isInstanceOf(StoppedException.class);
    }

    @Test
    void aConflictNamesOnlyTheRuleAtFaultAndItsReason() {
        Rule differ = Rule.each(Scope.every(2), A.ne(B));
        Items items = Items.words("A")
                .times(60)
                .and(Items.words("B").times(30))
                .and(Items.words("C").times(28));
        Problem problem = Problem.line(items).with(Rule.each(Scope.at(1), A.ne(Expr.text("C"))), differ);
        assertThat(Shuffler.of(problem, Budget.standard()).conflict())
                .contains(new Conflict(List.of(differ), true, "60 A need 59 others between them; there are 58"));
    }

    @Test
    void anOpenQuestionEndsWithTheBudgetAndNotWithAConflict() {
        Problem costas = Problem.line(Items.range(1, 32))
                .with(Rule.require(Expr.unique(Scope.pairs(), Expr.Measure.GAP, B.minus(A))));
        AtomicInteger looks = new AtomicInteger();
        assertThatThrownBy(() ->
                        Shuffler.of(costas, Budget.standard().withCancellation(() -> looks.incrementAndGet() > 200)))
                .isInstanceOf(StoppedException.class);
    }
}
