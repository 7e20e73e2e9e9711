package clocktower.internal.task.sample;

import static clocktower.Shapes.A;
import static clocktower.Shapes.B;
import static org.assertj.core.api.Assertions.assertThat;

import clocktower.BruteForce;
import clocktower.RandomProblems;
import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.local.ScoredOrder;
import clocktower.internal.model.ItemNames;
import clocktower.internal.util.SplitMix64;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Cell;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import clocktower.problem.Symmetry;
import clocktower.solve.Shuffler;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Chi-squared tests, over all classes of small problems, of the ways that ask for a structure. */
class DesignFairnessTest {
    private static final Expr BLOCK = Expr.column("block");
    private static final Rule UNLIKE = Rule.each(Scope.every(2), A.ne(B));

    /** Blocks that allow different numbers of orders when they come first. Few moves lead from one sequence to another. */
    private static final Problem BLOCKS = Problem.line(table("x 1", "x 1", "x 2", "y 1", "y 2", "y 3", "z 2"))
            .with(Rule.each(Scope.at(1), A.eq(Expr.number(1))));

    private static Items table(String... rows) {
        return Items.table(
                List.of("block", "value"),
                Stream.of(rows)
                        .map(row -> Stream.of(row.split(" ")).map(Cell::of).toList())
                        .toList());
    }

    private static @Nullable SamplingPlan plan(String way, Problem problem) {
        SamplingPlanner planner = new SamplingPlanner(problem, Budget.standard(), (part, budget) -> false);
        SearchSpace space = Shapes.space(problem);
        ScoredOrder scored = new ScoredOrder(space.model, Budget.standard());
        return switch (way) {
            case "parts" -> planner.parted();
            case "tours" -> planner.toured();
            case "walk" -> planner.walked();
            case "lags" -> planner.lagged();
            case "levels" -> planner.levelled();
            case "chains" -> {
                SamplingPlan plan = planner.searched(true);
                assertThat(plan).isInstanceOf(SamplingPlan.Chained.class);
                yield plan;
            }
            default -> {
                // With no mixing after it, which would hide a bias.
                Sampler orders = PopulationSampler.checked(
                        new CursorGrowth(space, scored.counter),
                        space.kinds(),
                        scored.counter,
                        PopulationSampler.SOME_STEPS,
                        any -> true);
                yield new SamplingPlan.Populated(
                        OrbitSampling.overClasses(orders, problem.symmetry(), OrbitSampling.mostSelfImages(problem)));
            }
        };
    }

    static Stream<Arguments> designs() {
        Items three = Items.range(1, 3);
        Rule transitions = Rule.balance(Scope.every(2), A, B);
        Expr changes = Expr.total(Scope.every(2), Expr.item(0, "block").ne(Expr.item(1, "block")));
        Expr sameBlock = Expr.item(0, "block").eq(Expr.item(1, "block"));
        Problem equal =
                Problem.line(table("x 1", "x 1", "x 2", "y 1", "y 2", "y 3")).withOnly(BLOCKS.rules());
        Problem pairs = Problem.line(table("x 1", "x 2", "y 1", "y 2", "z 1", "z 2", "w 1"))
                .with(Rule.lag(1, 3, "block"), Rule.inOrder("block", BLOCK.ne(Expr.text("z"))));
        Problem onePer = Problem.line(
                        table("x 1", "x 2", "y 1", "y 2", "z 1", "z 2", "w 2").onePer("block"))
                .with(Rule.balance(Scope.every(1), A), Rule.together("value"));
        Problem some = Problem.line(Items.numbers(1, 1, 1, 2, 2, 3).choose(4)).with(UNLIKE);
        return Stream.of(
                Arguments.of("chains", onePer),
                Arguments.of("chains", some),
                Arguments.of("chains", Problem.line(three.times(2)).with(Rule.lag(1, 3, "value"))),
                Arguments.of("population", onePer),
                Arguments.of("population", some),
                Arguments.of(
                        "levels",
                        Problem.line(Items.numbers(1, 1, 1, 2, 2, 2, 3))
                                .with(Rule.balance(Scope.every(2), List.of(A, B), A.ne(B)))),
                Arguments.of(
                        "lags",
                        Problem.line(table("x 1", "x 2", "y 1", "y 1", "z 3", "z 2", "w 1"))
                                .with(
                                        Rule.lag(0, 1, "block", BLOCK.eq(Expr.text("x"))),
                                        Rule.lag(2, 4, "block", BLOCK.ne(Expr.text("x"))),
                                        Rule.each(Scope.runs("value"), Expr.Measure.LENGTH.le(2)))),
                Arguments.of("parts", BLOCKS.with(Rule.within("block", UNLIKE))),
                Arguments.of("parts", BLOCKS.with(Rule.together("block"), UNLIKE)),
                Arguments.of("parts", BLOCKS.with(Rule.require(changes.le(2)))),
                Arguments.of("parts", BLOCKS.with(Rule.each(Scope.pairs(), sameBlock.implies(Expr.Measure.GAP.le(2))))),
                Arguments.of("parts", equal.with(Rule.each(Scope.runs("block"), Expr.Measure.LENGTH.ge(3)))),
                Arguments.of(
                        "parts",
                        equal.with(Rule.each(
                                Scope.blocks(3), new Expr.Aggregate(Expr.Aggregate.Kind.DISTINCT, BLOCK).le(1)))),
                Arguments.of("parts", BLOCKS.with(Rule.inPlace(BLOCK.eq(Expr.text("y"))))),
                Arguments.of(
                        "parts",
                        Problem.ring(BLOCKS.items()).upTo(Symmetry.ROTATION).with(Rule.together("block"))),
                Arguments.of("tours", Problem.line(Items.range(1, 2).times(4)).with(transitions)),
                Arguments.of(
                        "tours",
                        Problem.line(three.times(2).and(Items.numbers(1))).with(transitions)),
                Arguments.of(
                        "tours",
                        Problem.ring(three.times(3)).upTo(Symmetry.ROTATION).with(transitions)),
                Arguments.of(
                        "tours",
                        Problem.line(Items.numbers(1, 1, 1, 2, 2, 2, 2, 3))
                                .with(Rule.balance(Scope.every(2), List.of(A, B), A.ne(B)))),
                Arguments.of(
                        "tours",
                        Problem.line(Items.range(1, 2).times(4)).with(Rule.balance(Scope.every(3), A, Expr.item(2)))),
                Arguments.of("walk", BLOCKS.with(Rule.each(Scope.runs("block"), Expr.Measure.LENGTH.le(1)))),
                Arguments.of("lags", pairs),
                Arguments.of(
                        "lags",
                        Problem.line(Items.numbers(1, 1, 1, 2, 2, 3, 3, 4)).with(Rule.lag(1, 2, "value"))),
                Arguments.of("population", BLOCKS.with(Rule.within("block", UNLIKE))),
                Arguments.of("population", Shapes.queens(7)));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("designs")
    void eachWayDrawsEachClassEquallyOften(String way, Problem problem) {
        assertThat(FairnessTest.deviation(problem, ((SamplingPlan.Drawn) plan(way, problem)).sampler()))
                .isLessThan(FairnessTest.LIMIT);
    }

    @Test
    void whereverAWayFitsARandomProblemItIsFairAndRefusesOnlyTheImpossible() {
        Map<String, Integer> fitted = new HashMap<>();
        for (int seed = 0; seed < 80 * Integer.getInteger("seeds", 1); seed++) {
            Problem problem = RandomProblems.next(new Random(seed), 4 + seed % 2);
            int classes = BruteForce.classes(problem).size();
            // A way gives up on an impossible problem only after a long trial, so few of those are tried.
            for (String way : classes > 0 || seed % 16 == 0 ? List.of("parts", "tours", "walk") : List.<String>of()) {
                SamplingPlan plan = plan(way, problem);
                if (plan != null) {
                    assertThat(plan instanceof SamplingPlan.Refusal)
                            .as("seed %d, %s", seed, way)
                            .isEqualTo(classes == 0);
                }
                if (plan instanceof SamplingPlan.Drawn drawn && classes > 1) {
                    fitted.merge(way, 1, Integer::sum);
                    assertThat(FairnessTest.deviation(problem, drawn.sampler()))
                            .as("seed %d, %s", seed, way)
                            .isLessThan(FairnessTest.LIMIT);
                }
            }
        }
        assertThat(fitted).containsOnlyKeys("parts", "tours", "walk");
    }

    @Test
    void aWalkIsFairWithAnyLengthOfTail() {
        Problem problem = Problem.line(Items.numbers(1, 1, 1, 1, 2, 2, 3, 3))
                .with(Rule.each(Scope.runs("value"), Expr.Measure.LENGTH.le(2)));
        for (long cells : new long[] {0, 200, 600}) {
            ScoredOrder scored = new ScoredOrder(Shapes.space(problem).model, Budget.standard());
            WalkWithTail walk = WalkWithTail.of(Shapes.space(problem).model, scored);
            walk.grow(cells);
            assertThat(FairnessTest.deviation(problem, new RejectionSampler(walk, scored)))
                    .isLessThan(FairnessTest.LIMIT);
        }
    }

    @Test
    void blocksThatDifferOnlyInTheirStimuliShareOnePlan() {
        Items trials = Items.cross(
                Items.range(1, 3).named("block"),
                Items.range(1, 4).named("stimulus"),
                Items.range(1, 2).named("value"));
        Map<List<Object>, SamplingPlan> known = new HashMap<>();
        Problem problem = Problem.line(trials).with(Rule.within("block", UNLIKE));
        assertThat(new SamplingPlanner(problem, Budget.standard(), (part, budget) -> false, known).parted())
                .isInstanceOf(SamplingPlan.Parted.class);
        assertThat(known).hasSize(1);
    }

    @Test
    void theCheckFailsASamplerThatIgnoresTheWeights() {
        Problem problem = Problem.line(
                        Items.numbers(1).times(20).and(Items.numbers(2, 3).times(12)))
                .with(Rule.each(Scope.runs("value"), Expr.Measure.LENGTH.le(1)));
        SearchSpace space = Shapes.space(problem);
        SplitMix64 random = new SplitMix64(1);
        CountingSampler exact = CountingSampler.of(space, Long.MAX_VALUE, Budget.standard());
        // It takes any item that may come next, and starts again where none may.
        CursorGrowth growth = new CursorGrowth(space, new StepCounter(Budget.standard()));
        Sampler greedy = dice -> {
            while (true) {
                int depth = 0;
                while (depth < growth.steps() && growth.step(depth, dice) > 0) {
                    depth++;
                }
                int[] order = depth == growth.steps() ? growth.order(dice) : null;
                while (depth > 0) {
                    growth.undo(--depth);
                }
                if (order != null) {
                    return order;
                }
            }
        };
        Function<Sampler, List<Population.Family>> drawn =
                sampler -> Stream.generate(() -> new Population.Family(1, sampler.draw(random)))
                        .limit(120)
                        .toList();
        assertThat(Agreement.holds(drawn.apply(exact::draw), drawn.apply(exact::draw), space.kinds()))
                .isTrue();
        assertThat(Agreement.holds(drawn.apply(exact::draw), drawn.apply(greedy), space.kinds()))
                .isFalse();
    }

    @Test
    void blocksComeFirstByTheirShareOfTheOrders() {
        List<String> rows = new ArrayList<>();
        for (int i = 0; i < 24; i++) {
            rows.addAll(List.of("x " + (i < 18 ? 0 : i), "y " + (i < 12 ? 0 : i), "z " + (i < 6 ? 0 : i)));
        }
        Problem problem = Problem.line(table(rows.toArray(String[]::new)))
                .with(
                        Rule.each(Scope.runs("block"), Expr.Measure.LENGTH.ge(24)),
                        Rule.each(Scope.at(1, 2), A.le(0)),
                        Rule.each(Scope.every(2), A.minus(B).abs().ne(Expr.number(100))));
        Shuffler shuffler = Shuffler.of(problem, Budget.standard());
        long first = shuffler.orders(1)
                .limit(1000)
                .filter(order -> order.cells().get(0).get(0).text().equals("x"))
                .count();
        // 18 * 17 against 12 * 11 and 6 * 5 is 65.4%, with a standard error of 1.5%.
        assertThat(shuffler.fairness()).isEqualTo(Shuffler.Fairness.EXACT);
        assertThat(first).isBetween(600L, 708L);
    }

    @Test
    void aConflictIsToldInTransitionsAndRows() {
        Problem asked = Problem.line(Items.range(1, 2).times(16));
        for (int pair = 0; pair < 4; pair++) {
            Expr wanted = A.eq(Expr.number(1 + pair / 2)).and(B.eq(Expr.number(1 + pair % 2)));
            asked = asked.with(Rule.require(Expr.total(Scope.every(2), wanted).eq(Expr.number(8))));
        }
        assertThat(reason(asked)).isEqualTo("32 transitions are asked for, and 32 items have 31");
        assertThat(reason(Problem.line(table("x 1", "x 2", "x 3", "y 1")).with(Rule.balance(Scope.every(1), BLOCK))))
                .isEqualTo("there are 3 items with block x, but only 1 item with block y");
        assertThat(ItemNames.name(table("x 1", "x 2", "y 1", "y 2"), row -> row % 3 == 0))
                .isEqualTo("2 items (block/value: x/1, y/2)");
    }

    private static String reason(Problem problem) {
        return Shuffler.of(problem, Budget.standard()).conflict().orElseThrow().reason();
    }
}
