package clocktower.browser.patches;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.teavm.jso.JSBody;
import org.teavm.jso.core.JSString;

/** Patches of texts and their characters. */
public final class TextPatches {
    private static final String STRING = "java.lang.String";

    private TextPatches() {}

    @Patch(value = "java.lang.Character", isStatic = true)
    public static String toString(int codePoint) {
        return new String(Character.toChars(codePoint));
    }

    /** TeaVM's knows only the space. */
    @Patch(STRING)
    public static boolean isBlank(String text) {
        return text.stripLeading().isEmpty();
    }

    @Patch(STRING)
    public static Stream<String> lines(String text) {
        List<String> lines = new ArrayList<>();
        for (int start = 0, end = 0; start < text.length(); start = end) {
            while (end < text.length() && text.charAt(end) != '\n' && text.charAt(end) != '\r') {
                end++;
            }
            lines.add(text.substring(start, end));
            end += text.startsWith("\r\n", end) ? 2 : 1;
        }
        return lines.stream();
    }

    /** TeaVM's goes letter by letter, and so misses a final sigma. The locale is taken to be the root. */
    @Patch(value = STRING, original = "lowerEach")
    public static String toLowerCase(String text, Locale locale) {
        return isAscii(text)
                ? lowerEach(text, locale)
                : JSString.valueOf(text).toLowerCase().stringValue();
    }

    private static native String lowerEach(String text, Locale locale);

    /** TeaVM's compares only the lower cases, of which sigma has two. */
    @Patch(STRING)
    public static boolean equalsIgnoreCase(String text, String other) {
        if (other == null || other.length() != text.length()) {
            return false;
        }
        for (int at = 0; at < text.length(); at++) {
            if (folded(text.charAt(at)) != folded(other.charAt(at))) {
                return false;
            }
        }
        return true;
    }

    private static char folded(char letter) {
        return Character.toLowerCase(Character.toUpperCase(letter));
    }

    /** For the stand-in for {@code Normalizer}. TeaVM lets no class that it renames call JavaScript. */
    public static String normalized(String text, String form) {
        return isAscii(text) ? text : browserNormalize(text, form);
    }

    @JSBody(
            params = {"text", "form"},
            script = "return text.normalize(form);")
    private static native String browserNormalize(String text, String form);

    /** Whether a text can skip the dear trip to JavaScript. */
    private static boolean isAscii(CharSequence text) {
        for (int at = 0; at < text.length(); at++) {
            if (text.charAt(at) >= 0x80) {
                return false;
            }
        }
        return true;
    }
}
