package clocktower.browser.patches;

import java.util.HashSet;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collector;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Patches of streams. TeaVM's {@code distinct} forgets what it has seen whenever its source pauses, as after each part
 * of a {@code flatMap}. Its {@code limit} casts to an int, which makes "no limit" a limit of one.
 */
public final class StreamPatches {
    private static final String OBJECTS = "java.util.stream.impl.SimpleStreamImpl";
    private static final String INTS = "java.util.stream.intimpl.SimpleIntStreamImpl";
    private static final String LONGS = "java.util.stream.longimpl.SimpleLongStreamImpl";

    private StreamPatches() {}

    @Patch(value = "java.util.stream.Stream", isStatic = true)
    public static <T> Stream<T> ofNullable(@Nullable T element) {
        return element == null ? Stream.empty() : Stream.of(element);
    }

    @Patch(OBJECTS)
    public static <T> Stream<T> distinct(Stream<T> stream) {
        Set<T> seen = new HashSet<>();
        return stream.filter(seen::add);
    }

    @Patch(INTS)
    public static IntStream distinct(IntStream stream) {
        Set<Integer> seen = new HashSet<>();
        return stream.filter(seen::add);
    }

    @Patch(LONGS)
    public static LongStream distinct(LongStream stream) {
        Set<Long> seen = new HashSet<>();
        return stream.filter(seen::add);
    }

    @Patch(value = OBJECTS, original = "limitToInt")
    public static <T> Stream<T> limit(Stream<T> stream, long most) {
        return most >= Integer.MAX_VALUE ? stream : limitToInt(stream, most);
    }

    @Patch(value = INTS, original = "limitToInt")
    public static IntStream limit(IntStream stream, long most) {
        return most >= Integer.MAX_VALUE ? stream : limitToInt(stream, most);
    }

    @Patch(value = LONGS, original = "limitToInt")
    public static LongStream limit(LongStream stream, long most) {
        return most >= Integer.MAX_VALUE ? stream : limitToInt(stream, most);
    }

    private static native <T> Stream<T> limitToInt(Stream<T> stream, long most);

    private static native IntStream limitToInt(IntStream stream, long most);

    private static native LongStream limitToInt(LongStream stream, long most);

    /** TeaVM's puts no delimiter after empty texts at the start. */
    @Patch(value = "java.util.stream.Collectors", isStatic = true)
    public static Collector<CharSequence, ?, String> joining(
            CharSequence delimiter, CharSequence prefix, CharSequence suffix) {
        return Collector.of(
                () -> new StringJoiner(delimiter, prefix, suffix),
                StringJoiner::add,
                StringJoiner::merge,
                StringJoiner::toString);
    }
}
