package clocktower.internal.constraint.table;

import clocktower.internal.automaton.Path;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberPlaces;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;

/** Conditions on one scope that one automaton watches together. */
record Conjunction(List<Condition> parts) {
    MemberFunction function() {
        return MemberFunction.all(parts.stream().map(Condition::function).toList());
    }

    /** The text of the rule that the last placement breaks. If it only leaves them no room, those of all the rules. */
    String reason(Path path) {
        return parts.stream()
                .filter(part -> part.brokenBy(path) != null)
                .findFirst()
                .map(part -> part.rule().text())
                .orElseGet(() -> parts.stream()
                        .map(part -> part.rule().text())
                        .distinct()
                        .collect(Collectors.joining("; ")));
    }

    /** Where the last placement breaks a condition, if it does. */
    Optional<String> failure(Path path) {
        for (Condition part : parts) {
            MemberPlaces member = part.brokenBy(path);
            if (member != null) {
                return Optional.of(path.failure(member.all()) + part.values(path, member));
            }
        }
        return Optional.empty();
    }
}
