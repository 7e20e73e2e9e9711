package clocktower.formats.tables;

import clocktower.common.Budget;
import clocktower.formats.Input;
import clocktower.formats.internal.Words;
import clocktower.problem.Cell;
import clocktower.problem.Matrix;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Reads a matrix with names along the top and the side, or on one of them, or a bare square whose rows and columns are
 * counted from 1. A triangle stands for a symmetric matrix.
 */
public final class MatrixReader {
    private final PlainGrid file;
    private final List<Line> lines;
    private final int width;

    private List<Cell> rowNames = List.of();
    private List<Cell> columnNames = List.of();

    /** By row, then by column, filled up with empty cells. */
    private List<List<Cell>> cells = List.of();

    private MatrixReader(PlainGrid file) {
        this.file = file;
        lines = new ArrayList<>(file.lines);
        while (lines.size() > 2 && isTitle(lines.get(0), lines.get(1))) {
            file.grid.warn("row " + lines.remove(0).number() + " is taken for a title, and is left out");
        }
        List<String> top = lines.get(0).keys();
        while (lines.size() > 2 && isFootnote(lines.get(lines.size() - 1), top)) {
            Line note = lines.remove(lines.size() - 1);
            file.grid.warn(Words.quoted(note.keys().get(0)) + " in row " + note.number()
                    + " is taken for a note, and is left out");
        }
        width = lines.stream().mapToInt(line -> line.cells().size()).max().orElseThrow();
    }

    /** Reads the matrix that rules call {@code name}. */
    public static Matrix read(
            Input input, Header.Presence presence, String name, Consumer<String> warnings, Budget budget) {
        MatrixReader reader = new MatrixReader(new PlainGrid(input, presence, budget));
        if (reader.lines.size() > Table.MAX_COLUMNS) {
            throw reader.file.grid.error(
                    "too large; a matrix has at most " + Table.MAX_COLUMNS + " rows, names included");
        }
        if (presence == Header.Presence.WITH || (presence == Header.Presence.UNSTATED && reader.hasTopNames())) {
            reader.readNamed();
        } else {
            reader.readBare();
        }
        reader.mirrorTriangle();
        reader.file.grid.warnings().forEach(warnings);
        return new Matrix(name, input.name(), reader.rowNames, reader.columnNames, reader.cells);
    }

    /** One that a separator has cut into a few cells. */
    private static boolean isTitle(Line line, Line next) {
        return line.has(0)
                && !PlainGrid.isNumber(line.cell(0))
                && line.hasGapBefore(next)
                && line.filled() < next.filled()
                && next.cells().stream().skip(1).noneMatch(cell -> line.keys().contains(cell.key()))
                && !line.keys().contains(next.key(0));
    }

    /** The last row of an upper triangle may hold only its name, or a dash on the diagonal. */
    private static boolean isFootnote(Line line, List<String> top) {
        return (PlainGrid.isNote(line) || (Footnotes.opens(line) && line.key(0).contains(":")))
                && line.has(0)
                && !top.contains(line.key(0));
    }

    private boolean hasTopNames() {
        Line top = lines.get(0);
        List<Cell> names = top.cells().stream().skip(1).toList();
        if (lines.size() == 1 || names.isEmpty()) {
            return false;
        } else if (names.stream().anyMatch(cell -> !cell.isEmpty() && !PlainGrid.isNumber(cell))
                && !isMostlyNumbers(top)) {
            // A mark for "no way", such as a dash, comes again below, and a name does not.
            return names.stream().filter(cell -> !PlainGrid.isNumber(cell)).anyMatch(cell -> !recurs(cell));
        } else if (PlainGrid.isNumber(top.cell(0))) {
            return lines.size() == width + 1
                    || (top.cells().size() == width - 1 && lines.size() == width && rises(top.cells()));
        } else if (names.stream().anyMatch(Cell::isEmpty)
                || (top.has(0) && hasSideNames() && lines.size() == width - 1 && !rises(names))) {
            return false;
        }
        // The corner is a label over numbers that are names, or else the first mark of a diagonal without numbers.
        boolean marked = IntStream.range(0, Math.min(lines.size(), width))
                .allMatch(i -> lines.get(i).key(i).equals(top.key(0)));
        boolean counted = keys(names).equals(keys(Matrix.counted(names.size())));
        if (marked && !counted && rises(names) && keys(side(1)).equals(keys(names))) {
            throw file.grid.error("row " + top.number() + " may hold names or values; after the file's name, write "
                    + "'with header' if it holds names, or 'without header' if not");
        }
        return !marked || (counted && keys(side(1)).equals(keys(names)));
    }

    /** Such as a bare square's first row with one "n/a" in it. */
    private static boolean isMostlyNumbers(Line line) {
        return PlainGrid.isNumber(line.cell(0))
                && 2 * line.cells().stream().filter(PlainGrid::isNumber).count() > line.filled();
    }

    private boolean recurs(Cell cell) {
        return lines.stream()
                .skip(1)
                .anyMatch(line -> line.cells().stream().skip(1).anyMatch(cell::equals));
    }

    private static boolean rises(List<Cell> cells) {
        return IntStream.range(1, cells.size()).allMatch(i -> {
            var before = cells.get(i - 1).number();
            var after = cells.get(i).number();
            return before != null && after != null && before.compareTo(after) < 0;
        });
    }

    private boolean hasSideNames() {
        return side(0).stream().noneMatch(cell -> cell.isEmpty() || PlainGrid.isNumber(cell));
    }

    private void readNamed() {
        Line top = lines.get(0);
        List<Line> body = lines.subList(1, lines.size());
        if (top.has(0) && top.cells().size() == width && body.size() == width && !isSideOfNames(top)) {
            rowNames = top.cells();
            columnNames = rowNames;
            cells = block(body, 0, width);
            return;
        }
        // R writes no corner.
        boolean corner = top.cells().size() == width || !top.has(0);
        columnNames = top.cells().subList(corner ? 1 : 0, top.cells().size());
        rowNames = side(1);
        for (Line line : body) {
            if (!line.has(0)) {
                throw file.grid.error("row " + line.number() + " has no name in its first cell; give it one");
            } else if (line.cells().size() > columnNames.size() + 1) {
                throw file.grid.error(
                        "row " + line.number() + " has more cells than there are names in row " + top.number());
            }
        }
        if (body.isEmpty() || columnNames.stream().anyMatch(Cell::isEmpty)) {
            throw file.grid.error("row " + top.number() + " needs a name for each column, and rows below it");
        }
        cells = block(body, 1, columnNames.size());
        dropMargins();
        completeAtlas();
    }

    /** Where both sides name the same things, a last row or column of totals or remarks would hide a triangle. */
    private void dropMargins() {
        Set<String> rows = Set.copyOf(keys(rowNames));
        Set<String> columns = Set.copyOf(keys(columnNames));
        if (Collections.disjoint(rows, columns)) {
            return;
        }
        int row = rowNames.size() - 1;
        int column = columnNames.size() - 1;

        boolean remarks = cells.stream().noneMatch(line -> PlainGrid.isNumber(line.get(column)))
                && cells.stream().flatMap(List::stream).anyMatch(PlainGrid::isNumber);

        boolean both = Totals.isHeading(List.of(rowNames.get(row)))
                && rowNames.get(row).equals(columnNames.get(column));
        if (both
                || (Totals.isLabel(rowNames.get(row))
                        && !columns.contains(rowNames.get(row).key()))) {
            file.grid.warn("the row " + Words.quoted(rowNames.get(row).key()) + " is left out");
            rowNames = rowNames.subList(0, row);
            cells = cells.subList(0, row);
        }
        if (both
                || ((remarks || Totals.isLabel(columnNames.get(column)))
                        && !rows.contains(columnNames.get(column).key()))) {
            file.grid.warn("the column " + Words.quoted(columnNames.get(column).key()) + " is left out");
            columnNames = columnNames.subList(0, column);
            cells.forEach(line -> line.remove(column));
        }
    }

    /** Whether the first column names the rows, in a file that is also a square under a row of names. */
    private boolean isSideOfNames(Line top) {
        List<String> side = keys(side(1));
        return Set.copyOf(side).size() == side.size()
                && (side(1).stream().noneMatch(PlainGrid::isNumber)
                        || side.equals(keys(Matrix.counted(side.size())))
                        || side.containsAll(top.keys().subList(1, top.filled())));
    }

    /** A road atlas leaves out the diagonal, and with it the first row and the last column, or the other two. */
    private void completeAtlas() {
        int size = rowNames.size();
        if (size != columnNames.size() || size < 2) {
            return;
        }
        if (keys(rowNames.subList(0, size - 1)).equals(keys(columnNames.subList(1, size)))
                && fillsOnly((i, j) -> j <= i)) {
            rowNames = Stream.concat(Stream.of(columnNames.get(0)), rowNames.stream())
                    .toList();
            columnNames = rowNames;
            addDiagonal(true);
        } else if (keys(rowNames.subList(1, size)).equals(keys(columnNames.subList(0, size - 1)))
                && fillsOnly((i, j) -> j >= i)) {
            columnNames = Stream.concat(Stream.of(rowNames.get(0)), columnNames.stream())
                    .toList();
            rowNames = columnNames;
            addDiagonal(false);
        }
    }

    private void readBare() {
        int size = lines.size();
        boolean named = hasSideNames()
                && (width == size + 1 || width == size)
                && Set.copyOf(keys(side(0))).size() == size;
        if (!named && width != size) {
            throw file.grid.error(
                    "there are " + size + " rows of up to " + width + " cells; a matrix needs names along "
                            + "the top and the side, or else must be a square. If it has names, write 'with header' after the file's name");
        }
        cells = block(lines, named ? 1 : 0, size);
        if (size > 1
                && IntStream.range(0, size).allMatch(i -> lines.get(i).cells().size() == size - i && !named)) {
            // An upper triangle whose rows all begin at the left.
            IntStream.range(0, size).forEach(i -> Collections.rotate(cells.get(i), i));
        }
        boolean lower = fillsOnly((i, j) -> j <= i);
        if (!named && size > 1 && (lower || fillsOnly((i, j) -> j >= i)) && !hasPlainDiagonal()) {
            if (lower ? lines.get(0).number() != 2 : file.margin != 1) {
                throw file.grid.error("this triangle may or may not include the diagonal; "
                        + "add a diagonal of zeros, or names along the top and the side");
            }
            addDiagonal(lower);
        }
        rowNames = named ? side(0) : Matrix.counted(cells.size());
        columnNames = rowNames;
        if (!named && !lower && !fillsOnly((i, j) -> j >= i)) {
            for (Line line : lines) {
                if (line.span() < size) {
                    throw file.grid.error("row " + line.number() + " has too few cells for a square of " + size);
                }
            }
        }
    }

    /** Whether the diagonal holds only zeros and marks. */
    private boolean hasPlainDiagonal() {
        return IntStream.range(0, cells.size())
                .mapToObj(i -> cells.get(i).get(i).number())
                .allMatch(number -> number == null || number.signum() == 0);
    }

    /** Makes a triangle one larger, with an empty diagonal. */
    private void addDiagonal(boolean lower) {
        int size = cells.size();
        cells.forEach(row -> row.add(lower ? size : 0, Line.EMPTY));
        cells = new ArrayList<>(cells);
        cells.add(lower ? 0 : size, new ArrayList<>(Collections.nCopies(size + 1, Line.EMPTY)));
    }

    private void mirrorTriangle() {
        if (keys(rowNames).equals(keys(columnNames)) && (fillsOnly((i, j) -> j <= i) || fillsOnly((i, j) -> j >= i))) {
            for (int i = 0; i < cells.size(); i++) {
                for (int j = 0; j < cells.size(); j++) {
                    if (cells.get(i).get(j).isEmpty()) {
                        cells.get(i).set(j, cells.get(j).get(i));
                    }
                }
            }
        }
    }

    private boolean fillsOnly(BiPredicate<Integer, Integer> region) {
        return IntStream.range(0, cells.size())
                .allMatch(i -> IntStream.range(0, cells.get(i).size())
                        .allMatch(j -> cells.get(i).get(j).isEmpty() || region.test(i, j)));
    }

    /** The first column, from this row on. */
    private List<Cell> side(int from) {
        return lines.stream().skip(from).map(line -> line.cell(0)).toList();
    }

    private static List<List<Cell>> block(List<Line> rows, int from, int columns) {
        return rows.stream()
                .<List<Cell>>map(line -> new ArrayList<>(IntStream.range(from, from + columns)
                        .mapToObj(line::cell)
                        .toList()))
                .toList();
    }

    private static List<String> keys(List<Cell> cells) {
        return cells.stream().map(Cell::key).toList();
    }
}
