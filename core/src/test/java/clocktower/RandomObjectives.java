package clocktower;

import clocktower.common.BadInputException;
import clocktower.problem.Cell;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import clocktower.problem.Symmetry;
import clocktower.solve.Solver;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;

/** Small problems whose objectives have each shape that the optimiser knows, on random data and under random rules. */
public final class RandomObjectives {
    private static final Expr AX = Expr.item(0, "x");
    private static final Expr AY = Expr.item(0, "y");
    private static final Expr BX = Expr.item(1, "x");
    private static final Expr BY = Expr.item(1, "y");
    private static final Expr X = Expr.column("x");
    private static final Expr Y = Expr.column("y");

    private static final Expr T = Expr.column("t");
    private static final Expr FIRST = Expr.Measure.POS.eq(Expr.number(1));
    private static final Expr LARGEST = new Expr.Aggregate(Expr.Aggregate.Kind.MAX, X);

    private final Random random;
    private final int places;

    private RandomObjectives(Random random, int places) {
        this.random = random;
        this.places = places;
    }

    /** A weighted sum of totals, and now and then of extremes. With {@code tour}, its cost lies between neighbours and all items are placed. */
    public static Problem sumOfTotals(Random random, int size, boolean tour) {
        return valid(() -> draw(random, size, tour, false));
    }

    /** With extremes and products too. */
    public static Problem any(Random random, int size) {
        return valid(() -> draw(random, size, false, true));
    }

    /** The least highest, or the greatest lowest, of a value of neighbours. */
    public static Problem bottleneck(Random random, int size) {
        Problem tour = sumOfTotals(random, size, true).upTo(Symmetry.NONE);
        RandomObjectives parts = new RandomObjectives(random, tour.size());
        Expr worst = Expr.highest(Scope.every(2), parts.ofTwo())
                .times(Expr.number(3))
                .plus(Expr.number(1));
        return random.nextBoolean() ? tour.minimize(worst) : tour.maximize(Expr.lowest(Scope.every(2), parts.ofTwo()));
    }

    /** A value of the whole order, from the whole grammar, that has a meaning in the problem if it has no symmetry. */
    public static Expr formula(Random random, Problem problem) {
        Problem bare = problem.withOnly(List.of()).upTo(Symmetry.NONE);
        Supplier<Expr> gather = () -> {
            Scope scope = RandomExprs.pick(
                    random,
                    Scope.every(3),
                    Scope.every(4),
                    Scope.pairs(),
                    Scope.runs(bare.items().columns().get(0)));
            Expr value = new RandomExprs(random, bare.items(), scope, true).number(1 + random.nextInt(3));
            return random.nextInt(3) == 0
                    ? RandomAlong.wholeValue(random, bare)
                    : new Expr.Gather(RandomExprs.pick(random, Expr.Gather.Kind.values()), scope, List.of(value));
        };
        Op op = RandomExprs.pick(random, Op.ADD, Op.SUBTRACT, Op.MULTIPLY, Op.DIVIDE, Op.DIV, Op.MOD, Op.MAX, Op.LE);
        Supplier<Expr> second = () -> gather.get().abs().plus(Expr.number(1));
        return valid(() -> bare.minimize(Expr.apply(op, gather.get(), second.get())))
                .objective()
                .value();
    }

    private static Problem valid(Supplier<Problem> problems) {
        while (true) {
            try {
                Problem problem = problems.get();
                Solver.of(problem);
                return problem;
            } catch (BadInputException meaningless) {
                // Draw another.
            }
        }
    }

    private static Problem draw(Random random, int size, boolean tour, boolean mixed) {
        Items items = items(random, size);
        if (!tour && random.nextInt(4) == 0) {
            items = random.nextInt(3) == 0 ? items.onePer("y") : items.choose(1 + random.nextInt(size));
        }
        Problem problem = random.nextBoolean() ? Problem.line(items) : Problem.ring(items);

        RandomObjectives parts = new RandomObjectives(random, problem.size());
        if (!tour && !problem.isRing()) {
            problem = problem.withColumn("t", parts.clock());
        }
        problem = problem.upTo(
                random.nextBoolean()
                        ? Symmetry.NONE
                        : List.of(Symmetry.values()).get(random.nextInt(4)));
        for (int rules = random.nextInt(4) - 1; rules > 0; rules--) {
            problem = problem.with(parts.rule(tour ? 6 : 9));
        }
        Expr value = parts.weighted(tour ? parts.neighbours() : parts.total());
        while (!tour && random.nextInt(3) == 0) {
            Expr.Gather more = (Expr.Gather) parts.total();
            value = value.plus(parts.weighted(new Expr.Gather(
                    random.nextBoolean()
                            ? more.kind()
                            : RandomExprs.pick(random, Expr.Gather.Kind.HIGHEST, Expr.Gather.Kind.LOWEST),
                    more.scope(),
                    more.values())));
        }
        if (tour && !problem.isRing() && random.nextInt(3) == 0) {
            value = value.plus(Expr.total(random.nextBoolean() ? Scope.at(1) : Scope.at(1, problem.size()), X));
        }
        if (mixed) {
            Expr.Gather other = (Expr.Gather) parts.total();
            Expr extreme = new Expr.Gather(
                    List.of(Expr.Gather.Kind.values()).get(random.nextInt(3)), other.scope(), other.values());
            value = random.nextInt(3) == 0
                    ? value.times(extreme)
                    : random.nextBoolean() ? value.minus(extreme) : extreme;
        }
        value = value.plus(Expr.number(random.nextInt(3) - 1));
        if (mixed && random.nextInt(4) == 0) {
            Expr mean = Expr.apply(
                    Op.DIVIDE,
                    value,
                    Expr.total(Scope.every(1), Expr.column("p")).minus(Expr.number(4990)));
            value = random.nextBoolean()
                    ? mean
                    : Expr.apply(RandomExprs.pick(random, Op.FLOOR, Op.CEIL, Op.ROUND), mean.times(Expr.number(999)));
        }
        return random.nextBoolean() ? problem.minimize(value) : problem.maximize(value);
    }

    /** Column p holds large primes, whose reciprocals have no handy common unit. */
    private static Items items(Random random, int size) {
        boolean repeats = random.nextInt(3) == 0;
        int range = random.nextBoolean() ? 4 : 60;
        // Numbers as a program prints them, or huge ones, leave a sum little room in a long.
        int digits = random.nextInt(5) == 0 ? 9 + random.nextInt(9) : 0;
        String point = digits > 0 && random.nextBoolean() ? "." : "";
        List<List<String>> rows = new ArrayList<>();
        while (rows.size() < size) {
            BigInteger prime =
                    BigInteger.valueOf(5000 + 700 * random.nextInt(12)).nextProbablePrime();
            rows.add(
                    repeats && !rows.isEmpty() && random.nextBoolean()
                            ? rows.get(rows.size() - 1)
                            : List.of(
                                    "" + (random.nextInt(range) - range / 3),
                                    (digits > 0 ? 1 : 0)
                                            + random.nextInt(range)
                                            + point
                                            + random.ints(digits, 0, 10)
                                                    .mapToObj(digit -> "" + digit)
                                                    .collect(Collectors.joining()),
                                    "" + prime));
        }
        return Items.table(
                List.of("x", "y", "p"),
                rows.stream().map(row -> row.stream().map(Cell::of).toList()).toList());
    }

    private Expr weighted(Expr total) {
        return total.times(new Expr.Constant(BigFraction.of(random.nextBoolean() ? 1 : -2, 1 + random.nextInt(3))));
    }

    private Expr neighbours() {
        return Expr.total(Scope.every(2), ofTwo());
    }

    private Expr ofTwo() {
        return switch (random.nextInt(6)) {
            case 0, 1 -> AX.minus(BX).abs().plus(AY.minus(BY).abs());
            case 2 -> Expr.apply(Op.MOD, AX.times(BY).plus(BX), Expr.number(11));
            case 3 -> AX.times(BY);
            case 4 -> Expr.apply(Op.DIVIDE, AX.minus(BY).abs(), Expr.item(0, "p"));
            default -> Expr.apply(Op.MOD, AX.times(BX), Expr.number(7)).minus(Expr.number(2));
        };
    }

    private Expr total() {
        Expr pos = Expr.Measure.POS;
        return switch (random.nextInt(16)) {
            case 0 -> neighbours();
            case 1 -> Expr.total(Scope.every(1), X.minus(pos.times(Y)).abs());
            case 2 ->
                Expr.total(Scope.at(1 + random.nextInt(places), places), Expr.apply(Op.DIVIDE, X, Expr.column("p")));
            case 3 -> Expr.total(Scope.pairs(), ofTwo());
            case 4 -> Expr.total(Scope.pairs(), ofTwo().times(Expr.Measure.GAP.plus(Expr.number(random.nextInt(2)))));
            case 5 -> Expr.total(Scope.pairs(), Expr.apply(Op.DIVIDE, ofTwo(), Expr.Measure.GAP));
            case 6 -> Expr.total(Scope.every(2 + random.nextInt(3)), Expr.sum(X).ge(3));
            case 7 ->
                Expr.total(Scope.every(3), AX.minus(BY.times(Expr.item(2, "x"))).abs());
            case 8 -> Expr.total(Scope.every(2), ofTwo().times(pos));
            case 9 -> Expr.total(Scope.runs("y"), Expr.Measure.LENGTH.times(Expr.Measure.LENGTH));
            default -> running();
        };
    }

    private Expr running() {
        Expr load = Expr.before(Expr.sum(Y));
        Expr value =
                switch (random.nextInt(9)) {
                    case 0 ->
                        X.times(Expr.apply(Op.MAX, Expr.number(0), load.plus(Y).minus(X.times(Expr.number(3)))));
                    case 1 ->
                        Y.times(Expr.before(Expr.count(X.ge(1)))
                                .ge(1)
                                .and(Expr.after(Expr.sum(X)).ge(1)));
                    case 2 -> Expr.before(Expr.sum(X)).plus(X).abs();
                    case 3 -> Expr.apply(Op.DIVIDE, load.times(X), Y.plus(Expr.number(1)));
                    case 4 ->
                        Expr.apply(
                                Op.IF,
                                Expr.before(LARGEST).eq(Expr.text("")),
                                X,
                                Expr.before(LARGEST).minus(Y).abs());
                    case 5 -> Expr.apply(Op.MOD, T, Expr.number(5));
                    case 6 -> Expr.apply(Op.IF, FIRST, X, Expr.previous(X).times(Y));
                    default -> T.minus(Y);
                };
        Scope scope = random.nextInt(3) > 0
                ? Scope.every(1)
                : Scope.at(random.nextBoolean() ? places : 1 + random.nextInt(places));
        return new Expr.Gather(
                List.of(Expr.Gather.Kind.values()).get(random.nextInt(3) > 0 ? 0 : random.nextInt(3)),
                scope,
                List.of(value));
    }

    /** A clock that waits for each item, or a level that may fall. */
    private Expr clock() {
        Expr earlier = Expr.previous(T);
        Expr later =
                switch (random.nextInt(4)) {
                    case 0 -> earlier.plus(X);
                    case 1 -> Expr.apply(Op.DIVIDE, X, Expr.number(2)).minus(earlier);
                    default ->
                        Expr.apply(
                                Op.MAX, earlier.plus(Expr.previous(X).minus(X).abs()), Y);
                };
        return Expr.apply(Op.IF, random.nextBoolean() ? FIRST : earlier.eq(Expr.text("")), Y, later);
    }

    private Rule rule(int sorts) {
        return switch (random.nextInt(sorts)) {
            case 6, 7 -> Rule.each(Scope.every(1), T.le(Y.plus(Expr.number(random.nextInt(90)))));
            case 8 -> Rule.each(Scope.every(1), Expr.before(Expr.sum(X)).ge(-random.nextInt(9)));
            case 0 -> Rule.each(Scope.every(2), AX.plus(BY).le(random.nextInt(70)));
            case 1 -> Rule.each(Scope.every(2), AX.minus(BX).abs().ge(random.nextInt(8)));
            case 2 -> Rule.each(Scope.pairs(), AX.minus(BX).le(1 + random.nextInt(40)));
            case 3 -> Rule.each(Scope.at(random.nextBoolean() ? 1 : 1 + random.nextInt(places)), X.ge(1));
            case 4 -> new Rule.Keep(1, "y", null, "keep 1 between same y");
            default -> Rule.each(Scope.every(3), Expr.sum(Y).le(5 + random.nextInt(120)));
        };
    }
}
