package clocktower.browser.patches;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Patches of regular expressions. */
public final class RegexPatches {
    private static final String MATCHER = "java.util.regex.Matcher";

    private static final String PATTERN = "java.util.regex.Pattern";

    private RegexPatches() {}

    @Patch(value = PATTERN, isStatic = true, original = "compileAsSpelt")
    public static Pattern compile(String regex, int flags) {
        return compileAsSpelt((flags & Pattern.LITERAL) != 0 ? regex : RegexSpelling.of(regex), flags);
    }

    private static native Pattern compileAsSpelt(String regex, int flags);

    /** TeaVM's splits off an empty text where an empty match is at the start. */
    @Patch(value = PATTERN, original = "splitAtEach")
    public static String[] split(Pattern pattern, CharSequence text, int limit) {
        Matcher first = pattern.matcher(text);
        if (text.length() == 0 || !first.lookingAt() || first.end() > 0) {
            return splitAtEach(pattern, text, limit);
        }
        String[] parts = splitAtEach(pattern, text, limit > 0 ? limit + 1 : limit);
        return Arrays.copyOfRange(parts, 1, parts.length);
    }

    private static native String[] splitAtEach(Pattern pattern, CharSequence text, int limit);

    @Patch(MATCHER)
    public static Stream<MatchResult> results(Matcher matcher) {
        List<MatchResult> results = new ArrayList<>();
        while (matcher.find()) {
            results.add(matcher.toMatchResult());
        }
        return results.stream();
    }

    @Patch(MATCHER)
    @SuppressWarnings("JdkObsolete") // TeaVM's matcher takes no StringBuilder.
    public static String replaceAll(Matcher matcher, Function<MatchResult, String> replacer) {
        StringBuffer replaced = new StringBuffer();
        matcher.reset();
        while (matcher.find()) {
            matcher.appendReplacement(replaced, replacer.apply(matcher));
        }
        return matcher.appendTail(replaced).toString();
    }
}
