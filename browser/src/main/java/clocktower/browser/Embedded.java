package clocktower.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The resources that are compiled into the module. */
public final class Embedded {
    /** Users keep their own files in the examples' folder too, and the static page is published. So it names its own. */
    private static final String LIST = "clocktower/browser/examples.txt";

    private static final String VERSION = "clocktower/browser/version.txt";
    private static final String EXAMPLES = "clocktower/web/examples/";

    private Embedded() {}

    /** Their names on the class path. */
    public static List<String> resources() {
        return Stream.concat(Stream.of(LIST, VERSION), text(LIST).lines().map(name -> EXAMPLES + name))
                .toList();
    }

    /** The examples' rules and tables, by file name. */
    public static Map<String, byte[]> examples() {
        return text(LIST).lines().collect(Collectors.toMap(Function.identity(), name -> bytes(EXAMPLES + name)));
    }

    public static String version() {
        return text(VERSION).strip();
    }

    private static String text(String resource) {
        return new String(bytes(resource), UTF_8);
    }

    private static byte[] bytes(String resource) {
        try (InputStream stream = Embedded.class.getResourceAsStream("/" + resource)) {
            return Objects.requireNonNull(stream, resource).readAllBytes();
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        }
    }
}
