package clocktower.internal.automaton;

import clocktower.internal.model.ItemNames;
import clocktower.internal.model.Kinds;
import java.util.Arrays;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The filled places of one search and the items that are left. Propagators read it; only its cursor moves it. */
public final class Path {
    public final Kinds kinds;

    /** The length of a whole order. */
    public final int size;

    public final boolean ring;
    /** By place. Below a loaded state, the places before it hold {@linkplain StateReader stand-ins}. */
    public final int[] kindAt;

    /** How many items of each kind are unused. */
    public final int[] left;

    /** The kinds with an unused item, as a bit set. */
    public final long[] free;

    /** How many places are filled, which is also the next place. */
    public int length;

    public Path(Kinds kinds, boolean ring) {
        this.kinds = kinds;
        this.ring = ring;
        left = IntStream.range(0, kinds.count()).map(kinds::size).toArray();
        size = kinds.items().places();
        kindAt = new int[size];
        free = new long[kinds.words()];
        restart(0);
    }

    /** Whether each unused item will get a place. */
    public boolean placesAll() {
        return size == kinds.items().size();
    }

    /** Takes a length to go with the numbers in {@link #left}. */
    void restart(int filled) {
        length = filled;
        Arrays.fill(free, 0);
        for (int kind = 0; kind < left.length; kind++) {
            free[kind >> 6] |= left[kind] > 0 ? 1L << kind : 0;
        }
    }

    public void take(int kind) {
        kindAt[length++] = kind;
        if (--left[kind] == 0) {
            free[kind >> 6] ^= 1L << kind;
        }
    }

    public void drop() {
        int kind = kindAt[--length];
        left[kind]++;
        free[kind >> 6] |= 1L << kind;
    }

    /** The kind at the last filled place. */
    public int last() {
        return kindAt[length - 1];
    }

    /** Rows for the filled places. */
    public int[] rows() {
        return kinds.rows(kindAt, length);
    }

    /** What a message calls one of the kind's rows. */
    public String name(int kind) {
        return nameOfRow(kinds.row(kind, 0));
    }

    /** So many places from the first on, as a message names them. They may run on round a ring. */
    public String stretch(int first, int count) {
        return count == 1 ? "place " + (first + 1) : "places " + (first + 1) + ".." + ((first + count - 1) % size + 1);
    }

    /** Some places, as a message names them. */
    public String describe(int... places) {
        boolean stretch = IntStream.range(1, places.length).allMatch(i -> places[i] == (places[i - 1] + 1) % size);
        return stretch
                ? stretch(places[0], places.length)
                : Arrays.stream(places)
                        .mapToObj(place -> "" + (place + 1))
                        .collect(Collectors.joining(", ", "places ", ""));
    }

    /** Says that a condition fails for the items at some places. */
    public String failure(int... places) {
        String where = describe(places);
        int[] rows = rows();
        return Arrays.stream(places)
                .mapToObj(place -> nameOfRow(rows[place]))
                .collect(Collectors.joining(", ", where + ": it fails for ", ""));
    }

    private String nameOfRow(int row) {
        return ItemNames.ofRow(kinds.items(), row);
    }
}
