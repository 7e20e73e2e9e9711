package clocktower.common;

import java.util.Collections;
import java.util.Iterator;
import java.util.function.Consumer;

/**
 * Where a long piece of work saves how far it has come. A snapshot is a series of blocks that only the same work, in the
 * same release, can read.
 */
public interface Snapshots {
    /** Keeps nothing. */
    Snapshots NONE = new Snapshots() {
        @Override
        public Iterator<long[]> saved() {
            return Collections.emptyIterator();
        }

        @Override
        public void offer(long bytes, Consumer<Consumer<long[]>> writer) {}
    };

    /** The blocks of the last whole snapshot, in the order of their writing, or none. */
    Iterator<long[]> saved();

    /**
     * Takes a snapshot of about so many bytes in place of the last, if that is worth its time. The writer then hands
     * over the blocks, and may change each as soon as it has been taken.
     */
    void offer(long bytes, Consumer<Consumer<long[]>> writer);
}
