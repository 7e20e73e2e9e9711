package clocktower.internal.engine.halves;

import clocktower.internal.model.Kinds;
import java.util.stream.IntStream;

/** Multisets of up to {@link #MOST} items as bit sets. Each kind has a field, and so many of its lowest bits are set. */
final class ItemBits {
    /** Leaves room to add an item's bit to any set. */
    static final int MOST = 62;

    final long all;
    final int[] kindOf;
    private final long[] fields;
    private final boolean single;

    ItemBits(Kinds kinds) {
        kindOf = IntStream.range(0, kinds.count())
                .flatMap(kind -> IntStream.range(0, kinds.size(kind)).map(copy -> kind))
                .toArray();
        all = (1L << kindOf.length) - 1;
        fields = new long[kinds.count()];
        for (int item = 0; item < kindOf.length; item++) {
            fields[kindOf[item]] |= 1L << item;
        }
        single = kinds.areSingle();
    }

    /** For each of these kinds that a set holds, the bit that goes when one is taken out. */
    long tops(long set, long kinds) {
        if (single) {
            return set & kinds;
        }
        long tops = 0;
        for (long rest = kinds; rest != 0; rest &= rest - 1) {
            tops |= Long.highestOneBit(set & fields[Long.numberOfTrailingZeros(rest)]);
        }
        return tops;
    }

    /** What is left of a set when a part of it is taken out. */
    long minus(long set, long part) {
        if (single) {
            return set ^ part;
        }
        long rest = 0;
        for (long field : fields) {
            rest |= ((set & field) >>> Long.bitCount(part & field)) & field;
        }
        return rest;
    }
}
