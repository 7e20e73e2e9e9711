package clocktower.solve;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.BruteForce;
import clocktower.RandomProblems;
import clocktower.common.Budget;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.local.ScoredOrder;
import clocktower.internal.semantics.Selections;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Items;
import clocktower.problem.Order;
import clocktower.problem.Problem;
import clocktower.problem.Symmetry;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ChoiceTest {
    private static final Items UNEVEN =
            Items.words("A", "A", "A", "A", "B", "B", "C").choose(3);

    @Test
    void necklacesAndBraceletsHaveTheirPublishedCounts() {
        int[] necklaces = {2, 3, 4, 6, 8, 14, 20, 36, 60, 108}; // OEIS A000031
        int[] bracelets = {2, 3, 4, 6, 8, 13, 18, 30, 46, 78}; // OEIS A000029
        for (int n = 1; n <= necklaces.length; n++) {
            Problem beads = Problem.ring(Items.range(0, 1).times(n).choose(n));
            assertThat(Solver.of(beads.upTo(Symmetry.ROTATION)).count().value()).isEqualTo(necklaces[n - 1]);
            assertThat(Solver.of(beads.upTo(Symmetry.ROTATION_AND_MIRROR))
                            .count()
                            .value())
                    .isEqualTo(bracelets[n - 1]);
        }
    }

    @Test
    void itemsThatNoRuleTellsApartShareTheirSubproblems() {
        Count count = Solver.of(Problem.line(Items.range(1, 30).choose(12))).count();
        assertThat(count.value()).isEqualTo(new BigInteger("41430393164160000"));
    }

    @Test
    void eachPrintedChoiceIsDrawnEquallyOften() {
        Selections selections = new Selections(UNEVEN);
        SplitMix64 random = new SplitMix64(1);
        assertEven(() -> selections.draw(random));
    }

    @Test
    void localMovesVisitEachPrintedChoiceEquallyOften() {
        Budget budget = Budget.untimed();
        ScoredOrder scored = new ScoredOrder(SearchSpace.reproducible(Problem.line(UNEVEN), budget).model, budget);
        SplitMix64 random = new SplitMix64(1);
        scored.start(new int[] {0, 0, 0});
        assertEven(() -> {
            for (int move = 0; move < 30; move++) {
                scored.attempt(random.nextInt(scored.n), 0, random);
            }
            return scored.order();
        });
    }

    @Test
    void distinctDrawsGiveEveryClassOfAnyChoice() {
        for (int seed = 0; seed < 20 * Integer.getInteger("seeds", 1); seed++) {
            Problem problem = RandomProblems.choosing(new Random(seed * 0x9E3779B97F4A7C15L));
            assertThat(Shuffler.of(problem, Budget.standard())
                            .distinctOrders(seed)
                            .map(Order::rows)
                            .toList())
                    .as("seed %d", seed)
                    .containsExactlyInAnyOrderElementsOf(BruteForce.classes(problem));
        }
    }

    @Test
    void anOrderOffItsQuotasIsNotValid() {
        Items items = Items.cross(
                        Items.range(1, 2).named("item"), Items.words("x", "y").named("cond"))
                .onePer("item");
        Checker checker = Checker.of(Problem.line(items));
        assertThat(checker.check(new Order(items, List.of(3, 0))).isValid()).isTrue();
        assertThat(checker.check(new Order(items, List.of(0, 1))).broken())
                .extracting(breach -> breach.rule().text())
                .containsExactly("one per item (it has 2 with \"1\")", "one per item (it has 0 with \"2\")");
        assertThat(Checker.of(Problem.line(UNEVEN))
                        .check(new Order(UNEVEN, List.of(0, 1)))
                        .isValid())
                .isFalse();
    }

    /** Each order is expected 400 times, give or take 20. */
    private static void assertEven(Supplier<int[]> draws) {
        int orders = BruteForce.orders(UNEVEN).size();
        Map<String, Long> seen = Stream.generate(draws)
                .limit(400L * orders)
                .collect(Collectors.groupingBy(Arrays::toString, Collectors.counting()));
        assertThat(seen.values()).hasSize(orders).allMatch(times -> times > 320 && times < 480);
    }
}
