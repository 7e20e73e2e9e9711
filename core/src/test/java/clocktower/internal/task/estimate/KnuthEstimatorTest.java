package clocktower.internal.task.estimate;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.internal.automaton.Technique;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.beam.LevelExpander;
import clocktower.internal.util.LogNumbers;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Items;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import clocktower.problem.Symmetry;
import clocktower.solve.Count;
import clocktower.solve.Method;
import clocktower.solve.Solver;
import java.math.BigInteger;
import java.util.EnumSet;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class KnuthEstimatorTest {
    private static KnuthEstimator.Finding probe(Problem problem, int width, int times, long seed) {
        SearchSpace space = SearchSpace.of(problem, EnumSet.allOf(Technique.class), Budget.standard());
        KnuthEstimator probes = new KnuthEstimator(space, BurnsideSum.of(space));
        SplitMix64 random = new SplitMix64(seed);
        List<LevelExpander> sweeps = probes.sweeps(random, Budget.standard());
        for (int i = 0; i < times; i++) {
            probes.sweep(sweeps, width, random);
        }
        return probes.finding();
    }

    @Test
    void intervalsMostlyHoldTheCount() {
        Problem necklaces = Problem.ring(Items.range(1, 4).times(4))
                .upTo(Symmetry.ROTATION_AND_MIRROR)
                .with(Rule.each(Scope.every(2), Shapes.A.ne(Shapes.B)));
        for (Problem problem : List.of(Shapes.queens(10), Shapes.sums(14, Op.PRIME), necklaces)) {
            double truth = LogNumbers.of(Solver.of(problem).count().value());
            long held = IntStream.range(0, 40)
                    .mapToObj(seed -> probe(problem, 16, 40, seed))
                    .filter(finding -> finding.telling() && finding.low() <= truth && truth <= finding.high())
                    .count();
            assertThat(held).as(Shapes.describe(problem)).isGreaterThanOrEqualTo(34);
        }
    }

    @Test
    void callsAreForeseenWithinAFactorOfThree() {
        for (Problem problem : List.of(Shapes.queens(11), Shapes.derangements(14))) {
            TreeSize tree = probe(problem, 64, 40, 1).tree();
            // The second is too little for the derangements' cache.
            for (long memory : new long[] {1 << 28, 1 << 17}) {
                Count count = Solver.of(problem)
                        .using(Method.DEPTH_FIRST)
                        .within(Budget.standard().withThreads(1).withMemory(memory))
                        .count();
                assertThat(tree.callsWithin(memory) / (double) count.calls()).isBetween(1 / 3.0, 3.0);
            }
        }
    }

    @Test
    void aNeedleInAHaystackGivesNoInterval() {
        assertThat(probe(Shapes.costas(20), 4, 20, 1).telling()).isFalse();
    }

    @Test
    void logarithmsKeepSixDigitsOfAnyNumber() {
        BigInteger huge = new BigInteger("123456" + "0".repeat(5000));
        assertThat(LogNumbers.number(LogNumbers.of(huge))).isEqualTo(huge);
        assertThat(LogNumbers.number(LogNumbers.add(LogNumbers.ZERO, LogNumbers.add(Math.log(2), Math.log(5)))))
                .isEqualTo(7);
    }
}
