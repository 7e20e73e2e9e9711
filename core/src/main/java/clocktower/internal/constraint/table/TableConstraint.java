package clocktower.internal.constraint.table;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.automaton.Technique;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Spacing;
import clocktower.internal.model.Clause;
import clocktower.internal.model.Instance;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberTable;
import clocktower.internal.scoring.Penalty;
import clocktower.internal.util.Lazy;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * Any conditions on one scope whose members have fixed places, joined. Those that read the same things share a table
 * and a state. On pairs, one forward checker then propagates all of them together.
 */
public final class TableConstraint implements Constraint {
    /** The most codes that forward checking tabulates. */
    private static final int MOST_CHECKED = 1 << 20;

    private final Instance instance;
    private final List<Condition> conditions;
    private final List<Group> groups;
    private final Lazy<ForwardChecker.@Nullable Supports> supports = new Lazy<>(this::tabulate);

    /** Conditions with equal footprints. */
    private record Group(Conjunction conditions, MemberFunction function, Lazy<@Nullable MemberTable> table) {}

    /** The scope whose table can take the clause, or null if its members have no fixed places. */
    public static @Nullable Scope scopeOf(Clause clause) {
        if (clause instanceof Clause.OnMembers each) {
            return each.scope().match(fixed -> true, pairs -> true, runs -> false, any -> false) ? each.scope() : null;
        }
        return clause instanceof Clause.Spaced
                ? Scope.pairs()
                : clause instanceof Clause.Pinned ? Scope.every(1) : null;
    }

    /** The clauses must have one {@linkplain #scopeOf scope}. */
    public TableConstraint(Instance instance, List<Clause> clauses) {
        this.instance = instance;
        conditions = clauses.stream()
                .<Condition>map(clause -> clause instanceof Clause.Spaced spaced
                        ? KeepCondition.of(instance, spaced)
                        : clause instanceof Clause.Pinned pinned
                                ? PinCondition.of(instance, pinned)
                                : ExprCondition.of(instance, (Clause.OnMembers) clause))
                .toList();
        Map<Object, List<Condition>> alike = new LinkedHashMap<>();
        conditions.forEach(
                each -> alike.computeIfAbsent(each.function().footprint.signature(), fresh -> new ArrayList<>())
                        .add(each));
        groups = alike.values().stream()
                .map(Conjunction::new)
                .map(TableConstraint::group)
                .toList();
    }

    private static Group group(Conjunction conditions) {
        MemberFunction function = conditions.function();
        return new Group(
                conditions,
                function,
                new Lazy<>(() -> ForwardChecker.fits(function) ? MemberTable.of(function, MOST_CHECKED) : null));
    }

    private ForwardChecker.@Nullable Supports tabulate() {
        List<MemberTable> tables = new ArrayList<>();
        List<Condition> checked = new ArrayList<>();
        for (Group group : groups) {
            MemberTable table = group.table().get();
            if (table != null) {
                tables.add(table);
                checked.addAll(group.conditions().parts());
            }
        }
        return tables.isEmpty() ? null : new ForwardChecker.Supports(instance, tables, new Conjunction(checked));
    }

    @Override
    public List<Rule> rules() {
        return conditions.stream().map(Condition::rule).toList();
    }

    @Override
    public List<Propagator> propagators(Path path, Set<Technique> techniques) {
        boolean derived = techniques.contains(Technique.DERIVED_BOUNDS);
        ForwardChecker.Supports joined = derived ? supports.get() : null;
        List<Propagator> propagators = new ArrayList<>();
        if (joined != null) {
            propagators.add(new ForwardChecker(path, joined));
        }
        for (Group group : groups) {
            if (joined == null || group.table().get() == null) {
                propagators.add(new TableAutomaton(path, group.conditions(), group.function()));
            }
        }
        if (derived) {
            conditions.stream()
                    .map(each -> each.bound(path))
                    .filter(Objects::nonNull)
                    .forEach(propagators::add);
        }
        return propagators;
    }

    @Override
    public List<Penalty> penalties(StepCounter counter) {
        return conditions.stream().map(each -> each.penalty(counter)).toList();
    }

    @Override
    public boolean turnsFreely() {
        return groups.stream().allMatch(group -> group.function().footprint.turnsFreely());
    }

    @Override
    public List<MemberFunction> conditions() {
        return groups.stream().map(Group::function).toList();
    }

    @Override
    public int @Nullable [] groups() {
        return conditions.stream()
                .map(Condition::groups)
                .filter(codes -> codes != null && Arrays.stream(codes).anyMatch(code -> code >= 0))
                .findFirst()
                .orElse(null);
    }

    @Override
    public IntStream changes() {
        return conditions.stream().flatMapToInt(Condition::changes);
    }

    @Override
    public List<Spacing> spacings() {
        return conditions.stream().flatMap(each -> each.spacings().stream()).toList();
    }

    @Override
    public @Nullable String refute() {
        String reason = Constraint.super.refute();
        return reason != null || !instance.placesAll()
                ? reason
                : conditions.stream()
                        .map(Condition::refute)
                        .filter(Objects::nonNull)
                        .findFirst()
                        .orElse(null);
    }
}
