package clocktower.internal.semantics;

import clocktower.common.Budget;
import clocktower.problem.Expr;
import clocktower.problem.Op;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What a {@code balance} counts. */
public final class Combinations {
    /** The most combinations of one rule. */
    private static final int MOST = 100_000;

    private Combinations() {}

    /** The rule as it is meant: a column or a {@code previous} counts as the wider window that it reads. */
    public static Rule.Balance widened(Problem problem, Rule.Balance balance, Evaluator evaluator) {
        if (!evaluator.along().exceedsMembers(null, reads(balance))) {
            return balance;
        }
        List<Expr> parts = new ArrayList<>(balance.values());
        if (balance.where() != null) {
            parts.add(balance.where());
        }
        Windows.Piece windows = new Windows(problem, evaluator).wholeWindows(balance.scope(), parts);
        if (windows == null) {
            throw new ExprException(
                    null,
                    "balance needs members that lie within 8 neighbours, with all that they read; so it cannot take 'any', "
                            + "before, after, a column that reads itself, or previous outside 'every'");
        }
        int values = balance.values().size();
        return new Rule.Balance(
                windows.scope(),
                windows.values().subList(0, values),
                balance.where() == null ? null : windows.values().get(values),
                balance.text());
    }

    /** All that the rule reads, as one expression. Its own value means nothing. */
    public static Expr.Gather reads(Rule.Balance balance) {
        List<Expr> parts = new ArrayList<>(balance.values());
        if (balance.where() != null) {
            parts.add(Expr.apply(Op.NOT, balance.where()));
        }
        return new Expr.Gather(Expr.Gather.Kind.UNIQUE, balance.scope(), parts);
    }

    /** A member's combination, as a list of values. It is empty if the member does not meet the rule's condition. */
    public static CompiledExpr formula(Rule.Balance balance, Evaluator evaluator) {
        CompiledExpr where = evaluator.compileNumber(balance.where() == null ? Expr.number(1) : balance.where());
        List<CompiledExpr> values =
                balance.values().stream().map(evaluator::compile).toList();
        return member -> where.holds(member)
                ? values.stream().map(value -> value.value(member)).toList()
                : List.of();
    }

    /** For an order's rows: how often its combinations come, from the rarest to the commonest. */
    public static Function<int[], LongSummaryStatistics> spread(
            Problem problem, Rule.Balance balance, Evaluator evaluator) {
        List<Object> combinations = all(problem, balance, evaluator);
        CompiledExpr formula = formula(balance, evaluator);
        MemberIteration members = new MemberIteration(balance.scope(), problem.isRing(), evaluator.columns());
        return order -> {
            Map<Object, Long> counts = new HashMap<>();
            members.all(order, member -> {
                counts.merge(formula.value(member), 1L, Long::sum);
                return true;
            });
            return combinations.stream()
                    .mapToLong(combination -> counts.getOrDefault(combination, 0L))
                    .summaryStatistics();
        };
    }

    /**
     * For the rows of a valid order: a {@link #spread} for each line that the rule balances, which under {@code within}
     * is each group. There are none for other rules.
     */
    public static Function<int[], List<LongSummaryStatistics>> spreads(Problem problem, Rule rule, Budget budget) {
        if (Statement.of(rule).withInner().noneMatch(each -> each.rule() instanceof Rule.Balance)) {
            return order -> List.of();
        }
        Evaluator evaluator = new Evaluator(problem, budget);
        if (rule instanceof Rule.Balance balance) {
            return spread(problem, widened(problem, balance, evaluator), evaluator)
                    .andThen(List::of);
        }
        Map<Problem, Function<int[], List<LongSummaryStatistics>>> known = new HashMap<>();
        return new ReferenceDesigns(problem, evaluator)
                .groups((Rule.Within) rule)
                .andThen(groups -> groups.stream()
                        .flatMap(group -> known
                                .computeIfAbsent(
                                        group.line(),
                                        line -> spreads(line, line.rules().get(0), budget))
                                .apply(group.rows().stream()
                                        .mapToInt(row -> row)
                                        .toArray())
                                .stream())
                        .toList());
    }

    /** The combinations that some choice of the items can give to a member. */
    public static List<Object> all(Problem problem, Rule.Balance balance, Evaluator evaluator) {
        CompiledExpr formula = formula(balance, evaluator);
        MemberSearch members = new MemberSearch(problem, evaluator, balance.scope(), reads(balance));
        Set<Object> found = new LinkedHashSet<>();
        boolean complete = members.none(box -> false, member -> {
            try {
                return found.add(formula.value(member)) && found.size() > MOST;
            } catch (ExprException undefined) {
                throw undefined.when(members.describe(member));
            }
        });
        if (!complete) {
            throw new ExprException(null, "there are too many combinations to balance; balance fewer values or places");
        }
        found.remove(List.of());
        return List.copyOf(found);
    }
}
