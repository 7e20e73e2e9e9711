package clocktower.solve;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import java.math.BigInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Where a count keeps its finished parts, so that another run of the same problem can go on from them. */
public interface Ledger {
    /** The split that the kept shares belong to. A new ledger takes and keeps the {@code fresh} one. */
    Split split(Supplier<Split> fresh);

    /** The share of a part that was finished earlier, or null. */
    @Nullable
    BigInteger share(int part);

    /** Hears each finished part once, from one thread at a time. */
    void keep(int part, BigInteger share);

    /**
     * Hears that the split's method ran out of so many bytes of memory, and gives the ledger for another method, or null
     * if there is none. The kept shares stay good for a run with more memory.
     */
    default @Nullable Ledger outgrow(long memory) {
        return null;
    }

    /** What {@link #outgrow} gave in an earlier run, if a run with so much memory should go on there; else null. */
    default @Nullable Ledger successor(long memory) {
        return null;
    }

    /**
     * Where work that cannot be cut into small parts saves its state. Only one such piece is under way at a time.
     *
     * @param name one line of ASCII that tells the work from all other
     * @param budget stops the saving, and tells how much time is left
     */
    default Snapshots snapshots(String name, Budget budget) {
        return Snapshots.NONE;
    }

    /** The count by a value that was finished earlier under a name, which is one word of ASCII; or null. */
    default @Nullable Distribution distribution(String name) {
        return null;
    }

    /** Hears a finished count by a value. */
    default void keep(String name, Distribution counts) {}
}
