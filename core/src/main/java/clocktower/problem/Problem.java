package clocktower.problem;

import clocktower.common.BadInputException;
import java.io.Serializable;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Items to put in a line or a ring, and the rules that they must obey. Immutable: each step returns a new problem.
 *
 * <pre>{@code
 * Problem clock = Problem.ring(Items.range(1, 12))
 *         .upTo(Symmetry.ROTATION_AND_MIRROR)
 *         .with(Rule.each(Scope.every(3), Expr.sum(Expr.column("value")).le(21)));
 * }</pre>
 */
public record Problem(
        Items items,
        boolean isRing,
        Symmetry symmetry,
        List<Rule> rules,
        @Nullable Objective objective,
        List<PlaceColumn> columns)
        implements Serializable {
    public Problem {
        columns = List.copyOf(columns);
        rules = List.copyOf(rules);
        if (items.size() == 0) {
            throw new BadInputException("there are no items to put in order");
        }
        if (symmetry.rotates() && !isRing) {
            throw new BadInputException("'up to rotation' needs a ring; write 'ring of' in place of 'line of'");
        }
    }

    public static Problem line(Items items) {
        return new Problem(items, false, Symmetry.NONE, List.of(), null, List.of());
    }

    public static Problem ring(Items items) {
        return new Problem(items, true, Symmetry.NONE, List.of(), null, List.of());
    }

    /** The number of places in an order. */
    public int size() {
        return items.places();
    }

    /** Whether each order holds all of the items. */
    public boolean placesAll() {
        return size() == items.size();
    }

    /**
     * A digest of all that a count depends on: the items, the symmetry and the trees of the rules and columns. How a rule was typed plays
     * no part, nor does the objective. It is the same in every release.
     */
    public String fingerprint() {
        return Fingerprint.of(this);
    }

    /** As {@link #fingerprint()}, for the problem together with a value that its orders are counted by. */
    public String fingerprint(Expr value) {
        return Fingerprint.of(this, value);
    }

    public Problem upTo(Symmetry classes) {
        return new Problem(items, isRing, classes, rules, objective, columns);
    }

    /** This problem with more rules. */
    public Problem with(Rule... more) {
        return withOnly(Stream.concat(rules.stream(), Stream.of(more)).toList());
    }

    /** This problem with other rules in place of its own. */
    public Problem withOnly(List<Rule> others) {
        return new Problem(items, isRing, symmetry, others, objective, columns);
    }

    /** This problem with a further column, as in {@code withColumn("done", before(sum(hours)).plus(hours))}. */
    public Problem withColumn(String name, Expr value) {
        return withColumns(Stream.concat(columns.stream(), Stream.of(PlaceColumn.of(name, value)))
                .toList());
    }

    /** This problem with a table that has a row for each place. Its column {@code x} is the column {@code place_x}. */
    public Problem withPlaces(Items table) {
        return withColumns(Stream.concat(PlaceColumn.ofPlaces(table, size(), "places").stream(), columns.stream())
                .toList());
    }

    /** This problem with other further columns in place of its own. */
    public Problem withColumns(List<PlaceColumn> others) {
        return new Problem(items, isRing, symmetry, rules, objective, others);
    }

    public Problem minimize(Expr value) {
        return new Problem(items, isRing, symmetry, rules, new Objective(false, value, "minimize " + value), columns);
    }

    public Problem maximize(Expr value) {
        return new Problem(items, isRing, symmetry, rules, new Objective(true, value, "maximize " + value), columns);
    }
}
