package clocktower;

import static clocktower.RandomExprs.pick;

import clocktower.common.Budget;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.internal.semantics.Selections;
import clocktower.internal.semantics.Validation;
import clocktower.internal.semantics.Values;
import clocktower.problem.Cell;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.RuleException;
import clocktower.problem.Scope;
import clocktower.problem.Symmetry;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Random problems with places, columns, {@code previous}, {@code before}, {@code after} and {@code any}, beside other rules. */
public final class RandomAlong {
    private final Random random;
    private final Problem others;
    private final List<String> further = new ArrayList<>();
    private Problem bare;

    private RandomAlong(Random random, Problem others) {
        this.random = random;
        this.others = others;
        bare = others.withOnly(List.of());
    }

    public static Problem next(Random random) {
        return next(random, pick(random, 1, 2, 3, 4, 5, 5, 6, 6, 6, 6));
    }

    public static Problem next(Random random, int size) {
        return beside(random, RandomProblems.next(random, size));
    }

    /** As {@link #next(Random)}, with {@code K from} or {@code one per}. */
    public static Problem choosing(Random random) {
        return beside(random, RandomProblems.choosing(random));
    }

    private static Problem beside(Random random, Problem given) {
        Problem others = given;
        others = random.nextBoolean() ? others : others.withOnly(List.of());
        return new RandomAlong(random, random.nextInt(3) == 0 ? others : others.upTo(Symmetry.NONE)).problem();
    }

    /** A value of the whole order that has a meaning in the problem. */
    public static Expr wholeValue(Random random, Problem problem) {
        RandomAlong source = new RandomAlong(random, problem);
        problem.columns().forEach(column -> source.further.add(column.name()));
        Problem with = source.attempt(() -> source.bare.minimize(source.whole()));
        return with == null ? Expr.number(1) : with.objective().value();
    }

    private Problem problem() {
        if (random.nextInt(3) == 0) {
            bare = bare.withPlaces(places());
            bare.columns().forEach(column -> further.add(column.name()));
        }
        for (int columns = random.nextInt(3); columns > 0; columns--) {
            String name = "x" + further.size();
            Problem with = attempt(() -> bare.withColumn(name, definition(name)));
            if (with != null) {
                bare = with;
                further.add(name);
            }
        }
        Problem problem = bare.withOnly(others.rules());
        for (int rules = pick(random, 1, 1, 2); rules > 0; rules--) {
            Problem with = attempt(() -> telling(bare.with(rule())));
            problem = with == null ? problem : problem.with(with.rules().get(0));
        }
        Problem rules = problem;
        Problem optimised = random.nextInt(3) > 0
                ? null
                : attempt(() -> random.nextBoolean() ? rules.minimize(whole()) : rules.maximize(whole()));
        return optimised == null ? problem : optimised;
    }

    /** A table of places, which under a mirror mostly reads the same from both ends. */
    private Items places() {
        int n = bare.size();
        List<List<Cell>> rows = new ArrayList<>();
        boolean even = bare.symmetry().mirrors() && random.nextInt(4) > 0;
        while (rows.size() < n) {
            rows.add(
                    even && 2 * rows.size() >= n
                            ? rows.get(n - 1 - rows.size())
                            : List.of(
                                    Cell.of(pick(random, "1", "2", "3", "2.5")),
                                    Cell.of(pick(random, "red", "blue", "A", "1", ""))));
        }
        return Items.table(List.of("row", "side"), rows);
    }

    private Problem attempt(Supplier<Problem> source) {
        for (int tries = 0; tries < 12; tries++) {
            try {
                Problem problem = source.get();
                if (problem != null) {
                    Validation.require(problem, Budget.untimed());
                    return problem;
                }
            } catch (RuleException refused) {
                // Another is tried.
            }
        }
        return null;
    }

    /** Mostly null unless the rule lets some orders through and stops some. */
    private Problem telling(Problem problem) {
        Validation.require(problem, Budget.untimed());
        ReferenceEvaluator reference = new ReferenceEvaluator(problem, Budget.untimed());
        long valid = Stream.generate(this::anyOrder)
                .limit(20)
                .filter(reference::obeysAll)
                .count();
        return (valid > 0 && valid < 20) || random.nextInt(10) == 0 ? problem : null;
    }

    private int[] anyOrder() {
        int[] order = new Selections(bare.items()).draw(random);
        return Arrays.copyOf(order, bare.size());
    }

    private Expr definition(String name) {
        Expr own = Expr.previous(Expr.column(name));
        return switch (random.nextInt(bare.isRing() ? 6 : 9)) {
            case 0 -> cell().eq(Expr.previous(cell(), pick(random, 1, 1, 2)));
            case 1 ->
                pick(
                        random,
                        number().abs(),
                        Expr.apply(Op.MOD, Expr.Measure.POS, Expr.number(2)),
                        Expr.previous(cell()));
            case 2 -> Expr.apply(Op.GT, Expr.Measure.POS, Expr.number(1)).and(cell().ne(Expr.previous(cell())));
            case 3, 4 -> value(2);
            case 5 -> condition();
            case 6 -> fromSecond(1, Expr.apply(Op.MAX, own.plus(value(1)), number()), number());
            case 7 ->
                fromSecond(
                        1,
                        Expr.apply(pick(random, Op.DIVIDE, Op.MOD), own, Expr.number(2))
                                .plus(number()),
                        number());
            default -> fromSecond(1, Expr.apply(Op.IF, condition(), own, cell()), cell());
        };
    }

    private Expr fromSecond(int places, Expr later, Expr first) {
        return bare.isRing() ? later : Expr.apply(Op.IF, Expr.Measure.POS.le(places), first, later);
    }

    private String column() {
        return !further.isEmpty() && random.nextBoolean()
                ? further.get(random.nextInt(further.size()))
                : bare.items().isTable() ? pick(random, "colour", "weight", "flag") : Items.VALUE;
    }

    private Expr cell() {
        return Expr.column(column());
    }

    private Expr number() {
        return Expr.column(bare.items().isTable() ? pick(random, "weight", "flag") : Items.VALUE);
    }

    /** A number on one item. */
    private Expr value(int depth) {
        return switch (random.nextInt(depth == 0 ? 3 : 10)) {
            case 0 -> cell();
            case 1 ->
                pick(
                        random,
                        number(),
                        Expr.Measure.POS,
                        new RandomExprs(random, bare.items(), Scope.every(1), true).number(1));
            case 2 -> bare.isRing() ? Expr.previous(cell()) : beside();
            case 3, 4 -> {
                int places = pick(random, 1, 1, 1, 2, 3, 9);
                yield fromSecond(places, Expr.previous(value(depth - 1), places), Expr.number(0));
            }
            case 5 -> cell().eq(Expr.previous(cell(), pick(random, 1, 2)));
            case 6 -> Expr.apply(pick(random, Op.ABS, Op.NEGATE, Op.FLOOR, Op.PRIME, Op.NOT), value(depth - 1));
            default ->
                Expr.apply(
                        pick(
                                random,
                                Op.ADD,
                                Op.ADD,
                                Op.SUBTRACT,
                                Op.MULTIPLY,
                                Op.MIN,
                                Op.MAX,
                                Op.DIVIDE,
                                Op.MOD,
                                Op.DIV,
                                Op.GCD),
                        value(depth - 1),
                        value(depth - 1));
        };
    }

    private Expr beside() {
        Expr.Aggregate.Kind kind = pick(random, Expr.Aggregate.Kind.values());
        Expr argument = pick(
                random,
                cell(),
                number(),
                number(),
                number().le(Expr.item(0, column())),
                number().times(Expr.Measure.POS));
        Expr beside = new Expr.Beside(
                pick(random, Expr.Beside.Side.BEFORE, Expr.Beside.Side.BEFORE, Expr.Beside.Side.AFTER),
                new Expr.Aggregate(kind, argument));
        return kind == Expr.Aggregate.Kind.MIN || kind == Expr.Aggregate.Kind.MAX
                ? Expr.apply(Op.IF, beside.eq(Expr.text("")), Expr.number(0), beside)
                : beside;
    }

    private Expr condition() {
        Expr value = value(1);
        return switch (random.nextInt(7)) {
            case 0 -> cell().ne(Expr.previous(cell(), pick(random, 1, 2)));
            case 1 -> Expr.Measure.POS.le(1).or(Expr.apply(comparison(), number(), Expr.previous(number())));
            case 2 -> Expr.apply(Op.IN, value, Expr.number(0), Expr.number(random.nextInt(9)));
            case 3 ->
                Expr.apply(Op.GT, Expr.Measure.POS, Expr.number(1))
                        .and(Expr.previous(number()).le(value))
                        .or(Expr.Measure.POS.le(2));
            case 4 ->
                bare.items().isTable()
                        ? Expr.apply(
                                Op.NOT,
                                Expr.apply(
                                        Op.HAS,
                                        Expr.column("tags"),
                                        Expr.previous(Expr.column(pick(random, "name", "weight")))))
                        : Expr.previous(cell()).ne(Expr.text(pick(random, "02", "A", "1")));
            default -> Expr.apply(comparison(), value, value(1));
        };
    }

    private Op comparison() {
        return pick(random, Op.LE, Op.LE, Op.GE, Op.NE, Op.LT, Op.GT, Op.EQ);
    }

    private Scope scope() {
        int n = bare.size();
        return switch (random.nextInt(12)) {
            case 0 -> Scope.at(1 + random.nextInt(n), n);
            case 1 -> Scope.every(pick(random, 2, 2, 3));
            case 2 -> pick(random, Scope.pairs(), Scope.blocks(2), Scope.blocks(3), Scope.over(1, n));
            case 3, 4 -> Scope.runs(column());
            case 5, 6 -> Scope.any(pick(random, 1, 2, 3, 3, 3, 4, 4, 5));
            default -> Scope.every(1);
        };
    }

    /** A number on a member of the scope. */
    private Expr value(Scope scope) {
        if (!scope.columns().isEmpty()) {
            Expr own = Expr.column(scope.columns().get(0));
            return pick(random, Expr.Measure.LENGTH, Expr.Measure.LENGTH.times(own.eq(Expr.number(random.nextInt(2)))));
        } else if (scope.named() == 1 && scope.measures().contains(Expr.Measure.POS)) {
            return random.nextInt(3) == 0 ? condition() : value(2);
        } else if (scope.named() == 0 || (scope.hasAggregates() && random.nextInt(5) == 0)) {
            return new Expr.Aggregate(pick(random, Expr.Aggregate.Kind.values()), cell());
        }
        String column = column();
        List<Expr> items = IntStream.range(0, scope.named())
                .mapToObj(slot -> Expr.item(slot, column))
                .collect(Collectors.toList());
        Collections.shuffle(items, random);
        List<Expr> links = new ArrayList<>(List.of(Expr.number(1), Expr.number(1)));
        for (int i = 1; i < items.size(); i++) {
            links.add(Expr.apply(pick(random, Op.LT, Op.LT, Op.LE, Op.NE), items.get(i - 1), items.get(i)));
        }
        return random.nextInt(3) == 0
                ? items.get(0).minus(items.get(items.size() - 1)).abs()
                : new Expr.Apply(Op.AND, links);
    }

    private Expr whole() {
        return random.nextInt(4) > 0
                ? gather()
                : Expr.apply(pick(random, Op.ADD, Op.SUBTRACT, Op.MAX), gather(), gather());
    }

    private Expr gather() {
        Scope scope = scope();
        return new Expr.Gather(
                pick(
                        random,
                        Expr.Gather.Kind.TOTAL,
                        Expr.Gather.Kind.TOTAL,
                        Expr.Gather.Kind.HIGHEST,
                        Expr.Gather.Kind.LOWEST),
                scope,
                List.of(value(scope)));
    }

    private Expr typical(Expr whole) {
        Problem free = bare.upTo(Symmetry.NONE).minimize(whole);
        Validation.require(free, Budget.untimed());
        return new Expr.Constant(
                Values.fraction(new ReferenceEvaluator(free, Budget.untimed()).value(whole, anyOrder())));
    }

    private Rule rule() {
        Scope scope = scope();
        Expr value = value(scope);
        return switch (random.nextInt(12)) {
            case 0, 1 -> Rule.each(Scope.every(1), condition());
            case 2 ->
                Rule.require(
                        random.nextBoolean() ? Expr.unique(scope, value) : Expr.unique(scope, value, value(scope)));
            case 3, 4, 5 -> {
                Expr whole = whole();
                yield Rule.require(Expr.apply(comparison(), whole, typical(whole)));
            }
            case 6 ->
                pick(
                        random,
                        Rule.balance(scope, value),
                        Rule.keep(1, column()),
                        Rule.together(column()),
                        Rule.within(column(), Rule.each(Scope.every(1), condition())));
            case 7 -> Rule.each(scope, value.ne(Expr.number(1)));
            default -> Rule.each(scope, value.le(typical(Expr.highest(scope, value))));
        };
    }
}
