package clocktower.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocktower.common.BadInputException;
import clocktower.formats.Input;
import clocktower.formats.orders.OrderFormat;
import clocktower.problem.Order;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads back the orders that the commands print or save. */
public final class SavedOrders {
    private static final Pattern DIGITS = Pattern.compile("\\d+");

    /** The line that {@code best} prints above its order. */
    private static final Pattern SUMMARY = Pattern.compile("Best (value|found): \\S+ \\(.*\\)\\R");

    private SavedOrders() {}

    /** From a file, or from the tables in a folder. */
    public static List<Order> read(Path path, OrderFormat format) {
        return files(path).stream()
                .flatMap(file -> read(Input.of(file), format).stream())
                .toList();
    }

    public static List<Order> read(Input input, OrderFormat format) {
        Matcher summary = SUMMARY.matcher(input.isZip() ? "" : input.text());
        return format.read(
                summary.lookingAt()
                        ? Input.of(input.name(), summary.replaceFirst("").getBytes(UTF_8))
                        : input);
    }

    /** A folder stands for its tables, in the order of their numbers. Those of Excel that begin with ~$ are locks. */
    private static List<Path> files(Path path) {
        if (!Files.isDirectory(path)) {
            return List.of(path);
        }
        List<Path> found = new ArrayList<>();
        try (DirectoryStream<Path> entries = Files.newDirectoryStream(path, "[!.~]*.{csv,xlsx}")) {
            entries.forEach(found::add);
        } catch (IOException e) {
            throw new BadInputException("cannot read the folder " + path);
        }
        if (found.isEmpty()) {
            throw new BadInputException("the folder " + path + " has no .csv or .xlsx file; name a file of orders");
        }
        return found.stream().sorted(Comparator.comparing(SavedOrders::sortKey)).toList();
    }

    private static String sortKey(Path file) {
        return DIGITS.matcher(file.toString()).replaceAll(number -> "%20s".formatted(number.group()));
    }
}
