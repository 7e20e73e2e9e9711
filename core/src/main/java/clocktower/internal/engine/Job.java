package clocktower.internal.engine;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A planned count, in independent parts. Threads, checkpoints and clusters add up the parts' shares in any order. */
public interface Job {
    /** The expected time of all parts on one thread, in nanoseconds. It may be infinite. */
    double cost();

    /** Whether its states are among those of a depth-first search, so that its cost also says what that would take. */
    default boolean refinesSearch() {
        return false;
    }

    /** The number of parts: 1, or up to some thousands. */
    int parts();

    /** The fraction of the cost that falls to a part. */
    default double weight(int part) {
        return 1.0 / parts();
    }

    /**
     * Whether a part is taken by itself, with all the budget's threads and memory, and reports its own progress.
     * Otherwise it gets one thread and its share of the memory.
     */
    default boolean isThreaded(int part) {
        return parts() == 1;
    }

    /**
     * One part's share, which may be negative. Many threads may ask at once. Throws a StoppedException if the budget is
     * spent, or {@code StoppedException.outOfMemory()}, after which the planner tries another method.
     */
    BigInteger share(int part, Budget budget);

    /** A threaded part may go on from a snapshot, and offer others as it works. */
    default BigInteger share(int part, Snapshots snapshots, Budget budget) {
        return share(part, budget);
    }

    /** The number of {@link #layers} in a part, or 0 if it is not counted by any. */
    default int depth(int part) {
        return 0;
    }

    /**
     * A part as layers of states, which a cluster can spread.
     *
     * @param layout the {@link LayerSpec#layout} that states were made with, or null to choose one
     */
    default LayerSpec layers(int part, long @Nullable [] layout, Budget budget) {
        throw new IllegalArgumentException("part " + part + " has no layers");
    }

    /** How the sum of all shares gives the number of valid orders of kinds. */
    default Reduction reduction() {
        return Reduction.SUM;
    }
}
