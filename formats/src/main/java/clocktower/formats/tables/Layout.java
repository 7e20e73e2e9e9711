package clocktower.formats.tables;

import clocktower.formats.internal.Words;
import java.util.ArrayList;
import java.util.List;

/**
 * Where in a grid the table is: below any titles, and without margins and notes.
 *
 * @param body never empty
 */
record Layout(List<Column> columns, List<Line> body) {
    /** How many rows may stand above a row of names that is sought by its names. */
    static final int MAX_TITLES = 20;

    static Layout of(Grid grid, Header header) {
        List<Line> lines = lines(grid);
        if (header.presence() == Header.Presence.WITHOUT) {
            return new Layout(Column.numbered(grid), lines);
        }
        int titles = Titles.count(grid, header);
        Line names = lines.get(titles);
        List<Line> below = withoutRepeats(grid, names, lines.subList(titles + 1, lines.size()));
        if (!below.isEmpty() && Titles.isUnits(below.get(0), below.subList(1, below.size()))) {
            grid.warn("row " + below.remove(0).number() + " is taken for the columns' units, and is left out");
        }
        List<Column> columns = Column.named(grid, names, below, header);
        List<Line> body = below.stream()
                .filter(line -> columns.stream().anyMatch(column -> line.has(column.index())))
                .toList();
        if (!header.isStated() && !header.namesAny(names.keys())) {
            boolean twice =
                    titles + 1 < lines.size() && lines.get(titles + 1).keys().equals(names.keys());
            doubtNames(grid, names, twice ? lines.subList(titles + 1, lines.size()) : body, columns);
        }
        requireItems(grid, names, body);
        if (titles > 0) {
            grid.warn("the column names are read from row " + names.number() + ", and what stands above is left out");
        }
        Footnotes.doubt(grid, body);
        return new Layout(columns, body);
    }

    /** Just the columns of these names, under the row that holds most of them. Nothing else in the grid matters. */
    static Layout selecting(Grid grid, List<String> wanted) {
        List<Line> lines = lines(grid);
        List<Column> columns = List.of();
        int titles = 0;
        for (int index = 0; index < Math.min(lines.size(), MAX_TITLES); index++) {
            List<Column> found = Column.among(lines.get(index), wanted);
            if (found.size() > columns.size()) {
                columns = found;
                titles = index;
            }
        }
        if (columns.isEmpty()) {
            throw grid.error("it has none of the columns " + Words.listed(wanted));
        }
        List<Line> body = withoutRepeats(grid, lines.get(titles), lines.subList(titles + 1, lines.size()));
        requireItems(grid, lines.get(titles), body);
        return new Layout(columns, body);
    }

    private static List<Line> lines(Grid grid) {
        if (grid.lines().isEmpty()) {
            throw grid.error("the file is empty; a table needs a row of column names, and then its items");
        }
        return grid.lines();
    }

    private static void requireItems(Grid grid, Line names, List<Line> body) {
        if (body.isEmpty()) {
            throw grid.error("there are no items below the column names in row " + names.number()
                    + "; if that row is an item, write 'without header' after the file's name");
        }
    }

    /** Tables that were pasted together repeat their header. In a single column, the name may also be a value. */
    private static List<Line> withoutRepeats(Grid grid, Line names, List<Line> body) {
        List<String> keys = names.keys();
        List<Line> kept = new ArrayList<>();
        for (Line line : body) {
            if (keys.size() > 1 && line.keys().equals(keys)) {
                grid.warn("row " + line.number() + " repeats the column names, and is left out");
            } else {
                kept.add(line);
            }
        }
        return kept;
    }

    /** To take an item for the names would lose it, so a first row that is like the others is asked about. */
    private static void doubtNames(Grid grid, Line names, List<Line> body, List<Column> columns) {
        String ask = "; after the file's name, write 'with header' if it holds names, or 'without header' if not";
        if (names.keys().stream().allMatch(Numerals::isNumber)) {
            throw grid.error("row " + names.number() + " holds numbers where the column names should be; "
                    + "add a row of names above it, or write 'without header' or 'with header' after the file's name");
        }
        if (body.isEmpty() || Titles.namesValues(names, body)) {
            return;
        }
        if (columns.size() == 1) {
            throw grid.error(Words.quoted(columns.get(0).name()) + " in row " + names.number()
                    + " may be the column's name or an item" + ask);
        }
        for (Column column : columns) {
            int at = column.index();
            if (Titles.isValueOverValues(names, body, at)
                    || (names.has(at)
                            && body.stream().anyMatch(line -> line.key(at).equals(names.key(at))))) {
                throw grid.error("row " + names.number() + " may hold the column names or an item, as "
                        + Words.quoted(names.key(at)) + " is like the cells below it" + ask);
            }
        }
    }
}
