package clocktower.internal.semantics;

import clocktower.problem.Cell;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** The items' cells as rules see them. A column is converted when it is first read. Thread-safe. */
public final class Columns {
    private final Items items;
    private final Map<Integer, Object[]> converted = new ConcurrentHashMap<>();
    private final Map<Integer, Boolean> numeric = new ConcurrentHashMap<>();

    final PlaceColumns along;

    /** The items' own columns, and then the further ones that read only the item. */
    private final List<String> names;

    /** For each of those further columns, its cells by row. */
    private final List<List<Cell>> further = new ArrayList<>();

    Columns(Items items, PlaceColumns along) {
        this.items = items;
        this.along = along;
        names = new ArrayList<>(items.columns());
    }

    /** Adds a further column, while the evaluator is being made. */
    void add(String name, Object[] values, List<Cell> cells) {
        converted.put(names.size(), values);
        numeric.put(
                names.size(),
                Arrays.stream(values).noneMatch(value -> value instanceof String text && !text.isEmpty()));
        names.add(name);
        further.add(cells);
    }

    /** The index of a column, or -1. */
    public int find(String name) {
        return Items.column(names, name);
    }

    public String name(int column) {
        return names.get(column);
    }

    public Cell cell(int row, int column) {
        int own = items.columns().size();
        return column < own
                ? items.rows().get(row).get(column)
                : further.get(column - own).get(row);
    }

    public Items items() {
        return items;
    }

    /** The index of a column. If there is none of this name, the fault lies with {@code culprit}. */
    int index(String name, @Nullable Expr culprit) {
        int index = find(name);
        if (index >= 0) {
            return index;
        } else if (along.find(name) >= 0) {
            throw new ExprException(
                    culprit,
                    "column '" + name + "' depends on the order, but here only an item's own columns can be read");
        }
        String near = nearest(name, items.columns());
        String advice = near != null
                ? "did you mean '" + near + "'?"
                : "the columns are " + items.columns().stream().limit(20).collect(Collectors.joining(", "));
        if (culprit instanceof Expr.Field field && field.slot() >= 0 && name.equals(Items.VALUE)) {
            throw new ExprException(
                    culprit,
                    "these items are rows, so name a column, as in "
                            + Expr.item(field.slot(), items.columns().get(0)));
        }
        throw new ExprException(culprit, "there is no column '" + name + "' (" + advice + ")");
    }

    /** Each row's value. The array is shared, and must not be changed. */
    public Object[] values(int column) {
        return converted.computeIfAbsent(column, this::convert);
    }

    /** For each row, a number from 0 that it shares with the rows of equal value. */
    public int[] codes(String column) {
        Map<Object, Integer> codes = new HashMap<>();
        return Arrays.stream(values(index(column, null)))
                .mapToInt(value -> codes.computeIfAbsent(value, unseen -> codes.size()))
                .toArray();
    }

    boolean isNumeric(int column) {
        return numeric.computeIfAbsent(column, items::isNumeric);
    }

    String typed(int row, int column) {
        return cell(row, column).key().strip();
    }

    /** The key that a rule's text stands for: itself, unless it is only how a cell is shown, as "8:30 AM" or "25%". */
    String keyFor(String text, int column) {
        String key = text;
        for (int row = 0; row < items.rows().size(); row++) {
            Cell cell = cell(row, column);
            if (cell.key().equals(text)) {
                return text;
            } else if (!cell.format().isEmpty() && cell.text().equals(text)) {
                key = cell.key();
            }
        }
        return key;
    }

    /** Names a row for a message. Its first cell helps where the items come from several files. */
    String nameOfRow(int row) {
        String first = typed(row, 0);
        return "row " + items.rowNumber(row) + (first.isEmpty() ? "" : " (" + first + ")");
    }

    /** The entries of a list cell. */
    static Set<String> entries(String list) {
        return Arrays.stream(list.split("[,;|]"))
                .map(String::strip)
                .filter(entry -> !entry.isEmpty())
                .collect(Collectors.toCollection(LinkedHashSet::new));
    }

    /** The candidate that the word is most likely a slip for, if any is close. */
    public static @Nullable String nearest(String word, Iterable<String> candidates) {
        String nearest = null;
        int least = Math.max(1, word.length() / 3) + 1;
        for (String candidate : candidates) {
            if (Math.abs(candidate.length() - word.length()) < least) {
                int distance = distance(word.toLowerCase(Locale.ROOT), candidate.toLowerCase(Locale.ROOT));
                if (distance < least) {
                    least = distance;
                    nearest = candidate;
                }
            }
        }
        return nearest;
    }

    /** Edit distance, in which exchanging two neighbours is one edit. */
    private static int distance(String x, String y) {
        int[][] recent = new int[3][y.length() + 1];
        for (int i = 0; i <= x.length(); i++) {
            int[] row = recent[i % 3];
            int[] above = recent[(i + 2) % 3];
            for (int j = 0; j <= y.length(); j++) {
                if (i == 0 || j == 0) {
                    row[j] = i + j;
                    continue;
                }
                int change = x.charAt(i - 1) == y.charAt(j - 1) ? 0 : 1;
                row[j] = Math.min(above[j - 1] + change, Math.min(above[j], row[j - 1]) + 1);
                if (i > 1 && j > 1 && x.charAt(i - 1) == y.charAt(j - 2) && x.charAt(i - 2) == y.charAt(j - 1)) {
                    row[j] = Math.min(row[j], recent[(i + 1) % 3][j - 2] + 1);
                }
            }
        }
        return recent[x.length() % 3][y.length()];
    }

    private Object[] convert(int column) {
        boolean numbers = isNumeric(column);
        List<List<Cell>> rows = items.rows();
        Object[] values = new Object[rows.size()];
        for (int row = 0; row < values.length; row++) {
            Cell cell = rows.get(row).get(column);
            BigFraction number = cell.number();
            values[row] = numbers && number != null ? Values.of(number) : Values.ofText(cell.key());
        }
        return values;
    }
}
