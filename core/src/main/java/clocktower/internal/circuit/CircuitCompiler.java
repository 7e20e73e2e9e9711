package clocktower.internal.circuit;

import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.Exprs;
import clocktower.internal.semantics.PlaceColumns;
import clocktower.internal.semantics.Values;
import clocktower.problem.Expr;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import clocktower.problem.Scope;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Writes an expression on the whole order out, member by member. Each largest part that reads at most two places becomes
 * a table, and what joins those becomes gates.
 */
final class CircuitCompiler {
    /** The circuit would be too large to pay. */
    static final class TooLargeException extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private static final int MOST_GATES = 1 << 14;
    private static final long MOST_CELLS = 1 << 19;
    private static final long MOST_EXPONENT = 16;

    final CircuitAssembler code;

    /** The gates of the expression's gathers, which decide its value. */
    final List<Gate> gathers = new ArrayList<>();

    private final Evaluator evaluator;
    private final PlaceColumns along;
    private final PlaceTabulator tabulator;
    private final int n;
    private final boolean ring;

    /** By column and place. */
    private final List<List<Gate>> columns;

    /** By the column and the place. */
    private final Map<List<?>, Gate> seams = new HashMap<>();

    private long cells;

    CircuitCompiler(Problem problem, Evaluator evaluator) {
        this.evaluator = evaluator;
        along = evaluator.along();
        tabulator = new PlaceTabulator(problem.items(), evaluator);
        code = new CircuitAssembler(problem.items().rows().size());
        n = problem.size();
        ring = problem.isRing();
        columns =
                Stream.<List<Gate>>generate(ArrayList::new).limit(along.size()).toList();
    }

    Gate compile(Expr expr, Site site) {
        long places = tabulator.reads(expr, site);
        boolean isTable = Long.bitCount(places) <= 2;
        cells += isTable ? tabulator.cells(places) : 1;
        requireRoom(0);
        if (isTable) {
            int last = Long.SIZE - 1 - Long.numberOfLeadingZeros(places);
            int first = Math.min(last, Long.numberOfTrailingZeros(places));
            return code.table(first, last, tabulator.tabulate(expr, site, first, last));
        } else if (expr instanceof Expr.Field field) {
            return column(along.of(field), site.placeOf(field));
        } else if (expr instanceof Expr.Previous previous) {
            return compile(previous.value(), Site.at(along.earlier(site.places().get(0), previous.places())));
        } else if (expr instanceof Expr.Beside beside) {
            return aggregated(beside.aggregate(), site.beside(beside.side(), n));
        } else if (expr instanceof Expr.Aggregate aggregate) {
            return aggregated(aggregate, site.eachItem());
        } else if (expr instanceof Expr.Gather gather) {
            gathers.add(gathered(gather));
            return gathers.get(gathers.size() - 1);
        }
        return applied((Expr.Apply) expr, site);
    }

    private void requireRoom(double moreGates) {
        if (cells > MOST_CELLS || code.gates.size() + moreGates > MOST_GATES) {
            throw new TooLargeException();
        }
    }

    /** From the first place on, so that a column which reads itself needs no deep recursion. */
    private Gate column(int column, int place) {
        List<Gate> known = columns.get(column);
        while (known.size() <= place) {
            known.add(compile(along.get(column).value(), Site.at(known.size())));
        }
        return known.get(place);
    }

    private Gate truth(Expr expr, Site site) {
        return Exprs.isCondition(expr) ? compile(expr, site) : code.not(code.not(compile(expr, site)));
    }

    private Gate aggregated(Expr.Aggregate aggregate, List<Site> sites) {
        Expr argument = aggregate.argument();
        boolean counts = aggregate.kind() == Expr.Aggregate.Kind.COUNT;
        List<Gate> each = sites.stream()
                .map(site -> counts ? truth(argument, site) : compile(argument, site))
                .toList();
        return switch (aggregate.kind()) {
            case SUM, COUNT -> code.fold(Gate.Kind.ADD, each);
            case MIN -> code.fold(Gate.Kind.MIN, each);
            case MAX -> code.fold(Gate.Kind.MAX, each);
            case DISTINCT ->
                code.fold(
                        Gate.Kind.ADD,
                        IntStream.range(0, each.size())
                                .mapToObj(at -> none(each.subList(0, at).stream()
                                        .map(earlier -> code.apply(Gate.Kind.EQUAL, earlier, each.get(at)))))
                                .toList());
        };
    }

    private Gate none(Stream<Gate> conditions) {
        return code.not(inSequence(Gate.Kind.MAX, code.constant(Values.FALSE), conditions));
    }

    /** Joins the values as their places are filled, so that a late place leaves the early part of the work standing. */
    private Gate inSequence(Gate.Kind join, Gate start, Stream<Gate> values) {
        List<Gate> sorted = values.sorted(Comparator.comparingInt(Gate::ready)).toList();
        return sorted.isEmpty() ? start : code.fold(join, sorted);
    }

    private Gate gathered(Expr.Gather gather) {
        requireRoom((double) gather.scope().members(n, ring));
        List<Site> sites = Site.all(gather.scope(), n, ring).toList();
        if (gather.kind() == Expr.Gather.Kind.UNIQUE) {
            return unique(gather, sites);
        }
        boolean adds = gather.kind() == Expr.Gather.Kind.TOTAL;
        boolean highest = gather.kind() == Expr.Gather.Kind.HIGHEST;
        double neutral = adds ? 0 : highest ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
        Gate absent = code.within(neutral, neutral);
        return inSequence(
                adds ? Gate.Kind.ADD : highest ? Gate.Kind.MAX : Gate.Kind.MIN,
                adds ? absent : code.constant(CircuitAssembler.Missing.UNDEFINED),
                sites.stream().map(site -> {
                    Gate value = compile(gather.values().get(0), site);
                    return site.length() == 0 ? value : code.choose(isRun(gather.scope(), site), value, absent);
                }));
    }

    private Gate unique(Expr.Gather unique, List<Site> sites) {
        requireRoom((double) sites.size() * sites.size() / 2);
        List<List<Gate>> values = sites.stream()
                .map(site -> unique.values().stream()
                        .map(value -> compile(value, site))
                        .toList())
                .toList();
        List<Gate> repeats = new ArrayList<>();
        for (int late = 0; late < sites.size(); late++) {
            for (int early = 0; early < late; early++) {
                List<Gate> all = new ArrayList<>();
                for (int i = 0; i < unique.values().size(); i++) {
                    all.add(code.apply(
                            Gate.Kind.EQUAL,
                            values.get(early).get(i),
                            values.get(late).get(i)));
                }
                Stream.of(sites.get(early), sites.get(late))
                        .filter(site -> site.length() > 0)
                        .forEach(run -> all.add(isRun(unique.scope(), run)));
                repeats.add(code.fold(Gate.Kind.MIN, all));
            }
        }
        return none(repeats.stream());
    }

    /** Whether the order has this run: its column changes at both ends, and nowhere between. */
    private Gate isRun(Scope runs, Site run) {
        int start = run.places().get(0);
        List<Gate> all = new ArrayList<>(List.of(code.constant(Values.TRUE)));
        for (int seam = start; seam <= start + run.length(); seam++) {
            boolean inside = seam > start && seam < start + run.length();
            if (inside || (ring ? run.length() < n : seam > 0 && seam < n)) {
                Gate same = isSame(runs.columns().get(0), seam % n);
                all.add(inside ? same : code.not(same));
            }
        }
        return code.fold(Gate.Kind.MIN, all);
    }

    /** Whether a column is at a place as it was at the one before. */
    private Gate isSame(String column, int place) {
        Site two = new Site(List.of((place + n - 1) % n, place), 0, 0, 0, 0);
        return seams.computeIfAbsent(
                List.of(column, place), fresh -> compile(Expr.item(0, column).eq(Expr.item(1, column)), two));
    }

    private Gate applied(Expr.Apply apply, Site site) {
        List<Expr> all = apply.operands();
        Expr first = all.get(all.get(0) instanceof Expr.Lookup ? 1 : 0);
        Expr last = all.get(all.size() - 1);
        Function<Expr, Gate> of = operand -> compile(operand, site);
        Function<Gate.Kind, Gate> folded =
                kind -> code.fold(kind, all.stream().map(of).toList());
        return switch (apply.op()) {
            case ADD -> folded.apply(Gate.Kind.ADD);
            case SUBTRACT -> folded.apply(Gate.Kind.SUBTRACT);
            case MULTIPLY -> folded.apply(Gate.Kind.MULTIPLY);
            case MIN -> folded.apply(Gate.Kind.MIN);
            case MAX -> folded.apply(Gate.Kind.MAX);
            case DIV -> folded.apply(Gate.Kind.DIV);
            // A product keeps a known denominator.
            case DIVIDE ->
                Long.bitCount(tabulator.reads(last, site)) <= 2
                        ? code.apply(
                                Gate.Kind.MULTIPLY,
                                of.apply(first),
                                of.apply(Expr.apply(Op.DIVIDE, Expr.number(1), last)))
                        : folded.apply(Gate.Kind.DIVIDE);
            case MOD -> code.remainder(of.apply(first), of.apply(last));
            case NEGATE -> code.negated(of.apply(first));
            case ABS -> code.apply(Gate.Kind.ABS, of.apply(first));
            case FLOOR -> code.apply(Gate.Kind.FLOOR, of.apply(first));
            case CEIL -> code.ceiling(of.apply(first));
            case ROUND -> code.rounded(of.apply(first));
            case FLOOR_SQRT -> code.apply(Gate.Kind.FLOOR, code.apply(Gate.Kind.SQRT, of.apply(first)));
            case CEIL_SQRT -> code.ceiling(code.apply(Gate.Kind.SQRT, of.apply(first)));
            case ROUND_SQRT -> code.rounded(code.apply(Gate.Kind.SQRT, of.apply(first)));
            case AND, OR ->
                code.fold(
                        apply.op() == Op.AND ? Gate.Kind.MIN : Gate.Kind.MAX,
                        all.stream().map(each -> truth(each, site)).toList());
            case NOT -> code.not(of.apply(first));
            case IMPLIES -> code.apply(Gate.Kind.MAX, code.not(of.apply(first)), truth(last, site));
            case IF -> code.choose(of.apply(first), of.apply(all.get(1)), of.apply(last));
            case LT -> folded.apply(Gate.Kind.BELOW);
            case GE -> code.not(folded.apply(Gate.Kind.BELOW));
            case GT -> of.apply(Expr.apply(Op.LT, last, first));
            case LE -> of.apply(last.ge(first));
            case IN -> of.apply(first.ge(all.get(1)).and(last.ge(first)));
            case EQ ->
                code.apply(
                        Gate.Kind.EQUAL,
                        of.apply(evaluator.comparand(first, last)),
                        of.apply(evaluator.comparand(last, first)));
            case NE -> code.not(of.apply(first.eq(last)));
            case POWER ->
                last instanceof Expr.Constant constant
                                && Values.of(constant.value()) instanceof Long exponent
                                && exponent > 0
                                && exponent <= MOST_EXPONENT
                        ? code.power(of.apply(first), exponent)
                        : code.call(apply, of.apply(first), of.apply(last));
            case GCD ->
                all.stream()
                        .map(of)
                        .reduce((x, y) -> code.call(new Expr.Apply(Op.GCD, List.of(first, last)), x, y))
                        .orElseThrow();
            // These read a cell as it was typed, which its value does not tell.
            case HAS, SHARES ->
                all.stream().anyMatch(each -> each instanceof Expr.Field && !along.isAlong(each))
                        ? code.within(0, 1)
                        : code.call(apply, of.apply(first), of.apply(last));
            case PRIME, SQUARE, CELL, JOINS -> code.call(apply, of.apply(first), of.apply(last));
        };
    }
}
