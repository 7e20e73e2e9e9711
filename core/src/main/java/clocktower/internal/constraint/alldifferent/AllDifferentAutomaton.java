package clocktower.internal.constraint.alldifferent;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.automaton.ValueStream;
import clocktower.internal.model.ValueTable;
import clocktower.internal.semantics.Values;
import java.util.List;
import java.util.stream.Collectors;

/** No two members give the same values. The ids in use are a bit set. */
class AllDifferentAutomaton extends Automaton {
    private final ValueTable source;
    private final ValueStream stream;

    /** By length. */
    final long[][] used;

    AllDifferentAutomaton(Path path, String rule, ValueTable source, ValueStream stream) {
        super(path, rule);
        this.source = source;
        this.stream = stream;
        used = new long[path.size + 1][(source.values().size() + 63) / 64];
    }

    @Override
    public boolean start() {
        return path.length > 0 || stream.fewestOpen() <= source.values().size();
    }

    @Override
    public boolean checks(int place) {
        return true;
    }

    @Override
    public boolean admits() {
        return takeIn() < 0;
    }

    /** Adds the ids of the members that the last placement closed, up to the first that is repeated; -1 if none is. */
    private int takeIn() {
        long[] now = used[path.length];
        System.arraycopy(used[path.length - 1], 0, now, 0, now.length);
        for (int closed = 0, count = stream.advance(); closed < count; closed++) {
            int id = stream.id(closed);
            if ((now[id >> 6] >> id & 1) != 0) {
                return id;
            }
            now[id >> 6] |= 1L << id;
        }
        return -1;
    }

    @Override
    public boolean readsUsed() {
        return stream.readsUsed();
    }

    @Override
    public void save(StateWriter out) {
        stream.save(out);
        int ids = source.values().size();
        for (int word = 0; 64 * word < ids; word++) {
            out.put(used[path.length][word], Math.min(64, ids - 64 * word));
        }
    }

    @Override
    public void load(StateReader in) {
        stream.load(in);
        int ids = source.values().size();
        for (int word = 0; 64 * word < ids; word++) {
            used[path.length][word] = in.get(Math.min(64, ids - 64 * word));
        }
    }

    @Override
    public String explain() {
        if (path.length == 0) {
            return stream.fewestOpen() + " different values are needed, and only "
                    + source.values().size() + " can be had";
        }
        int id = takeIn();
        int[] places = stream.placesGiving(id);
        return (places.length == 0 ? "" : path.describe(places) + ": ")
                + ((List<?>) source.values().get(id)).stream().map(Values::text).collect(Collectors.joining(", "))
                + " would come twice";
    }
}
