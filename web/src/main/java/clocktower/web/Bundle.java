package clocktower.web;

import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.URISyntaxException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The files that come with this module: the page's own, and the example problems with their tables. */
public final class Bundle {
    private static final String EXAMPLES = "examples/";

    /** All are read beforehand, so that a name from a user is only ever a key and never part of a path. */
    private static final Map<String, byte[]> FILES = readAll();

    private Bundle() {}

    /** @param path such as {@code /js/main.js} */
    static Optional<byte[]> page(String path) {
        return Optional.ofNullable(FILES.get("page" + path));
    }

    /** The examples' rules and tables, by file name. */
    public static Map<String, byte[]> examples() {
        Map<String, byte[]> examples = new TreeMap<>();
        FILES.forEach((name, bytes) -> {
            if (name.startsWith(EXAMPLES)) {
                examples.put(name.substring(EXAMPLES.length()), bytes.clone());
            }
        });
        return examples;
    }

    /** By path and not as resources, since a {@code jar:} URL cannot name a jar in a folder that ends in "!". */
    private static Map<String, byte[]> readAll() {
        try {
            Path code = Path.of(Bundle.class
                    .getProtectionDomain()
                    .getCodeSource()
                    .getLocation()
                    .toURI());
            if (Files.isDirectory(code)) {
                return readAll(code);
            }
            try (FileSystem jar = FileSystems.newFileSystem(code)) {
                return readAll(jar.getPath("/"));
            }
        } catch (IOException broken) {
            throw new UncheckedIOException(broken);
        } catch (URISyntaxException broken) {
            throw new IllegalStateException(broken);
        }
    }

    private static Map<String, byte[]> readAll(Path classes) throws IOException {
        Path root = classes.resolve("clocktower/web");
        Map<String, byte[]> files = new TreeMap<>();
        try (Stream<Path> paths = Files.walk(root)) {
            for (Path file : paths.filter(Files::isRegularFile).toList()) {
                String name = root.relativize(file).toString().replace(File.separatorChar, '/');
                if (name.contains("/")) {
                    files.put(name, Files.readAllBytes(file));
                }
            }
        }
        return files;
    }
}
