package clocktower.cli.pipe;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.formats.Input;
import clocktower.formats.rules.Model;
import clocktower.formats.rules.RuleReader;
import clocktower.formats.tables.Table;
import clocktower.problem.Cell;
import clocktower.problem.Items;
import clocktower.service.Request;
import clocktower.solve.Checker;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The problem of a request: {@code rules} or a {@code rulesFile}, {@code define}, and any {@code itemsFile} or
 * {@code items}. Those have {@code rows} and, unless they are plain values, {@code columns}.
 *
 * @param given the items, if the caller holds them
 */
record PosedProblem(Model model, @Nullable Items given, List<String> warnings) {
    /** Sends each warning as an item, so that it is seen even if an error follows. */
    static PosedProblem read(Request request, Budget budget, Consumer<Object> items) {
        RuleReader reader = request.has("rulesFile")
                ? new RuleReader().file(Fields.path(request, "rulesFile"))
                : new RuleReader()
                        .statements("rules", request.text("rules"), name -> Input.of(Fields.resolve(request, name)));
        request.map("define", Request::text).forEach(reader::define);
        request.optional("by", Request::text).ifPresent(value -> reader.measuring("by", value));
        Items given = request.has("items") ? given(request.object("items")) : null;
        if (given != null) {
            reader.items(given);
        } else if (request.has("itemsFile")) {
            reader.items(Input.of(Fields.path(request, "itemsFile")));
        }
        Model model = reader.read(budget)
                .withLeadIn(request.optional("leadIn", Request::integer).orElse(0));
        Set<String> warnings = new LinkedHashSet<>(model.warnings());
        warnings.addAll(model.apply(problem -> Checker.of(problem, budget)).warnings());
        warnings.forEach(warning -> items.accept(Map.of("warning", warning)));
        return new PosedProblem(model, given, List.copyOf(warnings));
    }

    private static Items given(Request items) {
        List<List<Cell>> rows = items.list("rows", TypedCells::readRow);
        if (!items.has("columns")) {
            return Items.values(rows.stream().map(row -> row.get(0)).toList());
        }
        List<String> columns =
                items.list("columns", TypedCells::read).stream().map(Cell::key).toList();
        if (columns.isEmpty() || columns.size() > Table.MAX_COLUMNS) {
            throw new BadInputException("the items need 1 to " + Table.MAX_COLUMNS + " columns, got " + columns.size());
        }
        return Items.table(columns, rows);
    }
}
