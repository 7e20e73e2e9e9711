package clocktower.solve;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.BruteForce;
import clocktower.RandomAlong;
import clocktower.RandomProblems;
import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.common.Workers;
import clocktower.internal.automaton.Technique;
import clocktower.problem.Order;
import clocktower.problem.Problem;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Holds the engine, under any switches, threads and memory, against brute force. {@code -Dseeds=20} tries more. */
class SolverPropertyTest {
    private static final int SEEDS = Integer.getInteger("seeds", 1);
    private static final int COMBINATIONS = 1 << Technique.values().length;
    private static final Set<Technique> ALL = EnumSet.allOf(Technique.class);

    @Test
    void anyProblemCountsListsAndOptimisesAsBruteForceDoes() {
        forEach(200, RandomProblems::next, SolverPropertyTest::assertAgreesWithBruteForce);
    }

    @Test
    void aChoiceOfItemsCountsListsAndOptimisesAsBruteForceDoes() {
        forEach(80, RandomProblems::choosing, SolverPropertyTest::assertAgreesWithBruteForce);
    }

    private static void assertAgreesWithBruteForce(Problem problem, Random random) {
        List<List<Integer>> classes = BruteForce.classes(problem);
        for (Set<Technique> techniques : List.of(ALL, techniques(random.nextInt(COMBINATIONS)))) {
            Solver solver = new Solver(problem, techniques, Method.DEPTH_FIRST, budget(random));
            assertCounts(solver, classes.size());
            assertCounts(new Solver(problem, techniques, Method.LAYERS, budget(random)), classes.size());
            assertLists(solver, classes, random);
            assertOptimises(solver, problem, classes);
        }
    }

    @Test
    void whatLooksAlongTheOrderCountsListsAndOptimisesAsBruteForceDoes() {
        forEach(
                60,
                random -> random.nextInt(4) == 0 ? RandomAlong.choosing(random) : RandomAlong.next(random),
                (problem, random) -> {
                    List<List<Integer>> classes = BruteForce.classes(problem);
                    Solver solver = Solver.of(problem, budget(random));
                    assertCounts(solver, classes.size());
                    assertCounts(solver.using(Method.LAYERS), classes.size());
                    assertCounts(solver.using(method(random)), classes.size());
                    assertLists(solver, classes, random);
                    assertOptimises(solver, problem, classes);
                });
    }

    @Test
    void everyCombinationOfSwitchesCountsWindowSumsAlike() {
        forEach(20, random -> Shapes.windowSums(random, 3 + random.nextInt(4)), (problem, random) -> {
            int classes = BruteForce.classes(problem).size();
            for (int combination = 0; combination < COMBINATIONS; combination++) {
                assertCounts(new Solver(problem, techniques(combination), Method.DEPTH_FIRST, budget(random)), classes);
            }
        });
    }

    /** Bounds and the cache come into their own at sizes that brute force cannot reach quickly. */
    @Test
    void largerProblemsCountAsPlainBacktrackingDoes() {
        forEach(40, random -> Shapes.any(random, 8 + random.nextInt(2)), (problem, random) -> {
            Count plain = Solver.of(problem).using(Method.BACKTRACK).count();
            assertThat(Solver.of(problem, budget(random)).count().value()).isEqualTo(plain.value());
            assertThat(Solver.of(problem, budget(random))
                            .using(Method.LAYERS)
                            .count()
                            .value())
                    .isEqualTo(plain.value());
        });
    }

    @Test
    void tightWindowSumsLoseNothingToTheDerivedBounds() {
        forEach(20, random -> Shapes.windowSums(random, 9 + random.nextInt(3)), (problem, random) -> {
            Set<Technique> unbounded = EnumSet.of(Technique.CUT, Technique.MERGE, Technique.CACHE);
            BigInteger plain = new Solver(problem, unbounded, Method.DEPTH_FIRST, Budget.standard())
                    .count()
                    .value();
            assertThat(Solver.of(problem).count().value()).isEqualTo(plain);
            assertThat(Solver.of(problem, budget(random))
                            .using(Method.LAYERS)
                            .count()
                            .value())
                    .isEqualTo(plain);
        });
    }

    @Test
    void storedPartsAddUpToTheCountUnderAnyMethod() {
        forEach(80, SolverPropertyTest::any, (problem, random) -> {
            Solver solver = Solver.of(problem);
            String text = solver.using(method(random)).split().toText();
            Split split = Split.fromText(
                    random.nextBoolean() || Split.fromText(text).method() != Method.DEPTH_FIRST
                            ? text
                            : text.replaceFirst("2;\\w+", "1"));
            BigInteger sum = IntStream.range(0, split.size())
                    .mapToObj(solver.using(method(random)).shares(split))
                    .reduce(BigInteger.ZERO, BigInteger::add);
            assertThat(split.total(sum)).isEqualTo(BruteForce.classes(problem).size());
        });
    }

    @Test
    void anObserverHearsEveryCallAndAReasonForEveryCut() {
        forEach(100, SolverPropertyTest::any, (problem, random) -> {
            long[] open = {0};
            Count count = Solver.of(problem).using(method(random)).observe(List.of(), new Observer() {
                @Override
                public void enter(Prefix prefix) {
                    assertThat(prefix.length()).isEqualTo(open[0]++);
                }

                @Override
                public void cut(Prefix prefix, int row, String reason, Supplier<String> detail) {
                    assertThat(prefix.unused(row)).isPositive();
                    assertThat(detail.get()).as(reason).isNotEmpty();
                }

                @Override
                public void leave(Prefix prefix, BigInteger solutions, long calls, boolean reused) {
                    open[0]--;
                }
            });
            assertThat(open[0]).isZero();
            assertThat(count.value()).isEqualTo(BruteForce.classes(problem).size());
        });
    }

    /** Wherever a stop falls, what is claimed must hold. */
    @Test
    void aStoppedSearchClaimsNothingFalse() {
        forEach(80, RandomProblems::next, (problem, random) -> {
            Solver solver = Solver.of(problem).using(method(random));
            Count count = solver.within(stoppingAfter(random.nextInt(100))).count();
            BigInteger truth = solver.count().value();
            assertThat(count.value()).isBetween(count.exact() ? truth : BigInteger.ZERO, truth);
            if (problem.objective() != null) {
                Best best = solver.within(stoppingAfter(random.nextInt(100))).best();
                BigFraction optimum = solver.best().value();
                assertThat(best.proved() ? best.value() : optimum).isEqualTo(optimum);
                if (best.bound() != null && optimum != null) {
                    assertThat(best.bound().compareTo(optimum)
                                    * (problem.objective().maximize() ? -1 : 1))
                            .isNotPositive();
                }
            }
        });
    }

    private static Problem any(Random random) {
        return random.nextInt(3) == 0 ? RandomAlong.next(random) : RandomProblems.next(random);
    }

    private static Budget stoppingAfter(int looks) {
        AtomicInteger asked = new AtomicInteger();
        return Budget.standard().withCancellation(() -> asked.incrementAndGet() > looks);
    }

    private static void assertCounts(Solver solver, int classes) {
        Count count = solver.count();
        assertThat(count.value()).isEqualTo(classes);
        assertThat(count.exact()).isTrue();
    }

    private static void assertLists(Solver solver, List<List<Integer>> classes, Random random) {
        List<List<Integer>> listed = solver.list().map(Order::rows).toList();
        assertThat(listed).hasSameSizeAs(classes);
        assertThat(Set.copyOf(listed)).isEqualTo(Set.copyOf(classes));
        int skip = random.nextInt(listed.size() + 2);
        assertThat(solver.within(budget(random))
                        .list(BigInteger.valueOf(skip))
                        .map(Order::rows)
                        .toList())
                .isEqualTo(listed.subList(Math.min(skip, listed.size()), listed.size()));
    }

    private static void assertOptimises(Solver solver, Problem problem, List<List<Integer>> classes) {
        if (problem.objective() == null) {
            return;
        }
        Checker checker = Checker.of(problem);
        int sign = problem.objective().maximize() ? -1 : 1;
        BigFraction expected = classes.stream()
                .map(rows -> checker.check(new Order(problem.items(), rows)).value())
                .min((x, y) -> sign * x.compareTo(y))
                .orElse(null);
        Best best = solver.best();
        assertThat(best.proved()).isTrue();
        assertThat(best.value()).isEqualTo(expected);
        if (expected != null) {
            assertThat(classes).contains(best.order().rows());
            assertThat(checker.check(best.order()).value()).isEqualTo(expected);
        }
    }

    private static void forEach(int times, Function<Random, Problem> problems, BiConsumer<Problem, Random> check) {
        for (int seed = 0; seed < times * SEEDS; seed++) {
            Random random = new Random(seed * 0x9E3779B97F4A7C15L);
            Problem problem = problems.apply(random);
            try {
                check.accept(problem, random);
            } catch (AssertionError | RuntimeException failure) {
                throw new AssertionError("seed " + seed + ": " + Shapes.describe(problem), failure);
            }
        }
    }

    private static Set<Technique> techniques(int combination) {
        Set<Technique> techniques = EnumSet.allOf(Technique.class);
        techniques.removeIf(
                technique -> (combination >> List.of(Technique.values()).indexOf(technique) & 1) == 0);
        return techniques;
    }

    private static Method method(Random random) {
        List<Method> general = Arrays.stream(Method.values())
                .filter(method -> !method.needsStructure())
                .toList();
        return general.get(random.nextInt(general.size()));
    }

    private static Budget budget(Random random) {
        return (random.nextInt(4) == 0 ? Budget.of(Workers.inline(), 1 << 24) : Budget.standard())
                .withThreads(1 + random.nextInt(3))
                .withMemory(1L << (4 * random.nextInt(7)));
    }
}
