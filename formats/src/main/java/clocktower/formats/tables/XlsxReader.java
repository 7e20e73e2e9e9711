package clocktower.formats.tables;

import clocktower.formats.Input;
import clocktower.formats.internal.Words;
import clocktower.formats.internal.xlsx.Address;
import clocktower.formats.internal.xlsx.Sheet;
import clocktower.formats.internal.xlsx.Workbook;
import clocktower.problem.Cell;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/** Fills a grid from a workbook's first visible sheet that has anything on it. */
final class XlsxReader implements Sheet.Listener {
    private final Grid grid;
    private final NavigableMap<Integer, List<Cell>> rows = new TreeMap<>();
    private final Set<Integer> hidden = new HashSet<>();
    private final Set<Integer> continued = new HashSet<>();
    private int width;

    /** How many cells the merged ranges cover. It passes the limit on cells only if they overlap. */
    private long covered;

    private XlsxReader(Grid grid) {
        this.grid = grid;
    }

    static void read(Input input, Grid grid) {
        Workbook book = new Workbook(input.name(), input.bytes());
        List<String> sheets = book.sheets();
        for (int sheet = 0; sheet < sheets.size() && grid.lines().isEmpty(); sheet++) {
            grid.hiddenColumns.clear();
            XlsxReader reader = new XlsxReader(grid);
            book.read(sheet, reader);
            reader.finish();
            if (!grid.lines().isEmpty() && sheets.size() > 1) {
                grid.warn("of its " + sheets.size() + " sheets, only " + Words.quoted(sheets.get(sheet))
                        + " is read; to use another, move it to the front");
                grid.place = "in sheet " + Words.quoted(sheets.get(sheet)) + ", the first of several, ";
            }
        }
    }

    @Override
    public void cell(Address address, Cell cell) {
        grid.budget.check();
        if (!cell.text().isEmpty()) {
            width = Math.max(width, address.column() + 1);
            put(rows.computeIfAbsent(address.row(), unseen -> new ArrayList<>()), address.column(), cell);
            grid.requireRoom(address.row(), width, rows.size());
        }
    }

    @Override
    public void fault(Address address, String reason) {
        grid.faults.put(address, reason);
        cell(address, Words.text("#"));
    }

    /**
     * The value goes to each row that the range covers, in its first column, so a title across a table stays one cell.
     * A row with nothing of its own stays blank: it only makes the row above it taller.
     */
    @Override
    public void merge(Address first, Address last) {
        List<Cell> top = rows.getOrDefault(first.row(), List.of());
        Cell value = first.column() < top.size() ? top.get(first.column()) : Line.EMPTY;
        rows.subMap(first.row(), true, last.row(), true).forEach((number, cells) -> {
            int end = Math.min(last.column() + 1, cells.size());
            covered += Math.max(1, end - first.column());
            if (covered > 2L * Table.MAX_CELLS) {
                throw grid.error("too many merged cells; the limit is " + Table.MAX_CELLS);
            }
            for (int column = first.column(); column < end; column++) {
                cells.set(column, Line.EMPTY);
            }
            put(cells, first.column(), value);
            if (number > first.row() && !value.isEmpty()) {
                continued.add(number);
            }
        });
    }

    @Override
    public void hideRow(int row) {
        hidden.add(row);
    }

    @Override
    public void hideColumns(int first, int last) {
        grid.hiddenColumns.set(Math.min(first, Table.MAX_COLUMNS), Math.min(last + 1, Table.MAX_COLUMNS));
    }

    private void finish() {
        rows.forEach((number, cells) -> grid.add(number, cells, Integer.MAX_VALUE, continued.contains(number)));
        if (grid.lines().stream().anyMatch(line -> hidden.contains(line.number()))) {
            grid.warn("hidden rows are read like the others; to leave them out, delete them");
        }
    }

    private static void put(List<Cell> cells, int column, Cell cell) {
        while (cells.size() <= column && !cell.text().isEmpty()) {
            cells.add(Line.EMPTY);
        }
        if (column < cells.size()) {
            cells.set(column, cell);
        }
    }
}
