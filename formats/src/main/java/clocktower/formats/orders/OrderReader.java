package clocktower.formats.orders;

import clocktower.common.BadInputException;
import clocktower.formats.Input;
import clocktower.formats.internal.Words;
import clocktower.formats.tables.Cells;
import clocktower.formats.tables.Table;
import clocktower.problem.Cell;
import clocktower.problem.Items;
import clocktower.problem.Order;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Reads the orders in one input, in whichever form they were written. */
final class OrderReader {
    private static final String QUOTED = "\"(?:[^\"]++|\"\")*+\"";
    private static final Pattern BETWEEN_SPACES = Pattern.compile(QUOTED + "|[^\\s\\p{Zs}]+");
    private static final Pattern BETWEEN_COMMAS = Pattern.compile(QUOTED + "|[^\\s\\p{Zs},;]+");
    private static final Pattern SEPARATOR = Pattern.compile("[,;\t\n]");

    /** How many lines of titles may stand above a table's header. */
    private static final int HEADER_WITHIN = 20;

    private final Items items;
    private final Names names;
    private final String numberingName;
    private final Input input;
    private final RowIndex byFirstCell;
    private final Map<List<Integer>, RowIndex> indexes = new HashMap<>();
    private final Map<Integer, Boolean> alwaysFilled = new HashMap<>();

    /** The places of an order as it is written. */
    private final int length;

    private final DealtCells dealt;

    OrderReader(Items items, Names names, String numberingName, FurtherColumns further, Input input) {
        length = items.places() + further.leadIn;
        dealt = new DealtCells(items, further.deals);
        this.numberingName = numberingName;
        this.items = items;
        this.names = names;
        this.input = input;
        this.byFirstCell = new RowIndex(items, List.of(0));
    }

    List<Order> read() {
        List<List<Integer>> orders = input.isZip() ? fromTable() : fromText(Words.tidy(input.text()));
        if (orders.isEmpty()) {
            throw error("there is no order in it");
        }
        return orders.stream().map(dealt::order).toList();
    }

    /** Names go first, since an item may be called anything, "[1]" and "value" included. */
    private List<List<Integer>> fromText(String text) {
        List<List<String>> lines = split(text, BETWEEN_SPACES);
        if (!allKnown(lines)) {
            if (text.startsWith("[") || text.startsWith("{")) {
                return JsonOrders.read(text, this);
            }
            lines = split(text, BETWEEN_COMMAS);
        }
        boolean whole = lines.stream().mapToInt(List::size).sum() % length == 0;
        if (!(whole && allKnown(lines)) && lines.size() > 1 && hasHeader(text)) {
            return fromTable();
        }
        List<List<Integer>> orders = lines.stream()
                .map(line -> line.stream().map(this::named).toList())
                .toList();
        // One order may be spread over lines, as a column or a square; no line of it then holds every item.
        return orders.isEmpty() || orders.stream().anyMatch(order -> order.size() == length)
                ? orders
                : List.of(orders.stream().flatMap(List::stream).toList());
    }

    private static List<List<String>> split(String text, Pattern word) {
        return text.lines()
                .map(line -> word.matcher(line)
                        .results()
                        .map(MatchResult::group)
                        .map(OrderReader::unquoted)
                        .toList())
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static String unquoted(String word) {
        boolean quoted = word.length() > 1 && word.startsWith("\"") && word.endsWith("\"");
        return quoted ? word.substring(1, word.length() - 1).replace("\"\"", "\"") : word;
    }

    private boolean allKnown(List<List<String>> lines) {
        return lines.stream().flatMap(List::stream).allMatch(name -> find(name) != null);
    }

    private boolean hasHeader(String text) {
        return text.lines()
                .limit(HEADER_WITHIN)
                .flatMap(SEPARATOR::splitAsStream)
                .map(cell -> Words.tidy(cell.replace("\"", "")))
                .anyMatch(cell -> !cell.isEmpty() && startsColumnName(cell));
    }

    /** A name that holds a separator is seen here only up to it. */
    private boolean startsColumnName(String cell) {
        return items.column(cell) >= 0
                || items.columns().stream()
                        .anyMatch(name -> SEPARATOR
                                .split(name, 2)[0]
                                .replace("\"", "")
                                .strip()
                                .equalsIgnoreCase(cell));
    }

    private List<List<Integer>> fromTable() {
        List<String> wanted = new ArrayList<>(items.columns());
        wanted.add(numberingName);
        wanted.addAll(dealt.names());
        Table table = Table.select(input, wanted);
        int numbering = Items.column(table.columns(), numberingName);
        Columns columns = columns(table.columns());
        Map<String, List<Integer>> orders = new LinkedHashMap<>();
        List<Integer> all = new ArrayList<>();
        for (int index = 0; index < table.rows().size(); index++) {
            List<Cell> cells = table.rows().get(index);
            row(columns, cells, "row " + table.lines().get(index)).ifPresent(row -> {
                all.add(row);
                orders.computeIfAbsent(numbering < 0 ? "" : cells.get(numbering).key(), number -> new ArrayList<>())
                        .add(row);
            });
        }
        // With just one order's worth of rows, a column of that name can only number the places.
        return all.size() == length ? List.of(all) : List.copyOf(orders.values());
    }

    /** Those of an input's columns that the items have too, where the items have them, the rows by them, and where the dealt values stand. */
    record Columns(List<Integer> shared, List<Integer> own, RowIndex index, List<Integer> dealt) {}

    Columns columns(List<String> given) {
        List<Integer> shared = IntStream.range(0, given.size())
                .filter(column -> items.column(given.get(column)) >= 0)
                .boxed()
                .toList();
        if (shared.isEmpty()) {
            throw error("it has none of the items' columns, which are " + Words.listed(items.columns()));
        }
        List<Integer> own =
                shared.stream().map(column -> items.column(given.get(column))).toList();
        return new Columns(
                shared, own, indexes.computeIfAbsent(own, key -> new RowIndex(items, key)), dealt.columns(given));
    }

    /** Empty for a row that holds no trial, as an experiment writes for its instructions: it lacks what each item has. */
    OptionalInt row(Columns columns, List<Cell> cells, String where) {
        List<Cell> key = columns.shared().stream().map(cells::get).toList();
        Integer row = columns.index().find(key);
        if (row == null) {
            boolean lacking = key.stream().allMatch(OrderReader::isMissing)
                    || IntStream.range(0, key.size())
                            .anyMatch(at -> isMissing(key.get(at))
                                    && isAlwaysFilled(columns.own().get(at)));
            if (lacking) {
                return OptionalInt.empty();
            }
            throw error(where + " is not one of the items; none has " + strange(columns.own(), key));
        } else if (row == RowIndex.SEVERAL) {
            throw error(where + " (" + listed(key) + ") fits several items; give all of their columns");
        }
        return OptionalInt.of(
                dealt.entry(row, columns.dealt().stream().map(cells::get).toList()));
    }

    private static boolean isMissing(Cell cell) {
        return cell.isEmpty() || Table.meansMissing(cell.key());
    }

    private boolean isAlwaysFilled(int column) {
        return alwaysFilled.computeIfAbsent(
                column, unseen -> items.rows().stream().noneMatch(row -> isMissing(row.get(column))));
    }

    private static String listed(List<Cell> cells) {
        return Words.listed(cells.stream().map(Cell::text).toList());
    }

    /** The first cell that its column never holds, or else all the cells. */
    private String strange(List<Integer> own, List<Cell> key) {
        for (int index = 0; index < key.size(); index++) {
            if (new RowIndex(items, List.of(own.get(index))).find(List.of(key.get(index))) == null) {
                return Words.quoted(key.get(index).text()) + " in column "
                        + Words.quoted(items.columns().get(own.get(index)));
            }
        }
        return listed(key) + " together";
    }

    int named(String name) {
        Integer row = find(name);
        if (row == null) {
            throw error(Words.quoted(name) + " is not one of the items"
                    + (names.areNumbers()
                            ? "; their first column does not tell them apart, so give row numbers, or whole rows under a header"
                            : Words.cell(name).number() == null ? Words.suggestion(name, names.all()) : ""));
        }
        return row;
    }

    private @Nullable Integer find(String name) {
        Integer row = names.row(name);
        if (row == null && !names.areNumbers()) {
            row = byFirstCell.find(List.of(Cells.text(name)));
        }
        return row == null || row == RowIndex.SEVERAL ? null : row;
    }

    BadInputException error(String reason) {
        return new BadInputException(input.name() + ": " + reason);
    }
}
