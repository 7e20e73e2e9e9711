package clocktower.internal.task.count;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertNotNull;
import static org.junit.jupiter.api.Assertions.assertThrows;
import static org.junit.jupiter.api.Assertions.assertTrue;

import clocktower.BruteForce;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.internal.constraint.Model;
import clocktower.internal.engine.CountingMethod;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.Jobs;
import clocktower.internal.engine.SearchSpace;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import clocktower.problem.Symmetry;
import clocktower.solve.Method;
import clocktower.solve.Solver;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class StructureMethodsTest {
    private static final int SEEDS = 90 * Integer.getInteger("seeds", 1);
    private static final Expr A = Expr.item(0);
    private static final Expr B = Expr.item(1);
    private static final Expr POS = Expr.Measure.POS;
    private static final Budget BUDGET = Budget.standard().withThreads(2);

    private static final Map<String, CountingMethod> METHODS = Map.of(
            "permanent", StructureMethods::permanent,
            "minors", StructureMethods::minors,
            "frontier", StructureMethods::frontier,
            "exclusion", StructureMethods::inclusionExclusion,
            "walks", StructureMethods::walks,
            "godfrey", StructureMethods::godfrey);

    @Test
    void methodsOnPlacesAgreeWithBruteForce() {
        agree(StructuredProblems::onPlaces, "permanent", "frontier", "exclusion");
    }

    @Test
    void methodsOnNeighboursAgreeWithBruteForce() {
        agree(StructuredProblems::onNeighbours, "minors", "frontier", "exclusion", "walks");
    }

    @Test
    void godfreysSumAgreesWithBruteForce() {
        agree(StructuredProblems::onCopies, "godfrey");
    }

    @Test
    void methodsOnAChoiceOfItemsAgreeWithBruteForce() {
        agree(problems -> problems.choosing(atMostFive(problems::onPlaces)), "permanent", "frontier", "exclusion");
        agree(problems -> problems.choosing(atMostFive(problems::onNeighbours)), "frontier");
    }

    private static Problem atMostFive(Supplier<Problem> source) {
        return Stream.generate(source)
                .filter(problem -> problem.size() <= 5)
                .findFirst()
                .orElseThrow();
    }

    /** Every third problem is a near miss, which a method must either decline or count rightly. */
    private static void agree(Function<StructuredProblems, Problem> source, String... fitting) {
        Map<String, Integer> solvable = new HashMap<>();
        for (int seed = 0; seed < SEEDS; seed++) {
            StructuredProblems problems = new StructuredProblems(seed * 7919L);
            Problem problem = seed % 3 == 0 ? problems.nearMiss(source.apply(problems)) : source.apply(problems);
            BigInteger expected = BigInteger.valueOf(BruteForce.classes(problem).size());
            for (String method : METHODS.keySet()) {
                BigInteger count = count(method, problem);
                if (count != null) {
                    assertEquals(expected, count, method + " on " + problem);
                    solvable.merge(method, expected.signum(), Integer::sum);
                }
            }
        }
        for (String method : fitting) {
            assertTrue(solvable.getOrDefault(method, 0) >= SEEDS / 30, method + " is hardly tried: " + solvable);
        }
    }

    @Test
    void repeatedItemsAreCountedUnderSymmetry() {
        Problem ring = Problem.ring(Items.numbers(1, 1, 2, 2, 3, 3, 4, 4)).upTo(Symmetry.ROTATION_AND_MIRROR);
        Problem primes = ring.with(
                Rule.each(Scope.every(2), Expr.apply(Op.PRIME, A.plus(B)).and(A.ne(B))));
        BigInteger classes = BigInteger.valueOf(BruteForce.classes(primes).size());
        for (Method method : List.of(Method.MINORS, Method.WALKS, Method.FRONTIER, Method.INCLUSION_EXCLUSION)) {
            assertEquals(classes, Solver.of(primes).using(method).count().value(), method.label());
        }
        Problem apart = ring.with(Rule.each(Scope.every(2), A.ne(B)));
        assertEquals(
                BigInteger.valueOf(BruteForce.classes(apart).size()),
                Solver.of(apart).using(Method.GODFREY).count().value());
    }

    @Test
    void skippingSymmetriesThatFixNoPlacementKeepsTheCount() {
        for (int least = 1; least <= 3; least++) {
            Rule spread = Rule.each(Scope.pairs(), A.eq(B).implies(Expr.Measure.GAP.ge(least)));
            Rule notThree = Rule.each(Scope.pairs(), A.eq(B).and(A.le(1)).implies(Expr.Measure.GAP.ne(Expr.number(3))));
            Items items = Items.range(1, 3).times(2);
            for (Problem frame : List.of(
                    Problem.line(items).upTo(Symmetry.MIRROR),
                    Problem.ring(items).upTo(Symmetry.ROTATION_AND_MIRROR))) {
                Problem problem = least == 1 ? frame.with(notThree) : frame.with(spread);
                assertEquals(
                        BigInteger.valueOf(BruteForce.classes(problem).size()),
                        Solver.of(problem).using(Method.GODFREY).count().value());
            }
        }
    }

    @Test
    void derangementsOf200FollowTheirRecurrence() {
        BigInteger expected = BigInteger.ONE;
        for (int n = 1; n <= 200; n++) {
            expected = expected.multiply(BigInteger.valueOf(n)).add(BigInteger.valueOf(n % 2 == 0 ? 1 : -1));
        }
        assertCount(expected.toString(), line(200, 1, A.ne(POS)), "exclusion");
    }

    @Test
    void publishedCountsAreKept() {
        Expr primeSum = Expr.apply(Op.PRIME, A.plus(B));
        assertCount("3484423186862152966838", line(23, 2, A.minus(B).abs().ne(Expr.number(1))), "exclusion"); // A002464
        assertCount("859834538938", line(25, 2, primeSum), "minors"); // A103839
        Expr divides =
                Expr.apply(Op.MOD, A, POS).times(Expr.apply(Op.MOD, POS, A)).eq(Expr.number(0));
        assertCount("33923638848", line(32, 1, divides), "frontier"); // A320843
        Expr prime = Expr.apply(Op.PRIME, A.times(POS).plus(Expr.number(1)));
        assertCount("12597253470226980096", line(36, 1, prime), "permanent"); // A321597
        Rule langford = Rule.each(Scope.pairs(), A.eq(B).implies(Expr.Measure.GAP.eq(A.plus(Expr.number(1)))));
        assertCount("35584", Problem.line(Items.range(1, 11).times(2)).with(langford), "godfrey"); // twice A014552
    }

    /** These span many lanes, blocks, buckets, moduli and limbs, which problems small enough for brute force do not. */
    @Test
    void methodsAgreeWithEachOtherOnLargerProblems() {
        Expr mixed = Expr.apply(Op.MOD, A.times(Expr.number(5)).plus(B.times(B)), Expr.number(7));
        assertAlike(line(14, 2, mixed.le(1).or(B.eq(A.plus(Expr.number(1))))), "frontier", "walks");
        assertAlike(line(17, 2, Expr.apply(Op.PRIME, A.plus(B))), "frontier", "walks", "minors");
        assertAlike(
                line(
                        14,
                        2,
                        Expr.apply(Op.MOD, A.plus(B), Expr.number(2))
                                .eq(Expr.number(1))
                                .and(mixed.le(4))),
                "walks",
                "minors");
        Expr fewBans = A.le(3).and(B.le(6)).and(A.plus(B).ge(5));
        for (int n = 40; n <= 41; n++) {
            assertAlike(line(n, 2, Expr.apply(Op.NOT, fewBans)), "exclusion", "walks");
            assertAlike(line(n, 2, A.plus(B).ne(Expr.number(7))), "exclusion", "walks");
        }
        assertAlike(line(70, 1, A.plus(POS).ge(8)), "exclusion", "permanent");
        assertAlike(line(18, 1, A.minus(POS).abs().ge(2)), "exclusion", "permanent");
    }

    @Test
    void minorsAreExactPast64Bits() {
        BigInteger alternating = Jobs.factorial(13).pow(2).multiply(BigInteger.TWO);
        Expr odd = Expr.apply(Op.MOD, A.plus(B), Expr.number(2)).eq(Expr.number(1));
        assertCount(alternating.toString(), line(26, 2, odd), "minors");
    }

    @Test
    void aSpentBudgetStopsEachMethod() {
        Problem onNeighbours = line(12, 2, Expr.apply(Op.PRIME, A.plus(B)));
        Problem onPlaces = line(12, 1, A.ne(POS));
        for (String method : List.of("minors", "frontier", "walks", "permanent", "exclusion")) {
            Job job = plan(method, method.equals("permanent") ? onPlaces : onNeighbours);
            assertThrows(StoppedException.class, () -> job.share(0, BUDGET.withCancellation(() -> true)), method);
        }
    }

    @Test
    void theFrontierStopsAtTheMemoryLimit() {
        Job job = plan("frontier", line(26, 2, Expr.apply(Op.PRIME, A.plus(B))));
        Budget tight = BUDGET.withMemory(0);
        assertEquals(
                StoppedException.outOfMemory().getMessage(),
                assertThrows(StoppedException.class, () -> job.share(0, tight)).getMessage());
    }

    private static Problem line(int n, int width, Expr condition) {
        return Problem.line(Items.range(1, n)).with(Rule.each(Scope.every(width), condition));
    }

    private static void assertCount(String expected, Problem problem, String method) {
        assertEquals(new BigInteger(expected), count(method, problem), method);
    }

    private static void assertAlike(Problem problem, String... methods) {
        BigInteger first = count(methods[0], problem);
        assertNotNull(first, methods[0]);
        assertTrue(first.signum() > 0);
        for (int i = 1; i < methods.length; i++) {
            assertEquals(first, count(methods[i], problem), methods[i]);
        }
    }

    private static Job plan(String method, Problem problem) {
        return METHODS.get(method)
                .plan(SearchSpace.reproducible(problem, BUDGET).model, Double.POSITIVE_INFINITY, BUDGET);
    }

    /** Null if the method declines. */
    private static BigInteger count(String method, Problem problem) {
        Model model = SearchSpace.reproducible(problem, BUDGET).model;
        Job job = METHODS.get(method).plan(model, Double.POSITIVE_INFINITY, BUDGET);
        if (job == null) {
            return null;
        }
        BigInteger sum = BigInteger.ZERO;
        for (int part = 0; part < job.parts(); part++) {
            sum = sum.add(job.share(part, BUDGET));
        }
        return job.reduction().apply(sum).multiply(model.instance.kinds.fillings(1));
    }
}
