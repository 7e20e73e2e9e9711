package clocktower.formats.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.Snapshots;
import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.Closeable;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.EOFException;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Arrays;
import java.util.Collections;
import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.zip.CRC32;
import org.jspecify.annotations.Nullable;

/**
 * The one snapshot beside a checkpoint, whose lock covers it. It is written under another name and then renamed, so it is
 * always whole. After two lines of text, each block is its length, its longs and the CRC-32 of all longs so far. The
 * length -1 ends the file.
 */
final class SnapshotFile implements Closeable {
    /** Not from the manifest, which a module path or another program's jar hides. */
    static final String RELEASE = "0.2.0";

    private static final String KIND = "clocktower layer\n";
    private static final int BUFFER = 1 << 16;

    private final Path path;
    private final Path draft;
    private @Nullable DataInputStream reading;
    private boolean wasRead;

    /** Whether the file belongs to the work that is under way. */
    private boolean current;

    SnapshotFile(Path checkpoint) {
        path = checkpoint.resolveSibling(checkpoint.getFileName() + ".layer");
        draft = checkpoint.resolveSibling(checkpoint.getFileName() + ".layer.new");
    }

    /** Refuses to go on if some other kind of file has the snapshot's name. */
    synchronized Snapshots of(String name, Budget budget) {
        requireOurs(path);
        requireOurs(draft);
        // States are packed as each release likes, so another's are passed over.
        byte[] header = (KIND + RELEASE + " " + name + "\n").getBytes(UTF_8);
        SnapshotSchedule schedule = new SnapshotSchedule(System::nanoTime, budget::timeLeft);
        current = false;
        return new Snapshots() {
            @Override
            public Iterator<long[]> saved() {
                return read(header);
            }

            @Override
            public void offer(long bytes, Consumer<Consumer<long[]>> writer) {
                schedule.ifDue(bytes, () -> write(header, writer, budget));
            }
        };
    }

    private static void requireOurs(Path file) {
        if (!Files.exists(file)) {
            return;
        }
        try (InputStream in = new FileInputStream(file.toFile())) {
            // After a power cut some file systems leave zeros.
            if (!KIND.startsWith(new String(in.readNBytes(KIND.length()), UTF_8).replace("\0", ""))) {
                throw new BadInputException("the checkpoint needs the name " + file
                        + ", which some other kind of file has; move that, or name another checkpoint");
            }
        } catch (IOException e) {
            throw new BadInputException("cannot open the checkpoint " + e.getMessage());
        }
    }

    synchronized boolean wasRead() {
        return wasRead;
    }

    /** The work that was under way is in the checkpoint itself now. */
    synchronized void finish() {
        try {
            if (current) {
                current = false;
                close();
                Files.deleteIfExists(path);
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw failure("remove", e);
        }
    }

    private synchronized Iterator<long[]> read(byte[] header) {
        try {
            close();
            if (Files.exists(path)) {
                DataInputStream in =
                        new DataInputStream(new BufferedInputStream(new FileInputStream(path.toFile()), BUFFER));
                reading = in;
                if (Arrays.equals(header, in.readNBytes(header.length))) {
                    current = true;
                    wasRead = true;
                    return new BlockReader(in, Files.size(path));
                }
            }
            return Collections.emptyIterator();
        } catch (IOException e) {
            throw failure("read", e);
        }
    }

    private final class BlockReader implements Iterator<long[]> {
        private final DataInputStream in;
        private final long size;
        private final CRC32 checksum = new CRC32();
        private long @Nullable [] next;

        BlockReader(DataInputStream in, long size) {
            this.in = in;
            this.size = size;
            next = read();
        }

        @Override
        public boolean hasNext() {
            return next != null;
        }

        @Override
        public long[] next() {
            long[] block = next;
            if (block == null) {
                throw new NoSuchElementException();
            }
            next = read();
            return block;
        }

        private long @Nullable [] read() {
            try {
                int length = in.readInt();
                if (length == -1 && in.read() < 0) {
                    return null;
                } else if (length >= 0 && length <= Math.min(size, Integer.MAX_VALUE) / Long.BYTES) {
                    byte[] bytes = new byte[Long.BYTES * length];
                    in.readFully(bytes);
                    checksum.update(bytes);
                    if (in.readInt() == (int) checksum.getValue()) {
                        long[] block = new long[length];
                        ByteBuffer.wrap(bytes).asLongBuffer().get(block);
                        return block;
                    }
                }
            } catch (EOFException cutShort) {
                // It is refused below.
            } catch (IOException e) {
                throw failure("read", e);
            }
            throw new BadInputException(
                    "the checkpoint's layer " + path + " is damaged; delete it to count its part again");
        }
    }

    private synchronized void write(byte[] header, Consumer<Consumer<long[]>> writer, Budget budget) {
        try {
            try {
                writeDraft(header, writer, budget);
                close();
                Files.move(draft, path, StandardCopyOption.ATOMIC_MOVE);
                current = true;
            } finally {
                Files.deleteIfExists(draft);
            }
        } catch (IOException e) {
            throw failure("write", e);
        }
    }

    private void writeDraft(byte[] header, Consumer<Consumer<long[]>> writer, Budget budget) throws IOException {
        // Not a channel: that would close itself if the thread were interrupted.
        try (FileOutputStream file = new FileOutputStream(draft.toFile())) {
            DataOutputStream out = new DataOutputStream(new BufferedOutputStream(file, BUFFER));
            CRC32 checksum = new CRC32();
            out.write(header);
            writer.accept(block -> {
                budget.check();
                ByteBuffer bytes = ByteBuffer.allocate(Long.BYTES * block.length);
                bytes.asLongBuffer().put(block);
                checksum.update(bytes.array());
                try {
                    out.writeInt(block.length);
                    out.write(bytes.array());
                    out.writeInt((int) checksum.getValue());
                } catch (IOException e) {
                    throw failure("write", e);
                }
            });
            out.writeInt(-1);
            out.flush();
            file.getFD().sync();
        }
    }

    private UncheckedIOException failure(String verb, IOException cause) {
        return new UncheckedIOException(
                "cannot " + verb + " the checkpoint " + path + ": " + cause.getMessage(), cause);
    }

    @Override
    public synchronized void close() throws IOException {
        if (reading != null) {
            reading.close();
            reading = null;
        }
    }
}
