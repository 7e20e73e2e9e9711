package clocktower.internal.symmetry;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.model.KindClasses;

/** Automata that keep one order from among its rotations or mirror images. */
abstract class SymmetryBreaker extends Automaton {
    private SymmetryBreaker(Path path) {
        super(path, "symmetry");
    }

    /** Most need no memory: the unused items tell all. */
    @Override
    public void save(StateWriter out) {}

    @Override
    public void load(StateReader in) {}

    /** The bit of a kind within one word of a bit set. */
    static long bit(int kind, int word) {
        return kind >> 6 == word ? 1L << kind : 0;
    }

    /** A place holds a given kind. */
    public static final class Pin extends SymmetryBreaker {
        private final int place;
        private final int kind;

        public Pin(Path path, int place, int kind) {
            super(path);
            this.place = place;
            this.kind = kind;
        }

        @Override
        public boolean masks(int next) {
            return next <= place;
        }

        @Override
        public long allowed(int word, long open) {
            return open & (path.length == place ? bit(kind, word) : path.left[kind] > 1 ? -1L : ~bit(kind, word));
        }

        @Override
        public String explain() {
            return path.name(kind) + " is fixed at place " + (place + 1) + ", as other places only turn the ring";
        }
    }

    /** One place holds an earlier kind than another. No kind may come twice. */
    public static final class Ascent extends SymmetryBreaker {
        private final int early;
        private final int late;
        private final KindClasses kinds;

        public Ascent(Path path, int early, int late) {
            super(path);
            this.early = early;
            this.late = late;
            kinds = KindClasses.of(path.kinds);
        }

        @Override
        public boolean masks(int place) {
            return place == late;
        }

        @Override
        public long allowed(int word, long open) {
            return after(path.kindAt[early], word, open);
        }

        @Override
        public void save(StateWriter out) {
            if (isPending()) {
                out.place(kinds, early);
            }
        }

        @Override
        public void load(StateReader in) {
            if (isPending()) {
                in.place(kinds, early);
            }
        }

        private boolean isPending() {
            return early < path.length && path.length <= late;
        }

        @Override
        public String explain() {
            return "the mirror image is counted instead, with " + path.name(path.last()) + " at place " + (early + 1);
        }
    }

    /** The first place holds an earlier kind than all others. No kind may come twice. The unused items tell which it is. */
    public static final class LeastFirst extends SymmetryBreaker {
        private int least;

        public LeastFirst(Path path) {
            super(path);
        }

        @Override
        public boolean start() {
            least = 0;
            while (path.length > 0 && path.left[least] == path.kinds.size(least)) {
                least++;
            }
            return true;
        }

        @Override
        public boolean checks(int place) {
            return place == 0;
        }

        @Override
        public boolean admits() {
            least = path.last();
            return true;
        }

        @Override
        public boolean masks(int place) {
            return place > 0;
        }

        @Override
        public long allowed(int word, long open) {
            return after(least, word, open);
        }

        @Override
        public String explain() {
            return "the ring is counted in another turn, with " + path.name(path.last()) + " before "
                    + path.name(least);
        }
    }

    /** Those of the {@code open} kinds, one word of a bit set, that are later than this one. */
    static long after(int kind, int word, long open) {
        return word < kind >> 6 ? 0 : word == kind >> 6 ? open & (-2L << kind) : open;
    }

    /** One item stands before another. The unused items tell whether it does, so the state does not grow. */
    public static final class Precedence extends SymmetryBreaker {
        private final int first;
        private final int second;

        public Precedence(Path path, int first, int second) {
            super(path);
            this.first = first;
            this.second = second;
        }

        @Override
        public boolean masks(int place) {
            return true;
        }

        @Override
        public long allowed(int word, long open) {
            return path.left[first] > 0 ? open & ~bit(second, word) : open;
        }

        @Override
        public String explain() {
            return "the mirror image is counted instead, with " + path.name(first) + " before " + path.name(second);
        }
    }
}
