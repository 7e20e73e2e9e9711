package clocktower.internal.model;

import clocktower.problem.Cell;
import clocktower.problem.Items;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** Names items, and groups of them, in the reason for a cut or a conflict. */
public final class ItemNames {
    private static final int MOST_NAMED = 4;

    private ItemNames() {}

    public static int size(Items items, IntPredicate holdsRow) {
        return IntStream.range(0, items.rows().size())
                .filter(holdsRow)
                .map(items::copies)
                .sum();
    }

    /** As in "60 A", "10 items with artist Can", or else "7 items (2, 4, 6, 8, ...)". The group must not be empty. */
    public static String name(Items items, IntPredicate holdsRow) {
        int[] rows = IntStream.range(0, items.rows().size()).filter(holdsRow).toArray();
        int size = size(items, holdsRow);
        String counted = size + (size == 1 ? " item" : " items");
        for (int column = 0; column < items.columns().size(); column++) {
            int at = column;
            String value = text(items, rows[0], column);
            if (!value.isEmpty()
                    && (size > 1 || items.isTable())
                    && IntStream.range(0, items.rows().size())
                            .allMatch(row ->
                                    holdsRow.test(row) == text(items, row, at).equals(value))) {
                if (items.isTable()) {
                    return counted + " with " + items.columns().get(column) + " " + value;
                }
                return size + (items.isNumeric(column) ? " copies of " : " ") + value;
            }
        }
        List<Integer> columns = telling(items, holdsRow);
        List<String> names = Arrays.stream(rows)
                .mapToObj(row -> String.join("/", texts(items, row, columns)))
                .distinct()
                .toList();
        String heading = columns.stream().map(items.columns()::get).collect(Collectors.joining("/", "", ": "));
        return counted + " (" + (columns.equals(List.of(0)) ? "" : heading) + few(names) + ")";
    }

    /** As in "red/2": as many of a row's first cells as tell it from the others, and no more than a few. */
    public static String ofRow(Items items, int row) {
        List<Cell> own = items.rows().get(row);
        int most = Math.min(MOST_NAMED, own.size());
        int cells = 1;
        for (List<Cell> other : items.rows()) {
            int shared = 0;
            while (shared < most
                    && own.get(shared).text().equals(other.get(shared).text())) {
                shared++;
            }
            cells = shared < most ? Math.max(cells, shared + 1) : cells;
        }
        return own.stream().limit(cells).map(Cell::text).collect(Collectors.joining("/"));
    }

    /** The first columns, less those that are not needed to tell the group's rows from all others. */
    private static List<Integer> telling(Items items, IntPredicate holdsRow) {
        List<Integer> columns =
                IntStream.range(0, items.columns().size()).boxed().toList();
        for (int last = columns.size() - 1; last >= 0 && columns.size() > 1; last--) {
            List<Integer> fewer = new ArrayList<>(columns);
            fewer.remove(last);
            Map<List<String>, Boolean> held = new HashMap<>();
            boolean tells = IntStream.range(0, items.rows().size())
                    .allMatch(row -> held.computeIfAbsent(texts(items, row, fewer), first -> holdsRow.test(row))
                            == holdsRow.test(row));
            columns = tells ? fewer : columns;
        }
        return columns;
    }

    private static List<String> texts(Items items, int row, List<Integer> columns) {
        return columns.stream().map(column -> text(items, row, column)).toList();
    }

    public static String few(List<String> names) {
        return names.size() <= MOST_NAMED
                ? String.join(", ", names)
                : String.join(", ", names.subList(0, MOST_NAMED)) + ", ...";
    }

    private static String text(Items items, int row, int column) {
        return items.rows().get(row).get(column).key().strip();
    }
}
