package clocktower.internal.engine.halves;

import java.util.Arrays;
import java.util.function.Consumer;

/**
 * The ways to fill so many places, grouped by their sets of unused items, which rise. A state is a word: a count, over
 * the {@linkplain Triples#tail tail} of the last two kinds. A set's states rise by tail, so they are grouped by the last.
 */
final class SetLayer {
    static final int TAIL_BITS = 12;
    static final int TAIL = (1 << TAIL_BITS) - 1;

    /** Every count must be less. */
    static final double MOST_COUNT = 0x1p52;

    /** No larger layer is sure to fit in an array. */
    static final long MOST_BYTES = 1L << 33;

    private static final int SETS_PER_BLOCK = 1024;

    long[] sets = new long[4];

    /** By set: the items that can come next, after some state. */
    long[] exits = new long[4];

    /** By set, and one past the last: where its states start. A few large arrays spare the collector much copying. */
    int[] starts = new int[5];

    long[] states = new long[16];
    int size;

    /** A copy of some stretches, with no room to spare. */
    static SetLayer joining(SetLayer... stretches) {
        SetLayer whole = new SetLayer();
        whole.resize(Arrays.stream(stretches).mapToInt(each -> each.size).sum());
        whole.states =
                new long[Arrays.stream(stretches).mapToInt(SetLayer::stateCount).sum()];
        for (SetLayer stretch : stretches) {
            int before = whole.stateCount();
            System.arraycopy(stretch.sets, 0, whole.sets, whole.size, stretch.size);
            System.arraycopy(stretch.exits, 0, whole.exits, whole.size, stretch.size);
            System.arraycopy(stretch.states, 0, whole.states, before, stretch.stateCount());
            for (int i = 1; i <= stretch.size; i++) {
                whole.starts[++whole.size] = before + stretch.starts[i];
            }
        }
        return whole;
    }

    int stateCount() {
        return starts[size];
    }

    static int last(long state) {
        return (int) state >> 6 & 63;
    }

    /** Where those of a set's states end that share the last kind of this one. */
    int endOfGroup(int index, int from) {
        int end = from + 1;
        while (end < starts[index + 1] && last(states[end]) == last(states[from])) {
            end++;
        }
        return end;
    }

    /** The sum of the counts of those states after which a table allows a kind. */
    long leadingTo(int from, int to, long[] table, int kind) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += states[i] >>> TAIL_BITS & -(table[(int) states[i] & TAIL] >>> kind & 1);
        }
        return sum;
    }

    /** Takes its states from a stretch of an array. The set must be above all before it. */
    void add(long set, long exitsOfSet, long[] source, int from, int count) {
        int start = stateCount();
        if (size == sets.length) {
            resize(2 * size);
        }
        if (start + count > states.length) {
            states = Arrays.copyOf(states, (start + count) / 2 * 3 + 2);
        }
        System.arraycopy(source, from, states, start, count);
        sets[size] = set;
        exits[size] = exitsOfSet;
        starts[++size] = start + count;
    }

    /** In blocks, of which each set takes itself, its exits, the number of its states, and those. */
    void write(Consumer<long[]> out) {
        for (int from = 0; from < size; from += SETS_PER_BLOCK) {
            int to = Math.min(size, from + SETS_PER_BLOCK);
            long[] block = new long[3 * (to - from) + starts[to] - starts[from]];
            for (int i = from, at = 0; i < to; i++) {
                int count = starts[i + 1] - starts[i];
                block[at] = sets[i];
                block[at + 1] = exits[i];
                block[at + 2] = count;
                System.arraycopy(states, starts[i], block, at + 3, count);
                at += 3 + count;
            }
            out.accept(block);
        }
    }

    void read(long[] block) {
        for (int at = 0; at < block.length; at += 3 + (int) block[at + 2]) {
            add(block[at], block[at + 1], block, at + 3, (int) block[at + 2]);
        }
    }

    private void resize(int room) {
        sets = Arrays.copyOf(sets, room);
        exits = Arrays.copyOf(exits, room);
        starts = Arrays.copyOf(starts, room + 1);
    }

    /** As {@link Arrays#binarySearch}. */
    int find(long set) {
        return Arrays.binarySearch(sets, 0, size, set);
    }

    long bytes() {
        return 8L * stateCount() + 20L * size;
    }

    /** For a layer whose sets have one state each: with each count multiplied by a factor for its last kind. */
    SetLayer weighted(long[] factors) {
        SetLayer kept = new SetLayer();
        for (int i = 0; i < size; i++) {
            long state = states[i];
            if (factors[last(state)] > 0) {
                kept.add(
                        sets[i],
                        exits[i],
                        new long[] {((state & ~TAIL) * factors[last(state)]) | (state & TAIL)},
                        0,
                        1);
            }
        }
        return kept;
    }

    /** The ways in which an item is unused, and never will be used. */
    SetLayer avoiding(long item) {
        SetLayer kept = new SetLayer();
        for (int i = 0; i < size; i++) {
            if ((sets[i] & item) != 0) {
                kept.add(sets[i], exits[i] & ~item, states, starts[i], starts[i + 1] - starts[i]);
            }
        }
        return kept;
    }
}
