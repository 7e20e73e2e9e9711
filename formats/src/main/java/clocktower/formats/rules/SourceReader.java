package clocktower.formats.rules;

import clocktower.formats.Input;
import clocktower.formats.internal.Words;
import clocktower.formats.internal.grammar.RulesParser.FactorContext;
import clocktower.formats.internal.grammar.RulesParser.SourceContext;
import clocktower.formats.internal.grammar.RulesParser.SpanContext;
import clocktower.formats.tables.Header;
import clocktower.formats.tables.Table;
import clocktower.internal.semantics.RowFilter;
import clocktower.problem.Cell;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.RuleException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.apache.commons.numbers.fraction.BigFraction;

/** Works out the rows of one source: a range, a value, a table or a cross, with its {@code where} and {@code times}. */
final class SourceReader {
    static final String TOO_MANY = "too many items; the limit is " + Items.MAX_SIZE + ", copies included";

    private static final Pattern TABLE_NAME = Pattern.compile("(?i).+\\.([ct]sv|xlsx)");

    /** The names and cells that were read from CSV files. */
    final Set<String> fromCsv = new HashSet<>();

    private final Script script;
    private final Reading reading;
    private final Constants constants;

    SourceReader(Script script, Reading reading) {
        this.script = script;
        this.reading = reading;
        this.constants = new Constants(script, reading);
    }

    SourceRows read(SourceContext source) {
        GivenItems given = source.span() != null && source.span().getText().equalsIgnoreCase(GivenItems.NAME)
                ? reading.given
                : null;
        if (source.span() != null && given == null) {
            int times = source.sum() == null ? 1 : constants.within(source.sum(), 0, Integer.MAX_VALUE);
            warnOfTableName(source);
            boolean skipped = times == 0 && source.span().sum().size() == 2 && !constants.isEmptyRange(source.span());
            SourceRows rows =
                    filtered(values(Items.VALUE, skipped ? List.of() : List.of(source.span()), source), source);
            return rows.withCopies(
                    rows.copies().stream().map(once -> once * times).toList());
        }
        SourceRows rows = filtered(
                given != null ? given(given, source) : source.table() != null ? table(source) : cross(source), source);
        if (source.sum() == null) {
            return rows;
        }
        return rows.withCopies(IntStream.range(0, rows.rows().size())
                .mapToObj(row -> rows.copies().get(row) == 0 ? 0 : times(source, rows, row))
                .toList());
    }

    private void warnOfTableName(SourceContext source) {
        SpanContext span = source.span();
        if (span.sum().size() == 1
                && source.getParent().getRuleContexts(SourceContext.class).size() == 1
                && constants.value(span.sum(0)) instanceof Expr.Text text
                && TABLE_NAME.matcher(text.value()).matches()) {
            reading.warn(
                    script.at(span),
                    Words.quoted(text.value()) + " is read as a word; for the table, put 'file' before it");
        }
    }

    SourceRows values(String column, List<SpanContext> spans, ParserRuleContext whole) {
        List<List<Cell>> rows = new ArrayList<>();
        for (SpanContext span : spans) {
            if (span.sum().size() == 1) {
                Expr value = constants.value(span.sum(0));
                rows.add(List.of(
                        value instanceof Expr.Constant number
                                ? Cell.of(number.value())
                                : Words.cell(((Expr.Text) value).value())));
            } else if (!constants.isEmptyRange(span)) {
                BigInteger last = constants.whole(span.sum(1));
                for (BigInteger n = constants.whole(span.sum(0)); n.compareTo(last) <= 0; n = n.add(BigInteger.ONE)) {
                    if (rows.size() >= Items.MAX_SIZE) {
                        boolean filters = whole instanceof SourceContext source && source.expr() != null;
                        throw script.at(whole).error(TOO_MANY + (filters ? ", and it holds before 'where'" : ""));
                    }
                    rows.add(List.of(Cell.of(BigFraction.of(n))));
                }
            }
        }
        return new SourceRows(List.of(column), rows, Collections.nCopies(rows.size(), 1), List.of(), null);
    }

    private SourceRows given(GivenItems given, SourceContext source) {
        if (reading.constants.containsKey(GivenItems.NAME)) {
            throw script.at(source).error("'items' names the items that were given; give the value another name");
        }
        reading.givenAreUsed = true;
        if (given instanceof GivenItems.InFile file) {
            reading.tables.put(GivenItems.NAME, file.table());
            return table(file.table(), new Header(Header.Presence.UNSTATED, reading.columnsNamed));
        }
        return ((GivenItems.InMemory) given).rows();
    }

    private SourceRows table(SourceContext source) {
        return TableFiles.read(script, source.table(), reading, this::table);
    }

    private SourceRows table(Input input, Header header) {
        Table table = Table.read(input, header, Items.MAX_SIZE, reading.budget);
        reading.warnings.addAll(table.warnings());
        if (!input.isZip()) {
            fromCsv.addAll(table.columns());
            table.rows().forEach(row -> fromCsv.addAll(texts(row)));
        }
        List<Integer> once = Collections.nCopies(table.rows().size(), 1);
        return new SourceRows(table.columns(), table.rows(), once, table.lines(), table.separator());
    }

    private SourceRows cross(SourceContext source) {
        SourceRows product = new SourceRows(List.of(), List.of(List.of()), List.of(1), List.of(), null);
        for (FactorContext node : source.factor()) {
            SourceRows factor = node.source() != null
                    ? read(node.source())
                    : values(
                            Words.tidy(Script.unquote(node.column().start)),
                            node.set() != null ? node.set().span() : List.of(node.span()),
                            node);
            for (String name : factor.columns()) {
                if (Items.column(product.columns(), name) >= 0) {
                    throw script.at(node)
                            .error("two factors have a column " + Words.quoted(name)
                                    + "; give each a name of its own, as in cross(x in 1..3, y in 1..3)");
                }
            }
            int width = product.columns().size() + factor.columns().size();
            long size = product.size() * Math.min(factor.size(), Integer.MAX_VALUE);
            if (size > Items.MAX_SIZE || width > Table.MAX_COLUMNS || size * width > Table.MAX_CELLS) {
                throw script.at(source)
                        .error("this cross is too large; the limits are " + Items.MAX_SIZE + " rows before 'where', "
                                + Table.MAX_COLUMNS + " columns and " + Table.MAX_CELLS + " cells");
            }
            product = product(product, factor);
        }
        return product.separator() != null
                ? product
                : new SourceRows(product.columns(), product.rows(), product.copies(), List.of(), ',');
    }

    private static SourceRows product(SourceRows left, SourceRows right) {
        List<List<Cell>> rows = new ArrayList<>();
        List<Integer> copies = new ArrayList<>();
        int[] kept = IntStream.range(0, right.rows().size())
                .filter(row -> right.copies().get(row) > 0)
                .toArray();
        for (int first = 0; first < left.rows().size(); first++) {
            for (int second : kept) {
                rows.add(joined(left.rows().get(first), right.rows().get(second)));
                copies.add(left.copies().get(first) * right.copies().get(second));
            }
        }
        Character separator = left.separator() != null ? left.separator() : right.separator();
        return new SourceRows(joined(left.columns(), right.columns()), rows, copies, List.of(), separator);
    }

    private SourceRows filtered(SourceRows given, SourceContext source) {
        if (source.expr() == null || given.rows().isEmpty()) {
            return given;
        }
        List<Integer> once = Collections.nCopies(given.rows().size(), 1);
        Items items = given.separator() == null
                ? Items.values(given.rows().stream().map(row -> row.get(0)).toList())
                : Items.table(
                        given.columns(),
                        given.rows(),
                        once,
                        IntStream.range(0, once.size()).mapToObj(given::number).toList());
        Place place = script.at(source.expr());
        Items outer = reading.items;
        reading.items = items;
        try {
            Expr condition = new Expressions(script, reading, Vocabulary.InRule.NO_SCOPE).expr(source.expr());
            RowFilter filter = new RowFilter(items, condition, "where " + place.text(), reading.budget);
            reading.warnings.addAll(filter.warnings());
            Set<List<String>> kept = filter.rows().stream()
                    .mapToObj(row -> texts(items.rows().get(row)))
                    .collect(Collectors.toSet());
            return given.withCopies(IntStream.range(0, once.size())
                    .mapToObj(row -> kept.contains(texts(given.rows().get(row)))
                            ? given.copies().get(row)
                            : 0)
                    .toList());
        } catch (RuleException fault) {
            throw reading.places.getOrDefault(fault.culprit(), place).error(fault.reason());
        } finally {
            reading.items = outer;
        }
    }

    private int times(SourceContext source, SourceRows table, int row) {
        List<Expr> cells = table.rows().get(row).stream()
                .map(cell -> cell.number() == null ? Expr.text(cell.key()) : new Expr.Constant(cell.number()))
                .toList();
        try {
            long times = new Constants(script, reading, new Vocabulary.Fixed(table.columns(), cells, null))
                    .within(source.sum(), 0, Integer.MAX_VALUE);
            return (int) Math.min(times * table.copies().get(row), Integer.MAX_VALUE);
        } catch (SourceException e) {
            throw script.at(source.sum()).error("for row " + table.number(row) + " of the table, " + e.reason());
        }
    }

    static List<String> texts(List<Cell> row) {
        return row.stream().map(Cell::text).toList();
    }

    private static <T> List<T> joined(List<T> left, List<T> right) {
        return Stream.concat(left.stream(), right.stream()).toList();
    }
}
