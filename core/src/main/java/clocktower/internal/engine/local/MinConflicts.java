package clocktower.internal.engine.local;

import clocktower.common.Budget;
import clocktower.internal.constraint.Model;
import clocktower.internal.util.PortableMath;
import clocktower.internal.util.SplitMix64;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Local search for a valid order. It shuffles the items, and then mostly moves those that break a rule. The first round
 * never lets the cost rise, which is enough for most lists. Each later round is longer, and anneals.
 */
public final class MinConflicts {
    /** The chance that a move may raise the cost by one more, at the start of each round in turn, and at its end. */
    private static final double[] HEAT = {0.02, 0.3, 0.05, 0.7};

    private static final double COLD = 0.002;
    private static final int STAGES = 64;

    private final ScoredOrder scored;

    /** Places that were to blame when last looked at. */
    private final int[] suspects;

    private int suspectCount;

    public MinConflicts(ScoredOrder scored) {
        this.scored = scored;
        suspects = new int[scored.n];
    }

    /**
     * The rows of a valid order, whatever the symmetry, or null after about so many steps. A step takes some ten
     * nanoseconds. Throws if the budget is spent first.
     */
    public static int @Nullable [] find(Model model, RandomGenerator random, long maxSteps, Budget budget) {
        return new MinConflicts(new ScoredOrder(model, budget)).find(new SplitMix64(random.nextLong()), maxSteps);
    }

    public int @Nullable [] find(SplitMix64 random, long maxSteps) {
        long begun = scored.counter.read();
        scored.start(scored.rough(random));
        long moves = 40L * scored.n;
        for (int round = 0; scored.cost() > 0; round++) {
            double heat = round == 0 ? 0 : HEAT[(round - 1) % HEAT.length];
            double cooling = round == 0 ? 0 : PortableMath.pow(COLD / heat, 1.0 / STAGES);
            for (int stage = 0; stage < STAGES && scored.cost() > 0; stage++, heat *= cooling) {
                if (!scored.canMove() || !descend(1 + moves / STAGES, heat, random, begun, maxSteps)) {
                    return null;
                }
            }
            moves += round % 2 == 0 ? moves : 0;
        }
        return scored.order();
    }

    /** Goes on until so many moves in a row have not lowered the least cost. False if the steps ran out. */
    private boolean descend(long patience, double heat, SplitMix64 random, long begun, long maxSteps) {
        long least = scored.cost();
        for (long idle = 0, made = 0; idle < patience && least > 0; idle++) {
            if (scored.counter.read() - begun > maxSteps) {
                return false;
            }
            if (made++ % (2L * scored.n) == 0) {
                findSuspects();
            }
            long slack = 0;
            while (heat > 0 && random.nextDouble() < heat) {
                slack++;
            }
            if (scored.attempt(anchor(random), slack, random)) {
                for (int i = 0; i < scored.move.seams && suspectCount < suspects.length; i++) {
                    suspects[suspectCount++] = scored.move.places[i];
                }
            }
            if (scored.cost() < least) {
                least = scored.cost();
                idle = 0;
            }
        }
        return true;
    }

    private void findSuspects() {
        suspectCount = 0;
        for (int place = 0; place < scored.n; place++) {
            if (scored.blames(place)) {
                suspects[suspectCount++] = place;
            }
        }
    }

    private int anchor(SplitMix64 random) {
        for (boolean aimed = random.nextInt(4) > 0; aimed && suspectCount > 0; ) {
            int pick = random.nextInt(suspectCount);
            if (scored.blames(suspects[pick])) {
                return suspects[pick];
            }
            suspects[pick] = suspects[--suspectCount];
        }
        return random.nextInt(scored.n);
    }
}
