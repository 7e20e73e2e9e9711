package clocktower.browser.patches;

import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.Charset;
import java.nio.charset.CharsetDecoder;
import java.nio.charset.CharsetEncoder;
import java.nio.charset.CoderResult;

/** The encoding of Excel's plain CSV. It is Latin-1, but for the bytes from 0x80 to 0x9F. It is only ever read. */
final class Windows1252 extends Charset {
    static final Windows1252 INSTANCE = new Windows1252();

    private static final String FROM_0X80 = "€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ";

    private Windows1252() {
        super("windows-1252", new String[0]);
    }

    @Override
    public boolean contains(Charset other) {
        return equals(other);
    }

    @Override
    public CharsetDecoder newDecoder() {
        return new CharsetDecoder(this, 1, 1) {
            @Override
            protected CoderResult decodeLoop(ByteBuffer in, CharBuffer out) {
                while (in.hasRemaining() && out.hasRemaining()) {
                    int code = in.get() & 0xFF;
                    out.put(code >= 0x80 && code < 0xA0 ? FROM_0X80.charAt(code - 0x80) : (char) code);
                }
                return in.hasRemaining() ? CoderResult.OVERFLOW : CoderResult.UNDERFLOW;
            }
        };
    }

    @Override
    public boolean canEncode() {
        return false;
    }

    @Override
    public CharsetEncoder newEncoder() {
        throw new UnsupportedOperationException("nothing is written in Windows-1252");
    }
}
