package clocktower.internal.constraint.sum;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import clocktower.Shapes;
import clocktower.internal.constraint.StretchBound;
import clocktower.internal.model.Clause;
import clocktower.internal.model.Clauses;
import clocktower.internal.model.Instance;
import clocktower.internal.model.Kinds;
import clocktower.internal.model.WeightedSum;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class ThreeChainsTest {
    @Test
    void answersAsThePlainBoundDoes() {
        int[] answers = new int[2];
        for (int seed = 0; seed < 60 * Integer.getInteger("seeds", 1); seed++) {
            SplitMix64 random = new SplitMix64(seed);
            int n = 8 + random.nextInt(14);
            int step = 1 + random.nextInt(3);
            long[] values = IntStream.range(0, n)
                    .mapToLong(i -> step * i + random.nextInt(2) - 9)
                    .toArray();
            long mean = 3 * Arrays.stream(values).sum() / n;
            int margin = step * (1 + random.nextInt(5));
            Expr sum = Expr.item(0).plus(Expr.item(1)).plus(Expr.item(2));
            Rule rule = Rule.each(Scope.every(3), seed % 2 == 0 ? sum.le(mean + margin) : sum.ge(mean - margin));
            Instance instance = Shapes.space(Problem.ring(Items.numbers(values)).with(rule)).model.instance;
            Clause.OnMembers clause = (Clause.OnMembers)
                    Clauses.of(instance.problem, instance.evaluator).get(0);
            WeightedSum side = WeightedSum.of(clause, n, instance.kinds, instance.evaluator)
                    .upperLimits()
                    .get(0);
            for (int walk = 0; walk < 100; walk++) {
                walk(
                        instance.kinds,
                        ThreeChains.of(instance, side),
                        new StretchCovers(instance, side),
                        random,
                        answers);
            }
        }
        assertTrue(answers[0] > 1000 && answers[1] > 1000, Arrays.toString(answers));
    }

    /** Goes on with random items as long as some are admitted. */
    private static void walk(Kinds kinds, StretchBound fast, StretchBound plain, SplitMix64 random, int[] answers) {
        int[] kindOf = IntStream.range(0, kinds.count())
                .flatMap(kind -> IntStream.range(0, kinds.size(kind)).map(copy -> kind))
                .toArray();
        int previous = random.nextInt(kindOf.length);
        int last = (previous + 1 + random.nextInt(kindOf.length - 1)) % kindOf.length;
        long unused = ((1L << kindOf.length) - 1) ^ 1L << previous ^ 1L << last;
        fast.begin(kindOf[previous], kindOf[last]);
        plain.begin(kindOf[previous], kindOf[last]);
        for (int tries = 0; tries < 200 && Long.bitCount(unused) > 3; tries++) {
            int next = random.nextInt(kindOf.length);
            long rest = unused & ~(1L << next);
            if (rest != unused) {
                boolean admitted = plain.enter(rest) && plain.admits(kindOf[last], kindOf[next]);
                assertEquals(admitted, fast.enter(rest) && fast.admits(kindOf[last], kindOf[next]));
                answers[admitted ? 1 : 0]++;
                unused = admitted ? rest : unused;
                last = admitted ? next : last;
            }
        }
    }
}
