package clocktower.formats.tables;

import clocktower.common.Budget;
import clocktower.formats.Input;
import clocktower.formats.internal.Words;
import clocktower.formats.internal.xlsx.Address;
import clocktower.problem.Cell;
import java.util.ArrayList;
import java.util.List;

/**
 * A table from a CSV, TSV or xlsx file.
 *
 * @param rows one cell for each column
 * @param lines for each row, its number as a spreadsheet shows it
 * @param separator what stood between the cells; a comma if nothing did
 * @param warnings what was left out or may have been meant otherwise
 */
public record Table(
        List<String> columns, List<List<Cell>> rows, List<Integer> lines, char separator, List<String> warnings) {
    /** The most columns in a table. */
    public static final int MAX_COLUMNS = 1000;

    /** The most cells in a table, empty ones included. */
    public static final int MAX_CELLS = 2_000_000;

    public Table {
        columns = List.copyOf(columns);
        rows = List.copyOf(rows);
        lines = List.copyOf(lines);
        warnings = List.copyOf(warnings);
    }

    /**
     * Tells the format by the contents, whatever the file is called. Refuses a table whose first row may be an item,
     * such as a single column of words.
     */
    public static Table read(Input input) {
        return read(input, Header.UNKNOWN, Integer.MAX_VALUE, Budget.untimed());
    }

    /** With what is known of the names. Refuses a table of more items than this before it works out their numbers. Throws a StoppedException if the budget is spent first. */
    public static Table read(Input input, Header header, int maxItems, Budget budget) {
        Grid grid = new Grid(input.name(), budget);
        Dialect dialect = fill(grid, input, header);
        Layout layout = Layout.of(grid, header);
        int totalsRow = 1;
        if (layout.body().size() - totalsRow > maxItems) {
            throw grid.error("too many items; the limit is " + maxItems);
        }
        return of(grid, layout, dialect, input.isZip());
    }

    /** Those of these columns that the file has, whatever else it holds, as an experiment's results do. */
    public static Table select(Input input, List<String> columns) {
        Grid grid = new Grid(input.name(), Budget.untimed());
        Dialect dialect = fill(grid, input, new Header(Header.Presence.WITH, columns));
        return of(grid, Layout.selecting(grid, columns), dialect, input.isZip());
    }

    /** Whether programs or people write this where there is no value, as in {@code NA} or {@code None}. */
    public static boolean meansMissing(String text) {
        return Truths.isMissing(text);
    }

    static Dialect fill(Grid grid, Input input, Header header) {
        if (!input.isZip()) {
            return CsvReader.read(input, grid, header);
        }
        XlsxReader.read(input, grid);
        return Dialect.COMMAS;
    }

    private static Table of(Grid grid, Layout layout, Dialect dialect, boolean typed) {
        requireValues(grid, layout);
        List<List<Cell>> columns = new ArrayList<>();
        for (Column column : layout.columns()) {
            List<Cell> cells = Numerals.read(grid, layout.body(), column, dialect, typed);
            columns.add(typed ? cells : Truths.typed(cells));
            if (grid.hiddenColumns.get(column.index())) {
                grid.warn("the hidden column " + Words.quoted(column.name()) + " (" + Address.letters(column.index())
                        + ") is read and written like the others; to leave it out, delete it");
            }
        }
        List<List<Cell>> rows = new ArrayList<>();
        List<Integer> lines = new ArrayList<>();
        for (Line line : layout.body()) {
            int row = rows.size();
            rows.add(columns.stream().map(cells -> cells.get(row)).toList());
            lines.add(line.number());
        }
        int last = rows.size() - 1;
        if (Totals.endWithTotals(rows)) {
            rows.remove(last);
            grid.warn("row " + lines.remove(last) + " holds the totals of the others, and is left out");
        } else if (columns.size() > 1 && Totals.isHeading(rows.get(last))) {
            grid.warn("row " + lines.get(last) + " is read as an item, since the others do not add up to it; "
                    + "if it holds their totals, delete it");
        }
        List<String> names = layout.columns().stream().map(Column::name).toList();
        return new Table(names, rows, lines, names.size() == 1 ? ',' : dialect.separator(), grid.warnings());
    }

    /** A cell without a value may stand in a title or a note, but not in the table, nor for one of its names. */
    private static void requireValues(Grid grid, Layout layout) {
        if (grid.faults.isEmpty()) {
            return;
        }
        List<Line> lines = new ArrayList<>(layout.body());
        grid.lines().stream()
                .takeWhile(line -> line.number() < layout.body().get(0).number())
                .reduce((above, below) -> below)
                .ifPresent(names -> lines.add(0, names));
        for (Line line : lines) {
            for (Column column : layout.columns()) {
                String fault = grid.faults.get(new Address(line.number(), column.index()));
                if (fault != null) {
                    throw grid.error(fault);
                }
            }
        }
    }
}
