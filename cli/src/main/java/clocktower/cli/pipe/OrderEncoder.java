package clocktower.cli.pipe;

import clocktower.formats.orders.OrderFormat;
import clocktower.problem.Cell;
import clocktower.problem.Items;
import clocktower.problem.Order;
import clocktower.problem.SetRule;
import clocktower.problem.Study;
import clocktower.service.JsonObject;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes orders so that the caller can put its own objects in them. The {@link #table} of distinct rows goes first. An
 * order then has, for each place, its row among those, the {@code given} item that this stands for or -1, and any
 * {@code further} cells.
 */
final class OrderEncoder {
    private static final List<Integer> NONE = List.of(-1);

    private final Items items;
    private final OrderFormat format;
    private final int leadIn;
    private final List<String> further = new ArrayList<>();

    /** For each of the items' columns, whether the caller has its cells. */
    private final boolean[] isGiven;

    /** For each row, the given items that it may stand for. Empty if none were given. */
    private final List<List<Integer>> origins = new ArrayList<>();

    private OrderEncoder(PosedProblem posed, Study study) {
        items = study.problem().items();
        format = posed.model().orders().in(study);
        leadIn = study.leadIn();
        study.problem().columns().forEach(column -> further.add(column.name()));
        study.rules(SetRule.Deal.class).forEach(deal -> further.add(deal.name()));
        isGiven = new boolean[items.columns().size()];
        if (posed.given() != null) {
            match(posed.given());
        }
    }

    static OrderEncoder ofProblem(PosedProblem posed) {
        return new OrderEncoder(posed, Study.of(posed.model().problem()));
    }

    /** Also writes dealt values and the lead-in. */
    static OrderEncoder ofStudy(PosedProblem posed) {
        return new OrderEncoder(posed, posed.model().study());
    }

    /** Sources copy, filter and cross the given rows, but never change their cells. */
    private void match(Items given) {
        Map<List<String>, List<Integer>> byCells = new HashMap<>();
        for (int item = 0; item < given.size(); item++) {
            List<Cell> row = given.rows().get(given.sequence().get(item));
            byCells.computeIfAbsent(row.stream().map(Cell::text).toList(), unseen -> new ArrayList<>())
                    .add(item);
        }
        List<Integer> columns = given.columns().stream().map(items::column).toList();
        columns.forEach(column -> isGiven[column] = true);
        for (List<Cell> row : items.rows()) {
            origins.add(byCells.getOrDefault(
                    columns.stream().map(column -> row.get(column).text()).toList(), NONE));
        }
    }

    /** A row that stands for a given item has only the cells of the {@code added} columns, which the caller lacks. */
    JsonObject table() {
        List<Integer> added = IntStream.range(0, isGiven.length)
                .filter(column -> !isGiven[column])
                .boxed()
                .toList();
        List<Object> rows = new ArrayList<>();
        for (List<Cell> row : items.rows()) {
            boolean isKnown = !origins.isEmpty() && origins.get(rows.size()).get(0) >= 0;
            rows.add(TypedCells.write(isKnown ? added.stream().map(row::get).toList() : row));
        }
        return new JsonObject()
                .put("isTable", format.isTable())
                .put("columns", items.columns())
                .put("added", added.stream().map(items.columns()::get).toList())
                .put("further", further)
                .put("rows", rows);
    }

    /**
     * Given items that are equal take their row's places in turn: as they were given, or else in a random sequence. The
     * caller may tell them apart, by a data frame's index, and must not find them unshuffled.
     */
    JsonObject order(Order order, @Nullable Random random) {
        JsonObject written =
                new JsonObject().put("rows", order.withLeadIn(leadIn).rows());
        if (!origins.isEmpty()) {
            List<Integer> given = given(order, random);
            written.put(
                    "given",
                    Stream.concat(given.stream().skip(given.size() - leadIn), given.stream())
                            .toList());
        }
        if (!further.isEmpty()) {
            written.put(
                    "further",
                    format.table(order).cells().stream()
                            .map(row -> TypedCells.write(row.subList(isGiven.length, row.size())))
                            .toList());
        }
        return written;
    }

    private List<Integer> given(Order order, @Nullable Random random) {
        int[] times = new int[origins.size()];
        order.rows().forEach(row -> times[row]++);
        List<Iterator<Integer>> turns = new ArrayList<>();
        for (int row = 0; row < times.length; row++) {
            List<Integer> equal = times[row] == 0 ? List.of() : origins.get(row);
            List<Integer> copies = new ArrayList<>();
            while (copies.size() < items.copies(row) && !equal.isEmpty()) {
                copies.addAll(equal);
            }
            if (random != null) {
                Collections.shuffle(copies, random);
            }
            turns.add(copies.iterator());
        }
        return order.rows().stream().map(row -> turns.get(row).next()).toList();
    }
}
