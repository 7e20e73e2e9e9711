package clocktower.internal.task.count;

import clocktower.problem.Cell;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;

/** Small random problems whose rules are on places, on neighbours or on copies, in several spellings. */
final class StructuredProblems {
    private static final Expr A = Expr.item(0);
    private static final Expr B = Expr.item(1);
    private static final Expr POS = Expr.Measure.POS;
    private static final Expr GAP = Expr.Measure.GAP;

    private final Random random;

    StructuredProblems(long seed) {
        random = new Random(seed);
    }

    Problem onPlaces() {
        Problem problem = frame(items());
        Expr value = random.nextBoolean() ? A : mod(A, 3);
        Expr place = random.nextBoolean() ? POS : mod(POS, 4);
        problem = problem.with(Rule.each(Scope.every(random.nextInt(4) == 0 ? 2 : 1), relation(value, place, false)));
        return random.nextInt(3) == 0 ? pinned(problem) : problem;
    }

    Problem onNeighbours() {
        Problem problem = frame(items());
        boolean merged = random.nextInt(4) == 0;
        Expr holds = relation(merged ? mod(A, 4) : A, merged ? mod(B, 4) : B, random.nextBoolean());
        if (random.nextInt(3) == 0) {
            holds = holds.and(mod(A.plus(B), 2).eq(Expr.number(1)));
        }
        int n = problem.size();
        problem = problem.with(
                switch (random.nextInt(5)) {
                    case 0 -> Rule.each(Scope.pairs(), GAP.eq(Expr.number(1)).implies(holds));
                    case 1 -> Rule.each(Scope.every(2), POS.ne(Expr.number(n)).implies(holds));
                    case 2 ->
                        Rule.require(Expr.total(Scope.every(2), Expr.apply(Op.NOT, holds))
                                .eq(Expr.number(0)));
                    default -> Rule.each(Scope.every(2), holds);
                });
        for (int pins = random.nextInt(5) - 1; pins > 0; pins--) {
            problem = pinned(problem);
        }
        return problem;
    }

    Problem onCopies() {
        Items items =
                switch (random.nextInt(3)) {
                    case 0 -> Items.range(1, 2 + random.nextInt(2)).times(2).and(Items.numbers(7));
                    case 1 -> Items.numbers(1, 1, 1, 2, 2, 3, 3);
                    default -> Items.range(0, 2).times(2);
                };
        Expr holds = random.nextBoolean() ? relation(A, GAP, false) : GAP.eq(A.plus(Expr.number(random.nextInt(2))));
        Problem problem = frame(items)
                .with(Rule.each(
                        Scope.pairs(), A.eq(B).and(A.le(1 + random.nextInt(3))).implies(holds)));
        return random.nextInt(3) == 0 ? pinned(problem) : problem;
    }

    /** The same rules on as many places, with more items to choose from. */
    Problem choosing(Problem problem) {
        int n = problem.size();
        Items more = Items.range(1, n + 1 + random.nextInt(n < 5 ? 4 : n < 6 ? 2 : 1));
        Items chosen =
                switch (random.nextInt(6)) {
                    case 0 -> more.and(Items.numbers(2)).choose(n);
                    case 1 ->
                        Items.table(
                                        List.of(Items.VALUE, "pool"),
                                        IntStream.range(0, n + 3)
                                                .mapToObj(i ->
                                                        List.of(Cell.of("" + random.nextInt(7)), Cell.of("p" + i % n)))
                                                .toList())
                                .onePer("pool");
                    default -> more.choose(n);
                };
        return (problem.isRing() ? Problem.ring(chosen) : Problem.line(chosen)).withOnly(problem.rules());
    }

    /** With one more rule, which may or may not spoil the structure. */
    Problem nearMiss(Problem problem) {
        Expr holds = relation(A, B, false);
        return problem.with(
                switch (random.nextInt(6)) {
                    case 0 -> Rule.each(Scope.pairs(), GAP.eq(Expr.number(2)).implies(holds));
                    case 1 ->
                        Rule.each(
                                Scope.every(2),
                                POS.eq(Expr.number(1 + random.nextInt(problem.size())))
                                        .implies(holds));
                    case 2 -> Rule.each(Scope.every(3), A.ne(Expr.item(2).plus(Expr.number(1))));
                    case 3 -> Rule.require(Expr.total(Scope.every(2), holds).ge(problem.size() - 2));
                    case 4 ->
                        Rule.each(
                                Scope.over(1, 2),
                                Expr.sum(Expr.column(Items.VALUE)).ge(5));
                    default -> Rule.each(Scope.every(1), mod(A.plus(POS), 2).eq(Expr.number(0)));
                });
    }

    private Items items() {
        int n = 4 + random.nextInt(4);
        return random.nextInt(3) > 0 && n < 7
                ? Items.range(1, n)
                : Items.numbers(
                        IntStream.range(0, n).mapToLong(i -> 1 + i % (n - 2)).toArray());
    }

    private Problem frame(Items items) {
        return random.nextBoolean() ? Problem.line(items) : Problem.ring(items);
    }

    private Problem pinned(Problem problem) {
        int n = problem.size();
        int place = new int[] {1, 1, n, n, 2, 1 + random.nextInt(n)}[random.nextInt(6)];
        Expr value = Expr.number(1 + random.nextInt(3));
        return problem.with(Rule.each(Scope.at(place), random.nextBoolean() ? A.eq(value) : A.ne(value)));
    }

    /** A scrambled relation that holds for between two and six pairs in seven. */
    private Expr relation(Expr x, Expr y, boolean symmetric) {
        int weight = random.nextInt(97);
        Expr mixed = x.times(y)
                .times(Expr.number(random.nextInt(97)))
                .plus(x.times(Expr.number(weight)))
                .plus(y.times(Expr.number(symmetric ? weight : random.nextInt(97))));
        return mod(mod(mixed, 101), 7).le(Math.min(5, 1 + random.nextInt(7)));
    }

    private static Expr mod(Expr value, int modulus) {
        return Expr.apply(Op.MOD, value, Expr.number(modulus));
    }
}
