package clocktower.browser.missing.java.text;

import clocktower.browser.patches.TextPatches;

/** Unicode's normal forms, by the browser's own tables. */
public final class TNormalizer {
    /** JavaScript has the same names. */
    public enum Form {
        NFD,
        NFC,
        NFKD,
        NFKC
    }

    private TNormalizer() {}

    public static String normalize(CharSequence text, Form form) {
        return TextPatches.normalized(text.toString(), form.name());
    }
}
