package clocktower.internal.constraint.implied;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.constraint.Model;
import clocktower.internal.model.Kinds;
import java.util.Arrays;
import java.util.BitSet;

/**
 * A bound for conditions on two neighbours, where items are left out. A breadth-first search from the last item, by way
 * of unused ones, must meet enough items for the open places within as many steps; and on a ring, one that the first
 * item may follow.
 */
final class ReachBound extends Propagator {
    private static final int MOST_KINDS = 1024;

    /** By kind: those that may follow it, as a bit set. */
    private final long[][] followers;

    private final long[] unreached;
    private final int[] queue;
    /** What the last search found. */
    private int items;

    ReachBound(Path path, long[][] followers) {
        super(path, "reach bound");
        this.followers = followers;
        unreached = new long[path.free.length];
        queue = new int[followers.length + 1];
    }

    /** Empty where most items may follow most others, as the bound would then cut too late to pay. */
    static long[][] followers(Model model) {
        Kinds kinds = model.instance.kinds;
        BitSet[] followers = kinds.count() <= MOST_KINDS && model.instance.n > 3 ? model.followers() : null;
        if (followers == null
                || 3L * Arrays.stream(followers).mapToInt(BitSet::cardinality).sum()
                        > (long) kinds.count() * kinds.count()) {
            return new long[0][];
        }
        return Arrays.stream(followers)
                .map(next -> Arrays.copyOf(next.toLongArray(), kinds.words()))
                .toArray(long[][]::new);
    }

    @Override
    public boolean start() {
        return true;
    }

    @Override
    public boolean checks(int place) {
        return place < path.size - 2;
    }

    @Override
    public boolean admits() {
        int open = path.size - path.length;
        int first = path.kindAt[0];
        boolean closes = !path.ring;
        System.arraycopy(path.free, 0, unreached, 0, unreached.length);
        queue[0] = path.last();
        items = 0;
        for (int steps = 0, head = 0, tail = 1; steps < open && head < tail; steps++) {
            for (int end = tail; head < end; head++) {
                long[] next = followers[queue[head]];
                for (int word = 0; word < next.length; word++) {
                    for (long rest = next[word] & unreached[word]; rest != 0; rest &= rest - 1) {
                        int kind = 64 * word + Long.numberOfTrailingZeros(rest);
                        queue[tail++] = kind;
                        items += path.left[kind];
                        // A stand-in for the first item may be a single one, which does not follow itself.
                        closes |= kind == first || (followers[kind][first >> 6] >> first & 1) != 0;
                    }
                    unreached[word] &= ~next[word];
                }
                if (closes && items >= open) {
                    return true;
                }
            }
        }
        return false;
    }

    @Override
    public String explain() {
        int open = path.size - path.length;
        return items < open
                ? "from " + path.name(path.last()) + " only " + items + " unused " + (items == 1 ? "item" : "items")
                        + " can be reached, and " + open + " places are open"
                : "no way leads back to " + path.name(path.kindAt[0]) + " within the " + open + " open places";
    }
}
