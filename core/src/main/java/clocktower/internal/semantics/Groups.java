package clocktower.internal.semantics;

import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.PlaceColumn;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.IntPredicate;
import org.jspecify.annotations.Nullable;

/** The groups that a rule speaks of: the items that share a value, and meet its condition. */
public final class Groups {
    /** The code of a row that is in no group. */
    public static final int NONE = -1;

    /**
     * Some of a problem's items, as a problem of their own.
     *
     * @param rows for each row of the line, its row in the whole problem
     */
    public record Part(Problem line, List<Integer> rows) {
        /** The sequence has the rows of its items, as they come in {@link Items#sequence}. */
        public static Part of(Problem whole, List<Integer> sequence, List<Rule> rules) {
            return new Part(
                    Problem.line(whole.items().part(sequence)).withOnly(rules).withColumns(columnsRead(whole, rules)),
                    sequence.stream().distinct().toList());
        }
    }

    /** A group as a line with one rule, and the rows of that line as an order holds them. */
    record Ordered(Problem line, List<Integer> rows) {}

    private Groups() {}

    /** The further columns that some rules read, directly or not. A line of its own works them out for itself. */
    private static List<PlaceColumn> columnsRead(Problem whole, List<Rule> rules) {
        List<String> names = new ArrayList<>();
        rules.stream().map(Statement::of).flatMap(Statement::withInner).forEach(each -> names.addAll(each.columns()));
        List<PlaceColumn> read = new ArrayList<>();
        for (int i = whole.columns().size() - 1; i >= 0; i--) {
            PlaceColumn column = whole.columns().get(i);
            if (Items.column(names, column.name()) >= 0) {
                read.add(0, column);
                names.addAll(Statement.of(column).columns());
            }
        }
        return read;
    }

    /** For each row, a code from 0 that it shares with the rows of its group, or {@link #NONE}. */
    public static int[] codes(Rule.OnGroups rule, Evaluator evaluator) {
        int[] groups = evaluator.columns().codes(rule.column());
        int column = evaluator.columns().index(rule.column(), null);
        IntPredicate meets = meets(rule.where(), evaluator);
        for (int row = 0; row < groups.length; row++) {
            if (evaluator.cell(row, column).equals("") || !meets.test(row)) {
                groups[row] = NONE;
            }
        }
        return groups;
    }

    /** Whether a row meets a condition on bare column names. All meet none. */
    public static IntPredicate meets(@Nullable Expr where, Evaluator evaluator) {
        CompiledExpr condition = evaluator.compileNumber(where == null ? Expr.number(1) : where);
        return row -> {
            Member member = new Member(1);
            member.rows[0] = row;
            return condition.holds(member);
        };
    }

    /** By code: the rows of the group's items, as they come in {@link Items#sequence}. */
    public static Map<Integer, List<Integer>> sequences(int[] codes, Items items) {
        Map<Integer, List<Integer>> sequences = new TreeMap<>();
        for (int row : items.sequence()) {
            if (codes[row] != NONE) {
                sequences
                        .computeIfAbsent(codes[row], first -> new ArrayList<>())
                        .add(row);
            }
        }
        return sequences;
    }

    /** Each group as a line that must obey the inner rule. */
    public static List<Part> parts(Problem problem, Rule.Within within, Evaluator evaluator) {
        return sequences(codes(within, evaluator), problem.items()).values().stream()
                .map(rows -> Part.of(problem, rows, List.of(within.ruleFor(rows.size()))))
                .toList();
    }
}
