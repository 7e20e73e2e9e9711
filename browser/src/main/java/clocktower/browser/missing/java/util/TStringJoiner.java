package clocktower.browser.missing.java.util;

import java.util.ArrayList;
import java.util.List;

/** Texts with a delimiter between them. */
public final class TStringJoiner {
    private final String delimiter;
    private final String prefix;
    private final String suffix;
    private final List<String> parts = new ArrayList<>();

    public TStringJoiner(CharSequence delimiter) {
        this(delimiter, "", "");
    }

    public TStringJoiner(CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
        this.delimiter = delimiter.toString();
        this.prefix = prefix.toString();
        this.suffix = suffix.toString();
    }

    public TStringJoiner add(CharSequence part) {
        parts.add(String.valueOf(part));
        return this;
    }

    public TStringJoiner merge(TStringJoiner other) {
        return other.parts.isEmpty() ? this : add(String.join(other.delimiter, other.parts));
    }

    @Override
    public String toString() {
        return prefix + String.join(delimiter, parts) + suffix;
    }
}
