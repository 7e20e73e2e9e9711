package clocktower.internal.automaton;

/**
 * A propagator that cuts every order that breaks its constraint, and whose memory of the past is a value. The unused
 * items and all automata's memories make up a <i>state</i>, from which any cursor of the same model can go on.
 */
public abstract class Automaton extends Propagator {
    protected Automaton(Path path, String reason) {
        super(path, reason);
    }

    /** Writes all of the past that the future depends on, in a number of bits that only the path's length decides. */
    public abstract void save(StateWriter out);

    /** Reads what {@link #save} wrote. The path already has the state's length and unused items. */
    public abstract void load(StateReader in);

    /** Writes what the number of completions depends on. That may be less than the state, as it is never loaded. */
    public void writeKey(StateWriter out) {
        save(out);
    }

    /** Whether it learns something of the past from the unused items, beside what it saves. True is always safe. */
    public boolean readsUsed() {
        return true;
    }

    @Override
    public boolean start() {
        return true;
    }
}
