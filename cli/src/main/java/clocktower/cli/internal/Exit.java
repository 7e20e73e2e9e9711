package clocktower.cli.internal;

import clocktower.common.Budget;
import clocktower.common.StoppedException;

/** How a run ended. */
public enum Exit {
    ANSWERED(0),
    /** The answer is no: a failed check, no such order, no way to the goal. */
    NO(1),
    BAD_INPUT(2),
    /** A limit, a signal or a failed write came before the answer was complete. */
    STOPPED(3);

    private final int status;

    Exit(int status) {
        this.status = status;
    }

    /** The end of a search that has printed what it knows. If that is not all, the budget's exception says why. */
    public static Exit of(boolean complete, Budget budget) {
        if (complete) {
            return ANSWERED;
        }
        budget.check();
        return STOPPED;
    }

    /** As {@link #of}, for a count, which nothing else stops but a want of memory. */
    static Exit ofCount(boolean complete, Budget budget) {
        if (of(complete, budget) == STOPPED) {
            throw StoppedException.outOfMemory();
        }
        return ANSWERED;
    }

    public int status() {
        return status;
    }
}
