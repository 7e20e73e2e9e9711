package clocktower.internal.engine;

import clocktower.common.Budget;
import java.math.BigInteger;

/** A planned count, in independent parts. Threads, checkpoints and clusters add up the parts' shares in any order. */
public interface Job {
    /** The expected time of all parts on one thread, in nanoseconds. It may be infinite. */
    double cost();

    /** The number of parts: 1, or up to some thousands of about equal cost. */
    int parts();

    /**
     * Whether the parts are taken in turn, each with all the budget's threads and memory, and reporting its own progress.
     * Otherwise each part gets one thread and its share of the memory.
     */
    default boolean isThreaded() {
        return parts() == 1;
    }

    /**
     * One part's share, which may be negative. Many threads may ask at once. Throws a
     * StoppedException if the budget is spent, or {@code StoppedException.outOfMemory()}, after which the planner
     * tries another method.
     */
    BigInteger share(int part, Budget budget);

    /** How the sum of all shares gives the number of valid orders of kinds. */
    default Reduction reduction() {
        return Reduction.SUM;
    }
}
