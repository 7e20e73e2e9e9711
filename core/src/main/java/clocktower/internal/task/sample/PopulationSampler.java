package clocktower.internal.task.sample;

import clocktower.internal.engine.SearchSpace;
import clocktower.internal.model.Kinds;
import clocktower.internal.util.SplitMix64;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Draws each order from a family of its own, which it accepts in proportion to its weight. That would be exact if no
 * family outweighed the cap. The few that do get less than their due, which is why the result is checked and not proved.
 */
record PopulationSampler(Population population, double cap) implements Sampler {
    private static final int LEARNING_FAMILIES = 30;

    /** The effective size that each of the two compared populations is grown to, if the steps last. */
    private static final int WANTED_SIZE = 120;

    /** The share of the first population's weight that may lie above the cap. */
    private static final double EXCESS = 0.01;

    /** For a population, unless it is on course to reach a sufficient size in more. Learning gets half as many. */
    static final long SOME_STEPS = 48_000_000;

    /** For a population that is on course, and for any in the last resort. */
    private static final long MOST_STEPS = 300_000_000;

    /** The valid orders that a population's choices are fitted to, and the steps for finding and mixing each. */
    private static final int EXAMPLES = 12;

    private static final long EXAMPLE_STEPS = 3_000_000;

    /** An example whose prefix weighs less against the mean lies where the population hardly goes. */
    private static final double LEAST_WEIGHT = 1e-5;

    /** Orders are not grown place by place for more places times kinds. */
    private static final long MOST_CELLS = 100_000;

    /**
     * Grows orders place by place, and then mixes them. Null unless the populations pass their check, and reach all the
     * orders that search and mixing give as examples.
     */
    static @Nullable Sampler guided(SearchSpace space, MarkovChainSampler mixing, StepCounter counter) {
        Problem problem = space.problem();
        if ((long) problem.size() * space.kinds().count() > MOST_CELLS) {
            return null;
        }
        SplitMix64 random = new SplitMix64(0);
        List<int[]> examples = new ArrayList<>();
        long until = counter.read() + EXAMPLES * EXAMPLE_STEPS;
        for (int tries = 0; tries < EXAMPLES && counter.read() < until; tries++) {
            Optional.ofNullable(mixing.draw(random, EXAMPLE_STEPS)).ifPresent(examples::add);
        }
        CursorGrowth growth = new CursorGrowth(space, counter);
        if (!examples.isEmpty()) {
            growth.fit(examples);
        }
        Sampler sampler = checked(
                growth,
                space.kinds(),
                counter,
                MOST_STEPS,
                population -> examples.stream()
                        .allMatch(order -> population.lightest(growth.weights(order)) >= LEAST_WEIGHT));
        return sampler == null ? null : dice -> mixing.mixed(sampler.draw(dice), dice);
    }

    /**
     * Null unless the draws agree with an independent population whose weights have no cap.
     *
     * @param trusted a further test, once the mean weights are learnt
     */
    static @Nullable PopulationSampler checked(
            Growth growth, Kinds kinds, StepCounter counter, long steps, Predicate<Population> trusted) {
        SplitMix64 random = new SplitMix64(0);
        Population population = new Population(growth, counter);
        if (!population.learn(LEARNING_FAMILIES, steps / 2, random) || !trusted.test(population)) {
            return null;
        }
        List<Population.Family> free = families(population, Double.MAX_VALUE, counter, steps, random);
        if (Agreement.effectiveSize(free) < Agreement.LEAST_SIZE) {
            return null;
        }
        double cap = cap(free);
        return Agreement.holds(free, families(population, cap, counter, steps, random), kinds)
                ? new PopulationSampler(population, cap)
                : null;
    }

    private static List<Population.Family> families(
            Population population, double cap, StepCounter counter, long steps, SplitMix64 random) {
        List<Population.Family> families = new ArrayList<>();
        long begun = counter.read();
        double size = 0;
        for (long spent = 0; spent <= MOST_STEPS; spent = counter.read() - begun) {
            boolean enough = size >= (spent < steps ? WANTED_SIZE : 1.2 * Agreement.LEAST_SIZE);
            if (enough || (spent > steps / 4 && size * MOST_STEPS < (double) Agreement.LEAST_SIZE * spent)) {
                break;
            }
            Population.Family family = population.next(begun + MOST_STEPS, random);
            if (family != null) {
                families.add(new Population.Family(Math.min(cap, family.weight()), family.order()));
                size = families.size() % 32 == 0 || families.size() < 32 ? Agreement.effectiveSize(families) : size;
            }
        }
        return families;
    }

    /** Twice the least cap that cuts off little of these families' weight, since a sample seldom shows the heaviest. */
    private static double cap(List<Population.Family> families) {
        double[] weights = families.stream()
                .mapToDouble(Population.Family::weight)
                .sorted()
                .toArray();
        double room = EXCESS * Arrays.stream(weights).reduce(0, Double::sum);
        int at = weights.length - 1;
        while (at > 0 && room >= (weights[at] - weights[at - 1]) * (weights.length - at)) {
            room -= (weights[at] - weights[at - 1]) * (weights.length - at);
            at--;
        }
        return 2 * weights[at];
    }

    @Override
    public int[] draw(SplitMix64 random) {
        while (true) {
            Population.Family family = population.next(Long.MAX_VALUE, random);
            if (family != null && random.nextDouble() * cap < family.weight()) {
                return family.order();
            }
        }
    }
}
