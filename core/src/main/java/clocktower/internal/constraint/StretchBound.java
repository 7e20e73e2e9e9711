package clocktower.internal.constraint;

/**
 * A bound on the open stretch of an order that reads only the unused items and the two kinds at either side of it. It
 * holds whichever way the order is read, so halves that grow from both ends can ask it. Each thread needs its own.
 */
public interface StretchBound {
    /** Takes the kinds at a ring's first two places. */
    void begin(int first, int second);

    /** Takes the unused items, as bits. False if no valid order starts with the others. */
    boolean enter(long unused);

    /** Whether the items that were entered can follow these two kinds. */
    boolean admits(int previous, int last);
}
