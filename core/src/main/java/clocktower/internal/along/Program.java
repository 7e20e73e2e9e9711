package clocktower.internal.along;

import clocktower.internal.model.Feature;
import clocktower.internal.model.Instance;
import clocktower.internal.model.KindClasses;
import clocktower.problem.Expr;
import clocktower.problem.Op;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.ObjIntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * A schedule for some {@link Reading}s: at which <i>step</i>, which is the filling of one place, each register and each
 * member can be evaluated, and which values later steps still read. Only those are a state. Threads share it.
 */
public final class Program {
    /** The most values in all states together, and in all registers. */
    private static final long MOST_CELLS = 1 << 22;

    /** A register's value at a place. Without a register it is the item. */
    record Slot(
            @Nullable Register register,
            int place,
            @Nullable Domain domain) {}

    public final Instance instance;
    public final List<Reading> readings;

    final Registers registers;
    final Domains domains;

    /** By step: what is evaluated there. */
    final List<List<Slot>> work;

    /** By the number of filled places: what later steps read. */
    final List<List<Slot>> live;

    /** By reading and step: the members that close there. For runs, the places whose value comes to be known. */
    final int[][][][] closing;

    /** By reading: its weights, if it is followed by a {@link PatternFlow}. */
    final @Nullable PatternWeights[] patterns;
    /** By place: the last step that reads its item. */
    final int[] itemLastRead;

    /** What later steps can see of an item. */
    final KindClasses remembered;

    private final int n;
    private final Set<Expr> rememberedParts = new LinkedHashSet<>();
    private boolean fits;
    private boolean portable = true;
    private boolean coded = true;

    private Program(Instance instance, List<Reading> readings) {
        this.instance = instance;
        this.readings = List.copyOf(readings);
        n = instance.n;
        registers = new Registers(instance);
        List<Expr> evaluated = new ArrayList<>();
        List<List<Register.Read>> reads = new ArrayList<>();
        for (Reading reading : readings) {
            List<Expr> exprs = new ArrayList<>(reading.values());
            reading.scope().columns().forEach(column -> exprs.add(Expr.column(column)));
            reads.add(exprs.stream()
                    .flatMap(expr -> registers.reads(expr).stream())
                    .distinct()
                    .toList());
            exprs.forEach(expr -> evaluated.addAll(instance.evaluator.along().withDefinitions(null, expr)));
        }
        domains = new Domains(instance, evaluated.stream().distinct().toList());
        fits = registers.supported && (long) n * registers.list.size() <= MOST_CELLS;
        work = lists(n);
        live = lists(n + 1);
        itemLastRead = IntStream.range(0, n).toArray();
        closing = new int[readings.size()][][][];
        patterns = new PatternWeights[readings.size()];
        for (int i = 0; fits && instance.ring && i < registers.list.size(); i++) {
            Register register = registers.list.get(i);
            Arrays.setAll(register.readyAt, place -> readyAt(register.reads, new int[] {place}));
        }
        for (int i = 0; fits && i < closing.length; i++) {
            PatternWeights weights = PatternWeights.of(instance, readings.get(i), domains.codes);
            patterns[i] = weights;
            closing[i] = weights == null ? schedule(readings.get(i), reads.get(i)) : standIns(weights);
        }
        if (fits) {
            scheduleRegisters();
            findLive();
        }
        List<Expr> parts = new ArrayList<>(List.of(Expr.Measure.POS, Expr.Measure.POS));
        parts.addAll(rememberedParts);
        remembered = KindClasses.of(
                instance, List.of(Feature.along(null, new Expr.Apply(Op.AND, parts), instance.evaluator)));
    }

    /** Null if the readings need the places still to come, or are too large. The instance's kinds must be fine enough. */
    public static @Nullable Program of(Instance instance, List<Reading> readings) {
        Program program = new Program(instance, readings);
        return program.fits ? program : null;
    }

    private static <T> List<List<T>> lists(int count) {
        return Stream.<List<T>>generate(ArrayList::new).limit(count).toList();
    }

    public Codes codes() {
        return domains.codes;
    }

    /** Whether each value that a state needs has a code. If not, only the whole prefix can be a state. */
    public boolean isPortable() {
        return portable;
    }

    /** Whether each value that a later step reads has a code, so that a {@link Journal} sees all changes. */
    public boolean isCoded() {
        return coded;
    }

    /** Whether some value is found from the unused items, so that the path must be kept in step with the tape. */
    public boolean scans() {
        return registers.list.stream().anyMatch(register -> register.sort == Register.Sort.SCAN);
    }

    /** The domain of one of a reading's values, for the member at these places; null if none is known. */
    @Nullable
    Domain domain(Reading reading, int value, int[] places) {
        Expr expr = reading.values().get(value);
        return reading.isOnOnePlace() ? domains.at(expr, places[0]) : domains.in(reading.scope(), expr);
    }

    /** By step: the domain of a value for the members that close there, or null where none does. Null if unknown. */
    public @Nullable Domain @Nullable [] domains(int reading, int value) {
        @Nullable Domain[] byStep = new Domain[n];
        Reading read = readings.get(reading);
        Domain shared = null;
        for (int step = 0; step < n; step++) {
            for (int[] places : closing[reading][step]) {
                shared = shared == null || read.isOnOnePlace() ? domain(read, value, places) : shared;
                if (shared == null) {
                    return null;
                }
                Domain earlier = byStep[step];
                byStep[step] = earlier == null ? shared : earlier.union(shared);
            }
        }
        return byStep;
    }

    /** At least and at most so many members of a reading close at a step. */
    public int closes(int reading, int step, boolean most) {
        PatternWeights weights = patterns[reading];
        int count = weights == null ? closing[reading][step].length : weights.members(step);
        return !readings.get(reading).isOnRuns() ? count : step == n - 1 ? (most ? count + 2 : 1) : most ? count : 0;
    }

    /** Whether some reading shows its members only as sums, which local search cannot follow. */
    public boolean sumsPatterns() {
        return Arrays.stream(patterns).anyMatch(Objects::nonNull);
    }

    /** One member for each step that charges any. Nothing is read at its places. */
    private int[][][] standIns(PatternWeights weights) {
        return IntStream.range(0, n)
                .mapToObj(step -> new int[Math.min(1, weights.members(step))][weights.width])
                .toArray(int[][][]::new);
    }

    private int[][][] schedule(Reading reading, List<Register.Read> reads) {
        List<int[]> members = reading.members(n, instance.ring);
        List<List<int[]>> byStep = lists(n);
        if (members == null) {
            fits = false;
        } else if (reading.isOnRuns()) {
            // Round a ring, runs are followed from the first place whose value is known in time.
            int start = members.stream()
                    .filter(places -> readyAt(reads, places) > places[0])
                    .mapToInt(places -> places[0] + 1)
                    .max()
                    .orElse(0);
            for (int place = start; place < start + n; place++) {
                int[] places = {place % n};
                byStep.get(Math.min(place, n - 1)).add(places);
                mark(reads, places, instance.ring && place == start ? n - 1 : Math.min(place + 1, n - 1));
            }
        } else {
            for (int[] places : members) {
                int step = readyAt(reads, places);
                byStep.get(step).add(places);
                mark(reads, places, step);
            }
        }
        return byStep.stream().map(list -> list.toArray(int[][]::new)).toArray(int[][][]::new);
    }

    /** A value that nothing reads is not evaluated. */
    private void scheduleRegisters() {
        for (int i = registers.list.size() - 1; i >= 0; i--) {
            Register register = registers.list.get(i);
            for (int place = n - 1; place >= 0; place--) {
                if (register.lastRead[place] >= 0) {
                    mark(register.reads, new int[] {place}, register.readyAt[place]);
                }
            }
        }
        for (Register register : registers.list) {
            for (int place = 0; place < n && register.sort != Register.Sort.FIXED; place++) {
                if (register.lastRead[place] >= 0) {
                    work.get(register.readyAt[place]).add(new Slot(register, place, null));
                }
            }
        }
    }

    private void findLive() {
        long cells = IntStream.range(0, n)
                .mapToLong(place -> itemLastRead[place] - place)
                .sum();
        for (List<Slot> slots : work) {
            for (Slot slot : slots) {
                Register register = Objects.requireNonNull(slot.register());
                cells += register.lastRead[slot.place()] - register.readyAt[slot.place()];
            }
        }
        fits = cells <= MOST_CELLS;
        for (int step = 0; step < n && fits; step++) {
            keep(new Slot(null, step, null), step, itemLastRead[step]);
            for (Slot slot : work.get(step)) {
                Register register = Objects.requireNonNull(slot.register());
                int place = slot.place();
                if (register.lastRead[place] > step) {
                    boolean told = register.bySet && register.lastRead[place] == step + 1;
                    Domain domain = domains.at(register.expr, place + (register.sort == Register.Sort.RUNNING ? 1 : 0));
                    portable &= told || domain != null;
                    coded &= domain != null;
                    keep(new Slot(register, place, domain), step, register.lastRead[place]);
                }
            }
        }
    }

    private void keep(Slot slot, int step, int lastRead) {
        for (int length = step + 1; length <= lastRead; length++) {
            live.get(length).add(slot);
        }
    }

    private int readyAt(List<Register.Read> reads, int[] places) {
        int[] step = {places[0]};
        visit(reads, places, (read, place) -> {
            Register source = read.source();
            step[0] = Math.max(step[0], source == null ? place : source.readyAt[place]);
        });
        return step[0];
    }

    private void mark(List<Register.Read> reads, int[] places, int step) {
        visit(reads, places, (read, place) -> {
            Register source = read.source();
            int[] lastRead = source == null ? itemLastRead : source.lastRead;
            lastRead[place] = Math.max(lastRead[place], step);
            if (source == null && step > place) {
                rememberedParts.add(read.part());
            }
        });
    }

    private void visit(List<Register.Read> reads, int[] places, ObjIntConsumer<Register.Read> visitor) {
        instance.evaluator.charge((long) reads.size() * places.length);
        for (Register.Read read : reads) {
            boolean all = read.slot() == Register.Read.ALL;
            for (int slot = all ? 0 : read.slot(); slot < (all ? places.length : read.slot() + 1); slot++) {
                int place = instance.evaluator.along().earlier(places[slot], read.lag());
                if (place >= 0) {
                    visitor.accept(read, place);
                }
            }
        }
    }
}
