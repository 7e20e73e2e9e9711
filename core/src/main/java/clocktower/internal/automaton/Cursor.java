package clocktower.internal.automaton;

import clocktower.common.Budget;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.BiPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * A path with its propagators: one thread's place in the search tree, and the moves that it can make from there. Every
 * engine goes through a model by one of these. It can also {@link #save} its state, and {@link #load} one that any cursor
 * of the same model and Burnside term has saved.
 */
public final class Cursor {
    /** Wider keys belong to subproblems that hardly ever recur. */
    private static final int MOST_KEY_WORDS = 32;

    private static final int MOST_STATE_WORDS = 1 << 13;

    public final Path path;

    /** Holds what {@link #writeKey} wrote. */
    public final StateWriter key;

    private final List<int[]> families;
    private final @Nullable Stock stock;
    private final Propagator[] propagators;
    private final Automaton[] automata;
    private final Propagator[][] masking;
    private final Propagator[][] checking;

    private @Nullable StateWriter writer;
    private @Nullable StateReader reader;

    /** The propagator that refused the root or the loaded state, if one did. */
    private @Nullable Propagator refuter;

    /** The length of the loaded state. The cursor cannot go back past it. */
    private int base;

    /** The automata are asked before the bounds, so that a broken rule is the reason for a cut where there is one. */
    public Cursor(Path path, List<Propagator> all, List<int[]> families, Budget budget) {
        this(path, all, families, false, budget);
    }

    /** @param byLooks whether all propagators treat alike the kinds that no rule tells apart */
    public Cursor(Path path, List<Propagator> all, List<int[]> families, boolean byLooks, Budget budget) {
        this.path = path;
        this.families = families;

        propagators = all.stream()
                .sorted(Comparator.comparing(each -> !(each instanceof Automaton)))
                .toArray(Propagator[]::new);
        automata = all.stream().filter(Automaton.class::isInstance).toArray(Automaton[]::new);
        stock = byLooks ? Stock.of(path, automata, budget) : null;
        key = stock == null
                ? new StateWriter(path, path.left, families, MOST_KEY_WORDS)
                : new StateWriter(path, stock.left, stock.outside(families), MOST_KEY_WORDS);
        masking = byPlace(Propagator::masks, budget);
        checking = byPlace(Propagator::checks, budget);
        start();
    }

    private Propagator[][] byPlace(BiPredicate<Propagator, Integer> wanted, Budget budget) {
        Propagator[][] lists = new Propagator[path.size][];
        Propagator[] chosen = new Propagator[propagators.length];
        for (int place = 0; place < path.size; place++) {
            if (place % 256 == 0) {
                budget.check();
            }
            int count = 0;
            for (Propagator propagator : propagators) {
                if (wanted.test(propagator, place)) {
                    chosen[count++] = propagator;
                }
            }
            boolean same = place > 0 && Arrays.equals(lists[place - 1], 0, lists[place - 1].length, chosen, 0, count);
            lists[place] = same ? lists[place - 1] : Arrays.copyOf(chosen, count);
        }
        return lists;
    }

    private void start() {
        base = path.length;
        refuter = null;
        for (int i = 0; i < propagators.length && refuter == null; i++) {
            refuter = propagators[i].start() ? null : propagators[i];
        }
    }

    /** One word of the kinds that the masks allow at the next place. */
    public long allowed(int word) {
        long open = refuter == null ? path.free[word] : 0;
        for (Propagator propagator : masking[path.length]) {
            if (open == 0) {
                break;
            }
            open = propagator.allowed(word, open);
        }
        return open;
    }

    /** Places an {@link #allowed} kind, unless a propagator then cuts it. */
    public boolean push(int kind) {
        Propagator[] asked = checking[path.length];
        path.take(kind);
        for (Propagator propagator : asked) {
            if (!propagator.admits()) {
                path.drop();
                return false;
            }
        }
        return true;
    }

    public void pop() {
        path.drop();
    }

    /** The {@link #allowed} kinds, ascending. */
    public int[] candidates() {
        IntStream.Builder kinds = IntStream.builder();
        for (int word = 0; word < path.free.length; word++) {
            for (long open = allowed(word); open != 0; open &= open - 1) {
                kinds.add(64 * word + Long.numberOfTrailingZeros(open));
            }
        }
        return kinds.build().toArray();
    }

    /** Goes to a prefix by way of what it shares with the path. False if the prefix is cut. */
    public boolean moveTo(int[] prefix) {
        if (base > 0) {
            Arrays.setAll(path.left, path.kinds::size);
            path.restart(0);
            start();
        }
        int differs = Arrays.mismatch(prefix, 0, prefix.length, path.kindAt, 0, path.length);
        while (differs >= 0 && path.length > differs) {
            pop();
        }
        while (path.length < prefix.length) {
            int kind = prefix[path.length];
            if ((allowed(kind >> 6) >> kind & 1) == 0 || !push(kind)) {
                return false;
            }
        }
        return true;
    }

    public int[] prefix() {
        return Arrays.copyOf(path.kindAt, path.length);
    }

    /** Writes the subproblem's {@link #key}, and gives its width in words: 0 if it cannot be remembered. */
    public int writeKey() {
        if (stock != null) {
            stock.update();
        }
        key.begin();
        for (Automaton automaton : automata) {
            automaton.writeKey(key);
        }
        return key.end();
    }

    /**
     * Writes the state of a path that is not yet whole into {@link #saved}, and gives its width in words; or 0 if it
     * would take over 64 KB.
     */
    public int save() {
        StateWriter out = writer();
        out.begin();
        for (Automaton automaton : automata) {
            automaton.save(out);
        }
        return out.end();
    }

    /** Starts with the words of the last state that was saved. It is always the same array. */
    public long[] saved() {
        return writer().words;
    }

    private StateWriter writer() {
        if (writer == null) {
            writer = new StateWriter(path, path.left, families, MOST_STATE_WORDS);
        }
        return writer;
    }

    /** Goes to a state of this length, whose words start at {@code from}. Nothing is allowed there if a bound cuts it. */
    public void load(int length, long[] words, int from) {
        if (reader == null) {
            reader = new StateReader(path, writer());
        }
        reader.begin(length, words, from);
        for (Automaton automaton : automata) {
            automaton.load(reader);
        }
        start();
    }

    /** The sum of the propagators' {@linkplain Propagator#slack slacks}. */
    public double slack() {
        double sum = 0;
        for (Propagator propagator : propagators) {
            sum += propagator.slack();
        }
        return sum;
    }

    /** All propagators, in the sequence in which they are asked. */
    public List<Propagator> propagators() {
        return List.of(propagators);
    }

    /** The propagator that rules out the root or the loaded state, or null if none does. */
    public @Nullable Propagator refuter() {
        return refuter;
    }
}
