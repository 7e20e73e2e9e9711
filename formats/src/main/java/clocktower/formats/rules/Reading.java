package clocktower.formats.rules;

import clocktower.common.Budget;
import clocktower.formats.Input;
import clocktower.formats.internal.Words;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Problem;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What has been learnt so far in reading one problem. */
final class Reading {
    final Budget budget;

    /** The values of {@code let} and {@code -D}, by name in lower case. */
    final Map<String, Expr> constants = new HashMap<>();

    /** The names in {@link #constants} that a statement has read or declared. */
    final Set<String> mentioned = new HashSet<>();

    final Set<String> warnings = new LinkedHashSet<>();

    /** Where each node was typed. By identity, as equal nodes may stand in several places. */
    final IdentityHashMap<Expr, Place> places = new IdentityHashMap<>();

    /** Where each rule or objective was typed, by its text. */
    final Map<String, Place> statements = new HashMap<>();

    /** The tables that were read, by the names that the rules give them. */
    final Map<String, Input> tables = new LinkedHashMap<>();

    /** Null unless a program has handed items over. */
    @Nullable
    GivenItems given;

    /** Whether a source has named them. */
    boolean givenAreUsed;

    final Definitions definitions = new Definitions();

    /** How many names and values have been read in writing out formulas and sets. */
    int expanded;

    /** How many brackets, calls and arguments enclose the one that is being read. */
    int depth;

    /** How many of those are formulas. */
    int formulasOpen;

    /** Each {@code sqrt} that no rounding function has taken yet. */
    final IdentityHashMap<Expr, Place> bareRoots = new IdentityHashMap<>();

    /** The names that the statements use as only a column's can be used. */
    List<String> columnsNamed = List.of();

    /** The names of the further columns. */
    final List<String> further = new ArrayList<>();

    /** Null until the statement that gives them is read. */
    @Nullable
    Items items;

    /** While a rule is read for a group as a line of its own: the group's size. */
    @Nullable
    Integer last;

    /** The items and the further columns, without rules. Null until those are read. */
    @Nullable
    Problem bare;

    Reading(Budget budget) {
        this.budget = budget;
    }

    @Nullable
    Expr constant(String name) {
        mentioned.add(Words.lower(name));
        return constants.get(Words.lower(name));
    }

    /** The items' own columns, and then the further ones. */
    List<String> columns() {
        return items == null
                ? List.of()
                : Stream.concat(items.columns().stream(), further.stream()).toList();
    }

    void warn(Place place, String reason) {
        warnings.add(place.describe(reason));
    }
}
