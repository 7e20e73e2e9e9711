package clocktower.browser.patches;

import java.io.IOException;
import java.io.Writer;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;
import java.util.IdentityHashMap;

/** Patches of encodings. TeaVM lacks Windows-1252, and goes wrong where a character straddles the end of a buffer. */
public final class CharsetPatches {
    /** The first half of a surrogate pair, for each writer whose last text ended in one. */
    private static final IdentityHashMap<Writer, Character> HELD_BACK = new IdentityHashMap<>();

    private CharsetPatches() {}

    @Patch(value = "java.nio.charset.Charset", isStatic = true, original = "standard")
    public static Charset forName(String name) {
        return Windows1252.INSTANCE.name().equalsIgnoreCase(name) ? Windows1252.INSTANCE : standard(name);
    }

    private static native Charset standard(String name);

    @Patch("java.nio.charset.impl.UTF16Charset")
    public static CharsetDecoder newDecoder(Charset charset) {
        return new Utf16Decoder(charset);
    }

    /**
     * TeaVM's forgets the bytes that it has buffered, and so gives up on a character that more input would complete.
     * Trying again is always safe, as its loop ends once it makes no progress.
     */
    @Patch("java.nio.charset.impl.BufferedDecoder$Controller")
    public static boolean hasMoreInput(Object controller, int bytes) {
        return true;
    }

    @Patch("java.nio.charset.impl.UTF8Encoder")
    public static CoderResult encodeLoop(CharsetEncoder encoder, CharBuffer in, ByteBuffer out) {
        while (in.hasRemaining()) {
            char unit = in.get(in.position());
            if (Character.isHighSurrogate(unit) && in.remaining() == 1) {
                return CoderResult.UNDERFLOW;
            }
            char next = Character.isHighSurrogate(unit) ? in.get(in.position() + 1) : 0;
            int code = Character.isLowSurrogate(next) ? Character.toCodePoint(unit, next) : unit;
            int trailing = code < 0x80 ? 0 : code < 0x800 ? 1 : code < 0x10000 ? 2 : 3;
            if (trailing == 2 && Character.isSurrogate((char) code)) {
                return CoderResult.malformedForLength(1);
            } else if (out.remaining() <= trailing) {
                return CoderResult.OVERFLOW;
            }
            out.put((byte) (trailing == 0 ? code : (0xFF80 >> trailing) | (code >> (6 * trailing))));
            for (int shift = 6 * (trailing - 1); shift >= 0; shift -= 6) {
                out.put((byte) (0x80 | ((code >> shift) & 0x3F)));
            }
            in.position(in.position() + Character.charCount(code));
        }
        return CoderResult.UNDERFLOW;
    }

    /** TeaVM's never returns from a text that ends in half a surrogate pair, as a full buffer may. */
    @Patch(value = "java.io.OutputStreamWriter", original = "writeWhole")
    public static void write(Writer writer, char[] chars, int offset, int count) throws IOException {
        Character held = HELD_BACK.remove(writer);
        char[] text = ((held == null ? "" : held.toString()) + new String(chars, offset, count)).toCharArray();
        int whole = text.length;
        if (whole > 0 && Character.isHighSurrogate(text[whole - 1])) {
            HELD_BACK.put(writer, text[--whole]);
        }
        if (whole > 0 && Character.isHighSurrogate(text[whole - 1])) {
            text[whole - 1] = '?';
        }
        writeWhole(writer, text, 0, whole);
    }

    private static native void writeWhole(Writer writer, char[] chars, int offset, int count) throws IOException;
}
