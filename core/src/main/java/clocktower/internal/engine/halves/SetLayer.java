package clocktower.internal.engine.halves;

import java.util.Arrays;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/**
 * The ways to fill so many places, grouped by their sets of unused items, which rise. A state is a word: a count, over
 * the {@linkplain Triples#tail tail} of the last two kinds. A set's states rise by tail, so they are grouped by the last.
 */
final class SetLayer {
    static final int TAIL_BITS = 12;
    static final int TAIL = (1 << TAIL_BITS) - 1;

    /** Every count must be less. */
    static final double MOST_COUNT = 0x1p52;

    /** What a set takes beside its states, while its layer is put together. */
    private static final int SET_BYTES = 56;

    private static final int SETS_PER_BLOCK = 1024;

    long[] sets = new long[4];

    /** By set: the items that can come next, after some state. */
    long[] exits = new long[4];

    long[][] states = new long[4][];
    int size;
    long stateCount;

    static SetLayer joining(SetLayer[] stretches) {
        SetLayer whole = new SetLayer();
        whole.resize(Arrays.stream(stretches).mapToInt(each -> each.size).sum());
        for (SetLayer stretch : stretches) {
            System.arraycopy(stretch.sets, 0, whole.sets, whole.size, stretch.size);
            System.arraycopy(stretch.exits, 0, whole.exits, whole.size, stretch.size);
            System.arraycopy(stretch.states, 0, whole.states, whole.size, stretch.size);
            whole.size += stretch.size;
            whole.stateCount += stretch.stateCount;
        }
        return whole;
    }

    static int last(long state) {
        return (int) state >> 6 & 63;
    }

    /** Where the states that share the last kind of this one end. */
    static int endOfGroup(long[] states, int from) {
        int end = from + 1;
        while (end < states.length && last(states[end]) == last(states[from])) {
            end++;
        }
        return end;
    }

    /** The sum of the counts of those states after which a table allows a kind. */
    static long leadingTo(long[] states, int from, int to, long[] table, int kind) {
        long sum = 0;
        for (int i = from; i < to; i++) {
            sum += states[i] >>> TAIL_BITS & -(table[(int) states[i] & TAIL] >>> kind & 1);
        }
        return sum;
    }

    /** The set must be above all before it. */
    void add(long set, long exitsOfSet, long[] statesOfSet) {
        if (size == sets.length) {
            resize(2 * size);
        }
        sets[size] = set;
        exits[size] = exitsOfSet;
        states[size++] = statesOfSet;
        stateCount += statesOfSet.length;
    }

    /** In blocks, of which each set takes itself, its exits, the number of its states, and those. */
    void write(Consumer<long[]> out) {
        for (int from = 0; from < size; from += SETS_PER_BLOCK) {
            int to = Math.min(size, from + SETS_PER_BLOCK);
            long[] block = new long
                    [IntStream.range(from, to).map(i -> 3 + states[i].length).sum()];
            for (int i = from, at = 0; i < to; at += 3 + states[i++].length) {
                block[at] = sets[i];
                block[at + 1] = exits[i];
                block[at + 2] = states[i].length;
                System.arraycopy(states[i], 0, block, at + 3, states[i].length);
            }
            out.accept(block);
        }
    }

    void read(long[] block) {
        for (int at = 0; at < block.length; at += 3 + (int) block[at + 2]) {
            add(block[at], block[at + 1], Arrays.copyOfRange(block, at + 3, at + 3 + (int) block[at + 2]));
        }
    }

    private void resize(int room) {
        sets = Arrays.copyOf(sets, room);
        exits = Arrays.copyOf(exits, room);
        states = Arrays.copyOf(states, room);
    }

    /** As {@link Arrays#binarySearch}. */
    int find(long set) {
        return Arrays.binarySearch(sets, 0, size, set);
    }

    long bytes() {
        return 8 * stateCount + (long) SET_BYTES * size;
    }

    /** For a layer whose sets have one state each: with each count multiplied by a factor for its last kind. */
    SetLayer weighted(long[] factors) {
        SetLayer kept = new SetLayer();
        for (int i = 0; i < size; i++) {
            long state = states[i][0];
            if (factors[last(state)] > 0) {
                kept.add(sets[i], exits[i], new long[] {((state & ~TAIL) * factors[last(state)]) | (state & TAIL)});
            }
        }
        return kept;
    }

    /** The ways in which an item is unused, and never will be used. */
    SetLayer avoiding(long item) {
        SetLayer kept = new SetLayer();
        for (int i = 0; i < size; i++) {
            if ((sets[i] & item) != 0) {
                kept.add(sets[i], exits[i] & ~item, states[i]);
            }
        }
        return kept;
    }
}
