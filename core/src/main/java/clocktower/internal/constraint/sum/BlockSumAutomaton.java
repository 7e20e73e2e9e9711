package clocktower.internal.constraint.sum;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.model.KindClasses;
import clocktower.internal.model.Leftovers;
import clocktower.internal.model.WeightedSum;
import clocktower.internal.util.WeightIndex;
import java.util.stream.IntStream;

/**
 * Limits on a sum over blocks, or over one set of places. Only the open member's sum so far is remembered. Where the
 * members cover all the remaining places, the items still to come must also fit into them.
 */
final class BlockSumAutomaton extends Automaton {
    private final WeightedSum weights;
    private final long[] weight;
    private final long lightest;
    private final long heaviest;
    private final WeightIndex byWeight;
    private final Leftovers leftovers;

    /** The slot that each place fills in its member, or -1. */
    private final int[] slotAt;

    /** By length: how many members are open, if they cover all the open places; else -1. */
    private final int[] covering;

    /** By length: whether the open member lacks just one item, and that not at the next place. */
    private final boolean[] awaitsOne;

    private final long[] sum;
    private final long[] unused;

    BlockSumAutomaton(Path path, String rule, WeightedSum weights, int[] slotAt) {
        super(path, rule);
        this.weights = weights;
        this.slotAt = slotAt;
        weight = weights.of[0];
        lightest = weights.extreme(0, false);
        heaviest = weights.extreme(0, true);
        byWeight = new WeightIndex(weight);
        leftovers = new Leftovers(path.kinds, weight);
        sum = new long[path.size + 1];
        unused = new long[path.size + 1];
        covering = new int[path.size + 1];
        awaitsOne = new boolean[path.size + 1];
        for (int place = path.size - 1; place >= 0; place--) {
            awaitsOne[place] = path.free.length == 1
                    && slotAt[place] < 0
                    && (awaitsOne[place + 1] || (place + 1 < path.size && slotAt[place + 1] == weights.width() - 1));
            boolean covered = slotAt[place] >= 0 && covering[place + 1] >= 0;
            covering[place] = covered ? covering[place + 1] + (slotAt[place] == weights.width() - 1 ? 1 : 0) : -1;
        }
    }

    @Override
    public boolean masks(int place) {
        return slotAt[place] >= 0;
    }

    @Override
    public long allowed(int word, long open) {
        int after = weights.width() - 1 - slotAt[path.length];
        long low = weights.least - sum[path.length] - after * heaviest;
        long high = weights.most - sum[path.length] - after * lightest;
        return byWeight.between(low, high, word, open);
    }

    @Override
    public boolean start() {
        unused[path.length] = weights.total(0, path.left);
        return unusedFit();
    }

    @Override
    public boolean checks(int place) {
        return true;
    }

    @Override
    public boolean admits() {
        int length = path.length;
        int slot = slotAt[length - 1];
        sum[length] = slot == weights.width() - 1 ? 0 : sum[length - 1] + (slot < 0 ? 0 : weight[path.last()]);
        unused[length] = unused[length - 1] - weight[path.last()];
        return unusedFit() && canBeFinished();
    }

    private boolean canBeFinished() {
        long soFar = sum[path.length];
        return !awaitsOne[path.length]
                || byWeight.between(weights.least - soFar, weights.most - soFar, 0, path.free[0]) != 0;
    }

    private boolean unusedFit() {
        int members = covering[path.length];
        if (members <= 0) {
            return true;
        }
        long total = sum[path.length] + unused[path.length];
        // Divided, since a missing limit times the members would overflow.
        return Math.floorDiv(total - leftovers.lightest(path.left), members) >= weights.least
                && -Math.floorDiv(leftovers.heaviest(path.left) - total, members) <= weights.most;
    }

    @Override
    public boolean readsUsed() {
        return false;
    }

    @Override
    public void save(StateWriter out) {
        out.put(sum[path.length] - leastSum(), sumBits());
    }

    @Override
    public void load(StateReader in) {
        sum[path.length] = leastSum() + in.get(sumBits());
    }

    private long leastSum() {
        return Math.min(0, lightest) * weights.width();
    }

    private int sumBits() {
        return KindClasses.bitsFor(Math.max(0, heaviest) * weights.width() - leastSum());
    }

    @Override
    public String explain() {
        int place = path.length - 1;
        if (place < 0) {
            return misfit();
        }
        long soFar = sum[place] + weight[path.last()];
        int after = weights.width() - 1 - slotAt[place];
        boolean misses = slotAt[place] >= 0
                && (soFar + after * lightest > weights.most || soFar + after * heaviest < weights.least);
        String why = misses
                ? "the sum would be " + weights.text(soFar) + (after == 0 ? "" : " with " + after + " more to come")
                : canBeFinished() ? misfit() : "no unused item could then finish the sum";
        int first = place;
        while (first > 0 && slotAt[first] != 0) {
            first--;
        }
        int[] filled = IntStream.rangeClosed(first, place)
                .filter(each -> slotAt[each] >= 0)
                .toArray();
        return filled.length == 0 ? why : path.describe(filled) + ": " + why;
    }

    private String misfit() {
        long least = unused[path.length] - leftovers.heaviest(path.left);
        long most = unused[path.length] - leftovers.lightest(path.left);
        return (path.placesAll() ? "the unused items" : "the items still to come") + " add up to " + weights.text(least)
                + (least == most ? "" : ".." + weights.text(most))
                + ", which does not fit the limits on the open places";
    }
}
