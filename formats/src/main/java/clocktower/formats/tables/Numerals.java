package clocktower.formats.tables;

import clocktower.formats.internal.Words;
import clocktower.problem.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The ways of writing numbers. A column is read in one way throughout, so its cells settle each other's meaning. */
enum Numerals {
    POINT('.', ','),
    COMMA(',', '.');

    private static final String SPACES = " \u00A0\u202F\u2009'";

    private final char point;
    private final Pattern form;
    private final Pattern grouping;

    Numerals(char point, char thousands) {
        String mark = "[" + thousands + SPACES + "]";
        String whole = "(\\d+|[1-9]\\d{0,2}(" + mark + "\\d{3}){1,10})";
        this.point = point;
        this.grouping = Pattern.compile(mark);
        this.form = Pattern.compile(
                "[-+\u2212]?(" + whole + "([" + point + "]\\d*)?|[" + point + "]\\d+)([eE][-+]?\\d{1,3})?");
    }

    static boolean isNumber(String text) {
        return POINT.reads(text) || COMMA.reads(text);
    }

    /**
     * One column's cells, with the numbers that its texts stand for.
     *
     * @param typed whether the file gives each cell's type, so that a text stays one even if rules can calculate with it
     */
    static List<Cell> read(Grid grid, List<Line> body, Column column, Dialect dialect, boolean typed) {
        grid.budget.check();
        Numerals style = style(grid, body, column, dialect);
        Map<Cell, Cell> known = new HashMap<>();
        return body.stream()
                .map(line -> line.cell(column.index()))
                .map(cell -> style == null || cell.type() != Cell.Type.TEXT
                        ? cell
                        : known.computeIfAbsent(cell, text -> {
                            grid.budget.check();
                            return style.cell(text, typed);
                        }))
                .toList();
    }

    /** Null if the column's texts could be numbers in either way. */
    private static @Nullable Numerals style(Grid grid, List<Line> body, Column named, Dialect dialect) {
        int column = named.index();
        // Without a point or a comma the two ways agree, and most columns have neither.
        boolean marked = body.stream()
                .anyMatch(line ->
                        line.key(column).contains(".") || line.key(column).contains(","));
        List<Line> notPoint = POINT.misfits(grid, body, column);
        List<Line> notComma = marked ? COMMA.misfits(grid, body, column) : notPoint;
        Numerals style = notComma.size() < notPoint.size() ? COMMA : POINT;
        String name = "column " + Words.quoted(named.name());
        List<Line> misfits = style == COMMA ? notComma : notPoint;
        if (misfits.size() == 1
                && body.stream().filter(line -> style.reads(line.key(column))).count() > 2) {
            grid.warn("rules take " + name + " as text, because " + shown(misfits.get(0), column) + " is not a number");
        }
        Line doubtful = body.stream()
                .filter(line -> marked && notPoint.isEmpty() && notComma.isEmpty())
                .filter(line -> line.cell(column).type() == Cell.Type.TEXT)
                .filter(line -> !Objects.equals(POINT.number(line.key(column)), COMMA.number(line.key(column))))
                .findFirst()
                .orElse(null);
        if (doubtful == null) {
            return style;
        }
        // Each mark in the column has just three digits after it, so it may be a decimal mark or part thousands.
        boolean commas = doubtful.key(column).contains(",");
        if (commas && !dialect.prefersDecimalComma()) {
            grid.warn(name + " is read as text, because the comma of " + shown(doubtful, column)
                    + " may mark decimals or thousands; write the numbers without commas");
            return null;
        }
        if (commas ? dialect.oneColumn() : dialect.prefersDecimalComma()) {
            String mark = commas ? "comma" : "point";
            grid.warn("in " + name + ", the " + mark + " of " + shown(doubtful, column) + " is read as a decimal "
                    + mark);
        }
        return commas ? COMMA : POINT;
    }

    private static String shown(Line line, int column) {
        return Words.quoted(line.key(column)) + " in row " + line.number();
    }

    private List<Line> misfits(Grid grid, List<Line> body, int column) {
        List<Line> misfits = new ArrayList<>();
        for (Line line : body) {
            grid.budget.check();
            if (line.has(column) && !reads(line.key(column))) {
                misfits.add(line);
            }
        }
        return misfits;
    }

    private boolean reads(String text) {
        return text.length() <= Words.MAX_NUMBER_LENGTH && form.matcher(text).matches();
    }

    private @Nullable BigFraction number(String text) {
        return reads(text)
                ? Words.cell(grouping.matcher(text).replaceAll("").replace(point, '.'))
                        .number()
                : null;
    }

    private Cell cell(Cell text, boolean typed) {
        BigFraction number = number(text.key());
        boolean staysText = typed || !text.text().equals(text.key());
        return new Cell(
                text.text(), text.key(), number, staysText ? Cell.Type.TEXT : new Cell(text.key(), number).type(), "");
    }
}
