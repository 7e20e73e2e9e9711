package clocktower.internal.engine.frontier;

import clocktower.internal.engine.layered.Blocks;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The records that one thread has written for the next batch of edges, sorted into buckets by their signatures. */
final class Buckets {
    private static final int CHUNK_RECORDS = 64;

    final int stride;
    long records;
    /** The counts add up to less than this many units of their highest limb. */
    double weight;

    private final SubgraphSpec spec;
    private final long[] signatureBits;
    private final MemoryAccount memory;
    /** By bucket: the chunk that is being filled. */
    private final @Nullable Chunk[] newest;

    private static final class Chunk {
        final long[] records;
        final @Nullable Chunk older;
        int end;

        Chunk(int longs, @Nullable Chunk older) {
            records = new long[longs];
            this.older = older;
        }

        long bytes() {
            return (long) Long.BYTES * records.length + 40;
        }
    }

    /** The signature is of the given slots. */
    Buckets(int count, long slots, int stride, SubgraphSpec spec, MemoryAccount memory) {
        this.stride = stride;
        this.spec = spec;
        this.memory = memory;
        signatureBits = spec.lowestBits(slots);
        newest = new Chunk[count];
    }

    void addAll(long[] from, int end) {
        for (int at = 0; at < end; at += stride) {
            int bucket = (int) (((spec.signature(from, at, signatureBits) >>> 32) * newest.length) >>> 32);
            Chunk chunk = newest[bucket];
            if (chunk == null || chunk.end == chunk.records.length) {
                chunk = new Chunk(CHUNK_RECORDS * stride, chunk);
                memory.take(chunk.bytes());
                newest[bucket] = chunk;
            }
            StateTable.copy(from, at, chunk.records, chunk.end, stride);
            chunk.end += stride;
            weight += (double) from[at + stride - 1] + 1;
        }
        records += end / stride;
    }

    /** Writes the records as an {@link EdgeStep} has them. */
    void write(Blocks.Writer writer) {
        for (Chunk first : newest) {
            for (Chunk chunk = first; chunk != null; chunk = chunk.older) {
                for (int from = 0; from < chunk.end; from += stride) {
                    int at = writer.add(1 + spec.words, stride - spec.words);
                    writer.block[at] = 1;
                    StateTable.copy(chunk.records, from, writer.block, at + 1, stride);
                }
            }
        }
    }

    /** Adds the records of a block, which may have fewer limbs. */
    void read(long[] block) {
        int length = spec.words + Blocks.limbs(block);
        long[] record = new long[stride];
        for (int at = Blocks.HEAD; at < block.length; at += 1 + length) {
            System.arraycopy(block, at + 1, record, 0, length);
            addAll(record, stride);
        }
    }

    long size(int bucket) {
        long size = 0;
        for (Chunk chunk = newest[bucket]; chunk != null; chunk = chunk.older) {
            size += chunk.end / stride;
        }
        return size;
    }

    /** Moves a bucket's records to the end of a table, whose records may have more limbs. */
    void drain(int bucket, StateTable table, int tableStride) {
        for (Chunk chunk = newest[bucket]; chunk != null; chunk = chunk.older) {
            if (tableStride == stride) {
                System.arraycopy(chunk.records, 0, table.records, table.end, chunk.end);
                table.end += chunk.end;
            } else {
                for (int at = 0; at < chunk.end; at += stride, table.end += tableStride) {
                    System.arraycopy(chunk.records, at, table.records, table.end, stride);
                    Arrays.fill(table.records, table.end + stride, table.end + tableStride, 0);
                }
            }
            memory.take(-chunk.bytes());
        }
        newest[bucket] = null;
    }
}
