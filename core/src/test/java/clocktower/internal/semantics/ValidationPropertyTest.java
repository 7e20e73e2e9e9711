package clocktower.internal.semantics;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.BruteForce;
import clocktower.RandomAlong;
import clocktower.RandomProblems;
import clocktower.common.Budget;
import clocktower.internal.util.SplitMix64;
import clocktower.problem.Expr;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.RuleException;
import clocktower.problem.Scope;
import clocktower.problem.Symmetry;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import org.apache.commons.numbers.fraction.BigFraction;
import org.junit.jupiter.api.Test;

/** Holds the reasoning about all orders against trying all orders. */
class ValidationPropertyTest {
    private static final int CASES = Integer.getInteger("cases", 1500);

    @Test
    void aProblemIsRefusedJustWhenSomeOrderHasAFaultOrBreaksTheSymmetry() {
        int[] seen = new int[3];
        for (int seed = 0; seed < CASES; seed++) {
            Problem drawn = RandomProblems.unchecked(new Random(SplitMix64.scramble(seed)));
            // Rules that were made with no symmetry in mind are the likeliest to be accepted wrongly.
            Problem problem = drawn.symmetry() != Symmetry.NONE
                    ? drawn
                    : drawn.upTo(drawn.isRing() ? Symmetry.ROTATION : Symmetry.MIRROR);
            Statement statement = Statement.all(problem).get(0);
            try {
                new NameCheck(problem, new Evaluator(problem, Budget.untimed()).columns()).check(statement);
            } catch (ExprException illFormed) {
                continue;
            }

            if (statement.rule() instanceof Rule.Within) {
                // Each group is judged by itself, so a rule is also refused where no valid order would show the fault.
                assertThat(isRefused(problem) || (!hasFault(problem, statement) && isSymmetric(problem, statement)))
                        .as("seed %d: %s", seed, statement)
                        .isTrue();
                continue;
            }
            boolean faulty = hasFault(problem, statement);
            boolean refusedAnyway = isRefused(problem.upTo(Symmetry.NONE));
            // A gather that only a guard on the whole order keeps from a fault is refused too.
            if (faulty
                    || statement.scope() != null
                    || Exprs.gathers(statement.expr()).size() == 1) {
                assertThat(refusedAnyway).as("seed %d: %s", seed, statement).isEqualTo(faulty);
            }
            boolean lopsided = !refusedAnyway && !isSymmetric(problem, statement);
            assertThat(isRefused(problem)).as("seed %d: %s", seed, statement).isEqualTo(refusedAnyway || lopsided);
            seen[faulty ? 0 : lopsided ? 1 : 2]++;
        }
        assertThat(seen[0]).as("faulty").isGreaterThan(CASES / 50);
        assertThat(seen[1]).as("lopsided").isGreaterThan(CASES / 25);
    }

    @Test
    void rangesEncloseEveryValueAndGapsCoverEveryBreach() {
        for (int seed = 0; seed < CASES / 3; seed++) {
            Problem problem = RandomProblems.next(new Random(seed), 1 + seed % 5);
            ReferenceEvaluator reference = new ReferenceEvaluator(problem, Budget.untimed());
            List<int[]> orders = BruteForce.orders(problem.items());
            if (problem.objective() != null) {
                Evaluator evaluator = new Evaluator(problem, Budget.untimed());
                BigFraction low = Intervals.extreme(
                        problem, evaluator, problem.objective().value(), false);
                BigFraction high = Intervals.extreme(
                        problem, evaluator, problem.objective().value(), true);
                for (int[] order : low == null ? List.<int[]>of() : orders) {
                    Object value = reference.value(problem.objective().value(), order);
                    assertThat(Values.compare(low, value)).as("seed %d", seed).isNotPositive();
                    assertThat(Values.compare(high, value)).as("seed %d", seed).isNotNegative();
                }
            }
            for (Rule rule : problem.rules()) {
                if (rule instanceof Rule.Each each && each.scope() instanceof Scope.Pairs) {
                    BitSet gaps =
                            Intervals.relevantGaps(problem, new Evaluator(problem, Budget.untimed()), each.condition());
                    for (int[] order : orders) {
                        boolean covered = reference.inspect(
                                rule,
                                order,
                                places -> gaps.get(Math.floorMod(
                                        places.get().get(1) - places.get().get(0), order.length)));
                        assertThat(covered).as("seed %d", seed).isTrue();
                    }
                }
            }
        }
    }

    @Test
    void randomProblemsUseTheWholeGrammarAndMostHaveSomeButNotAllOrdersValid() {
        Set<Op> ops = EnumSet.noneOf(Op.class);
        Set<Class<?>> scopes = new HashSet<>();
        int telling = 0;
        for (int seed = 0; seed < 120 || (seed < 1000 && ops.size() < Op.values().length); seed++) {
            Problem problem = seed < 80 || seed >= 120
                    ? RandomProblems.next(new Random(seed))
                    : RandomAlong.next(new Random(seed));
            for (Statement statement : Statement.all(problem)) {
                statement.scopes().forEach(scope -> scopes.add(scope.getClass()));
                for (Expr node : Exprs.nodes(statement.expr())) {
                    if (node instanceof Expr.Apply apply) {
                        ops.add(apply.op());
                    }
                }
            }
            int valid = seed < 80 ? BruteForce.classes(problem).size() : 0;
            telling += valid > 0
                            && valid
                                    < BruteForce.classes(problem.withOnly(List.of()))
                                            .size()
                    ? 1
                    : 0;
        }
        assertThat(ops).containsExactly(Op.values());
        assertThat(scopes)
                .hasSize(Scope.class.getPermittedSubclasses().length
                        - 1
                        + Scope.Fixed.class.getPermittedSubclasses().length);
        assertThat(telling).isGreaterThan(40);
    }

    private static boolean isRefused(Problem problem) {
        try {
            Validation.require(problem, Budget.untimed());
            return false;
        } catch (RuleException refused) {
            return true;
        }
    }

    private static boolean hasFault(Problem problem, Statement statement) {
        ReferenceEvaluator reference = new ReferenceEvaluator(problem, Budget.untimed());
        try {
            for (int[] order : BruteForce.orders(problem.items())) {
                if (statement.rule() == null) {
                    reference.value(statement.expr(), order);
                } else {
                    reference.inspect(statement.rule(), order, places -> true);
                }
            }
            return false;
        } catch (RuleException fault) {
            return true;
        }
    }

    private static boolean isSymmetric(Problem problem, Statement statement) {
        ReferenceEvaluator reference = new ReferenceEvaluator(problem, Budget.untimed());
        return BruteForce.orders(problem.items()).stream()
                .allMatch(order -> BruteForce.images(problem, order).stream()
                                .map(image -> statement.rule() == null
                                        ? reference.value(statement.expr(), image)
                                        : reference.obeys(statement.rule(), image))
                                .distinct()
                                .count()
                        == 1);
    }
}
