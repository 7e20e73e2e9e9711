package clocktower.internal.constraint.runs;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.RunStream;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.model.RunTable;
import clocktower.internal.semantics.Values;
import java.util.stream.IntStream;

/** A condition on every run. A run is cut as soon as it is longer than any that passes. */
final class RunAutomaton extends Automaton {
    private final RunTable table;
    private final RunStream stream;
    private final boolean[] passes;
    private final int[] longest;

    RunAutomaton(Path path, String rule, RunTable table) {
        super(path, rule);
        this.table = table;
        stream = new RunStream(table, path);
        passes = new boolean[table.values().size()];
        for (int id = 0; id < passes.length; id++) {
            passes[id] = Values.holds(table.values().get(id));
        }
        longest = IntStream.range(0, table.classes.count())
                .map(table::longestPassing)
                .toArray();
    }

    @Override
    public boolean checks(int place) {
        return true;
    }

    @Override
    public boolean admits() {
        for (int closed = stream.advance() - 1; closed >= 0; closed--) {
            if (!passes[stream.id(closed)]) {
                return false;
            }
        }
        return !tooLong();
    }

    private boolean tooLong() {
        return stream.currentLength() > longest[table.classes.of[path.last()]];
    }

    @Override
    public boolean readsUsed() {
        return false;
    }

    @Override
    public void save(StateWriter out) {
        stream.save(out);
    }

    @Override
    public void load(StateReader in) {
        stream.load(in);
    }

    @Override
    public String explain() {
        return tooLong()
                ? path.stretch(path.length - stream.currentLength(), stream.currentLength()) + ": a run of "
                        + stream.currentLength()
                : "it ends a run at a length that is not allowed";
    }
}
