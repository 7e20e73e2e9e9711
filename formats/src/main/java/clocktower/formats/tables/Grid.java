package clocktower.formats.tables;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.formats.internal.Words;
import clocktower.formats.internal.xlsx.Address;
import clocktower.problem.Cell;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Collects a file's rows within the limits on size, and what there is to say about them. */
final class Grid {
    /** All that goes through the rows looks at it. */
    final Budget budget;

    private final String name;
    private final List<Line> lines = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();

    /** Each text's first spelling, so that the two ways of storing an accent do not make two items of one. */
    private final Map<String, Cell> texts = new HashMap<>();

    /** Why a cell has no value. That matters only if it turns out to be in the table. */
    final Map<Address, String> faults = new HashMap<>();

    final BitSet hiddenColumns = new BitSet();

    /** What errors begin with, where the table may be on another sheet. */
    String place = "";

    private int width;

    Grid(String name, Budget budget) {
        this.budget = budget;
        this.name = name;
    }

    /** Drops empty cells at the end, and a blank row. */
    void add(int number, List<Cell> cells, int span, boolean continued) {
        budget.check();
        int end = cells.size();
        while (end > 0 && cells.get(end - 1).text().isEmpty()) {
            end--;
        }
        Line line = new Line(
                number, cells.subList(0, end).stream().map(this::shared).toList(), span, continued);
        if (line.filled() > 0) {
            lines.add(line);
            width = Math.max(width, end);
            requireRoom(number, width, lines.size());
        }
    }

    void requireRoom(int row, int columns, int rows) {
        if (columns > Table.MAX_COLUMNS) {
            throw tooWide(row);
        }
        if ((long) columns * rows > Table.MAX_CELLS) {
            throw error("too many cells; the limit is " + Table.MAX_CELLS);
        }
    }

    List<Line> lines() {
        return lines;
    }

    int width() {
        return width;
    }

    List<String> warnings() {
        return List.copyOf(warnings);
    }

    void warn(String warning) {
        warnings.add(name + ": " + warning);
    }

    BadInputException error(String reason) {
        return new BadInputException(name + ": " + place + reason);
    }

    BadInputException tooWide(int row) {
        return error("row " + row + " has too many columns; the limit is " + Table.MAX_COLUMNS);
    }

    private Cell shared(Cell cell) {
        return cell.type() == Cell.Type.TEXT
                ? texts.computeIfAbsent(Words.composed(cell.text()), unseen -> cell)
                : cell;
    }
}
