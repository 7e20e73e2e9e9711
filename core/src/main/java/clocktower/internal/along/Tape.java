package clocktower.internal.along;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.semantics.Fold;
import clocktower.internal.semantics.Member;
import clocktower.internal.semantics.Orders;
import clocktower.internal.semantics.PlaceColumns;
import clocktower.internal.semantics.Trace;
import clocktower.internal.semantics.Values;
import clocktower.problem.Expr;
import java.util.BitSet;
import java.util.HashMap;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Runs a {@link Program} along one thread's path. Its values are kept by place, so going back undoes nothing. */
public final class Tape implements Trace {
    public final Program program;
    public final Journal journal;

    /** By place. One more, past the order, shows a {@link Scan} each kind in turn. */
    final int[] rows;

    /** By register and place. */
    final long[][] codes;

    private final Path path;
    private final PlaceColumns along;
    private final Codes coding;
    private final Program.Slot[][] work;
    private final Program.Slot[][] live;

    /** By register and place: the value, where it has no code. */
    private final Object[][] uncoded;

    /** By register: a column's definition, or a running aggregate's argument. */
    private final CodedExpr[] formulas;

    private final @Nullable Scan[] scans;

    /** For {@code after}: each aggregate over all items. */
    private final Map<Register, Object> wholes = new HashMap<>();

    private final IdentityHashMap<Expr, Register> besides = new IdentityHashMap<>();

    public Tape(Program program, Path path, Journal journal) {
        this.program = program;
        this.path = path;
        this.journal = journal;
        along = program.instance.evaluator.along();
        coding = program.codes();
        work = arrays(program.work);
        live = arrays(program.live);
        int count = program.registers.list.size();
        rows = new int[path.size + 1];
        codes = new long[count][path.size];
        uncoded = new Object[count][0];
        formulas = new CodedExpr[count];
        scans = new Scan[count];
        CodedEvaluator evaluator = new CodedEvaluator(this, null);
        Trace anyOrder = along.trace(new int[path.size]);
        for (Register register : program.registers.list) {
            if (register.expr instanceof Expr.Beside beside) {
                formulas[register.index] = evaluator.compile(beside.aggregate().argument());
                scans[register.index] = new Scan(this, path, beside);
            } else if (register.sort == Register.Sort.COLUMN) {
                formulas[register.index] =
                        evaluator.compile(along.get(along.of(register.expr)).value());
            }
            for (int place = 0; register.sort == Register.Sort.FIXED && place < path.size; place++) {
                store(register, place, anyOrder.column(along.of(register.expr), place));
            }
        }
        journal.commit();
    }

    private static Program.Slot[][] arrays(List<List<Program.Slot>> lists) {
        return lists.stream().map(list -> list.toArray(Program.Slot[]::new)).toArray(Program.Slot[][]::new);
    }

    /** The members of one of the program's readings. */
    public MemberFlow flow(int reading) {
        PatternWeights weights = program.patterns[reading];
        if (weights != null) {
            return new PatternFlow(this, reading, weights, path);
        }
        return program.readings.get(reading).isOnRuns() ? new RunFlow(this, reading) : new MemberFlow(this, reading);
    }

    /** Puts a row at a place, and tells the last step that reads it. */
    public int put(int place, int row) {
        rows[place] = row;
        return program.itemLastRead[place];
    }

    /** Evaluates a step's registers. If the program {@linkplain Program#scans scans}, the path must end at that place. */
    public void advance(int step) {
        for (Program.Slot slot : work[step]) {
            Register register = Objects.requireNonNull(slot.register());
            int place = slot.place();
            if (register.sort == Register.Sort.SCAN) {
                scan(register, place);
                continue;
            }
            long code = formulas[register.index].at(place);
            if (register.expr instanceof Expr.Beside beside) {
                Expr.Aggregate.Kind kind = beside.aggregate().kind();
                long soFar = place == 0 ? CodedEvaluator.ofNone(kind) : codes[register.index][place - 1];
                code = CodedEvaluator.fold(kind, soFar, code, 1, coding.one);
            }
            if (code == Codes.NONE) {
                store(register, place, exact(register, place));
            } else {
                journal.set(codes[register.index], place, code, register.lastRead[place]);
            }
        }
    }

    private void scan(Register register, int place) {
        Scan scan = Objects.requireNonNull(scans[register.index]);
        boolean withLast = register.sort == Register.Sort.RUNNING;
        long code = scan.code(place, withLast);
        if (code == Codes.NONE) {
            store(register, place, scan.value(place, withLast));
        } else {
            journal.set(codes[register.index], place, code, register.lastRead[place]);
        }
    }

    private Object exact(Register register, int place) {
        if (!(register.expr instanceof Expr.Beside beside)) {
            return along.formula(along.of(register.expr)).value(member(place));
        }
        Expr.Aggregate.Kind kind = beside.aggregate().kind();
        Object value = along.argument(beside).value(member(place));
        Fold fold = new Fold(kind == Expr.Aggregate.Kind.COUNT ? Expr.Aggregate.Kind.SUM : kind);
        if (place > 0) {
            fold.add(value(register, place - 1), 1);
        }
        fold.add(kind == Expr.Aggregate.Kind.COUNT ? Values.of(Values.holds(value)) : value, 1);
        return fold.after(fold.size());
    }

    private void store(Register register, int place, Object value) {
        long code = coding.of(value);
        if (code == Codes.NONE) {
            if (uncoded[register.index].length == 0) {
                uncoded[register.index] = new Object[path.size];
            }
            uncoded[register.index][place] = value;
        }
        journal.set(codes[register.index], place, code, register.lastRead[place]);
    }

    private Object value(Register register, int place) {
        long code = codes[register.index][place];
        return code == Codes.NONE ? uncoded[register.index][place] : coding.value(code);
    }

    CodedExpr compile(Expr.Beside node) {
        Register register = register(node);
        long[] values = codes[register.index];
        if (register.sort == Register.Sort.SCAN) {
            return place -> values[place];
        } else if (node.side() == Expr.Beside.Side.BEFORE) {
            long ofNone = CodedEvaluator.ofNone(node.aggregate().kind());
            return place -> place == 0 ? ofNone : values[place - 1];
        }
        long whole = coding.of(whole(register));
        return place ->
                whole == Codes.NONE || values[place] == Codes.NONE ? Codes.NONE : Codes.checked(whole - values[place]);
    }

    private Register register(Expr.Beside node) {
        return besides.computeIfAbsent(node, unseen -> program.registers.beside(node));
    }

    private Object whole(Register register) {
        return wholes.computeIfAbsent(register, unseen -> {
            Member all = new Member(0);
            all.rows = Orders.sorted(program.instance.problem.items());
            all.size = all.rows.length;
            return program.instance
                    .evaluator
                    .compile(((Expr.Beside) register.expr).aggregate())
                    .value(all);
        });
    }

    @Override
    public int row(int place) {
        return rows[place];
    }

    @Override
    public Object column(int column, int place) {
        return value(program.registers.column(column), place);
    }

    @Override
    public Object beside(Expr.Beside node, int place) {
        Register register = register(node);
        if (register.sort == Register.Sort.SCAN) {
            return value(register, place);
        } else if (node.side() == Expr.Beside.Side.AFTER) {
            return Values.subtract(whole(register), value(register, place));
        }
        return place == 0 ? new Fold(node.aggregate().kind()).after(0) : value(register, place - 1);
    }

    /**
     * The columns whose values are in a state at some length. Of two states that differ only in one of these, one may
     * dominate the other; see {@link Monotony}.
     */
    public int[] runningColumns() {
        return program.live.stream()
                .flatMap(List::stream)
                .map(Program.Slot::register)
                .filter(register -> register != null && register.sort == Register.Sort.COLUMN)
                .distinct()
                .mapToInt(register -> along.of(register.expr))
                .toArray();
    }

    /** A column's code at the last filled place, if a later step reads it; else 0. */
    public long latest(int column) {
        Register register = program.registers.column(column);
        int place = path.length - 1;
        return place >= 0 && register.readyAt[place] == place && register.lastRead[place] > place
                ? codes[register.index][place]
                : 0;
    }

    /**
     * Writes the state of a {@linkplain Program#isPortable portable} program.
     *
     * @param leftOut the columns whose {@link #latest} values are not written. Such a state cannot be loaded
     */
    public void save(StateWriter out, BitSet leftOut) {
        for (Program.Slot slot : live[path.length]) {
            Register register = slot.register();
            if (register == null) {
                out.place(program.remembered, slot.place());
            } else if (slot.place() < path.length - 1
                    || !(register.bySet
                            || (!leftOut.isEmpty()
                                    && register.sort == Register.Sort.COLUMN
                                    && leftOut.get(along.of(register.expr))))) {
                Domain domain = Objects.requireNonNull(slot.domain());
                out.put(domain.index(codes[register.index][slot.place()]), domain.bits());
            }
        }
    }

    public void load(StateReader in) {
        for (Program.Slot slot : live[path.length]) {
            Register register = slot.register();
            if (register == null) {
                in.place(program.remembered, slot.place());
                put(slot.place(), path.kinds.row(path.kindAt[slot.place()], 0));
            } else if (register.bySet && slot.place() == path.length - 1) {
                scan(register, slot.place());
            } else {
                Domain domain = Objects.requireNonNull(slot.domain());
                codes[register.index][slot.place()] = domain.code(in.get(domain.bits()));
            }
        }
    }
}
