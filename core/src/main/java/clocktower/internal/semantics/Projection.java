package clocktower.internal.semantics;

import clocktower.common.Budget;
import clocktower.problem.Cell;
import clocktower.problem.Items;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Symmetry;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A problem without the columns that no rule reads, and without the rules that cannot tell its items apart. Blocks or
 * lists that differ only in their stimuli have equal projections, so one way of drawing serves them all.
 */
public final class Projection {
    public final Problem problem;

    /** By row of the projection: the original's rows, once for each copy. */
    private final int[][] bags;

    private Projection(Problem problem, Collection<List<Integer>> bags) {
        this.problem = problem;
        this.bags = bags.stream()
                .map(rows -> rows.stream().mapToInt(row -> row).toArray())
                .toArray(int[][]::new);
    }

    /** The original must place all its items. Where rows matter by more than their cells, it is its own projection. */
    public static Projection of(Problem original, Budget budget) {
        Projection projection = original.symmetry() == Symmetry.NONE ? narrowed(original, budget) : null;
        Items items = original.items();
        return projection != null
                ? projection
                : new Projection(
                        original,
                        IntStream.range(0, items.rows().size())
                                .mapToObj(row -> Collections.nCopies(items.copies(row), row))
                                .toList());
    }

    private static @Nullable Projection narrowed(Problem original, Budget budget) {
        if (statements(original.rules().stream())
                .anyMatch(each -> each.rule() instanceof Rule.InOrder || each.rule() instanceof Rule.InPlace)) {
            return null;
        }
        Items items = original.items();
        ReferenceEvaluator reference = new ReferenceEvaluator(original, budget);
        List<Rule> rules = original.rules().stream()
                .filter(rule -> !isBlind(rule, items) || !reference.obeys(rule, Orders.sorted(items)))
                .toList();
        List<Integer> read = Stream.concat(
                        statements(rules.stream()), original.columns().stream().map(Statement::of))
                .flatMap(statement -> statement.columns().stream())
                .map(items::column)
                .filter(column -> column >= 0)
                .distinct()
                .sorted()
                .toList();
        Map<List<Cell>, List<Integer>> alike = new LinkedHashMap<>();
        for (int row : items.sequence()) {
            List<Cell> cells = read.stream().map(items.rows().get(row)::get).toList();
            alike.computeIfAbsent(cells, first -> new ArrayList<>()).add(row);
        }
        List<Map.Entry<List<Cell>, List<Integer>>> sorted = alike.entrySet().stream()
                .sorted(Comparator.comparing(
                        entry -> entry.getKey().stream().map(Cell::text).collect(Collectors.joining("\t"))))
                .toList();
        Items table = Items.table(
                read.stream().map(items.columns()::get).toList(),
                sorted.stream().map(Map.Entry::getKey).toList(),
                sorted.stream().map(entry -> entry.getValue().size()).toList());
        // A table merges the rows that are shown alike, though a workbook may show two numbers alike.
        return read.isEmpty() || table.rows().size() < sorted.size()
                ? null
                : new Projection(
                        new Problem(table, original.isRing(), Symmetry.NONE, rules, null, original.columns()),
                        sorted.stream().map(Map.Entry::getValue).toList());
    }

    private static Stream<Statement> statements(Stream<Rule> rules) {
        return rules.map(Statement::of).flatMap(Statement::withInner);
    }

    /** Whether all items have the same cell in each column that the rule reads, so that all orders obey it or none. */
    private static boolean isBlind(Rule rule, Items items) {
        return statements(Stream.of(rule))
                .flatMap(statement -> statement.columns().stream())
                .map(items::column)
                .allMatch(column -> column >= 0
                        && items.rows().stream()
                                .allMatch(row -> row.get(column)
                                        .equals(items.rows().get(0).get(column))));
    }

    /** One of the original's orders that project onto these rows, uniformly. All have equally many. */
    public int[] lift(int[] rows, RandomGenerator random) {
        return Orders.dealt(rows, bags, random);
    }
}
