package clocktower.internal.engine.layered;

import clocktower.common.Snapshots;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Iterator;
import java.util.function.Consumer;

/**
 * Hands out a {@link Sweep}'s snapshot a few blocks at a time, where the memory cannot hold it all. Each new snapshot
 * ends with the blocks of the last that have not been handed out.
 */
final class Instalments implements Snapshots {
    private final Snapshots whole;
    private final long bytesEach;

    /** So many blocks at the start of the last snapshot are in the sweep's hands, the layout included. */
    private long taken = 1;

    /** Of the other blocks. */
    private long bytesLeft;

    Instalments(Snapshots whole, long bytesEach) {
        this.whole = whole;
        this.bytesEach = bytesEach;
        saved().forEachRemaining(block -> bytesLeft += 8L * block.length);
    }

    boolean remain() {
        return bytesLeft > 0;
    }

    Iterator<long[]> next() {
        Iterator<long[]> rest = saved();
        Deque<long[]> blocks = new ArrayDeque<>();
        for (long until = Math.max(0, bytesLeft - 1 - bytesEach); bytesLeft > until; taken++) {
            blocks.add(rest.next());
            bytesLeft -= 8L * blocks.getLast().length;
        }
        return blocks.iterator();
    }

    /** The blocks that have not been handed out. */
    @Override
    public Iterator<long[]> saved() {
        Iterator<long[]> blocks = whole.saved();
        for (long skipped = 0; skipped < taken; skipped++) {
            blocks.next();
        }
        return blocks;
    }

    @Override
    public void offer(long bytes, Consumer<Consumer<long[]>> writer) {
        whole.offer(bytes + bytesLeft, out -> {
            Iterator<long[]> rest = saved();
            taken = 0;
            writer.accept(out.andThen(block -> taken++));
            rest.forEachRemaining(out);
        });
    }
}
