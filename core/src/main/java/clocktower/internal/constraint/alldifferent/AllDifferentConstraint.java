package clocktower.internal.constraint.alldifferent;

import clocktower.internal.automaton.MemberStream;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.automaton.Technique;
import clocktower.internal.automaton.ValueStream;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Quota;
import clocktower.internal.constraint.whole.WholeOrderConstraint;
import clocktower.internal.model.Clause;
import clocktower.internal.model.Footprint;
import clocktower.internal.model.Instance;
import clocktower.internal.model.MemberTable;
import clocktower.internal.model.ValueTable;
import clocktower.internal.scoring.Penalty;
import clocktower.internal.scoring.RepeatPenalty;
import clocktower.internal.semantics.CompiledExpr;
import clocktower.internal.semantics.Member;
import clocktower.internal.util.Lazy;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Expr;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.ToLongFunction;
import org.jspecify.annotations.Nullable;

/** No two members of a scope give the same values. */
public final class AllDifferentConstraint extends WholeOrderConstraint {
    /** The most bits that one thread keeps along its path. */
    private static final long MOST_BITS = 1 << 28;

    /** The most different values that local search gives numbers. */
    private static final double MOST_NUMBERED = 1 << 22;

    private final Expr.Gather gather;
    private final Footprint footprint;
    private final Lazy<@Nullable ValueTable> table;
    private final Lazy<BinaryAllDifferentAutomaton.@Nullable Ids> binary;

    private AllDifferentConstraint(Instance instance, Clause.OnOrder clause, Expr.Gather gather) {
        super(instance, clause);
        this.gather = gather;
        footprint = Footprint.of(instance, gather);
        table = new Lazy<>(() -> ValueTable.of(gather, footprint));
        binary = new Lazy<>(
                () -> table.get() instanceof MemberTable members ? BinaryAllDifferentAutomaton.Ids.of(members) : null);
    }

    /** Null unless the clause is a {@code unique}. */
    public static @Nullable Constraint of(Instance instance, Clause clause) {
        return clause instanceof Clause.OnOrder whole
                        && whole.condition() instanceof Expr.Gather gather
                        && gather.kind() == Expr.Gather.Kind.UNIQUE
                ? new AllDifferentConstraint(instance, whole, gather)
                : null;
    }

    @Override
    public List<Propagator> propagators(Path path, Set<Technique> techniques) {
        ValueTable values = table.get();
        if (values == null || (long) values.values().size() * instance.n > MOST_BITS) {
            return super.propagators(path, techniques);
        }
        String text = clause.rule().text();
        BinaryAllDifferentAutomaton.Ids ids = binary.get();
        if (ids == null) {
            return List.of(new AllDifferentAutomaton(path, text, values, ValueStream.of(values, path)));
        }
        AllDifferentAutomaton automaton =
                new BinaryAllDifferentAutomaton(path, text, ids, new MemberStream(ids.table, path));
        return techniques.contains(Technique.DERIVED_BOUNDS)
                        && instance.placesAll()
                        && ValueSupportBound.fits(ids.table)
                ? List.of(automaton, new ValueSupportBound(path, ids.table, automaton))
                : List.of(automaton);
    }

    @Override
    public List<Quota> quotas() {
        ValueTable values = table.get();
        if (values == null) {
            return List.of();
        }
        Quota quota = Quota.on(values);
        Arrays.fill(quota.most(), 1);
        return List.of(quota);
    }

    @Override
    public @Nullable MemberTable distinct() {
        return table.get() instanceof MemberTable members && members.ids() != null ? members : null;
    }

    @Override
    public List<Penalty> penalties(StepCounter counter) {
        if (footprint.variants() > MOST_NUMBERED) {
            return super.penalties(counter);
        }
        CompiledExpr values = ValueTable.formula(gather, instance.evaluator);
        Map<Object, Long> numbers = new HashMap<>();
        ToLongFunction<Member> number =
                member -> numbers.computeIfAbsent(values.value(member), fresh -> numbers.size() + 1L);
        return List.of(new RepeatPenalty(scorer(footprint, number, counter)));
    }
}
