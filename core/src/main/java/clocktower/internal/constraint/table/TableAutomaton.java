package clocktower.internal.constraint.table;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.MemberHistory;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberLayout;
import clocktower.internal.model.MemberPlaces;
import clocktower.internal.semantics.Values;

/**
 * Any condition on members with fixed places. For each way to fill all of a member but its last place, it keeps the
 * mask of kinds that may finish it. Masks are worked out as the search needs them, in a table of bounded size.
 */
final class TableAutomaton extends Automaton {
    private static final int MOST_ENTRIES = 1 << 16;

    private final MemberFunction function;
    private final MemberLayout layout;
    private final MemberFunction.Reader reader;

    private final Conjunction conditions;
    private final MemberHistory history;
    private final int words;
    private final boolean coded;
    private final boolean direct;

    /** Three longs an entry: its context plus one, the kinds that were tried, and those that passed. */
    private final long[] entries;

    private final int indexMask;

    TableAutomaton(Path path, Conjunction conditions, MemberFunction function) {
        super(path, "");
        this.conditions = conditions;
        this.function = function;
        layout = function.layout();
        reader = function.new Reader();
        history = new MemberHistory(path, function);
        words = path.free.length;
        double contexts = function.codes() / function.classes.count() * function.arity() * words;
        coded = contexts < 0x1p62;
        direct = contexts <= MOST_ENTRIES;
        indexMask = coded ? 2 * Integer.highestOneBit((int) Math.min(contexts, MOST_ENTRIES - 1)) - 1 : 0;
        entries = new long[3 * (indexMask + 1)];
    }

    @Override
    public boolean masks(int place) {
        return layout.closesAt(place);
    }

    @Override
    public long allowed(int word, long open) {
        long passing = open;
        for (MemberPlaces member : layout.closing(path.length)) {
            long context = function.context(member, history.kindAt) * words + word;
            int at = 3 * ((int) (direct ? context : (context * 0x9E3779B97F4A7C15L) >>> 40) & indexMask);
            if (entries[at] != context + 1 || !coded) {
                entries[at] = context + 1;
                entries[at + 1] = 0;
                entries[at + 2] = 0;
            }
            if ((passing & ~entries[at + 1]) != 0) {
                evaluate(member, word, passing & ~entries[at + 1], at);
            }
            passing &= entries[at + 2];
        }
        return passing;
    }

    /** Only unused items are tried, so no value is asked for that an order could not reach. */
    private void evaluate(MemberPlaces member, int word, long untried, int at) {
        for (long rest = untried; rest != 0; rest &= rest - 1) {
            history.kindAt[path.length] = 64 * word + Long.numberOfTrailingZeros(rest);
            if (Values.holds(reader.value(member, history.kindAt))) {
                entries[at + 2] |= rest & -rest;
            }
        }
        entries[at + 1] |= untried;
    }

    @Override
    public boolean checks(int place) {
        return history.isPrivate();
    }

    @Override
    public boolean admits() {
        history.advance();
        return true;
    }

    @Override
    public boolean readsUsed() {
        return history.readsUsed();
    }

    @Override
    public void save(StateWriter out) {
        history.save(out);
    }

    @Override
    public void load(StateReader in) {
        history.load(in);
    }

    @Override
    public String reason() {
        return conditions.reason(path);
    }

    @Override
    public String explain() {
        return conditions.failure(path).orElseThrow();
    }
}
