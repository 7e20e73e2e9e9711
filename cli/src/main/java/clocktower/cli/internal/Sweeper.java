package clocktower.cli.internal;

/**
 * Keeps the process near the size that {@code --memory} allows. A search drops tables as it replaces them, and Java,
 * whose heap may take nearly the whole machine, would rather grow than collect them. With the start scripts' flags a
 * collection runs beside the search.
 */
public final class Sweeper implements Runnable {
    public static final long PERIOD_MILLIS = 50;

    private static final long LEAST_SLACK = 64L << 20;

    private final long room;

    /** What the last collection left. If that is over the room, collecting again at once would not help. */
    private long live;

    public Sweeper(long room) {
        this.room = room;
    }

    @Override
    public void run() {
        long needed = Math.max(room, live);
        if (used() > needed + Math.max(LEAST_SLACK, needed / 8)) {
            System.gc();
            live = used();
        }
    }

    private static long used() {
        return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
    }
}
