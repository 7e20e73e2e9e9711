package clocktower.formats.rules;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.formats.Input;
import clocktower.formats.internal.Words;
import clocktower.problem.Items;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Reads a problem from texts in the rule language. Each step adds to this reader and returns it. Not thread-safe.
 *
 * <pre>{@code
 * Model queens = new RuleReader().file(Path.of("queens.rules")).define("n", "10").read();
 * Count count = queens.apply(Solver::of).count();
 * }</pre>
 */
public final class RuleReader {
    /** The most characters in one text. */
    public static final int MAX_LENGTH = 500_000;

    /** How deeply brackets and operators may nest. A chain such as {@code a + b + c} is one level. */
    public static final int MAX_NESTING = 100;

    /** How many names, values and brackets a problem's formulas and sets may have in all, once they are written out. */
    public static final int MAX_EXPANSION = 200_000;

    private final List<Script> scripts = new ArrayList<>();
    private final List<Path> files = new ArrayList<>();
    private final Map<String, String> definitions = new LinkedHashMap<>();

    private @Nullable Script measured;
    private @Nullable GivenItems given;

    /** A reader with no statements yet. */
    public RuleReader() {}

    /** Adds a rules file. The tables that it names are found from its folder. */
    public RuleReader file(Path file) {
        Input input = Input.of(file);
        if (input.isZip() || Words.lower(input.name()).matches(".*\\.[ct]sv")) {
            throw new BadInputException(
                    file + " is not a rules file; to use a table, write -e 'line of file \"" + file + "\"'");
        }
        files.add(file);
        return statements(input.name(), input.text(), name -> Input.of(file.resolveSibling(path(name))));
    }

    /** Adds statements as {@code -e} does. The tables that they name are found from the current folder. */
    public RuleReader statements(String text) {
        return statements("-e", text, name -> Input.of(path(name)));
    }

    /**
     * Adds statements that can reach no file but through {@code tables}.
     *
     * @param origin what messages call the text
     * @param tables gives the table of a name, or throws a {@link BadInputException}
     */
    public RuleReader statements(String origin, String text, Function<String, Input> tables) {
        scripts.add(new Script(origin, text, tables));
        return this;
    }

    /**
     * Makes a value of the whole order the problem's objective, in place of any that is stated, as {@code count --by}
     * reads it.
     */
    public RuleReader measuring(String origin, String value) {
        measured = new Script(origin, value, unused -> {
            throw new AssertionError("an expression names no file");
        });
        return this;
    }

    /**
     * Hands over items, which statements name as the source {@code items}, as in {@code ring of items times 2}. Without
     * a {@code line of} or {@code ring of}, they make a line.
     */
    public RuleReader items(Items items) {
        if (items.places() < items.size()) {
            throw new BadInputException("give all the items, and choose among them as in 'line of 3 from items'");
        }
        given = new GivenItems.InMemory(items);
        return this;
    }

    /** As {@link #items(Items)}, from a table's file. */
    public RuleReader items(Input table) {
        given = new GivenItems.InFile(table);
        return this;
    }

    /** Gives a name its value as {@code -D} does, over any {@code let} and any earlier call. */
    public RuleReader define(String name, String value) {
        definitions.keySet().removeIf(name.strip()::equalsIgnoreCase);
        definitions.put(name.strip(), value);
        return this;
    }

    /**
     * The problem stated so far. May be called again, for instance with another definition.
     *
     * @throws BadInputException a {@link SourceException} if the fault has a place in the text
     */
    public Model read() {
        return read(Budget.untimed());
    }

    /** As {@link #read()}. Throws a StoppedException if working out the statements' values outlasts the budget. */
    public Model read(Budget budget) {
        return new Assembler(scripts, measured, given, budget).assemble(definitions, files);
    }

    private static Path path(String name) {
        try {
            return Path.of(name);
        } catch (InvalidPathException e) {
            throw new BadInputException(Words.quoted(name) + " cannot be a file's name here: " + e.getReason());
        }
    }
}
