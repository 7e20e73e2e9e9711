package clocktower.internal.task.sample;

import clocktower.internal.model.Kinds;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * The test behind the word "checked": whether two independent sets of weighted orders look alike. The kinds are dealt
 * into at most twelve sorts. For each it compares how often it stands first, last, in each quarter, next to its own
 * sort, and two places from it.
 */
final class Agreement {
    /** The least effective size of each set, by Kish's formula. */
    static final int LEAST_SIZE = 50;

    /** In standard errors. Fair sets pass all comparisons more than 99 times in 100. */
    private static final double LIMIT = 4;

    private static final int SORTS = 12;
    private static final int MEASURES = 8;

    private Agreement() {}

    /** How many unweighted orders these are worth. */
    static double effectiveSize(List<Population.Family> families) {
        double greatest =
                families.stream().mapToDouble(Population.Family::weight).max().orElse(1);
        double sum = 0;
        double squares = 0;
        for (Population.Family family : families) {
            double weight = family.weight() / greatest;
            sum += weight;
            squares += weight * weight;
        }
        return families.isEmpty() ? 0 : sum * sum / squares;
    }

    static boolean holds(List<Population.Family> one, List<Population.Family> other, Kinds kinds) {
        double oneSize = effectiveSize(one);
        double otherSize = effectiveSize(other);
        if (Math.min(oneSize, otherSize) < LEAST_SIZE) {
            return false;
        }
        double[][] x = moments(one, kinds);
        double[][] y = moments(other, kinds);
        return IntStream.range(0, SORTS * MEASURES).allMatch(i -> {
            double mean = (x[0][i] + y[0][i]) / 2;
            double variance = Math.max(0, (x[1][i] + y[1][i]) / 2 - mean * mean);
            return Math.abs(x[0][i] - y[0][i]) <= 1e-6 + LIMIT * Math.sqrt(variance * (1 / oneSize + 1 / otherSize));
        });
    }

    /** The weighted means of each measure, and of its square. */
    private static double[][] moments(List<Population.Family> families, Kinds kinds) {
        double total = families.stream().mapToDouble(Population.Family::weight).reduce(0, Double::sum);
        double[][] moments = new double[2][SORTS * MEASURES];
        for (Population.Family family : families) {
            int[] sortAt = Arrays.stream(family.order())
                    .map(row -> kinds.of(row) * SORTS / kinds.count())
                    .toArray();
            int n = sortAt.length;
            int[] measures = new int[SORTS * MEASURES];
            for (int place = 0; place < n; place++) {
                int own = sortAt[place] * MEASURES;
                measures[own + 4 * place / n]++;
                measures[own + 4] += place == 0 ? 1 : 0;
                measures[own + 5] += place == n - 1 ? 1 : 0;
                measures[own + 6] += place >= 1 && sortAt[place - 1] == sortAt[place] ? 1 : 0;
                measures[own + 7] += place >= 2 && sortAt[place - 2] == sortAt[place] ? 1 : 0;
            }
            for (int i = 0; i < measures.length; i++) {
                moments[0][i] += family.weight() / total * measures[i];
                moments[1][i] += family.weight() / total * measures[i] * measures[i];
            }
        }
        return moments;
    }
}
