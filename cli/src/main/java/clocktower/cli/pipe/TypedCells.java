package clocktower.cli.pipe;

import clocktower.common.Numbers;
import clocktower.formats.tables.Cells;
import clocktower.problem.Cell;
import clocktower.service.Request;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A cell in JSON, with its type and its exact value: null, true, false, a text, {@code {"number": "0.1"}} with a decimal
 * or a fraction, or {@code {"date": "2024-02-29 08:30"}} with the key of a {@link Cell.Type#DATE}.
 */
final class TypedCells {
    private TypedCells() {}

    static Cell read(Request holder, String name) {
        if (!holder.has(name)) {
            return Cell.of("");
        } else if (holder.value(name) instanceof Boolean truth) {
            return Cell.of(truth);
        } else if (holder.value(name) instanceof String text) {
            return text.isEmpty() ? Cell.of("") : Cells.text(text);
        }
        Request tagged = holder.object(name);
        if (tagged.has("date")) {
            return new Cell(tagged.text("date"), tagged.text("date"), null, Cell.Type.DATE, "");
        }
        String number = tagged.text("number");
        String[] parts = number.split("/", 2);
        if (parts.length == 2) {
            return Cell.of(BigFraction.of(new BigInteger(parts[0]), new BigInteger(parts[1])));
        }
        Cell spelt = Cells.text(number);
        return spelt.number() == null ? spelt : Cell.of(spelt.number()); // too long a number is a text, as in a file
    }

    static List<Cell> readRow(Request holder, String name) {
        return holder.list(name, TypedCells::read);
    }

    static List<Optional<Object>> write(List<Cell> cells) {
        return cells.stream().map(TypedCells::write).toList();
    }

    private static Optional<Object> write(Cell cell) {
        return switch (cell.type()) {
            case EMPTY -> Optional.empty();
            case TEXT -> Optional.of(cell.text());
            case TRUTH -> Optional.of(cell.key().equalsIgnoreCase("true"));
            case DATE -> Optional.of(Map.of("date", cell.key()));
            case NUMBER -> Optional.of(number(cell));
        };
    }

    /** As typed where that is a plain decimal, so that 2.0 stays apart from 2. */
    private static Object number(Cell cell) {
        BigFraction number = cell.number();
        if (number == null || Cells.isCode(cell)) {
            return cell.text();
        }
        return Map.of("number", number.equals(Cell.of(cell.key()).number()) ? cell.key() : Numbers.text(number));
    }
}
