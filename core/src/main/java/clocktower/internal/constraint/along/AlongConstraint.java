package clocktower.internal.constraint.along;

import clocktower.internal.along.Journal;
import clocktower.internal.along.Program;
import clocktower.internal.along.Reading;
import clocktower.internal.along.Tape;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.automaton.Technique;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.whole.WholeOrderConstraint;
import clocktower.internal.model.Clause;
import clocktower.internal.model.Instance;
import clocktower.internal.scoring.Penalty;
import clocktower.internal.semantics.Exprs;
import clocktower.internal.semantics.PlaceColumns;
import clocktower.internal.util.Lazy;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Expr;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Clauses that look along the order. They share one {@link Program}, so that a running value is in a state once. */
public final class AlongConstraint implements Constraint {
    private final List<Clause.Along> clauses;
    private final Program program;
    private final List<Function<Tape, Monitor>> monitors;

    /** The same clauses, read member by member. */
    private final Lazy<List<Constraint>> byMember;

    private AlongConstraint(List<Clause.Along> clauses, Program program, List<Function<Tape, Monitor>> monitors) {
        byMember =
                new Lazy<>(() -> of(program.instance, clauses, gather -> new Reading(gather.scope(), gather.values())));
        this.clauses = clauses;
        this.program = program;
        this.monitors = monitors;
    }

    /** One constraint for all the clauses if a program can run them; else one for each, on whole orders if need be. */
    public static List<Constraint> of(Instance instance, List<Clause.Along> clauses) {
        return of(instance, clauses, Reading::of);
    }

    private static List<Constraint> of(
            Instance instance, List<Clause.Along> clauses, Function<Expr.Gather, Reading> reader) {
        Constraint joint = clauses.isEmpty() ? null : joint(instance, clauses, reader);
        if (joint != null) {
            return List.of(joint);
        }
        return clauses.size() == 1
                ? List.of(WholeOrderConstraint.of(instance, clauses.get(0)))
                : clauses.stream()
                        .flatMap(clause -> of(instance, List.of(clause), reader).stream())
                        .toList();
    }

    private static @Nullable Constraint joint(
            Instance instance, List<Clause.Along> clauses, Function<Expr.Gather, Reading> reader) {
        List<Reading> readings = new ArrayList<>();
        List<Integer> firsts = new ArrayList<>();
        for (Clause.Along clause : clauses) {
            firsts.add(readings.size());
            Scope scope = clause.scope();
            if (scope != null) {
                readings.add(MemberMonitor.reading(scope, clause.condition()));
            } else {
                clause.whole().gathers().forEach(gather -> readings.add(reader.apply(gather)));
            }
        }
        Program program = Program.of(instance, readings);
        List<Function<Tape, Monitor>> monitors = new ArrayList<>();
        for (int i = 0; program != null && i < clauses.size(); i++) {
            Function<Tape, Monitor> monitor = monitor(clauses.get(i), program, firsts.get(i));
            if (monitor == null) {
                return null;
            }
            monitors.add(monitor);
        }
        return program == null ? null : new AlongConstraint(clauses, program, monitors);
    }

    private static @Nullable Function<Tape, Monitor> monitor(Clause.Along clause, Program program, int reading) {
        if (clause.scope() != null) {
            return tape -> new MemberMonitor(clause, tape, reading);
        }
        return clause.condition() instanceof Expr.Gather gather && gather.kind() == Expr.Gather.Kind.UNIQUE
                ? UniqueMonitor.of(clause, program, reading)
                : GatherMonitor.of(clause, program, reading);
    }

    @Override
    public List<Rule> rules() {
        return clauses.stream().map(Clause::rule).toList();
    }

    @Override
    public List<Propagator> propagators(Path path, Set<Technique> techniques) {
        Tape tape = new Tape(program, path, new Journal(false));
        return List.of(new AlongAutomaton(path, tape, on(tape)));
    }

    @Override
    public List<Penalty> penalties(StepCounter counter) {
        if (program.sumsPatterns()) {
            return byMember.get().stream()
                    .flatMap(each -> each.penalties(counter).stream())
                    .toList();
        }
        Path path = new Path(program.instance.kinds, program.instance.ring);
        Tape tape = new Tape(program, path, new Journal(true));
        return List.of(new AlongPenalty(path, tape, on(tape), counter));
    }

    private List<Monitor> on(Tape tape) {
        return monitors.stream().map(monitor -> monitor.apply(tape)).toList();
    }

    @Override
    public boolean turnsFreely() {
        PlaceColumns along = program.instance.evaluator.along();
        return program.instance.ring
                && program.readings.stream()
                        .allMatch(reading -> reading.scope().mapsToItself(program.instance.n, false))
                && clauses.stream()
                        .flatMap(clause -> along.withDefinitions(clause.scope(), clause.condition()).stream())
                        .noneMatch(expr -> Exprs.any(expr, node -> node == Expr.Measure.POS));
    }
}
