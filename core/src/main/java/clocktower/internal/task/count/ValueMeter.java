package clocktower.internal.task.count;

import clocktower.internal.along.Journal;
import clocktower.internal.along.MemberFlow;
import clocktower.internal.along.Outlook;
import clocktower.internal.along.Program;
import clocktower.internal.along.Reading;
import clocktower.internal.along.Tape;
import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.automaton.ValueStream;
import clocktower.internal.model.Footprint;
import clocktower.internal.model.Instance;
import clocktower.internal.model.KindClasses;
import clocktower.internal.model.Scale;
import clocktower.internal.model.ValueTable;
import clocktower.internal.semantics.CompiledExpr;
import clocktower.internal.semantics.Exprs;
import clocktower.internal.semantics.Member;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.internal.semantics.Values;
import clocktower.problem.Expr;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.LongFunction;
import java.util.function.LongSupplier;
import java.util.stream.Collectors;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Follows a value of the whole order along a path, and cuts nothing. The result of its first gather is no part of a
 * state: the caller keeps a histogram of it. Where some gather cannot be followed, the state is the whole prefix.
 */
final class ValueMeter extends Automaton {
    /**
     * One total, highest or lowest, in whole units.
     *
     * @param step takes in the last placement, and gives the result over the members that it closes
     */
    private record Gauge(
            Expr.Gather gather,
            LongSupplier step,
            LongFunction<Object> value,
            Consumer<StateWriter> save,
            Consumer<StateReader> load) {}

    private static final BitSet NOTHING = new BitSet();

    private final Expr value;
    private final CompiledExpr formula;
    private final ReferenceEvaluator reference;
    private final KindClasses kinds;
    private final List<Gauge> gauges = new ArrayList<>();
    private final boolean follows;
    private @Nullable Tape tape;

    /** By gauge and the path's length. For the first, only what the last placement gave. */
    private final long[][] results;

    ValueMeter(Path path, Instance instance, Expr value) {
        super(path, "value");
        this.value = value;
        formula = instance.evaluator.compileNumber(value);
        reference = new ReferenceEvaluator(instance.problem, instance.evaluator.budget());
        kinds = KindClasses.of(path.kinds);
        List<Expr.Gather> gathers = Exprs.gathers(value).stream().distinct().toList();
        Map<Boolean, List<Expr.Gather>> along = gathers.stream()
                .collect(Collectors.partitioningBy(
                        gather -> instance.evaluator.along().exceedsMembers(null, gather)));
        follows = gathers.stream().noneMatch(gather -> gather.kind() == Expr.Gather.Kind.UNIQUE)
                && along.getOrDefault(false, List.of()).stream().allMatch(gather -> addTabulated(instance, gather))
                && addAlong(instance, along.getOrDefault(true, List.of()));
        if (!follows) {
            gauges.clear();
            tape = null;
        }
        results = new long[Math.max(1, gauges.size())][path.size + 1];
        for (int i = 0; i < gauges.size(); i++) {
            results[i][0] = none(gauges.get(i).gather());
        }
    }

    private boolean addTabulated(Instance instance, Expr.Gather gather) {
        ValueTable table = ValueTable.of(gather, Footprint.of(instance, gather));
        List<BigFraction> values = table == null
                ? List.of()
                : table.values().stream().map(Values::fraction).toList();
        Scale scale = Scale.of(values, (long) instance.n * instance.n + 2, instance.evaluator);
        if (table == null || scale == null) {
            return false;
        }
        long[] units = values.stream().mapToLong(scale::units).toArray();
        ValueStream stream = ValueStream.of(table, path);
        LongSupplier step = () -> {
            long result = none(gather);
            for (int closed = stream.advance() - 1; closed >= 0; closed--) {
                result = join(gather, result, units[stream.id(closed)]);
            }
            return result;
        };
        return gauges.add(
                new Gauge(gather, step, result -> Values.of(scale.number(result)), stream::save, stream::load));
    }

    private boolean addAlong(Instance instance, List<Expr.Gather> gathers) {
        Program program = gathers.isEmpty()
                ? null
                : Program.of(instance, gathers.stream().map(Reading::of).toList());
        if (program == null || !program.isPortable()) {
            return gathers.isEmpty();
        }
        Tape own = new Tape(program, path, new Journal(false));
        tape = own;
        for (int i = 0; i < gathers.size(); i++) {
            Expr.Gather gather = gathers.get(i);
            Outlook outlook = Outlook.of(program, i, gather.kind());
            // A larger expression may never read the gather, which then need not have a value.
            if (outlook == null
                    || !(gather.equals(value)
                            || instance.evaluator
                                    .intervals(instance.problem)
                                    .isSafe(gather.scope(), gather.values().get(0), true))) {
                return false;
            }
            MemberFlow flow = own.flow(i);
            gauges.add(new Gauge(
                    gather,
                    () -> outlook.advance(flow, path.length - 1),
                    program.codes()::value,
                    out -> flow.save(out, path.length),
                    in -> flow.load(in, path.length)));
        }
        return true;
    }

    private static long none(Expr.Gather gather) {
        return gather.kind() == Expr.Gather.Kind.TOTAL
                ? 0
                : gather.kind() == Expr.Gather.Kind.HIGHEST ? Long.MIN_VALUE : Long.MAX_VALUE;
    }

    private static long join(Expr.Gather gather, long x, long y) {
        return gather.kind() == Expr.Gather.Kind.TOTAL
                ? x + y
                : gather.kind() == Expr.Gather.Kind.HIGHEST ? Math.max(x, y) : Math.min(x, y);
    }

    /** The first gather's result for the empty prefix. */
    long atRoot() {
        return results[0][0];
    }

    /** The first gather's result after the last placement, for its result before that. */
    long after(long result) {
        return gauges.isEmpty() ? result : join(gauges.get(0).gather(), result, results[0][path.length]);
    }

    /** The value of the whole order on the path, given its first gather's result. */
    Object value(long first) {
        if (!follows) {
            return reference.value(value, path.rows());
        }
        Member whole = new Member(0);
        whole.gathered = gather -> {
            int i = 0;
            while (!gauges.get(i).gather().equals(gather)) {
                i++;
            }
            return gauges.get(i).value().apply(i == 0 ? first : results[i][path.size]);
        };
        return formula.value(whole);
    }

    @Override
    public boolean checks(int place) {
        return true;
    }

    @Override
    public boolean admits() {
        if (tape != null) {
            tape.put(path.length - 1, path.kinds.row(path.last(), 0));
            tape.advance(path.length - 1);
        }
        for (int i = 0; i < gauges.size(); i++) {
            long step = gauges.get(i).step().getAsLong();
            results[i][path.length] = i == 0 ? step : join(gauges.get(i).gather(), results[i][path.length - 1], step);
        }
        return true;
    }

    @Override
    public void save(StateWriter out) {
        out.places(kinds, 0, follows ? 0 : path.length);
        if (tape != null) {
            tape.save(out, NOTHING);
        }
        for (int i = 0; i < gauges.size(); i++) {
            gauges.get(i).save().accept(out);
            if (i > 0) {
                out.put(results[i][path.length], Long.SIZE);
            }
        }
    }

    @Override
    public void load(StateReader in) {
        in.places(kinds, 0, follows ? 0 : path.length);
        if (tape != null) {
            tape.load(in);
        }
        for (int i = 0; i < gauges.size(); i++) {
            gauges.get(i).load().accept(in);
            if (i > 0) {
                results[i][path.length] = in.get(Long.SIZE);
            }
        }
    }

    @Override
    public String explain() {
        throw new IllegalStateException("a meter cuts nothing");
    }
}
