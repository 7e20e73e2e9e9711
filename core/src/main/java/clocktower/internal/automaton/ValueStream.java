package clocktower.internal.automaton;

import clocktower.internal.model.MemberTable;
import clocktower.internal.model.RunTable;
import clocktower.internal.model.ValueTable;

/** Gives the ids of a scope's values as the path closes its members. It is the part of an automaton that reads items. */
public interface ValueStream {
    static ValueStream of(ValueTable table, Path path) {
        return table instanceof RunTable runs ? new RunStream(runs, path) : new MemberStream((MemberTable) table, path);
    }

    /** Takes in the last placement, and says how many members it closed. */
    int advance();

    int id(int closed);

    void save(StateWriter out);

    void load(StateReader in);

    /** As {@link Automaton#readsUsed}. */
    boolean readsUsed();

    /** Bounds on the number of members that are still open. */
    long fewestOpen();

    long mostOpen();

    /** For a message: the places of the filled members that give this id, rising. */
    int[] placesGiving(int id);
}
