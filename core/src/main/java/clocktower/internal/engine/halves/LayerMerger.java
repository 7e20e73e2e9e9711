package clocktower.internal.engine.halves;

import clocktower.internal.constraint.StretchBound;
import java.util.function.LongPredicate;

/**
 * Fills one more place. Taking one item out of rising sets leaves rising sets, so the next layer is a merge of one
 * stream for each item. A new state's last item names the one set that it comes from, so nothing is hashed or sorted.
 * Each thread needs its own.
 */
final class LayerMerger {
    private static final long DONE = Long.MAX_VALUE;

    private final ItemBits items;
    private final StretchBound[] bounds;

    // For each item's stream: its index in the old layer, and the new set that it gives from there.
    private final int[] at;
    private final long[] heads;

    private final long[] made;
    private final SetLayer to = new SetLayer();

    /** By the kind before the last; all 0 between calls. */
    private final long[] ways = new long[64];

    LayerMerger(ItemBits items, StretchBound[] bounds) {
        this.items = items;
        this.bounds = bounds;
        int n = items.kindOf.length;
        at = new int[n];
        heads = new long[n];
        made = new long[n * n + 1];
    }

    /** A layer, the tables of the next place and the one after, the items that may be used, and the new sets to make. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    record Step(SetLayer from, long[] table, long[] after, long usable, LongPredicate wanted) {}

    /** The stretch of the next layer whose sets are at least {@code low} and below {@code high}. */
    SetLayer merge(Step step, long low, long high) {
        for (int item = 0; item < at.length; item++) {
            int found = step.from.find(low + (1L << item));
            seek(step.from, item, found < 0 ? -found - 1 : found, high);
        }
        to.size = 0;
        for (long set = least(); set < high; set = least()) {
            boolean open = enter(set) && step.wanted.test(set);
            int count = 0;
            for (long sources = streamsAt(set); sources != 0; sources &= sources - 1) {
                int item = Long.numberOfTrailingZeros(sources);
                count = open ? extend(step.from, at[item], step.table, items.kindOf[item], count) : 0;
                seek(step.from, item, at[item] + 1, high);
            }
            long exits = exits(set, step.after, count);
            if (exits != 0) {
                to.add(set, exits & step.usable, made, 0, count);
            }
        }
        return SetLayer.joining(to);
    }

    private void seek(SetLayer from, int item, int start, long high) {
        long bit = 1L << item;
        int index = start;
        while (index < from.size && (from.exits[index] & bit) == 0 && from.sets[index] - bit < high) {
            index++;
        }
        at[item] = index;
        heads[item] = index < from.size ? from.sets[index] - bit : DONE;
    }

    private long least() {
        long least = DONE;
        for (long head : heads) {
            least = Math.min(least, head);
        }
        return least;
    }

    private long streamsAt(long set) {
        long streams = 0;
        for (int item = 0; item < heads.length; item++) {
            streams |= ((heads[item] - set - 1) >>> 63) << item;
        }
        return streams;
    }

    /** Adds the states that end with a kind to those made so far, and gives their number. */
    private int extend(SetLayer from, int index, long[] table, int kind, int soFar) {
        int count = soFar;
        long reached = 0;
        for (int i = from.starts[index], end = from.starts[index + 1]; i < end; i++) {
            long state = from.states[i];
            long allowed = table[(int) state & SetLayer.TAIL] >>> kind & 1;
            ways[SetLayer.last(state)] += state >>> SetLayer.TAIL_BITS & -allowed;
            reached |= allowed << SetLayer.last(state);
        }
        for (; reached != 0; reached &= reached - 1) {
            int previous = Long.numberOfTrailingZeros(reached);
            made[count] = ways[previous] << SetLayer.TAIL_BITS | Triples.tail(previous, kind);
            ways[previous] = 0;
            count += admits(previous, kind) ? 1 : 0;
        }
        return count;
    }

    private long exits(long set, long[] table, int count) {
        long kinds = 0;
        for (int i = 0; i < count; i++) {
            kinds |= table[(int) made[i] & SetLayer.TAIL];
        }
        return items.tops(set, kinds);
    }

    boolean enter(long set) {
        for (StretchBound bound : bounds) {
            if (!bound.enter(set)) {
                return false;
            }
        }
        return true;
    }

    boolean admits(int previous, int last) {
        for (StretchBound bound : bounds) {
            if (!bound.admits(previous, last)) {
                return false;
            }
        }
        return true;
    }
}
