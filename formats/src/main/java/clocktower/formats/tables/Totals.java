package clocktower.formats.tables;

import clocktower.formats.internal.Words;
import clocktower.problem.Cell;
import java.math.BigDecimal;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Recognises the row of totals that a spreadsheet often has below its items. */
final class Totals {
    private static final Set<String> LABELS =
            Set.of("total", "totals", "grand total", "sum", "summe", "gesamt", "totaal", "totale", "somme", "suma");

    private static final Pattern DURATION = Pattern.compile("\\d{1,6}(:\\d\\d){1,2}");
    private static final Pattern WITH_UNIT =
            Pattern.compile("\\p{Sc}? ?(-?\\d{1,15}([.,]\\d{1,15})?)\\p{Zs}?[%\\p{Sc}]?");

    /** A total that is further off than this share is not explained by rounding, however coarse that is. */
    private static final double MOST_OFF = 0.05;

    /** @param slack how far the value may be from what was rounded to give it */
    private record Amount(double value, double slack) {}

    private Totals() {}

    /** The label is not enough, since "total" may be a word in a word list: the last row must also add up. */
    static boolean endWithTotals(List<List<Cell>> rows) {
        List<Cell> last = rows.get(rows.size() - 1);
        List<List<Cell>> others = rows.subList(0, rows.size() - 1);
        if (last.stream().noneMatch(Totals::isLabel)) {
            return false;
        }
        // Two terms add up by chance too often, as 1, 2 and 3 do. The row must then look like a total as well.
        long words = last.stream()
                .filter(cell -> !cell.isEmpty() && amount(cell) == null)
                .count();
        boolean sparser = others.stream().allMatch(row -> filled(row) > filled(last));
        int fewest = sparser || (words == 1 && isHeading(last)) ? 2 : 3;
        return IntStream.range(0, last.size()).anyMatch(column -> isSum(last.get(column), others, column, fewest));
    }

    /** Whether the row begins as a row of totals does. */
    static boolean isHeading(List<Cell> row) {
        return row.stream()
                .filter(cell -> !cell.isEmpty())
                .limit(1)
                .anyMatch(cell ->
                        isLabel(cell) && Character.isUpperCase(cell.key().charAt(0)));
    }

    static boolean isLabel(Cell cell) {
        return LABELS.contains(Words.lower(cell.key().replace(":", "")));
    }

    private static long filled(List<Cell> row) {
        return row.stream().filter(cell -> !cell.isEmpty()).count();
    }

    private static boolean isSum(Cell cell, List<List<Cell>> rows, int column, int fewest) {
        Amount total = amount(cell);
        List<Amount> terms = rows.stream()
                .map(row -> amount(row.get(column)))
                .filter(Objects::nonNull)
                .filter(term -> term.value() != 0)
                .toList();
        if (total == null || terms.size() < fewest) {
            return false;
        }
        double off = Math.abs(terms.stream().mapToDouble(Amount::value).sum() - total.value());
        double size = terms.stream().mapToDouble(term -> Math.abs(term.value())).sum();
        double slack = total.slack() + terms.stream().mapToDouble(Amount::slack).sum();
        return off <= Math.min(slack, MOST_OFF * size) + 1e-12 * size;
    }

    /** A number, also with a currency or percent sign, or a duration in its last unit. */
    private static @Nullable Amount amount(Cell cell) {
        Matcher withUnit = WITH_UNIT.matcher(cell.key());
        if (cell.number() != null) {
            boolean spelt = withUnit.matches();
            return new Amount(cell.number().doubleValue(), spelt ? slack(withUnit.group(1)) : 0);
        } else if (withUnit.matches()) {
            return new Amount(Double.parseDouble(withUnit.group(1).replace(',', '.')), slack(withUnit.group(1)));
        } else if (DURATION.matcher(cell.text()).matches()) {
            double value = 0;
            for (String part : cell.text().split(":", -1)) {
                value = 60 * value + Integer.parseInt(part);
            }
            return new Amount(value, 0.5);
        }
        return null;
    }

    private static double slack(String decimal) {
        return new BigDecimal(decimal.replace(',', '.')).ulp().doubleValue() / 2;
    }
}
