package clocktower.formats.orders;

import clocktower.common.Numbers;
import clocktower.formats.internal.Words;
import clocktower.formats.tables.Cells;
import clocktower.problem.Cell;
import clocktower.problem.Items;
import clocktower.problem.Order;
import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonLocation;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import java.io.IOException;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.OptionalInt;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Orders as JSON arrays, of values or of row objects. */
final class JsonOrders {
    private static final JsonFactory JSON = JsonFactory.builder()
            .enable(JsonReadFeature.ALLOW_TRAILING_COMMA, JsonReadFeature.ALLOW_SINGLE_QUOTES)
            .build();

    private static final Pattern JSON_NUMBER = Pattern.compile("-?(0|[1-9]\\d*)(\\.\\d+)?([eE][-+]?\\d+)?");

    /** JavaScript holds whole numbers of so many binary digits exactly. */
    private static final int EXACT_BITS = 53;

    private static final Set<String> ORDER_KEYS = Set.of("order", "orders", "example");

    /** Each row's JSON. An order only permutes its rows, so they are spelt once. */
    private final List<String> rows = new ArrayList<>();

    JsonOrders(Items items) {
        for (List<Cell> row : items.rows()) {
            StringWriter text = new StringWriter();
            try (JsonGenerator json = JSON.createGenerator(text)) {
                if (items.isTable()) {
                    json.writeStartObject();
                }
                for (int column = 0; column < row.size(); column++) {
                    if (items.isTable()) {
                        json.writeFieldName(items.columns().get(column));
                    }
                    write(json, row.get(column));
                }
            } catch (IOException impossible) {
                throw new UncheckedIOException(impossible);
            }
            rows.add(text.toString());
        }
    }

    String write(Order order) {
        return "[" + String.join(",", order.rows().stream().map(rows::get).toList()) + "]";
    }

    private static void write(JsonGenerator json, Cell cell) throws IOException {
        String number = cell.type() == Cell.Type.NUMBER ? number(cell) : null;
        if (number != null) {
            json.writeNumber(number);
        } else if (cell.type() == Cell.Type.TRUTH) {
            json.writeBoolean(cell.key().equalsIgnoreCase("true"));
        } else if (cell.type() == Cell.Type.EMPTY) {
            json.writeNull();
        } else {
            json.writeString(cell.text());
        }
    }

    /** As typed where JSON allows that. Null for one that a reader would change, such as a third or a long identifier. */
    private static @Nullable String number(Cell cell) {
        String decimal = cell.number() == null ? "/" : Numbers.text(cell.number());
        if (decimal.contains("/") || Cells.isCode(cell)) {
            return null;
        }
        BigDecimal number = new BigDecimal(decimal);
        boolean tooLong =
                cell.key().matches("[^eE]*") && number.toBigInteger().abs().bitLength() > EXACT_BITS;
        if (tooLong || Double.isInfinite(number.doubleValue())) {
            return null;
        }
        boolean asTyped =
                JSON_NUMBER.matcher(cell.key()).matches() && new BigDecimal(cell.key()).compareTo(number) == 0;
        return asTyped ? cell.key() : decimal;
    }

    /** The orders in any number of JSON values: arrays, arrays of them, and the objects that commands print. */
    static List<List<Integer>> read(String text, OrderReader reader) {
        List<List<Integer>> orders = new ArrayList<>();
        try (JsonParser json = JSON.createParser(text)) {
            while (json.nextToken() != null) {
                if (json.isExpectedStartObjectToken()) {
                    readAnswer(json, reader, orders);
                } else {
                    readArray(json, reader, orders);
                }
            }
        } catch (JsonProcessingException e) {
            JsonLocation at = e.getLocation();
            throw reader.error("this is not well-formed JSON"
                    + (at == null ? "" : "; see line " + at.getLineNr() + ", column " + at.getColumnNr()));
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return orders;
    }

    private static void readAnswer(JsonParser json, OrderReader reader, List<List<Integer>> orders) throws IOException {
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            boolean wanted = ORDER_KEYS.contains(json.currentName());
            if (json.nextToken() == JsonToken.START_ARRAY && wanted) {
                readArray(json, reader, orders);
            } else {
                json.skipChildren();
            }
        }
    }

    private static void readArray(JsonParser json, OrderReader reader, List<List<Integer>> orders) throws IOException {
        if (!json.isExpectedStartArrayToken()) {
            throw reader.error("in JSON an order is an array, not " + Words.quoted(json.getText()));
        }
        List<Integer> order = new ArrayList<>();
        while (json.nextToken() != JsonToken.END_ARRAY) {
            if (json.isExpectedStartArrayToken()) {
                readArray(json, reader, orders);
            } else if (json.isExpectedStartObjectToken()) {
                readRow(json, reader, "place " + (order.size() + 1)).ifPresent(order::add);
            } else {
                order.add(reader.named(text(json)));
            }
        }
        if (!order.isEmpty()) {
            orders.add(order);
        }
    }

    private static OptionalInt readRow(JsonParser json, OrderReader reader, String where) throws IOException {
        List<String> columns = new ArrayList<>();
        List<Cell> cells = new ArrayList<>();
        while (json.nextToken() == JsonToken.FIELD_NAME) {
            columns.add(json.currentName());
            json.nextToken();
            cells.add(Cells.text(text(json)));
            json.skipChildren();
        }
        return reader.row(reader.columns(columns), cells, where);
    }

    private static String text(JsonParser json) throws IOException {
        return json.currentToken() == JsonToken.VALUE_NULL ? "" : json.getText();
    }
}
