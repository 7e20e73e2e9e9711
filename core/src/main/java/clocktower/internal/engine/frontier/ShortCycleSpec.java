package clocktower.internal.engine.frontier;

import java.util.BitSet;

/**
 * The cycles of one length, which may leave out any vertex but the required ones. A vertex is untouched, full, or the
 * end of a path; an end's code also holds the slot of its <i>mate</i>, the other end. In an undirected graph both ends
 * are {@link #LAST}.
 */
final class ShortCycleSpec extends SubgraphSpec {
    private static final int UNTOUCHED = 0;
    private static final int LAST = 1;
    private static final int FULL = 2;
    private static final int FIRST = 3;
    private static final int ROLE = 3;

    private final int length;
    private final boolean directed;
    private final BitSet required;

    ShortCycleSpec(Frontier frontier, int length, boolean directed, BitSet required) {
        super(frontier, 2 + slotBits(frontier), true);
        this.length = length;
        this.directed = directed;
        this.required = required;
    }

    @Override
    boolean take(long[] states, int at, int edge) {
        int u = frontier.fromSlot[edge];
        int v = frontier.toSlot[edge];
        int uCode = get(states, at, u);
        int vCode = get(states, at, v);
        if (uCode == FULL || vCode == FULL || (directed && ((uCode & ROLE) == FIRST || (vCode & ROLE) == LAST))) {
            return false;
        }
        int first = uCode == UNTOUCHED ? u : uCode >> 2;
        int last = vCode == UNTOUCHED ? v : vCode >> 2;
        long edges = states[at + words - 1] + 1;
        set(states, at, u, FULL);
        set(states, at, v, FULL);
        if (first == v) {
            // Any other path can then never be closed, and is a dead end once an end of it leaves the frontier.
            return edges == length;
        }
        set(states, at, first, last << 2 | (directed ? FIRST : LAST));
        set(states, at, last, first << 2 | LAST);
        return edges < length;
    }

    @Override
    boolean settle(long[] states, int at, int edge) {
        return settle(states, at, frontier.fromSlot[edge], frontier.fromLeft[edge], frontier.order.from[edge])
                && settle(states, at, frontier.toSlot[edge], frontier.toLeft[edge], frontier.order.to[edge]);
    }

    /** An untouched vertex with one edge left is as good as full. */
    private boolean settle(long[] states, int at, int slot, int edgesLeft, int vertex) {
        if (edgesLeft > 1) {
            return true;
        }
        int code = get(states, at, slot);
        if ((code & 1) != 0) {
            return edgesLeft == 1;
        }
        set(states, at, slot, edgesLeft == 0 ? 0 : FULL);
        return code == FULL || !required.get(vertex);
    }
}
