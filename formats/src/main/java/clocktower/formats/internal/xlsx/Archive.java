package clocktower.formats.internal.xlsx;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocktower.common.BadInputException;
import clocktower.formats.internal.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.HashMap;
import java.util.Map;
import java.util.Objects;
import java.util.zip.CRC32;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;

/**
 * A zip archive in memory, read by its central directory. The JDK's {@code ZipFile} needs a file, and its {@code
 * ZipInputStream} goes by the local headers, in which streaming writers leave no sizes or misleading ones.
 */
final class Archive {
    private static final int MAX_UNPACKED_BYTES = 128 << 20;

    private static final int END = 0x06054b50;
    private static final int END_SIZE = 22;
    private static final int END_64_LOCATOR = 0x07064b50;
    private static final int ENTRY = 0x02014b50;
    private static final int ENTRY_SIZE = 46;
    private static final int LOCAL_SIZE = 30;

    /** Stands for a number that is given in the entry's Zip64 field. */
    private static final int IN_ZIP_64 = -1;

    private final String name;
    private final ByteBuffer zip;

    /** Where each part's entry begins in the directory. */
    private final Map<String, Integer> entries = new HashMap<>();

    private int room = MAX_UNPACKED_BYTES;

    Archive(String name, byte[] bytes) throws IOException {
        this.name = name;
        this.zip = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
        for (int at = directory();
                zip.getInt(at) == ENTRY;
                at += ENTRY_SIZE + zip.getChar(at + 28) + zip.getChar(at + 30) + zip.getChar(at + 32)) {
            entries.put(key(new String(bytes, at + ENTRY_SIZE, zip.getChar(at + 28), UTF_8)), at);
        }
    }

    boolean has(String part) {
        return entries.containsKey(key(part));
    }

    /** Counts what it unpacks, since an archive may lie about its sizes. */
    byte[] read(String part) throws IOException {
        Integer entry = entries.get(key(part));
        if (entry == null) {
            throw new ZipException("no part " + part);
        }
        int local = field(entry, 42);
        int start = local + LOCAL_SIZE + zip.getChar(local + 26) + zip.getChar(local + 28);
        int size = field(entry, 20);
        Objects.checkFromIndexSize(start, size, zip.limit());
        InputStream packed = new ByteArrayInputStream(zip.array(), start, size);
        Inflater inflater = new Inflater(true);
        try (InputStream data =
                zip.getChar(entry + 10) == ZipEntry.STORED ? packed : new InflaterInputStream(packed, inflater)) {
            byte[] bytes = data.readNBytes(room + 1);
            room -= bytes.length;
            if (room < 0) {
                throw new BadInputException(
                        name + ": it is too large; the limit is " + (MAX_UNPACKED_BYTES >> 20) + " MB when unpacked");
            }
            CRC32 checksum = new CRC32();
            checksum.update(bytes, 0, bytes.length);
            if ((int) checksum.getValue() != zip.getInt(entry + 16)) {
                throw new ZipException("wrong checksum of " + part);
            }
            return bytes;
        } finally {
            inflater.end();
        }
    }

    private int directory() throws ZipException {
        for (int end = zip.limit() - END_SIZE; end >= 20; end--) {
            if (zip.getInt(end) == END) {
                return zip.getInt(zip.getInt(end - 20) == END_64_LOCATOR ? zip.getInt(end - 12) + 48 : end + 16);
            }
        }
        throw new ZipException("no directory");
    }

    /** A size or an offset. The Zip64 field holds those that the entry leaves out, in a fixed order. */
    private int field(int entry, int offset) {
        if (zip.getInt(entry + offset) != IN_ZIP_64) {
            return zip.getInt(entry + offset);
        }
        int at = entry + ENTRY_SIZE + zip.getChar(entry + 28);
        while (zip.getChar(at) != 1) {
            at += 4 + zip.getChar(at + 2);
        }
        at += zip.getInt(entry + 24) == IN_ZIP_64 ? 8 : 0;
        at += offset != 20 && zip.getInt(entry + 20) == IN_ZIP_64 ? 8 : 0;
        return zip.getInt(at + 4);
    }

    private static String key(String part) {
        return Words.lower(part).replace('\\', '/').replaceFirst("^/", "");
    }
}
