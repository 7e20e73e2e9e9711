package clocktower.browser.patches;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CoderResult;

/** Reads UTF-16 a code unit at a time, since TeaVM's decoder drops a surrogate pair at the end of a buffer. */
final class Utf16Decoder extends CharsetDecoder {
    private static final char MARK = '\uFEFF';

    private boolean littleEndian;
    private boolean expectsMark;

    Utf16Decoder(Charset charset) {
        super(charset, 0.5f, 1);
        implReset();
    }

    @Override
    protected void implReset() {
        littleEndian = charset().name().endsWith("LE");
        expectsMark = charset().name().endsWith("16");
    }

    @Override
    protected CoderResult decodeLoop(ByteBuffer in, CharBuffer out) {
        while (in.remaining() >= 2 && out.hasRemaining()) {
            char unit = (char) (((in.get() & 0xFF) << 8) | (in.get() & 0xFF));
            littleEndian |= expectsMark && unit == Character.reverseBytes(MARK);
            unit = littleEndian ? Character.reverseBytes(unit) : unit;
            if (!expectsMark || unit != MARK) {
                out.put(unit);
            }
            expectsMark = false;
        }
        return in.remaining() >= 2 ? CoderResult.OVERFLOW : CoderResult.UNDERFLOW;
    }
}
