package clocktower.internal.semantics;

import clocktower.common.Budget;
import clocktower.problem.PlaceColumn;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.RuleException;
import clocktower.problem.Scope;
import clocktower.problem.Symmetry;
import java.lang.ref.WeakReference;
import java.util.List;

/** Finds what makes a problem bad input, before any search. */
public final class Validation {
    /** The last problem that passed. A command checks one problem for each tool that it uses. */
    private static volatile WeakReference<Problem> passed = new WeakReference<>(null);

    private Validation() {}

    /**
     * Throws a RuleException unless each rule and the objective has a meaning for every order, and is shown to treat
     * all members of a class alike. Throws a StoppedException if the budget is spent first.
     */
    public static void require(Problem problem, Budget budget) {
        if (passed.refersTo(problem)) {
            return;
        }
        ColumnCheck.require(problem);
        Evaluator evaluator = new Evaluator(problem, budget);
        NameCheck names = new NameCheck(problem, evaluator.columns());
        DefinednessCheck safety = new DefinednessCheck(problem, evaluator);
        for (PlaceColumn column : problem.columns()) {
            try {
                names.check(Statement.of(column));
                safety.check(Statement.of(column));
            } catch (ExprException undefined) {
                throw undefined.in(column.text());
            }
        }
        List<Statement> statements = Statement.all(problem);
        for (Statement typed : statements) {
            budget.check();
            try {
                names.check(typed);
                Statement statement = typed.rule() instanceof Rule.Balance balance
                        ? Statement.of(Combinations.widened(problem, balance, evaluator))
                        : typed;
                if (statement.rule() instanceof Rule.Balance balance) {
                    // This reads every member that can be, and its values only where they count.
                    Combinations.all(problem, balance, evaluator);
                    if (balance.where() != null) {
                        requireCondition(problem, evaluator, Statement.of(Rule.each(balance.scope(), balance.where())));
                    }
                } else {
                    safety.check(statement);
                }
                requireCondition(problem, evaluator, statement);
                if (statement.rule() instanceof Rule.Within within) {
                    requireInside(problem, evaluator, within);
                }
                if (problem.symmetry().rotates()) {
                    new Invariance(problem, evaluator, false).require(statement);
                }
                if (problem.symmetry().mirrors()) {
                    new Invariance(problem, evaluator, true).require(statement);
                }
            } catch (ExprException undefined) {
                throw undefined.in(typed.text());
            }
        }
        passed = new WeakReference<>(problem);
    }

    /** The inner rule must have a meaning in each group, and treat the group's mirror image alike if the problem does. */
    private static void requireInside(Problem problem, Evaluator evaluator, Rule.Within within) {
        int column = evaluator.columns().index(within.column(), null);
        for (Groups.Part part : Groups.parts(problem, within, evaluator)) {
            boolean needsSize = Statement.of(part.line().rules().get(0))
                    .withInner()
                    .flatMap(inner -> inner.scopes().stream())
                    .anyMatch(scope -> scope.misfit(1, false).isPresent());
            if (needsSize && !problem.placesAll()) {
                throw new ExprException(
                        null, "where items are chosen a group may have any size, so 'within' cannot name its places");
            }
            try {
                require(
                        part.line().upTo(problem.symmetry().mirrors() ? Symmetry.MIRROR : Symmetry.NONE),
                        evaluator.budget());
            } catch (RuleException inner) {
                String group = evaluator.columns().typed(part.rows().get(0), column);
                throw new ExprException(
                        inner.culprit(), inner.reason() + " (within " + within.column() + " " + group + ")");
            }
        }
    }

    /** A rule such as {@code every 3: a + b + c} has lost its comparison. A number that is 1 or 0 will do. */
    private static void requireCondition(Problem problem, Evaluator evaluator, Statement statement) {
        Rule rule = statement.rule();
        Scope scope = statement.scope();
        if (rule == null || Exprs.isCondition(statement.expr()) || (scope != null && scope.width() > problem.size())) {
            return;
        }
        Interval interval = IntervalEvaluator.of(problem, evaluator, statement).interval(statement.expr());
        if (!interval.union(Interval.EITHER).equals(Interval.EITHER)) {
            throw new ExprException(
                    statement.expr(),
                    "'" + statement.expr() + "' is a number, not a condition; compare it with something");
        }
    }
}
