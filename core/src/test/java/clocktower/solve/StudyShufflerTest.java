package clocktower.solve;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.common.Budget;
import clocktower.problem.Cell;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Order;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import clocktower.problem.SetRule;
import clocktower.problem.Study;
import java.util.Arrays;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class StudyShufflerTest {
    private static final Budget BUDGET = Budget.standard().withThreads(1);

    private static Items crossed(int groups, int each) {
        return Items.cross(
                Items.range(1, groups).named("g"), Items.range(1, each).named("k"));
    }

    private static List<Order> cycles(Study study, int count) {
        StudyShuffler shuffler = StudyShuffler.of(study, 1, BUDGET);
        List<Order> orders =
                shuffler.orders().limit((long) count * shuffler.cycle()).toList();
        assertThat(StudyChecker.of(study, BUDGET).check(orders).isValid()).isTrue();
        return orders;
    }

    private static <T> Map<T, Long> counts(Stream<T> values) {
        return values.collect(Collectors.groupingBy(Function.identity(), Collectors.counting()));
    }

    @Test
    void aBalanceWithinGroupsIsToldForEachGroup() {
        Rule transitions = Rule.balance(Scope.every(2), Expr.item(0, "k"), Expr.item(1, "k"));
        for (Problem problem : List.of(
                Problem.line(crossed(2, 2).times(4)), Problem.ring(crossed(2, 2).times(4)))) {
            Study study = Study.of(problem.with(Rule.within("g", transitions)));
            assertThat(StudyChecker.of(study, BUDGET).evenness(cycles(study, 5)))
                    .containsExactly(new Evenness(
                            Rule.within("g", transitions).text(),
                            "each combination, in each group of each order",
                            new Evenness.Range(1, 2),
                            new Evenness.Range(1, 2),
                            null));
        }
    }

    @Test
    void aSingleItemIsBalanced() {
        Rule values = Rule.balance(Scope.every(1), Expr.item(0, "k"));
        Rule transitions = Rule.balance(Scope.every(2), Expr.item(0, "k"), Expr.item(1, "k"));
        for (Problem problem : List.of(
                Problem.line(crossed(1, 1)).with(values, transitions),
                Problem.line(crossed(1, 3).choose(1)).with(values, transitions),
                Problem.line(crossed(3, 1)).with(Rule.within("g", values), Rule.within("g", transitions)))) {
            Study study = Study.of(problem);
            assertThat(StudyChecker.of(study, BUDGET).evenness(cycles(study, 3)))
                    .isNotEmpty()
                    .allMatch(each -> each.fault() == null && each.reached().most() <= 1);
        }
    }

    @Test
    void listsThatDifferOnlyInTheirStimuliGiveEachStimulusEachPlaceEquallyOften() {
        Problem problem = Problem.line(crossed(4, 2).onePer("g"))
                .with(
                        Rule.balance(Scope.every(1), Expr.item(0, "k")),
                        Rule.each(Scope.runs("k"), Expr.Measure.LENGTH.le(1)));
        List<Order> orders = cycles(Study.of(problem).with(new SetRule.EvenChoice("counterbalance choice")), 400);
        // Each of 8 rows is expected first 100 times, with a standard error below 10.
        assertThat(counts(orders.stream().map(order -> order.rows().get(0))).values())
                .hasSize(8)
                .allMatch(count -> Math.abs(count - 100) < 35);
    }

    @ParameterizedTest
    @ValueSource(ints = {2, 3, 4, 5, 8, 9})
    void aCycleIsAWilliamsDesign(int groups) {
        List<Order> orders =
                cycles(Study.of(Problem.line(Items.range(1, groups))).with(SetRule.counterbalance("value")), 1);
        Map<List<Integer>, Integer> places = new HashMap<>();
        Map<List<Integer>, Integer> steps = new HashMap<>();
        for (Order order : orders) {
            for (int place = 0; place < groups; place++) {
                places.merge(List.of(place, order.rows().get(place)), 1, Integer::sum);
                if (place > 0) {
                    steps.merge(order.rows().subList(place - 1, place + 1), 1, Integer::sum);
                }
            }
        }
        assertThat(places.values()).hasSize(groups * groups).containsOnly(1 + groups % 2);
        assertThat(steps.values()).hasSize(groups * (groups - 1)).containsOnly(1 + groups % 2);
    }

    /** A rule that always holds takes the draw from the direct way to the general one. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void everyOrderIsEquallyLikelyWithLooseItemsBetweenTheGroups(boolean general) {
        Problem problem = Problem.line(Items.range(1, 4));
        Expr value = Expr.column("value");
        Study study = Study.of(general ? problem.with(Rule.each(Scope.every(1), value.ge(1))) : problem)
                .with(SetRule.counterbalance("value", value.le(2)));
        assertThat(counts(cycles(study, 1200).stream().map(Order::rows)).values())
                .hasSize(24)
                .allMatch(count -> count > 60 && count < 140);
    }

    @Test
    void theFirstOrdersDoNotDependOnHowManyAreTaken() {
        Study study = Study.of(Problem.line(crossed(3, 2)))
                .with(SetRule.counterbalance("g"), SetRule.deal("x", List.of(Cell.of("1"), Cell.of("2"))));
        assertThat(cycles(study, 3)).startsWith(cycles(study, 1).toArray(Order[]::new));
    }

    @Test
    void aGroupThatCannotComeFirstIsAConflict() {
        Problem problem = Problem.line(crossed(4, 2))
                .with(Rule.each(Scope.at(1), Expr.column("g").le(3)));
        StudyShuffler shuffler = StudyShuffler.of(Study.of(problem).with(SetRule.counterbalance("g")), 1, BUDGET);
        assertThat(shuffler.conflict().orElseThrow().reason()).contains("4 to be number 1");
        assertThat(shuffler.orders()).isEmpty();
    }

    @Test
    void listsMakeALatinSquare() {
        Problem problem = Problem.line(crossed(12, 4).onePer("g")).with(Rule.balance(Scope.every(1), Expr.column("k")));
        Study study = Study.of(problem).with(SetRule.counterbalanceChoice());
        List<Order> orders = cycles(study, 2);
        assertThat(counts(orders.stream().flatMap(order -> order.rows().stream()))
                        .values())
                .hasSize(48)
                .containsOnly(2L);
        assertThat(StudyChecker.of(study, BUDGET)
                        .check(Collections.nCopies(4, orders.get(0)))
                        .broken())
                .hasSize(1);
    }

    @Test
    void aChoiceThatDoesNotDivideTheItemsTakesMoreRounds() {
        List<Order> orders =
                cycles(Study.of(Problem.line(Items.range(1, 10).choose(4))).with(SetRule.counterbalanceChoice()), 1);
        assertThat(counts(orders.stream().flatMap(order -> order.rows().stream()))
                        .values())
                .hasSize(10)
                .containsOnly(2L);
    }

    @Test
    void eachItemHasTheSameChancesInADeal() {
        Study study = Study.of(Problem.line(crossed(3, 3)))
                .with(SetRule.deal("arm", List.of(Cell.of("drug"), Cell.of("placebo")), "g"));
        int[] drug = new int[9];
        for (Order order : cycles(study, 2000)) {
            for (int place = 0; place < drug.length; place++) {
                drug[order.rows().get(place)] +=
                        order.dealt().get(0).get(place).text().equals("drug") ? 1 : 0;
            }
        }
        assertThat(Arrays.stream(drug)).allMatch(count -> Math.abs(count - 1000) < 100);
    }
}
