package clocktower;

import clocktower.common.Budget;
import clocktower.internal.engine.SearchSpace;
import clocktower.problem.Cell;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Op;
import clocktower.problem.PlaceColumn;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import clocktower.problem.Symmetry;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.LongStream;

/** Problems of the shapes that have bounds of their own: the classics, and random ones that are tight. */
public final class Shapes {
    public static final Expr A = Expr.item(0);
    public static final Expr B = Expr.item(1);
    public static final Expr GAP = Expr.Measure.GAP;
    public static final Expr SUM = Expr.sum(Expr.column(Items.VALUE));

    private Shapes() {}

    public static Problem circle(int n) {
        return Problem.ring(Items.range(1, n)).upTo(Symmetry.ROTATION_AND_MIRROR);
    }

    public static Problem clock(int n, int limit) {
        return circle(n).with(Rule.each(Scope.every(3), SUM.le(limit)));
    }

    public static Problem sums(int n, Op test) {
        return circle(n).with(Rule.each(Scope.every(2), Expr.apply(test, A.plus(B))));
    }

    public static Problem queens(int n) {
        return Problem.line(Items.range(1, n))
                .with(Rule.each(Scope.pairs(), A.minus(B).abs().ne(GAP)));
    }

    public static Problem langford(int n) {
        return Problem.line(Items.range(1, n).times(2))
                .upTo(Symmetry.MIRROR)
                .with(Rule.each(Scope.pairs(), A.eq(B).implies(GAP.eq(A.plus(Expr.number(1))))));
    }

    public static Problem costas(int n) {
        return Problem.line(Items.range(1, n)).with(Rule.require(Expr.unique(Scope.pairs(), GAP, B.minus(A))));
    }

    public static Problem graceful(int n) {
        return Problem.line(Items.range(1, n))
                .with(Rule.require(Expr.unique(Scope.every(2), A.minus(B).abs())));
    }

    public static Problem derangements(int n) {
        return Problem.line(Items.range(1, n)).with(Rule.each(Scope.every(1), A.ne(Expr.Measure.POS)));
    }

    public static Problem any(Random random, int n) {
        return switch (random.nextInt(7)) {
            case 0 -> neighbours(random, n);
            case 1 -> distances(random, n);
            case 2 -> differences(random, n);
            case 3 -> totals(random, n);
            default -> RandomProblems.next(random, n);
        };
    }

    /** One of the shapes, or one with patterns, over five or more of its n items. */
    public static Problem choosing(Random random, int n) {
        Problem whole =
                switch (random.nextInt(9)) {
                    case 0, 1 -> neighbours(random, n);
                    case 2 -> distances(random, n);
                    case 3 -> differences(random, n);
                    case 4 -> totals(random, n);
                    case 5 -> patterns(random, n);
                    case 6 ->
                        distances(random, n)
                                .with(Rule.each(
                                        Scope.pairs(),
                                        modulo(A.times(B).plus(A).plus(B), 7 + random.nextInt(7))
                                                .ge(1)));
                    default -> windowSums(random, n);
                };
        Items all = whole.items();
        Items chosen = all.choose(n - 1 - random.nextInt(n - 5));
        if (random.nextInt(3) == 0) {
            // Five pools, which often offer the same.
            List<List<Cell>> rows = new ArrayList<>();
            int period = 2 + random.nextInt(n - 1);
            for (int item = 0; item < 10; item++) {
                rows.add(List.of(
                        all.rows().get(all.sequence().get(item % period)).get(0), Cell.of("p" + item / 2)));
            }
            chosen = Items.table(List.of(Items.VALUE, "pool"), rows).onePer("pool");
        }
        return (whole.isRing() ? Problem.ring(chosen) : Problem.line(chosen))
                .upTo(whole.symmetry())
                .withOnly(whole.rules());
    }

    /** A total over three to five places that need not be neighbours, with a limit near its mean. */
    public static Problem patterns(Random random, int n) {
        int width = 3 + random.nextInt(3);
        Expr mixed = A.times(Expr.item(width - 1))
                .plus(B.times(Expr.number(1 + random.nextInt(4))))
                .plus(Expr.item(width - 2));
        Expr total = Expr.total(Scope.any(width), modulo(mixed, 3).minus(Expr.number(1)));
        Op op = new Op[] {Op.EQ, Op.LE, Op.GT, Op.NE}[random.nextInt(4)];
        return Problem.line(Items.numbers(values(random, n))).with(Rule.require(Expr.apply(op, total, Expr.number(0))));
    }

    /** Any window, with repeated and negative values, and a limit near the windows' mean on one side or both. */
    public static Problem windowSums(Random random, int n) {
        long[] values = values(random, n);
        int width = 1 + random.nextInt(Math.min(n, 5));
        boolean weighted = width > 1 && random.nextInt(4) == 0;
        int factor = weighted ? random.nextInt(5) - 2 : 0;
        Expr sum = weighted ? SUM.plus(A.times(Expr.number(factor))) : SUM;
        long mean = Math.floorDiv(LongStream.of(values).sum() * (width + factor), n);
        Problem bare = bare(random, values, !weighted);
        Rule upper = Rule.each(Scope.every(width), sum.le(mean + random.nextInt(5)));
        Rule lower = Rule.each(Scope.every(width), sum.ge(mean - random.nextInt(5)));
        return switch (random.nextInt(5)) {
            case 0 -> bare.with(lower);
            case 1 -> bare.with(lower, upper);
            default -> bare.with(upper);
        };
    }

    /** A sparse relation on neighbours. */
    private static Problem neighbours(Random random, int n) {
        boolean even = random.nextBoolean();
        Expr mixed = even ? A.times(B).plus(A).plus(B) : A.times(A).plus(B.times(Expr.number(3)));
        return bare(random, values(random, n), even)
                .with(Rule.each(
                        Scope.every(2), modulo(mixed, 5 + random.nextInt(7)).le(1 + random.nextInt(4))));
    }

    /** Equal values, or values of some difference, must or must not stand at some distance. */
    private static Problem distances(Random random, int n) {
        Expr tied = A.minus(B).abs().eq(Expr.number(random.nextInt(2)));
        Expr wanted = modulo(A.plus(B), 2 + random.nextInt(4)).plus(Expr.number(1));
        Op op = new Op[] {Op.EQ, Op.EQ, Op.NE, Op.LE, Op.GE}[random.nextInt(5)];
        long[] values = LongStream.range(0, n).map(i -> i * (4 + n % 3) / n).toArray();
        return bare(random, values, true).with(Rule.each(Scope.pairs(), tied.implies(Expr.apply(op, GAP, wanted))));
    }

    /** No difference comes twice. */
    private static Problem differences(Random random, int n) {
        boolean even = random.nextBoolean();
        Expr difference = even ? A.minus(B).abs() : modulo(B.minus(A), n + random.nextInt(n));
        Expr unique = random.nextBoolean()
                ? Expr.unique(Scope.every(2), difference)
                : Expr.unique(Scope.pairs(), GAP, even ? A.plus(B) : difference);
        return bare(random, values(random, n), even).with(Rule.require(unique));
    }

    /** A total over windows, with a limit on one side of its typical value. */
    private static Problem totals(Random random, int n) {
        int width = 1 + random.nextInt(3);
        boolean placed = width == 1 || random.nextInt(4) == 0;
        Expr mixed = A.times(placed ? Expr.Measure.POS : A)
                .plus(Expr.item(width - 1).times(Expr.item(random.nextInt(width))));
        Expr total = Expr.total(Scope.every(width), modulo(mixed, 11));
        Problem bare = bare(random, values(random, n), false);
        Rule limit = Rule.require(random.nextBoolean() ? total.le(3L * n) : total.ge(6L * n));
        return (placed ? bare.upTo(Symmetry.NONE) : bare).with(limit);
    }

    private static Expr modulo(Expr value, int modulus) {
        return Expr.apply(Op.MOD, value, Expr.number(modulus));
    }

    private static long[] values(Random random, int n) {
        return switch (random.nextInt(4)) {
            case 0 -> random.longs(n, -4, 6).toArray();
            case 1 -> random.longs(-3, n + 2).distinct().limit(n).toArray();
            default -> LongStream.rangeClosed(1, n).toArray();
        };
    }

    private static Problem bare(Random random, long[] values, boolean mirrorSafe) {
        boolean mirror = mirrorSafe && random.nextBoolean();
        if (random.nextInt(3) == 0) {
            return Problem.line(Items.numbers(values)).upTo(mirror ? Symmetry.MIRROR : Symmetry.NONE);
        }
        boolean rotation = values.length > 7 || random.nextBoolean();
        return Problem.ring(Items.numbers(values))
                .upTo(
                        rotation
                                ? (mirror ? Symmetry.ROTATION_AND_MIRROR : Symmetry.ROTATION)
                                : (mirror ? Symmetry.MIRROR : Symmetry.NONE));
    }

    public static SearchSpace space(Problem problem) {
        return SearchSpace.reproducible(problem, Budget.standard());
    }

    public static String describe(Problem problem) {
        Items items = problem.items();
        return (problem.isRing() ? "ring of " : "line of ")
                + IntStream.range(0, items.rows().size())
                        .mapToObj(row ->
                                items.rows().get(row).stream().map(Cell::text).toList() + "x" + items.copies(row))
                        .toList()
                + (problem.placesAll() ? "" : ", " + items.choice())
                + "; up to " + problem.symmetry() + "; "
                + problem.columns().stream().map(PlaceColumn::text).toList()
                + problem.rules().stream().map(Rule::text).toList() + "; "
                + (problem.objective() == null ? "" : problem.objective().text());
    }
}
