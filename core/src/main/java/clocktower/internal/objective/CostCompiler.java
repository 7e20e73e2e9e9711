package clocktower.internal.objective;

import clocktower.common.BadInputException;
import clocktower.internal.constraint.Model;
import clocktower.internal.model.Footprint;
import clocktower.internal.model.Instance;
import clocktower.internal.model.Scale;
import clocktower.internal.model.ValueTable;
import clocktower.internal.recurrence.ColumnRecurrence;
import clocktower.internal.semantics.CompiledExpr;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.Exprs;
import clocktower.internal.semantics.Member;
import clocktower.internal.semantics.PlaceColumns;
import clocktower.internal.semantics.Values;
import clocktower.problem.Expr;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** Gives each total and extreme of an objective to the first shape that fits it, and finds one unit for them all. */
final class CostCompiler {
    /** Rounded values keep so many bits, which the bound on windows can still take. */
    private static final double FINEST = 0x1p27;

    /** What a cell takes while its table is made, roughly, if its value is new. */
    private static final long CELL_BYTES = 64;

    private final Model model;
    private final Instance instance;
    private final Evaluator evaluator;
    private final int n;
    private final int kinds;
    private final boolean placesAll;

    private final List<CostTable> neighbours = new ArrayList<>();
    private final List<CostTable> places = new ArrayList<>();
    private final List<CostTable> pairs = new ArrayList<>();
    private final List<CostTable> cuts = new ArrayList<>();
    private final Map<CostTable, Function<long[], CostTerm>> others = new LinkedHashMap<>();

    /** A recurrence adds whole units, so they cannot be rounded. */
    private boolean needsExactUnit;

    CostCompiler(Model model) {
        this.model = model;
        instance = model.instance;
        evaluator = instance.evaluator;
        n = instance.n;
        kinds = instance.kinds.count();
        placesAll = instance.placesAll();
    }

    @Nullable
    CostModel compile() {
        WeightedGathers sum = WeightedGathers.of(instance.problem, evaluator);
        if (sum == null) {
            return null;
        }
        List<Expr.Gather> totals = new ArrayList<>();
        Map<Expr.Gather, BigFraction> running = new LinkedHashMap<>();
        sum.weights().forEach((gather, weight) -> {
            if (!evaluator.along().exceedsMembers(null, gather)) {
                totals.add(gather);
            } else {
                running.put(gather, weight);
            }
        });
        // A limit on extremes alone is a rule on each member, so targets serve those better.
        boolean onlyExtremes =
                running.isEmpty() && totals.stream().noneMatch(gather -> gather.kind() == Expr.Gather.Kind.TOTAL);
        if (onlyExtremes || !addRunning(running)) {
            return null;
        }
        // Costs at a line's ends join those between neighbours, so these come first.
        totals.sort(Comparator.comparing(total -> total.scope().width() == 1));
        try {
            for (Expr.Gather total : totals) {
                if (!add(total, Objects.requireNonNull(sum.weights().get(total)))) {
                    return null;
                }
            }
        } catch (BadInputException noValue) {
            // Perhaps for items that no valid order brings together. A search that reaches it will say so.
            return null;
        }
        return assemble(sum.constant());
    }

    /** Rules on running values join the costs on them if they can, so that their states too can dominate each other. */
    private boolean addRunning(Map<Expr.Gather, BigFraction> costs) {
        if (!costs.keySet().stream().allMatch(gather -> ColumnRecurrence.fits(gather.scope(), instance))) {
            return false;
        }
        List<Rule.Each> rules = instance.problem.rules().stream()
                .flatMap(rule -> rule instanceof Rule.Each each ? Stream.of(each) : Stream.empty())
                .filter(rule -> ColumnRecurrence.fits(rule.scope(), instance)
                        && evaluator.along().reach(rule.condition()) == PlaceColumns.UNBOUNDED)
                .toList();
        return (!rules.isEmpty() && addRunning(costs, rules)) || costs.isEmpty() || addRunning(costs, List.of());
    }

    private boolean addRunning(Map<Expr.Gather, BigFraction> costs, List<Rule.Each> rules) {
        ColumnRecurrence recurrence = ColumnRecurrence.of(instance, costs, rules);
        if (recurrence == null || recurrence.largestCost >= (double) CostModel.MOST) {
            return false;
        }
        BigFraction unit = costs.isEmpty() ? BigFraction.ZERO : BigFraction.of(1, recurrence.denominator);
        others.put(
                new CostTable(List.of(Values.TRUE), new int[0][], unit, (long) recurrence.largestCost + 1, evaluator),
                units -> new RunningCost(instance, recurrence, units[0], rules));
        needsExactUnit = !costs.isEmpty();
        return true;
    }

    private boolean add(Expr.Gather total, BigFraction weight) {
        Footprint reads = Footprint.of(instance, total);
        if (total.kind() != Expr.Gather.Kind.TOTAL) {
            boolean isHighest = (total.kind() == Expr.Gather.Kind.HIGHEST) == (weight.signum() > 0);
            return addMembers(total, isHighest ? Expr.Gather.Kind.HIGHEST : Expr.Gather.Kind.LOWEST, reads, weight, 1);
        }
        CompiledExpr formula = ValueTable.formula(total, evaluator);
        Expr value = total.values().get(0);
        long members = total.scope().members(n, instance.ring);
        BitSet single = total.scope()
                .match(this::singlePlaces, pair -> new BitSet(), runs -> new BitSet(), any -> new BitSet());
        if (total.scope().equals(Scope.every(2)) && !reads.readsPos() && n > 1 && hasRoom(kinds)) {
            neighbours.add(table(kinds, (first, second) -> pair(formula, first, second, 0), weight, members));
        } else if (!single.isEmpty() && isAtEnds(single)) {
            CostTable.Cells ends = (first, second) -> first == kinds && second < kinds && single.get(0)
                    ? alone(formula, second, 0)
                    : second == kinds && first < kinds && single.get(n - 1)
                            ? alone(formula, first, n - 1)
                            : Values.FALSE;
            neighbours.add(CostTable.of(kinds + 1, kinds + 1, ends, weight, members, evaluator));
        } else if (!single.isEmpty() && hasRoom(n)) {
            places.add(table(
                    n,
                    (place, kind) -> single.get(place) ? alone(formula, kind, place) : Values.FALSE,
                    weight,
                    members));
        } else if (reads.isOnPairs()
                && !instance.ring
                && placesAll
                && !reads.readsPos()
                && degree(value) <= 1
                && n > 2
                && hasRoom(kinds)) {
            addPairs(formula, degree(value) == 1, weight, members);
        } else {
            return addMembers(total, total.kind(), reads, weight, members);
        }
        return true;
    }

    private boolean addMembers(
            Expr.Gather gather, Expr.Gather.Kind fold, Footprint reads, BigFraction weight, long summands) {
        ValueTable table = ValueTable.of(gather, reads);
        if (table != null) {
            others.put(
                    new CostTable(table.values(), new int[0][], weight, summands, evaluator),
                    units -> new MemberCost(gather, fold, reads, table, units));
        }
        return table != null;
    }

    private BitSet singlePlaces(Scope.Fixed scope) {
        BitSet single = new BitSet();
        if (scope.width() == 1) {
            scope.shifts(n, instance.ring).forEach(shift -> single.set(shift + scope.offset(0)));
        }
        return single;
    }

    private boolean isAtEnds(BitSet single) {
        return !neighbours.isEmpty()
                && !instance.ring
                && single.stream().allMatch(place -> place == 0 || place == n - 1);
    }

    /** A cost that is linear in the gap is known from two gaps. */
    private void addPairs(CompiledExpr formula, boolean readsGap, BigFraction weight, long members) {
        CostTable.Cells slope =
                (first, second) -> Values.subtract(pair(formula, first, second, 2), pair(formula, first, second, 1));
        CostTable.Cells base = (first, second) -> readsGap
                ? Values.subtract(pair(formula, first, second, 1), slope.at(first, second))
                : pair(formula, first, second, 1);
        CostTable fixed = table(kinds, base, weight, members);
        if (!readsGap || fixed.values.stream().anyMatch(each -> each.signum() != 0)) {
            pairs.add(fixed);
        }
        if (readsGap) {
            cuts.add(table(kinds, slope, weight, members * (n + 1) / 3));
        }
    }

    /** The expression's degree as a polynomial in the gap, or more than 1 if its form does not show a lower one. */
    private static int degree(Expr expr) {
        if (!Exprs.any(expr, Expr.Measure.GAP::equals)) {
            return 0;
        }
        if (!(expr instanceof Expr.Apply apply)) {
            return expr == Expr.Measure.GAP ? 1 : 2;
        }
        int[] degrees = apply.operands().stream().mapToInt(CostCompiler::degree).toArray();
        int highest = Arrays.stream(degrees).max().orElseThrow();
        return switch (apply.op()) {
            case ADD, SUBTRACT, NEGATE -> highest;
            case MULTIPLY -> Math.min(2, Arrays.stream(degrees).sum());
            case DIVIDE -> degrees[1] == 0 ? highest : 2;
            case IF -> degrees[0] == 0 ? highest : 2;
            default -> 2;
        };
    }

    /** Takes room for a table with so many rows, and a column for each kind. */
    private boolean hasRoom(int rows) {
        long cells = (long) rows * kinds;
        return kinds <= CostModel.MOST_NODES
                && cells <= (long) CostModel.MOST_NODES * CostModel.MOST_NODES
                && instance.reserve(CELL_BYTES * cells);
    }

    private CostTable table(int rows, CostTable.Cells cells, BigFraction weight, long summands) {
        return CostTable.of(rows, kinds, cells, weight, summands, evaluator);
    }

    private Object alone(CompiledExpr formula, int kind, int place) {
        Member member = new Member(1);
        member.rows[0] = instance.kinds.row(kind, 0);
        member.pos = place + 1;
        return formula.value(member);
    }

    /** A single item makes no pair with itself. */
    private Object pair(CompiledExpr formula, int first, int second, int gap) {
        if (first == second && instance.kinds.size(first) == 1) {
            return Values.FALSE;
        }
        Member member = new Member(2);
        member.rows[0] = instance.kinds.row(first, 0);
        member.rows[1] = instance.kinds.row(second, first == second ? 1 : 0);
        member.gap = gap;
        return formula.value(member);
    }

    private @Nullable CostModel assemble(BigFraction constant) {
        List<CostTable> all = Stream.of(neighbours, places, pairs, cuts, others.keySet())
                .flatMap(Collection::stream)
                .toList();
        // Twice the room is kept, for weights that are raised to be positive.
        double coarsest = all.stream()
                        .mapToDouble(each -> each.largest() * (double) each.summands)
                        .sum()
                / ((double) CostModel.MOST / 4);
        Scale exact =
                Scale.of(all.stream().flatMap(each -> each.values.stream()).toList(), 1, evaluator);
        boolean isExact = exact != null && exact.unit().doubleValue() >= coarsest;
        double finest = Math.max(
                coarsest, all.stream().mapToDouble(CostTable::largest).max().orElse(0) / FINEST);
        if ((needsExactUnit && !isExact)
                || !Double.isFinite(finest)
                || (finest < 1e-200
                        && all.stream().flatMap(each -> each.values.stream()).anyMatch(value -> value.signum() != 0))) {
            return null;
        }
        Scale scale = exact != null && isExact
                ? exact
                : new Scale(BigFraction.of(10).pow((int) Math.ceil(Math.log10(finest))));
        Precedences precedences = new Precedences(model);
        List<CostTerm> terms = new ArrayList<>();
        if (!neighbours.isEmpty()) {
            terms.add(new NeighbourCost(model, sum(neighbours, kinds + 1, kinds + 1, scale), precedences));
        }
        if (!places.isEmpty()) {
            terms.add(new PlaceCost(instance, sum(places, n, kinds, scale), model.allowedPlaces()));
        }
        if (!pairs.isEmpty()) {
            terms.add(new PairCost(sum(pairs, kinds, kinds, scale)));
        }
        if (!cuts.isEmpty()) {
            terms.add(new CutCost(instance, sum(cuts, kinds, kinds, scale)));
        }
        others.forEach((table, term) -> terms.add(term.apply(table.units(scale, evaluator))));
        long rounding =
                isExact ? 0 : all.stream().mapToLong(each -> each.summands).sum();
        return new CostModel(instance, terms, precedences, scale.unit(), constant, rounding);
    }

    private long[][] sum(List<CostTable> tables, int rows, int columns, Scale scale) {
        long[][] sums = new long[rows][columns];
        tables.forEach(table -> table.addTo(sums, scale, evaluator));
        return sums;
    }
}
