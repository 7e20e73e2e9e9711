package clocktower.internal.constraint.choice;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.problem.Choice;
import clocktower.problem.Items;
import java.util.Arrays;
import java.util.Objects;

/**
 * Bans the rest of a pool once one of its items is placed. The quotas add up to the length, so a whole order then has
 * one from each. The unused items tell which pools are closed, so it adds nothing to a state. Each kind is one row.
 */
final class OnePerAutomaton extends Automaton {
    private final Choice choice;
    private final int[][] pools;

    /** By length: the banned kinds, as a bit set. */
    private final long[][] banned;

    OnePerAutomaton(Path path, Choice choice) {
        super(path, choice.toString());
        this.choice = choice;
        pools = choice.pools();
        banned = new long[path.size + 1][path.free.length];
    }

    @Override
    public boolean start() {
        Arrays.fill(banned[path.length], 0);
        for (int kind = 0; kind < path.left.length; kind++) {
            if (path.left[kind] < path.kinds.size(kind)) {
                close(kind);
            }
        }
        return true;
    }

    @Override
    public boolean masks(int place) {
        return true;
    }

    @Override
    public long allowed(int word, long open) {
        return open & ~banned[path.length][word];
    }

    @Override
    public boolean checks(int place) {
        return true;
    }

    @Override
    public boolean admits() {
        System.arraycopy(banned[path.length - 1], 0, banned[path.length], 0, path.free.length);
        close(path.last());
        return true;
    }

    /** A larger quota is that of a row's copies with an empty cell, which all have a place. */
    private void close(int kind) {
        int pool = pool(kind);
        int[] rows = pools[pool];
        boolean whole = rows.length == 1 && choice.quotas().get(pool) == path.kinds.size(kind);
        for (int i = 0; i < rows.length && !whole; i++) {
            int other = path.kinds.of(rows[i]);
            banned[path.length][other >> 6] |= 1L << other;
        }
    }

    private int pool(int kind) {
        return choice.poolOfRow().get(path.kinds.row(kind, 0));
    }

    @Override
    public boolean readsUsed() {
        return false;
    }

    @Override
    public void save(StateWriter out) {}

    @Override
    public void load(StateReader in) {}

    @Override
    public String explain() {
        int place = 0;
        while (pool(path.kindAt[place]) != pool(path.last())) {
            place++;
        }
        Items items = path.kinds.items();
        int column = items.column(Objects.requireNonNull(choice.column()));
        return "place " + (place + 1) + " already has " + choice.column() + " "
                + items.rows().get(path.kinds.row(path.last(), 0)).get(column).text();
    }
}
