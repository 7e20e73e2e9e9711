package clocktower.service.page;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.Numbers;
import clocktower.formats.tables.Header;
import clocktower.formats.tables.Table;
import clocktower.problem.Cell;
import clocktower.problem.Items;
import clocktower.service.FieldException;
import clocktower.service.JsonObject;
import clocktower.service.Request;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A table as the Shuffle view shows it, with the terms that its menus offer: each as a rule must spell it. */
final class Sheet {
    /** A name that needs no backticks, as no scope gives it another meaning. */
    private static final Pattern PLAIN = Pattern.compile("(?i)(?!([a-h]|pos|gap|length|last|not)$)[a-z]\\w*");

    private Sheet() {}

    static JsonObject of(Request request, Map<String, byte[]> files, Budget budget) {
        String file = request.text("file");
        Table table = read(file, request.choice("header", Header.Presence.values()), files, budget);
        return json(file, table.rows(), Items.table(table.columns(), table.rows()));
    }

    /** The items that rules make, such as crossed factors. They have no file. */
    static JsonObject ofRules(Source source, Budget budget) {
        Items items = source.model(budget).problem().items();
        return json("", items.rows(), items);
    }

    private static JsonObject json(String file, List<List<Cell>> rows, Items items) {
        return new JsonObject()
                .put("file", file)
                .put("columns", items.columns())
                .put("rows", texts(rows))
                .put("terms", terms(items));
    }

    private static List<JsonObject> terms(Items items) {
        return IntStream.range(0, items.columns().size())
                .mapToObj(column -> column(items, column))
                .toList();
    }

    private static Table read(String file, Header.Presence presence, Map<String, byte[]> files, Budget budget) {
        try {
            Header header = new Header(presence, List.of());
            return Table.read(new Source("", files).open(file), header, Items.MAX_SIZE, budget);
        } catch (BadInputException bad) {
            // The reader's advice is for a rules file. Where it is to state the header, the page offers buttons.
            String message = String.valueOf(bad.getMessage());
            boolean doubt = presence == Header.Presence.UNSTATED && message.contains("'without header'");
            throw new FieldException(doubt ? "header" : "file", message);
        }
    }

    static List<List<String>> texts(List<List<Cell>> rows) {
        return rows.stream().map(row -> row.stream().map(Cell::text).toList()).toList();
    }

    private static JsonObject column(Items items, int column) {
        boolean numeric = items.isNumeric(column);
        Map<String, JsonObject> values = new LinkedHashMap<>();
        for (List<Cell> row : items.rows()) {
            Cell cell = row.get(column);
            String written = numeric && cell.number() != null ? Numbers.text(cell.number()) : quoted(cell.key(), "\"");
            // A statement is one line, so it cannot name a cell of several.
            if (written.lines().count() == 1) {
                values.putIfAbsent(written, term(cell.text(), written));
            }
        }
        String name = items.columns().get(column);
        return term(name, PLAIN.matcher(name).matches() ? name : quoted(name.replaceAll("\\s*\n\\s*", " "), "`"))
                .put("values", values.values());
    }

    private static JsonObject term(String text, String written) {
        return new JsonObject().put("text", text).put("written", written);
    }

    private static String quoted(String text, String quote) {
        return quote + text.replace(quote, quote + quote) + quote;
    }
}
