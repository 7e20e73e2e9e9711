package clocktower.spark;

import clocktower.common.Budget;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.apache.spark.api.java.JavaRDD;
import org.apache.spark.broadcast.Broadcast;
import org.jspecify.annotations.Nullable;

/** The blocks of one level that are still to be advanced: some with the driver, and some in the files of a shuffle. */
final class WaitingLayer {
    /** Past so many bytes the driver's blocks become broadcasts, which Spark moves to disk when memory is short. */
    private static final long MOST_PLAIN_BYTES = 32 << 20;

    private static final long BROADCAST_BYTES = 4 << 20;

    /** Spark warns of a task that carries twice as much. */
    private static final long TASK_BYTES = 500_000;

    /** Blocks of the driver that go to one task. */
    interface Chunk extends Serializable {
        List<long[]> blocks();
    }

    private final Driver driver;
    private final List<Chunk> chunks = new ArrayList<>();
    private List<long[]> gathered = new ArrayList<>();
    private long gatheredBytes;
    private @Nullable JavaRDD<long[]> shuffled;
    private long bytes;

    WaitingLayer(Driver driver) {
        this.driver = driver;
    }

    long bytes() {
        return bytes;
    }

    void add(long[] block) {
        bytes += 8L * block.length;
        if (bytes <= MOST_PLAIN_BYTES) {
            chunks.add(() -> List.of(block));
            return;
        }
        gathered.add(block);
        gatheredBytes += 8L * block.length;
        if (gatheredBytes >= BROADCAST_BYTES) {
            broadcast();
        }
    }

    private void broadcast() {
        if (!gathered.isEmpty()) {
            Broadcast<List<long[]>> parked = driver.spark().broadcast(gathered);
            chunks.add(parked::value);
            gathered = new ArrayList<>();
            gatheredBytes = 0;
        }
    }

    /** Only the level before this one is shuffled into it, and only once. */
    void add(JavaRDD<long[]> blocks, long theirBytes) {
        shuffled = blocks;
        bytes += theirBytes;
    }

    /** The driver's blocks. The caller may remove those that it has dealt with. */
    List<Chunk> chunks() {
        broadcast();
        return chunks;
    }

    /** All blocks, with those of the driver in about so many partitions. */
    JavaRDD<long[]> rdd(int partitions) {
        if (shuffled != null && chunks().isEmpty()) {
            return shuffled;
        }
        int wanted = Math.max(partitions, (int) (Math.min(bytes, MOST_PLAIN_BYTES) / TASK_BYTES));
        JavaRDD<long[]> own = driver.spark()
                .parallelize(chunks(), Math.min(wanted, chunks.size()))
                .flatMap(chunk -> chunk.blocks().iterator());
        return shuffled == null ? own : own.union(shuffled);
    }

    /** Brings the blocks to the driver, one partition at a time. */
    void forEach(Consumer<long[]> taker, Budget budget) {
        chunks().forEach(chunk -> chunk.blocks().forEach(taker));
        for (int partition = 0; shuffled != null && partition < shuffled.getNumPartitions(); partition++) {
            driver.run(shuffled, List.of(partition), (index, blocks) -> blocks.forEach(taker), () -> {}, budget);
        }
    }
}
