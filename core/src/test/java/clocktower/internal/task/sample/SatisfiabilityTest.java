package clocktower.internal.task.sample;

import static clocktower.internal.task.sample.ClosenessTest.copies;
import static org.assertj.core.api.Assertions.assertThat;

import clocktower.BruteForce;
import clocktower.RandomProblems;
import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.internal.constraint.Model;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.internal.task.explain.HallArgument;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import java.util.Random;
import org.junit.jupiter.api.Test;

class SatisfiabilityTest {
    private static final int CASES = Integer.getInteger("cases", 300);
    private static final Expr A = Expr.item(0);
    private static final Expr B = Expr.item(1);
    private static final Expr VALUE = Expr.column("value");

    private static String refutation(Problem problem) {
        return Shapes.space(problem).model.refute();
    }

    @Test
    void countingArgumentsRefuteOnlyWhatHasNoOrderAndDivesFindTheRest() {
        int crowded = 0;
        int unpaired = 0;
        for (int seed = 0; seed < CASES; seed++) {
            Problem loose = RandomProblems.next(new Random(seed), 1 + seed % 6);
            Problem problem = seed % 5 < 2
                    ? loose
                    : loose.with(Rule.keep(seed / 6 % 3, loose.items().columns().get(0)));
            String crowding = refutation(problem);
            String pairing = HallArgument.reason(Shapes.space(problem).model);
            if (!BruteForce.classes(problem).isEmpty()) {
                assertThat(crowding).as("seed %d", seed).isNull();
                assertThat(pairing).as("seed %d", seed).isNull();
                assertThat(new RandomisedBacktracking(Shapes.space(problem), Budget.standard())
                                .find(new SplitMix64(seed), 10_000_000))
                        .as("seed %d", seed)
                        .matches(new ReferenceEvaluator(problem, Budget.untimed())::obeysAll);
            }
            crowded += crowding == null ? 0 : 1;
            unpaired += pairing == null ? 0 : 1;
        }
        assertThat(Math.min(crowded, unpaired)).isGreaterThan(CASES / 20);
    }

    @Test
    void argumentsAgainstAChoiceRefuteOnlyWhatHasNoOrder() {
        int refuted = 0;
        for (int seed = 0; seed < CASES / 2; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            Problem loose = seed % 8 == 0 ? Shapes.choosing(random, 6) : RandomProblems.choosing(random);
            Problem problem = seed % 5 < 2
                    ? loose
                    : loose.with(Rule.keep(seed / 6 % 3, loose.items().columns().get(0)));
            Model model = Shapes.space(problem).model;
            if (Satisfiability.argue(model) != null || HallArgument.reason(model) != null) {
                assertThat(BruteForce.classes(problem)).as("seed %d", seed).isEmpty();
                refuted++;
            }
        }
        assertThat(refuted).isGreaterThan(CASES / 20);
    }

    @Test
    void argumentsAgainstAChoiceGiveTheirNumbers() {
        assertThat(refutation(Problem.line(copies(30, 8).choose(30))
                        .with(Rule.each(Scope.runs("value"), Expr.Measure.LENGTH.le(2)))))
                .isEqualTo(
                        "at least 22 of the 30 copies of 0 are chosen, and need 10 others between them; there is room for 8");
        assertThat(refutation(Problem.ring(Items.range(1, 20).choose(12))
                        .with(Rule.each(Scope.every(3), Expr.sum(VALUE).le(19)))))
                .isEqualTo("the 12 windows add up to at least 234 in any order; their limits allow at most 228");
        assertThat(shortage(Problem.line(copies(40, 40).choose(30)).with(Rule.keep(2, "value"))))
                .isEqualTo(
                        "only 20 items can be used for the 30 places: there is room for 10 of the 40 copies of 0, 10 of the 40 copies of 1");
        assertThat(shortage(Problem.line(Items.range(1, 99).choose(9)).with(Rule.each(Scope.at(7, 8, 9), A.le(2)))))
                .isEqualTo("only 2 items (1, 2) can stand at the 3 places 7, 8, 9");
        Items versions = Items.cross(
                        Items.range(1, 9).named("item"), Items.words("x", "y").named("side"))
                .onePer("item");
        assertThat(shortage(Problem.line(versions)
                        .with(Rule.each(Scope.at(1, 2), Expr.column("item").le(1)))))
                .isEqualTo("only 2 items with item 1 can stand at the 2 places 1, 2, and one per item takes 1 of them");
        Problem some = Problem.ring(Items.range(1, 60).choose(30));
        assertThat(shortage(some.with(
                        Rule.each(Scope.every(2), Expr.apply(Op.MIN, A, B).le(10)))))
                .isEqualTo("30 items need one to follow them, and at most 20 can have one each");
        assertThat(shortage(some.with(Rule.each(
                        Scope.every(2),
                        Expr.apply(Op.MOD, A.minus(B), Expr.number(3)).le(0)))))
                .isEqualTo("possible neighbours join at most 20 items (1, 4, 7, 10, ...), and there are 30 places");
    }

    private static String shortage(Problem problem) {
        return HallArgument.reason(Shapes.space(problem).model);
    }

    @Test
    void crowdingIsExactForOneSparseGroup() {
        for (int marked = 1; marked <= 5; marked++) {
            for (int others = 1; others <= 4; others++) {
                for (int width = 2; width <= Math.min(5, marked + others); width++) {
                    for (int most = 1; most < width; most++) {
                        Rule rule =
                                Rule.each(Scope.every(width), Expr.sum(VALUE).le(most));
                        Items items = copies(others, marked);
                        for (Problem problem : new Problem[] {
                            Problem.line(items).with(rule), Problem.ring(items).with(rule)
                        }) {
                            assertThat(refutation(problem) != null)
                                    .isEqualTo(BruteForce.classes(problem).isEmpty());
                        }
                    }
                }
            }
        }
    }

    @Test
    void crowdingGivesItsNumbers() {
        assertThat(refutation(
                        Problem.line(copies(21, 9)).with(Rule.each(Scope.runs("value"), Expr.Measure.LENGTH.le(2)))))
                .isEqualTo("21 copies of 0 need 10 others between them; there are 9");
        assertThat(refutation(Problem.line(copies(5, 5, 5, 3)).with(Rule.keep(3, "value"))))
                .isEqualTo("5 copies of 0 and 2 more such groups need 19 places; there are 18");
        assertThat(refutation(Problem.line(copies(10, 10))
                        .with(Rule.each(Scope.blocks(5), Expr.sum(VALUE).ge(3)))))
                .isEqualTo("the items add up to 10; the 4 blocks need at least 12");
        assertThat(refutation(Problem.ring(Items.range(1, 12))
                        .with(Rule.each(Scope.every(3), Expr.sum(VALUE).le(19)))))
                .isEqualTo("the 12 windows add up to 234 in any order; their limits allow at most 228");
    }

    @Test
    void pairingNamesTheItemsThatLackPartners() {
        Problem primes =
                Problem.ring(Items.range(2, 100)).with(Rule.each(Scope.every(2), Expr.apply(Op.PRIME, A.plus(B))));
        assertThat(HallArgument.reason(Shapes.space(primes).model))
                .isEqualTo("50 items (2, 4, 6, 8, ...) need 50 to follow them; only 49 items (3, 5, 7, 9, ...) can");
        Problem early = Problem.line(Items.range(1, 100))
                .with(Rule.each(Scope.every(1), A.le(3).implies(Expr.Measure.POS.le(2))));
        assertThat(HallArgument.reason(Shapes.space(early).model))
                .isEqualTo("3 items (1, 2, 3) can stand in only 2 places");
        Problem last = Problem.line(Items.range(1, 9)).with(Rule.each(Scope.at(8, 9), A.le(1)));
        assertThat(HallArgument.reason(Shapes.space(last).model))
                .isEqualTo("only 1 item (1) can stand at the 2 places 8, 9");
        Problem islands = Problem.line(Items.numbers(1, 2, 7, 8))
                .with(Rule.each(Scope.every(2), A.minus(B).abs().le(1)));
        assertThat(HallArgument.reason(Shapes.space(islands).model))
                .isEqualTo("no other item can stand next to 2 items (1, 2)");
    }

    @Test
    void aSmallConflictIsFoundAmongRulesTooLargeToSearch() {
        Expr small = Expr.count(VALUE.le(50));
        Rule many = Rule.each(Scope.over(97, 98, 99), small.ge(3));
        Rule few = Rule.each(Scope.every(3), small.le(2));
        Problem problem = Problem.line(Items.range(1, 100))
                .with(Rule.each(Scope.every(2), A.minus(B).abs().ge(3)), many, few);
        Satisfiability existence = new Satisfiability(Budget.standard(), (part, budget) -> false);
        SamplingPlan.Refusal refusal = existence.shrink((Satisfiability.None) existence.settle(Shapes.space(problem)));
        assertThat(refusal.rules()).containsExactly(many, few);
        assertThat(refusal.minimal()).isTrue();
    }
}
