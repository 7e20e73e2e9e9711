package clocktower.internal.constraint;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.automaton.Technique;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberTable;
import clocktower.internal.scoring.Penalty;
import clocktower.internal.util.SplitMix64;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Rule;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A part of a problem's rules with a known shape, as immutable data. It is the one place that knows what that part
 * means to exact search, to local search and to the arguments against a problem. Tables are made when first needed, and
 * then shared by all threads.
 */
public interface Constraint {
    /** The very rules that it came from. */
    List<Rule> rules();

    /** For exact search on one thread's path: automata that admit just the valid orders, and any bounds. */
    List<Propagator> propagators(Path path, Set<Technique> techniques);

    /** For local search on one thread: penalties that are all 0 just for the valid orders. */
    List<Penalty> penalties(StepCounter counter);

    /** Whether its form shows that it treats all turns of a ring alike. */
    boolean turnsFreely();

    /**
     * Conditions on members with fixed places that together say just what the constraint does; none if it is of another
     * shape. The model derives the allowed places and neighbours from them.
     */
    default List<MemberFunction> conditions() {
        return List.of();
    }

    /** Its bounds for one thread. Their bits number the items kind by kind, so there must be fewer than 64. */
    default List<StretchBound> stretchBounds() {
        return List.of();
    }

    /** Whether all that it says is that an order holds the quotas of the items' choice. */
    default boolean isChoice() {
        return false;
    }

    /** If all that it says is that members with fixed places give different values: those values, tabulated. */
    default @Nullable MemberTable distinct() {
        return null;
    }

    /** If all that it says is of one total over members with fixed places: that. */
    default @Nullable Total total() {
        return null;
    }

    /** Limits that it puts on how densely some items can stand. */
    default List<Spacing> spacings() {
        return List.of();
    }

    /** Limits that it puts on how often members give each value. They may say less than the constraint does. */
    default List<Quota> quotas() {
        return List.of();
    }

    /** By row, a code for each group of items that it makes stand side by side, or -1; null if it makes none. */
    default int @Nullable [] groups() {
        return null;
    }

    /** The places, from 0, whose row it makes differ from the one before. It may leave some out. */
    default IntStream changes() {
        return IntStream.empty();
    }

    /** The lags that it keeps between the items of groups, or null if it bounds none from above. */
    default @Nullable Lags lags() {
        return null;
    }

    /** Groups of items that it makes come in a sequence, each given by their rows. */
    default List<List<Integer>> sequences() {
        return List.of();
    }

    /** Moves the rows of a freely shuffled order nearer to obeying it, where single moves would take long to. */
    default void approach(int[] order, SplitMix64 random) {}

    /** A counting argument that no order obeys it, or null if none is found. */
    default @Nullable String refute() {
        return spacings().stream()
                .map(Spacing::refute)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }

    /** For one without {@link #conditions}: whether it is shown to hold under the {@link ValueSymmetry}. */
    default boolean isInvertible() {
        return false;
    }
}
