package clocktower.internal.task.optimise;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocktower.BruteForce;
import clocktower.RandomObjectives;
import clocktower.RandomProblems;
import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.internal.automaton.Technique;
import clocktower.internal.constraint.Model;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.beam.BeamSearch;
import clocktower.internal.engine.local.Annealer;
import clocktower.internal.engine.tour.TourBranchAndBound;
import clocktower.internal.engine.tour.TourOffers;
import clocktower.internal.engine.tour.TourSearch;
import clocktower.internal.objective.CostModel;
import clocktower.internal.objective.Cutoff;
import clocktower.internal.objective.Incumbent;
import clocktower.internal.objective.ObjectiveScorer;
import clocktower.internal.objective.WeightedGathers;
import clocktower.internal.relaxation.TourGraph;
import clocktower.internal.scoring.CostScorer;
import clocktower.internal.scoring.Rearrangement;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.internal.semantics.Values;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import clocktower.problem.Scope;
import clocktower.problem.Symmetry;
import clocktower.solve.Best;
import clocktower.solve.Solver;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Holds each search by itself against brute force: in a portfolio, a right one would hide a wrong one. */
class OptimiserPropertyTest {
    private static final int SEEDS = Integer.getInteger("seeds", 1);
    private static final Budget BUDGET = Budget.standard().withThreads(1);
    private static final Set<Technique> ALL = EnumSet.allOf(Technique.class);

    @Test
    void beamsFindAndProveTheOptimumAndNoBoundPassesIt() {
        forEach(200, random -> RandomObjectives.sumOfTotals(random, 2 + random.nextInt(5), false), trial -> {
            CostModel costs = CostModel.of(trial.space.model);
            if (costs != null) {
                BeamSearch beam = new BeamSearch(trial.space, costs, trial.incumbent, BUDGET);
                for (int round = 0; round < 7 && !trial.incumbent.isProved(); round++) {
                    beam.round();
                }
                trial.assertProved();
            }
        });
    }

    @Test
    void enumerationFindsAndProvesTheOptimumOfAnyObjective() {
        forEach(
                40,
                random -> {
                    if (random.nextBoolean()) {
                        return RandomObjectives.any(random, 2 + random.nextInt(5));
                    }
                    Problem rules = (random.nextBoolean()
                                    ? RandomProblems.choosing(random)
                                    : RandomProblems.next(random, 5))
                            .upTo(Symmetry.NONE);
                    return rules.maximize(RandomObjectives.formula(random, rules));
                },
                trial -> {
                    Enumeration.Worker worker = Enumeration.of(trial.space, trial.incumbent).new Worker(BUDGET);
                    while (worker.round(1)) {}
                    trial.assertProved();
                });
    }

    @Test
    void enumerationsShareTheirParts() {
        Expr ratio = Expr.apply(
                Op.DIVIDE, Expr.total(Scope.every(2), Shapes.A.times(Shapes.B)), Expr.total(Scope.at(1), Shapes.A));
        Trial trial =
                new Trial(Problem.line(Items.numbers(3, 1, 4, 15, 9, 2, 6, 5)).minimize(ratio), new Random(0));
        Enumeration enumeration = Enumeration.of(trial.space, trial.incumbent);
        List<Enumeration.Worker> workers = List.of(enumeration.new Worker(BUDGET), enumeration.new Worker(BUDGET));
        int turns = 0;
        while (workers.get(turns++ % 2).round(1)) {}
        assertThat(turns).isGreaterThan(2);
        trial.assertProved();
    }

    @Test
    void aTourIsTriedBothWaysWhereRoundingHidesItsDirection() {
        Expr far = Shapes.A.minus(Shapes.B).abs().times(Expr.number(1_000_000_000_000_000L));
        for (Op direction : List.of(Op.LT, Op.GT)) {
            Expr total = Expr.total(Scope.every(2), far.plus(Expr.apply(direction, Shapes.A, Shapes.B)));
            Trial trial =
                    new Trial(Problem.line(Items.numbers(1, 2, 4, 7, 11, 16)).minimize(total), new Random(0));
            CostModel costs = CostModel.of(trial.space.model);
            TourOffers offers = new TourOffers(trial.space.model, costs.tours(), new Cutoff(costs, trial.incumbent));
            TourBranchAndBound search = new TourBranchAndBound(costs.tours(), offers, BUDGET);
            while (search.round(1)) {}
            trial.assertProved();
        }
    }

    @Test
    void branchingOnOneTreesFindsAndProvesTheOptimum() {
        forEach(80, random -> RandomObjectives.sumOfTotals(random, 5 + random.nextInt(3), true), trial -> {
            CostModel costs = CostModel.of(trial.space.model);
            TourOffers offers = new TourOffers(trial.space.model, costs.tours(), new Cutoff(costs, trial.incumbent));
            TourBranchAndBound search = new TourBranchAndBound(costs.tours(), offers, BUDGET);
            while (search.round(1)) {}
            trial.assertProved();
        });
    }

    @Test
    void toursTooLongForBruteForceAreProvedAlikeByEdgesAndByPrefixes() {
        for (int seed = 0; seed < 30 * SEEDS; seed++) {
            Problem problem =
                    RandomObjectives.sumOfTotals(new Random(seed), 12, true).withOnly(List.of());
            Model model = space(problem).model;
            CostModel costs = CostModel.of(model);
            List<Incumbent> found = Stream.generate(() -> new Incumbent(problem, BUDGET, any -> {}, any -> {}))
                    .limit(3)
                    .toList();
            TourGraph tours = costs.tours();
            BeamSearch beam = new BeamSearch(space(problem), costs, found.get(0), BUDGET);
            while (!found.get(0).isProved() && beam.round()) {}
            new TourBranchAndBound(tours, new TourOffers(model, tours, new Cutoff(costs, found.get(1))), BUDGET)
                    .round(1 << 20);
            new TourSearch(tours, new TourOffers(model, tours, new Cutoff(costs, found.get(2))), seed, BUDGET)
                    .round(1 << 18);
            BigFraction optimum = found.get(0).cost();
            assertThat(found.get(1).floor().subtract(optimum).signum())
                    .as("seed %d", seed)
                    .isNotPositive();
            if (costs.rounding == 0) {
                assertThat(found.get(2).cost()).as("seed %d", seed).isEqualTo(optimum);
            }
        }
    }

    @Test
    void aScorersChangesAddUpToItsCost() {
        for (int seed = 0; seed < 200 * SEEDS; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            int size = 3 + random.nextInt(9);
            Problem problem = seed % 3 == 0
                    ? RandomObjectives.any(random, size)
                    : RandomObjectives.sumOfTotals(random, size, false);
            Model model = space(problem).model;
            CostModel costs = CostModel.of(model);
            Rearrangement move = new Rearrangement(model.instance, new StepCounter(BUDGET));
            List<CostScorer> scorers = new ArrayList<>(List.of(new ObjectiveScorer(model.instance, move)));
            if (costs != null) {
                costs.terms.forEach(term -> scorers.add(term.scorer(move)));
                scorers.addAll(costs.breaches(move, scorers));
            }
            long[] sums = scorers.stream().mapToLong(CostScorer::start).toArray();
            for (int step = 0; step < 40 && move.n > 1; step++) {
                int from = random.nextInt(move.n - 1);
                int place = random.nextInt(move.n);
                assertSweeps(scorers, move, from, place);
                int to = from + 2 + random.nextInt(move.n - from - 1);
                switch (random.nextInt(3)) {
                    case 0 -> move.swap(from, from + 1 + random.nextInt(size - from - 1));
                    case 1 -> move.shift(from, from + 1 + random.nextInt(to - from - 1), to);
                    default -> move.reverse(from, to);
                }
                boolean accepted = random.nextBoolean();
                long[] changes = scorers.stream()
                        .mapToLong(scorer -> scorer.change(Long.MAX_VALUE))
                        .toArray();
                for (int i = 0; i < sums.length && accepted; i++) {
                    sums[i] += changes[i];
                    scorers.get(i).accept();
                }
                move.settle(accepted);
            }
            assertThat(scorers.stream().mapToLong(CostScorer::start).toArray())
                    .as("seed %d: %s", seed, Shapes.describe(problem))
                    .containsExactly(sums);
        }
    }

    @Test
    void annealingAloneReachesTheOptimumOfFewItemsUnderRules() {
        int[] missed = {0};
        forEach(
                60,
                random -> random.nextBoolean()
                        ? RandomObjectives.any(random, 5)
                        : RandomObjectives.sumOfTotals(random, 5, false),
                trial -> {
                    Model model = trial.space.model;
                    Annealer annealer = new Annealer(model, CostModel.of(model), trial.incumbent, 0, BUDGET);
                    for (int round = 0; round < 4 && !Objects.equals(trial.incumbent.cost(), trial.optimum); round++) {
                        annealer.round(1 << 15);
                    }
                    missed[0] += Objects.equals(trial.incumbent.cost(), trial.optimum) ? 0 : 1;
                });
        assertThat(missed[0]).isLessThanOrEqualTo(3 * SEEDS);
    }

    @Test
    void anyObjectiveIsProvedInAnyMemory() {
        forEach(
                60,
                random -> random.nextBoolean()
                        ? RandomObjectives.any(random, 6)
                        : RandomObjectives.sumOfTotals(random, 6, false),
                trial -> {
                    Budget budget = BUDGET.withThreads(1 + trial.random.nextInt(4))
                            .withMemory(1L << (8 * trial.random.nextInt(4)));
                    Incumbent.Standing best =
                            Optimiser.best(trial.problem, ALL, budget, trial::assertSound, trial::assertSound);
                    assertThat(best.proved()).isTrue();
                    trial.assertSound(best);
                });
    }

    @Test
    void aBottleneckIsProvedByWayOfTotals() {
        forEach(30, random -> RandomObjectives.bottleneck(random, 6), trial -> {
            Evaluator evaluator = new Evaluator(trial.problem, BUDGET);
            Budget budget = BUDGET.withCancellation(trial.incumbent::isProved);
            trial.incumbent.raiseFloor(trial.optimum == null ? BigFraction.ZERO : trial.optimum.subtract(100_000));
            new TargetSearch(trial.problem, ALL, trial.incumbent, budget).round();
            BottleneckSearch search = new BottleneckSearch(
                    trial.problem, WeightedGathers.of(trial.problem, evaluator), trial.incumbent, budget);
            assertThatThrownBy(() -> search.run(Duration.ofMinutes(1))).isInstanceOf(StoppedException.class);
            trial.assertProved();
        });
    }

    @Test
    void aClockWhoseTotalOutgrowsALongIsNotProvedTooSoon() {
        Expr step = Expr.previous(Expr.column(Items.VALUE))
                .minus(Expr.column(Items.VALUE))
                .abs();
        Expr clock = Expr.apply(
                Op.IF,
                Expr.Measure.POS.le(1),
                Expr.number(0),
                Expr.previous(Expr.column("t")).plus(step));
        long big = 40_000_000_000_000_001L;
        Problem problem = Problem.line(Items.numbers(big, 9 * big, 2 * big, 8 * big, 3 * big, 7 * big + 1))
                .withColumn("t", clock)
                .minimize(Expr.total(Scope.every(1), Expr.column("t")));
        Trial trial = new Trial(problem, new Random(0));
        trial.assertSound(Optimiser.best(problem, ALL, BUDGET, trial::assertSound, trial::assertSound));
    }

    @Test
    void fractionsWithoutACommonUnitAreProved() {
        Expr rise = Expr.apply(Op.DIVIDE, Shapes.A.minus(Shapes.B).abs(), Shapes.A);
        Problem problem = Problem.line(Items.numbers(101, 137, 211, 263, 307, 419, 523, 601, 709))
                .minimize(Expr.total(Scope.every(2), rise));
        Best best = Solver.of(problem).best();
        assertThat(best.proved()).isTrue();
        assertThat(best.order().rows()).containsExactly(8, 7, 6, 5, 4, 3, 2, 1, 0);
    }

    private static void assertSweeps(List<CostScorer> scorers, Rearrangement move, int from, int to) {
        for (CostScorer scorer : scorers) {
            long[] changes = new long[move.n];
            if (from != to && scorer.sweep(from, changes)) {
                move.shift(Math.min(from, to), to < from ? from : from + 1, Math.max(from, to) + 1);
                assertThat(changes[to]).isEqualTo(scorer.change(Long.MAX_VALUE));
                move.settle(false);
            }
        }
    }

    private static SearchSpace space(Problem problem) {
        return SearchSpace.of(problem, ALL, BUDGET, CostModel.divider(problem, BUDGET));
    }

    private static void forEach(int times, Function<Random, Problem> problems, Consumer<Trial> check) {
        for (int seed = 0; seed < times * SEEDS; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            Problem problem = problems.apply(random);
            try {
                check.accept(new Trial(problem, random));
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("seed " + seed + ": " + Shapes.describe(problem), failure);
            }
        }
    }

    /** A problem with its least cost, and an incumbent that is held against that at each change. */
    private static final class Trial {
        final Problem problem;
        final Random random;
        final SearchSpace space;
        final Incumbent incumbent;
        BigFraction optimum;

        Trial(Problem problem, Random random) {
            this.problem = problem;
            this.random = random;
            space = space(problem);
            incumbent = new Incumbent(problem, BUDGET, this::assertSound, this::assertSound);
            ReferenceEvaluator reference = new ReferenceEvaluator(problem, BUDGET);
            for (int[] rows : BruteForce.orders(problem.items())) {
                if (reference.obeysAll(rows)) {
                    BigFraction cost = incumbent.signed(
                            Values.fraction(reference.value(problem.objective().value(), rows)));
                    optimum = optimum == null || cost.subtract(optimum).signum() < 0 ? cost : optimum;
                }
            }
        }

        void assertSound(Incumbent.Standing standing) {
            if (standing.proved()) {
                assertThat(standing.value()).isEqualTo(optimum == null ? null : incumbent.signed(optimum));
            } else if (standing.bound() != null && optimum != null) {
                assertThat(incumbent.signed(standing.bound()).subtract(optimum).signum())
                        .isNotPositive();
            }
        }

        void assertProved() {
            assertThat(incumbent.isProved()).isTrue();
            assertSound(incumbent.standing());
        }
    }
}
