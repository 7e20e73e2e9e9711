package clocktower.internal.constraint.pattern;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.automaton.UnusedClasses;
import clocktower.internal.model.KindClasses;
import java.util.Arrays;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * Avoids {@link Patterns}. Its state is their levels, as far as unused items can still spell them. Level 1 depends only
 * on which items are used, so it is left out.
 *
 * <p>If every item must be placed, an item is forbidden as soon as it leaves a pattern that lacks only an unused one. The
 * last level is then always empty, and so a pattern of three adds nothing to a state.
 */
final class PatternAutomaton extends Automaton {
    private final Patterns patterns;
    private final KindClasses classes;
    private final boolean placesAll;
    private final int last;
    private final int words;

    /** By the path's length. */
    private final long[][][] levels;

    private final UnusedClasses unused;

    PatternAutomaton(Path path, String rule, Patterns patterns, boolean placesAll) {
        super(path, rule);
        this.patterns = patterns;
        this.placesAll = placesAll;
        classes = patterns.classes;
        last = patterns.width - 1;
        words = patterns.words;
        levels = Stream.generate(patterns::levels).limit(path.size + 1L).toArray(long[][][]::new);
        unused = new UnusedClasses(path, classes);
    }

    @Override
    public boolean masks(int place) {
        return true;
    }

    @Override
    public long allowed(int word, long open) {
        long[][] now = levels[path.length];
        if (placesAll) {
            unused.update();
        }
        long allowed = open;
        for (long rest = open; rest != 0; rest &= rest - 1) {
            int cls = classes.of[64 * word + Long.numberOfTrailingZeros(rest)];
            boolean forbidden = placesAll ? dooms(now[last - 1], cls) : Patterns.has(now[last], 0, cls);
            allowed ^= forbidden ? rest & -rest : 0;
        }
        return allowed;
    }

    /** Whether some other unused item may not come after one of this class. */
    private boolean dooms(long[] pairs, int cls) {
        long doomed = 0;
        for (int word = 0; word < words; word++) {
            long itself = word == cls >> 6 && unused.left[cls] == 1 ? 1L << cls : 0;
            doomed |= pairs[cls * words + word] & unused.set[word] & ~itself;
        }
        return doomed != 0;
    }

    @Override
    public boolean checks(int place) {
        return true;
    }

    @Override
    public boolean admits() {
        patterns.advance(levels[path.length - 1], classes.of[path.last()], levels[path.length]);
        return true;
    }

    @Override
    public void save(StateWriter out) {
        int highest = placesAll ? last - 1 : last;
        if (highest >= 2) {
            unused.update();
        }
        for (int level = 2; level <= highest; level++) {
            save(out, levels[path.length][level], last - level, 0);
        }
    }

    /** Writes the sequences of unused classes that begin with an index's digits; none if that is negative. */
    private void save(StateWriter out, long[] level, int digits, int index) {
        int room = unused.room();
        for (int i = 0; digits > 0 && i < room; i++) {
            save(out, level, digits - 1, unused.append(index, i));
        }
        for (int from = 0; digits == 0 && from < room; from += 64) {
            long bits = 0;
            for (int i = from; index >= 0 && i < Math.min(unused.count, from + 64); i++) {
                bits |= (level[index * words + (unused.list[i] >> 6)] >>> unused.list[i] & 1) << i;
            }
            out.put(bits, Math.min(64, room - from));
        }
    }

    @Override
    public void load(StateReader in) {
        unused.update();
        long[][] now = levels[path.length];
        for (int level = 1; level <= last; level++) {
            Arrays.fill(now[level], 0);
        }
        for (int cls = 0; cls < unused.left.length; cls++) {
            for (int i = 0; unused.left[cls] < classes.size(cls) && i < now[1].length; i++) {
                now[1][i] |= patterns.all[cls * now[1].length + i];
            }
        }
        for (int level = 2; level <= (placesAll ? last - 1 : last); level++) {
            load(in, now[level], last - level, 0);
        }
    }

    private void load(StateReader in, long[] level, int digits, int index) {
        int room = unused.room();
        for (int i = 0; digits > 0 && i < room; i++) {
            load(in, level, digits - 1, unused.append(index, i));
        }
        for (int from = 0; digits == 0 && from < room; from += 64) {
            for (long bits = in.get(Math.min(64, room - from)); bits != 0; bits &= bits - 1) {
                int cls = unused.list[from + Long.numberOfTrailingZeros(bits)];
                level[index * words + (cls >> 6)] |= 1L << cls;
            }
        }
    }

    @Override
    public String explain() {
        int[] order = IntStream.range(0, path.length + 1)
                .map(place -> classes.of[path.kindAt[Math.min(place, path.length - 1)]])
                .toArray();
        int[] places = patterns.find(Arrays.copyOf(order, path.length));
        for (int kind = 0; kind < path.left.length && places.length == 0; kind++) {
            order[path.length] = classes.of[kind];
            int[] found = path.left[kind] > 0 ? patterns.find(order) : places;
            if (found.length > 0) {
                return path.failure(Arrays.copyOf(found, last)) + ", and " + path.name(kind)
                        + ", which is still to come";
            }
        }
        return places.length == 0 ? "it would complete a pattern" : path.failure(places);
    }
}
