package clocktower.browser.patches;

import java.util.Map;

/**
 * Spells a regular expression so that TeaVM's engine reads it as the JDK's does. That engine lacks two classes of
 * characters, and misreads {@code [^,\p{Zs}]}. And it counts the repeats of {@code \d{3}} only once, however often a
 * group round it is repeated, so within groups they are written out.
 */
final class RegexSpelling {
    /** As they are spelt between brackets. */
    private static final Map<String, String> CLASSES = Map.of(
            "\\h", " \\t\\u00A0\\u1680\\u180E\\u2000-\\u200A\\u202F\\u205F\\u3000",
            "\\p{N}", "\\p{Nd}\\p{Nl}\\p{No}");

    private final String regex;
    private int at;

    private RegexSpelling(String regex) {
        this.regex = regex;
    }

    static String of(String regex) {
        return new RegexSpelling(regex).all();
    }

    private String all() {
        StringBuilder spelt = new StringBuilder();
        int groups = 0;
        while (at < regex.length()) {
            String atom = atom(false);
            groups += atom.equals("(") ? 1 : atom.equals(")") ? -1 : 0;
            spelt.append(groups > 0 && !atom.equals(")") && regex.startsWith("{", at) ? repeated(atom) : atom);
        }
        return spelt.toString();
    }

    /** Reads a character, an escape, a quotation or a class in brackets. */
    private String atom(boolean inBrackets) {
        int start = at;
        if (regex.startsWith("[", at)) {
            StringBuilder brackets = new StringBuilder("[");
            for (at++; at < regex.length() && regex.charAt(at) != ']'; ) {
                brackets.append(atom(true));
            }
            brackets.append(at++ < regex.length() ? "]" : "");
            boolean negatesCategory = brackets.indexOf("[^") == 0 && brackets.indexOf("\\p{") > 0;
            return negatesCategory ? "(?:(?![" + brackets.substring(2) + ")(?s:.))" : brackets.toString();
        } else if (regex.startsWith("\\p{", at) || regex.startsWith("\\P{", at)) {
            at = after("}");
        } else if (regex.startsWith("\\Q", at)) {
            at = after("\\E");
        } else if (regex.startsWith("\\", at)) {
            at += regex.startsWith("u", at + 1) ? 6 : regex.startsWith("x", at + 1) ? 4 : 2;
        } else {
            at += Character.charCount(regex.codePointAt(at));
        }
        String atom = regex.substring(start, Math.min(at, regex.length()));
        String known = CLASSES.get(atom);
        return known == null ? atom : inBrackets ? known : "[" + known + "]";
    }

    /** Reads a greedy {m}, {m,} or {m,n}. Any other is left as it is. */
    private String repeated(String atom) {
        int end = after("}");
        if (regex.startsWith("+", end) || regex.startsWith("?", end)) {
            return atom;
        }
        String bounds = regex.substring(at + 1, end - 1);
        at = end;
        int comma = bounds.indexOf(',');
        int least = Integer.parseInt(comma < 0 ? bounds : bounds.substring(0, comma));
        if (bounds.endsWith(",")) {
            return atom.repeat(least + 1) + "*";
        }
        int optional = Integer.parseInt(bounds.substring(comma + 1)) - least;
        return atom.repeat(least) + ("(?:" + atom).repeat(optional) + ")?".repeat(optional);
    }

    private int after(String closing) {
        int found = regex.indexOf(closing, at);
        return found < 0 ? regex.length() : found + closing.length();
    }
}
