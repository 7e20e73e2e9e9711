package clocktower.internal.engine.layered;

import clocktower.internal.util.SplitMix64;
import java.math.BigInteger;
import java.util.HashMap;
import java.util.Map;
import java.util.function.LongUnaryOperator;
import org.jspecify.annotations.Nullable;

/** How many prefixes give each result. An open-addressed table of longs, for one thread. */
final class Histogram {
    /** A slot is a result and then its count, which is 0 while the slot is empty. */
    private long[] slots = new long[4];

    private int size;

    /** What is to be added to the counts that outgrew a long. */
    private @Nullable Map<Long, BigInteger> carried;

    /** Adds another's prefixes, each with its result changed. */
    void addAll(Histogram other, LongUnaryOperator change) {
        for (int at = 0; at < other.slots.length; at += 2) {
            if (other.slots[at + 1] != 0) {
                add(change.applyAsLong(other.slots[at]), other.slots[at + 1]);
            }
        }
        if (other.carried != null) {
            other.carried.forEach((result, count) -> carry(change.applyAsLong(result), count));
        }
    }

    void add(long result, long count) {
        int at = (int) (SplitMix64.scramble(result) & (slots.length - 2));
        while (slots[at + 1] != 0 && slots[at] != result) {
            at = (at + 2) & (slots.length - 2);
        }
        long before = slots[at + 1];
        if (before + count < 0) {
            carry(result, BigInteger.valueOf(count));
            return;
        }
        slots[at] = result;
        slots[at + 1] = before + count;
        if (before == 0 && 8 * ++size > 3 * slots.length) {
            long[] old = slots;
            slots = new long[2 * old.length];
            size = 0;
            for (int from = 0; from < old.length; from += 2) {
                if (old[from + 1] != 0) {
                    add(old[from], old[from + 1]);
                }
            }
        }
    }

    void carry(long result, BigInteger count) {
        if (carried == null) {
            carried = new HashMap<>();
        }
        carried.merge(result, count, BigInteger::add);
    }

    /** Hears a result with a part of its count: {@code large} if there is one, and else {@code small}. */
    interface Visitor {
        void accept(long result, long small, @Nullable BigInteger large);
    }

    /** A result may come twice. */
    void forEach(Visitor visitor) {
        for (int at = 0; at < slots.length; at += 2) {
            if (slots[at + 1] != 0) {
                visitor.accept(slots[at], slots[at + 1], null);
            }
        }
        if (carried != null) {
            carried.forEach((result, count) -> visitor.accept(result, 0, count));
        }
    }

    /** Roughly. */
    long bytes() {
        return 48 + 8L * slots.length + (carried == null ? 0 : 200L * carried.size());
    }
}
