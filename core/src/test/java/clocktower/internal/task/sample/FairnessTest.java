package clocktower.internal.task.sample;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.BruteForce;
import clocktower.RandomProblems;
import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.internal.engine.local.ScoredOrder;
import clocktower.internal.semantics.Orders;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Cell;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import clocktower.problem.Symmetry;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Chi-squared tests over all classes of small problems. */
class FairnessTest {
    /** In standard deviations. A fair sampler passes it once in 30,000 seeds. */
    static final double LIMIT = 4;

    private static final int DRAWS_PER_CLASS = 60;

    private static final Map<String, Function<SamplingPlanner, SamplingPlan>> WAYS = Map.of(
            "counting",
            planner -> planner.counted(Long.MAX_VALUE),
            "rejection",
            planner -> planner.rejecting(planner.scored::shuffled, Integer.MAX_VALUE),
            "rejection from counts",
            SamplingPlanner::rejectingFromEasier,
            "mixing",
            planner -> planner.searched(false));

    /** Copies, so that classes differ in size; and distinct rows that merge into kinds. */
    static Stream<Arguments> waysAndProblems() {
        Rule shortRuns = Rule.each(Scope.runs("value"), Expr.Measure.LENGTH.le(3));
        Items beads = Items.words("A", "A", "A", "A", "B", "B", "C", "C");
        Items songs = Items.table(
                List.of("title", "value"),
                Stream.of("s A", "s A", "t A", "t A", "u B", "v C")
                        .map(row -> Stream.of(row.split(" ")).map(Cell::of).toList())
                        .toList());
        Rule apart = Rule.keep(1, "value", Expr.column("value").ne(Expr.text("A")));
        return Stream.of(beads, songs)
                .flatMap(items -> Stream.concat(
                        Stream.of(Problem.line(items), Problem.line(items).upTo(Symmetry.MIRROR)),
                        Stream.of(Symmetry.values()).map(Problem.ring(items)::upTo)))
                .flatMap(bare ->
                        WAYS.keySet().stream().sorted().map(way -> Arguments.of(way, bare.with(shortRuns, apart))));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("waysAndProblems")
    void eachWayDrawsEachClassEquallyOften(String way, Problem problem) {
        assertThat(deviation(problem, sampler(way, problem))).isLessThan(LIMIT);
    }

    @Test
    void theExactWaysAreFairOnRandomProblems() {
        for (int seed = 0; seed < 60; seed++) {
            Problem problem = RandomProblems.next(new Random(seed), 4 + seed % 2);
            if (BruteForce.classes(problem).size() > 1) {
                String way = seed % 4 < 2 ? "counting" : "rejection";
                assertThat(deviation(problem, sampler(way, problem)))
                        .as("seed %d", seed)
                        .isLessThan(LIMIT);
            }
        }
    }

    @Test
    void theTestRejectsRepairingAShuffle() {
        Problem problem =
                Problem.line(Items.words("A", "A", "A", "B", "B", "C", "C")).with(Rule.keep(1, "value"));
        ReferenceEvaluator reference = new ReferenceEvaluator(problem, Budget.untimed());
        Sampler swapsAClashAway = dice -> {
            int[] order = Orders.sorted(problem.items());
            Orders.shuffle(order, dice);
            for (int place = 1; !reference.obeysAll(order); place = place % (order.length - 1) + 1) {
                if (order[place] == order[place - 1]) {
                    Orders.swap(order, place, dice.nextInt(order.length));
                }
            }
            return order;
        };
        assertThat(deviation(problem, swapsAClashAway)).isGreaterThan(LIMIT);
    }

    @Test
    void theTestRejectsIgnoringTheSizesOfClasses() {
        Problem problem = Problem.ring(Items.range(1, 2).times(4)).upTo(Symmetry.ROTATION_AND_MIRROR);
        Sampler anyOrder = new ScoredOrder(Shapes.space(problem).model, Budget.standard())::shuffled;
        assertThat(deviation(problem, OrbitSampling.overClasses(anyOrder, problem.symmetry(), 1)))
                .isGreaterThan(LIMIT);
    }

    @Test
    void selfImagesAreCountedAndBounded() {
        for (int seed = 0; seed < 200; seed++) {
            Problem problem = RandomProblems.next(new Random(seed), 1 + seed % 6);
            for (int[] order : BruteForce.orders(problem.items())) {
                long same = BruteForce.images(problem, order).stream()
                        .filter(image -> Arrays.equals(image, order))
                        .count();
                assertThat(OrbitSampling.selfImages(order, problem.symmetry()))
                        .isEqualTo(same)
                        .isLessThanOrEqualTo(OrbitSampling.mostSelfImages(problem));
            }
        }
    }

    static Sampler sampler(String way, Problem problem) {
        SamplingPlanner planner = new SamplingPlanner(problem, Budget.standard(), (part, budget) -> false);
        return ((SamplingPlan.Drawn) WAYS.get(way).apply(planner)).sampler();
    }

    /** Chi-squared as a standard normal deviate, by Wilson and Hilferty's cube root. */
    static double deviation(Problem problem, Sampler sampler) {
        List<List<Integer>> classes = BruteForce.classes(problem);
        Map<List<Integer>, Integer> times = new HashMap<>();
        SplitMix64 dice = new SplitMix64(1);
        for (int draw = 0; draw < DRAWS_PER_CLASS * classes.size(); draw++) {
            times.merge(Arrays.stream(sampler.draw(dice)).boxed().toList(), 1, Integer::sum);
        }
        assertThat(classes).hasSizeGreaterThan(1).containsAll(times.keySet());
        double chiSquared = classes.stream()
                .mapToDouble(order -> Math.pow(times.getOrDefault(order, 0) - DRAWS_PER_CLASS, 2) / DRAWS_PER_CLASS)
                .sum();
        double variance = 2.0 / 9 / (classes.size() - 1);
        return (Math.cbrt(chiSquared / (classes.size() - 1)) - 1 + variance) / Math.sqrt(variance);
    }
}
