package clocktower.internal.engine.parts;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.BruteForce;
import clocktower.RandomProblems;
import clocktower.Shapes;
import clocktower.common.Budget;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.SearchSpace;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import java.math.BigInteger;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class PartsCountTest {
    @Test
    void theProductOverStretchesIsTheCountByBruteForce() {
        int fitted = 0;
        for (int seed = 0; seed < 150; seed++) {
            Problem drawn = RandomProblems.next(new Random(seed), 3 + seed % 3);
            List<String> columns = drawn.items().columns();
            String column = columns.get(Math.min(1, columns.size() - 1));
            Problem problem = Problem.line(drawn.items())
                    .withOnly(drawn.rules().stream()
                            .filter(Rule.OnGroups.class::isInstance)
                            .toList())
                    .withColumns(drawn.columns())
                    .with(seed % 2 == 0 ? Rule.together(column) : Rule.within(column, Rule.inOrder(column)));
            SearchSpace space = Shapes.space(problem);
            Job job = new PartsCount().plan(space.model, Double.POSITIVE_INFINITY, Budget.standard());
            if (job != null) {
                fitted++;
                BigInteger sum = IntStream.range(0, job.parts())
                        .mapToObj(part -> job.share(part, Budget.standard()))
                        .reduce(BigInteger.ZERO, BigInteger::add);
                assertThat(job.reduction().apply(sum).multiply(space.kinds().fillings(1)))
                        .as("seed %d", seed)
                        .isEqualTo(BruteForce.classes(problem).size());
            }
        }
        assertThat(fitted).isGreaterThan(25);
    }
}
