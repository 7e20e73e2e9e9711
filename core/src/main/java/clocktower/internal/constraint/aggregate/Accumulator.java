package clocktower.internal.constraint.aggregate;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.automaton.ValueStream;
import clocktower.internal.model.KindClasses;
import clocktower.problem.Expr;
import org.jspecify.annotations.Nullable;

/** One total, highest or lowest along a path: its value so far, and the range in which it will end. */
public final class Accumulator {
    private final AggregateTerm term;
    private final Path path;
    private final ValueStream stream;
    private final boolean total;
    private final long floor;
    private final int bits;
    private final long[] soFar;
    private final @Nullable LagrangianBound lower;
    private final @Nullable LagrangianBound upper;

    /** By length: what those two bounds give, in fine units. */
    private final long[] below;

    private final long[] above;

    /** Bounds by prices are sought only for the sides that are asked for. */
    public Accumulator(Path path, AggregateTerm term, boolean bindsBelow, boolean bindsAbove) {
        this.term = term;
        this.path = path;
        stream = ValueStream.of(term.table, path);
        total = term.fold == Expr.Gather.Kind.TOTAL;
        floor = total ? Math.min(0, term.least) * stream.mostOpen() : term.least;
        bits = KindClasses.bitsFor((total ? Math.max(0, term.most) * stream.mostOpen() : term.most) - floor);
        soFar = new long[path.size + 1];
        soFar[0] = total ? 0 : term.fold == Expr.Gather.Kind.HIGHEST ? term.least : term.most;
        lower = bindsBelow ? term.below.get() : null;
        upper = bindsAbove ? term.above.get() : null;
        below = new long[path.size + 1];
        above = new long[path.size + 1];
    }

    public void start() {
        below[path.length] = lower == null ? 0 : lower.at(path, soFar());
        above[path.length] = upper == null ? 0 : upper.at(path, -soFar());
    }

    boolean readsUsed() {
        return stream.readsUsed();
    }

    boolean isTotal() {
        return total;
    }

    public void advance() {
        int place = path.length - 1;
        long value = soFar[place];
        for (int closed = stream.advance() - 1; closed >= 0; closed--) {
            long next = term.values[stream.id(closed)];
            value = total
                    ? value + next
                    : term.fold == Expr.Gather.Kind.HIGHEST ? Math.max(value, next) : Math.min(value, next);
        }
        soFar[place + 1] = value;
        if (lower != null) {
            below[place + 1] = below[place] + lower.rise(path);
        }
        if (upper != null) {
            above[place + 1] = above[place] + upper.rise(path);
        }
    }

    public long soFar() {
        return soFar[path.length];
    }

    public long least() {
        long plain = end(term.least, -1);
        return lower == null
                ? plain
                : Math.max(plain, LagrangianBound.whole(below[path.length] - lower.leftOver(path)));
    }

    long most() {
        long plain = end(term.most, 1);
        return upper == null
                ? plain
                : Math.min(plain, -LagrangianBound.whole(above[path.length] - upper.leftOver(path)));
    }

    /** The value at the end if all open members give their {@code extreme}, in the direction of {@code sign}. */
    private long end(long extreme, int sign) {
        if (stream.mostOpen() == 0) {
            return soFar();
        } else if (!total) {
            return (term.fold == Expr.Gather.Kind.HIGHEST) == (sign > 0) ? extreme : soFar();
        }
        return soFar() + extreme * (extreme * sign > 0 ? stream.mostOpen() : stream.fewestOpen());
    }

    /** Writes what later members will read and, if asked, the value so far. */
    public void save(StateWriter out, boolean withValue) {
        stream.save(out);
        out.put(withValue ? soFar() - floor : 0, bits);
    }

    void load(StateReader in) {
        stream.load(in);
        long value = floor + in.get(bits);
        soFar[path.length] = path.length == 0 ? soFar[0] : value;
    }
}
