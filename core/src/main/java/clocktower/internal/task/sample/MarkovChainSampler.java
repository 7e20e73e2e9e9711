package clocktower.internal.task.sample;

import clocktower.internal.constraint.Model;
import clocktower.internal.engine.local.ScoredOrder;
import clocktower.internal.semantics.Orders;
import clocktower.internal.util.PortableMath;
import clocktower.internal.util.SplitMix64;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Finds a new order for each draw, then walks from it by moves that keep it valid. The moves are symmetric, so the walk
 * tends to the uniform distribution on the orders that it can reach. Whether it reaches all, and how soon, is for
 * {@link #checked} to find out.
 */
final class MarkovChainSampler implements Sampler {
    /** For the walk of one draw, unless it is checked. */
    private static final long MOST_STEPS = 10_000_000;

    /** For the walk of one checked draw: so many, and more for each place up to some number of places. */
    private static final long CHECKED_STEPS = 12_000_000;

    private static final long STEPS_PER_PLACE = 12_000;
    private static final int MOST_PLACES = 1_500;

    /** For the start of one chain, by the draws' own search and by another. */
    private static final long FINDING_STEPS = 20_000_000;

    private static final long OTHER_FINDING_STEPS = 2_000_000;

    /** Chains that stay {@linkplain Convergence#isFrozen frozen} through so many doublings are given up. */
    private static final int FROZEN_DOUBLINGS = 1;

    private final ScoredOrder scored;
    private final OrderFinder finder;
    private final List<int[]> labellings;

    /** By labelling: half the mean size of its groups. Larger groups are dearer to exchange, and so are tried less. */
    private final int[] odds;

    private final boolean turns;
    private final boolean choosesTwo;

    /** The same for every draw: to stop after so many successes would favour orders that are easy to leave. */
    private long moves;

    /** Of the trial walk: its steps for each move, and its moves for each that succeeded. */
    private final double stepsPerMove;

    private final double movesPerSuccess;

    /** Takes the walk's length from a trial walk. Random exchanges mix n items in (n ln n) / 2; this makes 4 times that. */
    MarkovChainSampler(Model model, ScoredOrder scored, OrderFinder finder, int[] valid) {
        this.scored = scored;
        this.finder = finder;
        labellings = Labellings.of(model);
        odds = labellings.stream()
                .mapToInt(labels -> Math.max(1, scored.n / Labellings.count(labels) / 2))
                .toArray();
        turns = model.instance.ring && model.turnsFreely();
        choosesTwo = !model.instance.placesAll() && scored.n > 1;
        SplitMix64 random = new SplitMix64(0);
        double wanted = 4 * exchanges();
        long begun = scored.counter.read();
        long made = 0;
        scored.start(valid);
        while (scored.canMove()
                && made < wanted
                && moves < 200 * wanted
                && scored.counter.read() - begun < MOST_STEPS) {
            made += step(random) ? 1 : 0;
            moves++;
        }
        stepsPerMove = (scored.counter.read() - begun) / (moves + 1.0);
        movesPerSuccess = moves / (made + 1.0);
    }

    private double exchanges() {
        return 25 + scored.n * PortableMath.log(scored.n) / 2;
    }

    /**
     * Runs chains from independent starts, doubling their length until they pass the test of {@link Convergence}. Draws
     * then walk as far as those chains did. Null if they never pass, as where no move connects two regions.
     *
     * @param other a search with another bias, which starts a third of the chains if it can
     */
    @Nullable
    Sampler checked(OrderFinder other) {
        int length = Convergence.SNAPSHOTS;
        double most = (CHECKED_STEPS + STEPS_PER_PLACE * Math.min(scored.n, MOST_PLACES)) / stepsPerMove / length;
        long stride = (long) (exchanges() * movesPerSuccess);
        SplitMix64 random = new SplitMix64(0);
        List<int[]> starts = stride == 0 || stride > most ? null : starts(other, random);
        if (starts == null) {
            return null;
        }
        int[][][] chains = new int[starts.size()][length][];
        for (int doublings = 0; stride <= most; doublings++, stride *= 2) {
            for (int chain = 0; chain < chains.length; chain++) {
                int[][] snapshots = chains[chain];
                // Every second snapshot is one of the chain that is twice as long.
                for (int at = 0; at < length; at++) {
                    snapshots[at] = doublings > 0 && at < length / 2
                            ? snapshots[2 * at + 1]
                            : walked(at == 0 ? starts.get(chain) : snapshots[at - 1], stride, random);
                }
            }
            Convergence convergence = Convergence.of(chains, labellings, scored.counter);
            if (convergence.holds()) {
                long all = stride * length;
                return dice -> walked(Objects.requireNonNull(finder.find(dice, Long.MAX_VALUE)), all, dice);
            } else if (convergence.isFrozen() && doublings >= FROZEN_DOUBLINGS) {
                break;
            }
        }
        return null;
    }

    private @Nullable List<int[]> starts(OrderFinder other, SplitMix64 random) {
        List<int[]> starts = new ArrayList<>();
        while (starts.size() < Convergence.CHAINS / 3) {
            int[] found = other.find(random, OTHER_FINDING_STEPS);
            if (found == null) {
                break;
            }
            starts.add(found);
        }
        for (int failures = 0; starts.size() < Convergence.CHAINS; ) {
            int[] found = finder.find(random, FINDING_STEPS);
            if (found != null) {
                starts.add(found);
            } else if (++failures > 1 + starts.size() / 4) {
                return null;
            }
        }
        return starts;
    }

    @Override
    public int[] draw(SplitMix64 random) {
        return Objects.requireNonNull(draw(random, Long.MAX_VALUE));
    }

    /** Null if no order is found in so many steps. */
    int @Nullable [] draw(SplitMix64 random, long maxSteps) {
        int[] found = finder.find(random, maxSteps);
        return found == null ? null : mixed(found, random);
    }

    /** Walks on from a valid order. If that was drawn uniformly, so is the result. */
    int[] mixed(int[] valid, SplitMix64 random) {
        return walked(valid, moves, random);
    }

    private int[] walked(int[] valid, long length, SplitMix64 random) {
        scored.start(turns ? Orders.turned(valid, random.nextInt(scored.n)) : valid);
        for (long move = 0; move < length; move++) {
            step(random);
        }
        return scored.order();
    }

    private boolean step(SplitMix64 random) {
        int sort = random.nextInt(8);
        if (sort == 0 && !labellings.isEmpty()) {
            int by = random.nextInt(labellings.size());
            return random.nextInt(odds[by]) == 0 && scored.attemptGroups(labellings.get(by), random);
        }
        return (sort <= 2 && choosesTwo)
                ? scored.attemptTwoSpares(random)
                : scored.attempt(random.nextInt(scored.n), 0, random);
    }
}
