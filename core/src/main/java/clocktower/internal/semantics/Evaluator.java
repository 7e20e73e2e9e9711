package clocktower.internal.semantics;

import clocktower.common.Budget;
import clocktower.problem.Cell;
import clocktower.problem.Expr;
import clocktower.problem.Graph;
import clocktower.problem.Items;
import clocktower.problem.Matrix;
import clocktower.problem.Op;
import clocktower.problem.PlaceColumn;
import clocktower.problem.Problem;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.BinaryOperator;
import java.util.function.Function;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Compiles expressions to trees of closures, with each column looked up once. All evaluation goes through it, so this is
 * where checking, tabulating and dear steps of a search look at the budget: a compiled expression throws once that is
 * spent. Thread-safe.
 */
public final class Evaluator {
    /** The nodes evaluated between two looks at the budget: about a tenth of a millisecond. */
    private static final long STRIDE = 1 << 13;

    private final Columns columns;
    private final Budget budget;
    private @Nullable PlaceIntervals intervals;
    private final Map<Matrix, MatrixValues> matrices = new ConcurrentHashMap<>();
    private final Map<Graph, Adjacency> graphs = new ConcurrentHashMap<>();

    /** Threads race on it, which only moves the next look a little. */
    private long work;

    /** For expressions that need no order. */
    public Evaluator(Items items, Budget budget) {
        this(items, items.places(), false, budget);
    }

    /** With the problem's further columns, whose form must have been checked. */
    public Evaluator(Problem problem, Budget budget) {
        this(problem.items(), problem.size(), problem.isRing(), budget);
        for (PlaceColumn column : problem.columns()) {
            try {
                along().add(column);
            } catch (ExprException undefined) {
                throw undefined.in(column.text());
            }
        }
    }

    private Evaluator(Items items, int places, boolean ring, Budget budget) {
        this.budget = budget;
        columns = new Columns(items, new PlaceColumns(this, places, ring));
    }

    public PlaceColumns along() {
        return columns.along;
    }

    /** The problem must be the one that it was made for. */
    public synchronized PlaceIntervals intervals(Problem problem) {
        if (intervals == null) {
            intervals = new PlaceIntervals(problem, this);
        }
        return intervals;
    }

    public Budget budget() {
        return budget;
    }

    /** Counts work, in nodes evaluated. Throws if the budget is spent. */
    public void charge(long nodes) {
        work += nodes;
        if (work > STRIDE) {
            work = 0;
            budget.check();
        }
    }

    /** Charges for the arithmetic that gave a value, which takes the square of its length; and returns it. */
    public Object metered(Object value) {
        if (value instanceof BigFraction number) {
            long words = 4L
                    + (number.getNumerator().bitLength()
                                    + number.getDenominator().bitLength())
                            / 32;
            charge(words * words);
        }
        return value;
    }

    public Columns columns() {
        return columns;
    }

    /** The matrix that a {@link Op#CELL} reads. */
    MatrixValues matrix(Expr.Apply cell) {
        return matrices.computeIfAbsent((Matrix) cell.operands().get(0), MatrixValues::of);
    }

    /** Each different value in the matrix that a {@link Op#CELL} reads. */
    public List<Object> cellValues(Expr.Apply cell) {
        return ((Matrix) cell.operands().get(0))
                .cells().stream()
                        .flatMap(List::stream)
                        .map(NameIndex::valueOf)
                        .distinct()
                        .toList();
    }

    /** The graph that a {@link Op#JOINS} reads. */
    Adjacency graph(Expr.Apply joins) {
        return graphs.computeIfAbsent((Graph) joins.operands().get(0), Adjacency::new);
    }

    /** A cell as rules see it. An empty one is the empty text. */
    public Object cell(int row, int column) {
        return columns.values(column)[row];
    }

    public CompiledExpr compile(Expr expr) {
        return charged(expr, value(expr));
    }

    /** As {@link #compile}, where a number or a condition is needed: an empty cell or a text is then an error. */
    public CompiledExpr compileNumber(Expr expr) {
        return charged(expr, number(expr));
    }

    private CompiledExpr charged(Expr expr, CompiledExpr compiled) {
        long nodes = Exprs.cost(expr, 1);
        return m -> {
            charge(nodes);
            return compiled.value(m);
        };
    }

    private CompiledExpr value(Expr expr) {
        if (along().isAlong(expr)) {
            return along().compile(expr);
        } else if (expr instanceof Expr.Constant constant) {
            return fixed(Values.of(constant.value()));
        } else if (expr instanceof Expr.Text text) {
            return fixed(Values.ofText(text.value()));
        } else if (expr instanceof Expr.Field field) {
            Object[] values = columns.values(columns.index(field.column(), field));
            int slot = field.slot();
            return slot == Expr.Field.AT_HAND ? m -> values[m.rows[m.atHand]] : m -> values[m.rows[slot]];
        } else if (expr instanceof Expr.Measure measure) {
            return switch (measure) {
                case POS -> m -> (long) m.pos;
                case GAP -> m -> (long) m.gap;
                case LENGTH -> m -> (long) m.length;
            };
        } else if (expr instanceof Expr.Gather gather) {
            return m -> m.gathered.apply(gather);
        }
        return expr instanceof Expr.Apply apply ? applied(apply) : aggregated((Expr.Aggregate) expr);
    }

    private CompiledExpr number(Expr expr) {
        if (along().isAlong(expr)) {
            return along().compileNumber(expr);
        } else if (expr instanceof Expr.Apply apply && apply.op() == Op.IF) {
            return numeric(apply, apply.operands().stream().map(this::number).toArray(CompiledExpr[]::new));
        } else if (expr instanceof Expr.Apply apply && apply.op() == Op.CELL) {
            MatrixValues matrix = matrix(apply);
            return ofNames(apply, (row, column) -> matrix.number(row, column, apply));
        }
        CompiledExpr formula = value(expr);
        if (expr instanceof Expr.Text) {
            throw new ExprException(expr, "the text " + expr + " is not a number or a condition");
        }
        if (!(expr instanceof Expr.Field field)) {
            return formula;
        }
        return m -> {
            Object value = formula.value(m);
            if (value instanceof String text) {
                String cell = columns.nameOfRow(row(field, m)) + ", column '" + field.column() + "'";
                throw new ExprException(
                        field, "a number is needed, but " + cell + (text.isEmpty() ? " is empty" : " holds " + text));
            }
            return value;
        };
    }

    /** One side of {@code ==} or {@code !=}. Against a numeric column, the text "007" stands for 7. */
    public Expr comparand(Expr side, Expr other) {
        if (other instanceof Expr.Previous previous) {
            return comparand(side, previous.value());
        } else if (side instanceof Expr.Text text && other instanceof Expr.Field field && !along().isAlong(field)) {
            int column = columns.index(field.column(), field);
            String key = columns.keyFor(text.value(), column);
            BigFraction number = columns.isNumeric(column) ? Cell.of(key).number() : null;
            return number != null ? new Expr.Constant(number) : key.equals(text.value()) ? side : Expr.text(key);
        }
        return side;
    }

    private CompiledExpr applied(Expr.Apply apply) {
        Expr first = apply.operands().get(0);
        Expr last = apply.operands().get(apply.operands().size() - 1);
        return switch (apply.op()) {
            case EQ, NE -> {
                CompiledExpr x = value(comparand(first, last));
                CompiledExpr y = value(comparand(last, first));
                boolean wanted = apply.op() == Op.EQ;
                yield m -> Values.of(x.value(m).equals(y.value(m)) == wanted);
            }
            case HAS -> {
                Function<Member, Set<String>> list = asTyped(first, Columns::entries);
                Function<Member, String> entry = asTyped(last, text -> text);
                yield m -> Values.of(list.apply(m).contains(entry.apply(m)));
            }
            case SHARES -> {
                Function<Member, Set<String>> x = asTyped(first, Columns::entries);
                Function<Member, Set<String>> y = asTyped(last, Columns::entries);
                yield m -> Values.of(!Collections.disjoint(x.apply(m), y.apply(m)));
            }
            case IF ->
                numeric(apply, new CompiledExpr[] {
                    number(first), value(apply.operands().get(1)), value(last)
                });
            case CELL -> {
                MatrixValues matrix = matrix(apply);
                yield ofNames(apply, (row, column) -> matrix.cell(row, column, apply));
            }
            case JOINS -> {
                Adjacency graph = graph(apply);
                yield ofNames(apply, (from, to) -> Values.of(graph.joins(from, to)));
            }
            default ->
                numeric(apply, apply.operands().stream().map(this::number).toArray(CompiledExpr[]::new));
        };
    }

    private CompiledExpr ofNames(Expr.Apply lookup, BinaryOperator<Object> read) {
        CompiledExpr x = value(lookup.operands().get(1));
        CompiledExpr y = value(lookup.operands().get(2));
        return m -> read.apply(x.value(m), y.value(m));
    }

    /** The value of an operator that takes only numbers, for these values of its operands. */
    Object apply(Expr.Apply node, List<Object> values) {
        return numeric(node, values.stream().map(Evaluator::fixed).toArray(CompiledExpr[]::new))
                .value(new Member(0));
    }

    private CompiledExpr numeric(Expr.Apply node, CompiledExpr[] operands) {
        CompiledExpr x = operands[0];
        CompiledExpr y = operands[operands.length - 1];
        return switch (node.op()) {
            case IMPLIES -> m -> Values.of(!x.holds(m) || y.holds(m));
            case OR -> m -> Values.of(any(operands, true, m));
            case AND -> m -> Values.of(!any(operands, false, m));
            case NOT -> m -> Values.of(!x.holds(m));
            case LT -> compared(x, y, sign -> sign < 0);
            case LE -> compared(x, y, sign -> sign <= 0);
            case GT -> compared(x, y, sign -> sign > 0);
            case GE -> compared(x, y, sign -> sign >= 0);
            case IN ->
                m -> {
                    Object value = x.value(m);
                    Object low = operands[1].value(m);
                    Object high = y.value(m);
                    return Values.of(Values.compare(low, value) <= 0 && Values.compare(value, high) <= 0);
                };
            case ADD -> folded(operands, Values::add);
            case SUBTRACT -> folded(operands, Values::subtract);
            case MULTIPLY -> folded(operands, (a, b) -> Values.limited(Values.multiply(a, b), node));
            case DIVIDE -> folded(operands, (a, b) -> Values.limited(Values.divide(a, divisor(b, node)), node));
            case DIV -> folded(operands, (a, b) -> Values.div(a, divisor(b, node)));
            case MOD -> folded(operands, (a, b) -> Values.mod(a, divisor(b, node)));
            case NEGATE -> m -> Values.negate(x.value(m));
            case POWER -> folded(operands, (a, b) -> Values.power(a, b, node));
            case ABS -> m -> Values.abs(x.value(m));
            case GCD -> folded(operands, (a, b) -> Values.gcd(a, b, node));
            case PRIME ->
                m -> {
                    Object value = x.value(m);
                    charge(value instanceof Long small && small < 1 << 20 ? 0 : STRIDE);
                    return Values.of(Values.isPrime(value, node));
                };
            case SQUARE -> m -> Values.of(Values.isSquare(x.value(m)));
            case MIN -> folded(operands, Values::min);
            case MAX -> folded(operands, Values::max);
            case IF -> m -> (x.holds(m) ? operands[1] : y).value(m);
            case FLOOR, CEIL, ROUND, FLOOR_SQRT, CEIL_SQRT, ROUND_SQRT ->
                m -> Rounding.apply(node, metered(x.value(m)));
            case EQ, NE, HAS, SHARES, CELL, JOINS -> throw new AssertionError(node.op() + " also takes texts");
        };
    }

    private CompiledExpr aggregated(Expr.Aggregate aggregate) {
        Expr argument = aggregate.argument();
        CompiledExpr each =
                aggregate.kind() == Expr.Aggregate.Kind.DISTINCT ? compile(argument) : compileNumber(argument);
        return switch (aggregate.kind()) {
            case SUM -> overItems(each, Values::add);
            case COUNT -> overItems(m -> Values.of(each.holds(m)), Values::add);
            case MIN -> overItems(each, Values::min);
            case MAX -> overItems(each, Values::max);
            case DISTINCT ->
                m -> {
                    Set<Object> seen = new HashSet<>();
                    for (int slot = 0; slot < m.size; slot++) {
                        seen.add(read(each, m, slot));
                    }
                    return (long) seen.size();
                };
        };
    }

    private CompiledExpr overItems(CompiledExpr each, BinaryOperator<Object> combine) {
        return m -> {
            Object result = read(each, m, 0);
            for (int slot = 1; slot < m.size; slot++) {
                result = metered(combine.apply(result, read(each, m, slot)));
            }
            return result;
        };
    }

    private static Object read(CompiledExpr formula, Member m, int slot) {
        int outer = m.atHand;
        m.atHand = slot;
        try {
            return formula.value(m);
        } finally {
            m.atHand = outer;
        }
    }

    /** A cell or a text as it was typed, or else a number's plain spelling, passed through {@code reading}. */
    private <T> Function<Member, T> asTyped(Expr expr, Function<String, T> reading) {
        if (expr instanceof Expr.Field field && !along().isAlong(field)) {
            int column = columns.index(field.column(), field);
            List<T> byRow = IntStream.range(0, columns.items().rows().size())
                    .mapToObj(row -> reading.apply(columns.typed(row, column)))
                    .toList();
            return m -> byRow.get(row(field, m));
        } else if (expr instanceof Expr.Text text) {
            T read = reading.apply(text.value().strip());
            return m -> read;
        }
        CompiledExpr formula = compile(expr);
        return m -> reading.apply(Values.text(formula.value(m)));
    }

    private static int row(Expr.Field field, Member m) {
        return m.rows[field.slot() == Expr.Field.AT_HAND ? m.atHand : field.slot()];
    }

    private static CompiledExpr fixed(Object value) {
        return m -> value;
    }

    private static CompiledExpr compared(CompiledExpr x, CompiledExpr y, IntPredicate sign) {
        return m -> Values.of(sign.test(Values.compare(x.value(m), y.value(m))));
    }

    private CompiledExpr folded(CompiledExpr[] operands, BinaryOperator<Object> combine) {
        return m -> {
            Object result = operands[0].value(m);
            for (int i = 1; i < operands.length; i++) {
                result = metered(combine.apply(result, operands[i].value(m)));
            }
            return result;
        };
    }

    private static boolean any(CompiledExpr[] conditions, boolean outcome, Member m) {
        for (CompiledExpr condition : conditions) {
            if (condition.holds(m) == outcome) {
                return true;
            }
        }
        return false;
    }

    private static Object divisor(Object value, Expr node) {
        if (Values.signum(value) == 0) {
            throw new ExprException(node, "division by zero");
        }
        return value;
    }
}
