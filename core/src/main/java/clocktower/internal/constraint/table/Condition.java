package clocktower.internal.constraint.table;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.constraint.Spacing;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberPlaces;
import clocktower.internal.scoring.Penalty;
import clocktower.internal.semantics.Values;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Rule;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One clause of a {@link TableConstraint}. */
interface Condition {
    Rule rule();

    /** Its values are 1 and 0. */
    MemberFunction function();

    Penalty penalty(StepCounter counter);

    List<Spacing> spacings();

    /** A counting argument that says more than its spacings do, or null. */
    default @Nullable String refute() {
        return null;
    }

    /** As {@link Constraint#groups}. */
    default int @Nullable [] groups() {
        return null;
    }

    /** As {@link Constraint#changes}. */
    default IntStream changes() {
        return IntStream.empty();
    }

    /** A bound that judges a member before it is full, or null. */
    default @Nullable Propagator bound(Path path) {
        return null;
    }

    /** What a message adds about a member that breaks it. */
    default String values(Path path, MemberPlaces member) {
        return "";
    }

    /** The first member that the path's last placement closed and that breaks it, or null. */
    default @Nullable MemberPlaces brokenBy(Path path) {
        MemberFunction.Reader reader = function().new Reader();
        return Arrays.stream(function().layout().closing(path.length - 1))
                .filter(member -> !Values.holds(reader.value(member, path.kindAt)))
                .findFirst()
                .orElse(null);
    }
}
