package clocktower.internal.engine.local;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.BruteForce;
import clocktower.RandomAlong;
import clocktower.RandomProblems;
import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.internal.scoring.LocalMove;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Problem;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ScoredOrderTest {
    private static final int CASES = 120 * Integer.getInteger("seeds", 1);

    @Test
    void theCostAfterAnyMovesIsThatOfAFreshStartAndZeroJustForValidOrders() {
        for (int seed = 0; seed < CASES * 5 / 4; seed++) {
            Problem problem = seed < CASES
                    ? RandomProblems.next(new Random(seed), 2 + seed % 11)
                    : RandomAlong.next(new Random(seed), 2 + seed % 5);
            ReferenceEvaluator reference = new ReferenceEvaluator(problem, Budget.untimed());
            ScoredOrder moved = new ScoredOrder(Shapes.space(problem).model, Budget.standard());
            ScoredOrder fresh = new ScoredOrder(Shapes.space(problem).model, Budget.standard());
            SplitMix64 dice = new SplitMix64(seed);
            moved.start(moved.shuffled(dice));
            for (int move = 0; move < 100; move++) {
                moved.blames(dice.nextInt(moved.n));
                moved.attempt(dice.nextInt(moved.n), dice.nextInt(3) == 0 ? 1000 : dice.nextInt(2), dice);
                boolean valid = reference.obeysAll(moved.order());
                assertThat(fresh.admits(moved.order())).as("seed %d", seed).isEqualTo(valid);
                fresh.start(moved.order());
                assertThat(moved.cost()).as("seed %d", seed).isEqualTo(fresh.cost());
                assertThat(moved.cost() == 0).as("seed %d", seed).isEqualTo(valid);
            }
        }
    }

    @Test
    void repairFindsAnOrderJustIfThereIsOne() {
        for (int seed = 0; seed < CASES / 2; seed++) {
            Problem problem = RandomProblems.next(new Random(seed), 1 + seed % 6);
            int[] order = MinConflicts.find(Shapes.space(problem).model, new Random(seed), 300_000, Budget.standard());
            if (BruteForce.classes(problem).isEmpty()) {
                assertThat(order).as("seed %d", seed).isNull();
            } else {
                assertThat(order)
                        .as("seed %d", seed)
                        .isNotNull()
                        .matches(new ReferenceEvaluator(problem, Budget.untimed())::obeysAll);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void eachMoveIsProposedAsOftenAsItsUndoing(boolean ring) {
        int[] identity = IntStream.range(0, 6).toArray();
        LocalMove move = new LocalMove(6, ring, identity);
        move.start(identity);
        SplitMix64 dice = new SplitMix64(1);
        Map<List<Integer>, Integer> times = new HashMap<>();
        for (int trial = 0; trial < 300_000; trial++) {
            move.propose(dice.nextInt(6), dice);
            times.merge(Arrays.stream(move.after).boxed().toList(), 1, Integer::sum);
            move.settle(false);
        }
        times.forEach((image, count) -> {
            int undone = times.getOrDefault(
                    IntStream.range(0, 6).mapToObj(image::indexOf).toList(), 0);
            assertThat(image).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5);
            assertThat((double) Math.abs(count - undone)).as("%s", image).isLessThan(4 * Math.sqrt(count + undone));
        });
    }

    @Test
    void theDiceAreSplitMix64() {
        long seed = 42;
        SplitMix64 dice = new SplitMix64(seed);
        SplittableRandom reference = new SplittableRandom(new SplittableRandom(seed).nextLong());
        for (int i = 0; i < 100; i++) {
            assertThat(dice.nextLong()).isEqualTo(reference.nextLong());
        }
    }
}
