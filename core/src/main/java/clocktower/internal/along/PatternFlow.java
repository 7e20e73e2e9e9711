package clocktower.internal.along;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.automaton.UnusedClasses;
import clocktower.internal.model.KindClasses;
import java.util.Arrays;

/**
 * A total over {@code any} places that remembers no item. Each step closes one member, which stands for all that it charges.
 *
 * <p><i>Level j</i> holds, for each sequence of later classes, what it would add with all ways to take j items of the
 * prefix before it. Placing x adds to each level what follows x in the level below. Level 1 depends only on which items
 * are used. If all are placed, what waits for just one more item is charged at once; so a total over three places adds
 * nothing to a state, and one over four a number for each two unused classes. The path must be in step with the tape.
 */
final class PatternFlow extends MemberFlow {
    private final PatternWeights weights;
    private final Path path;
    private final KindClasses classes;
    /** The highest level that is kept. */
    private final int top;
    /** By the path's length and level, from 2. An index has a digit for each class. */
    private final long[][][] levels;
    /** What follows the last item in level 1. */
    private final long[] opened;

    private final UnusedClasses unused;
    private long charged;

    PatternFlow(Tape tape, int index, PatternWeights weights, Path path) {
        super(tape, index);
        this.weights = weights;
        this.path = path;
        classes = weights.classes;
        top = weights.width - (weights.chargesEarly ? 2 : 1);
        levels = new long[path.size + 1][top + 1][];
        for (long[][] each : levels) {
            Arrays.setAll(each, level -> new long[level < 2 ? 0 : size(level)]);
        }
        opened = new long[size(2)];
        unused = new UnusedClasses(path, classes);
    }

    private int size(int level) {
        return (int) Math.pow(classes.count(), weights.width - level);
    }

    @Override
    public int advance(int step) {
        int last = classes.of[path.last()];
        unused.update();
        int[] left = unused.left;
        Arrays.fill(opened, 0);
        for (int cls = 0; cls < left.length; cls++) {
            int before = classes.size(cls) - left[cls] - (cls == last ? 1 : 0);
            for (int i = 0, from = (cls * left.length + last) * opened.length; before > 0 && i < opened.length; i++) {
                opened[i] += before * weights.codes[from + i];
            }
        }
        long[] below = opened;
        int from = 0;
        for (int level = 2; level <= top; level++) {
            long[] own = levels[step][level];
            long[] next = levels[step + 1][level];
            for (int i = 0; i < own.length; i++) {
                next[i] = own[i] + below[from + i];
            }
            below = own;
            from = last * (own.length / left.length);
        }
        charged = weights.chargesEarly ? 0 : below[from];
        for (int cls = 0; cls < left.length && weights.chargesEarly; cls++) {
            charged += left[cls] * below[from + cls];
        }
        return super.advance(step);
    }

    @Override
    public long code(int value, boolean asNumber) {
        return charged;
    }

    @Override
    public void save(StateWriter out, int length) {
        visit(length, (level, index, domain) -> out.put(index < 0 ? 0 : domain.index(level[index]), domain.bits()));
    }

    @Override
    public void load(StateReader in, int length) {
        visit(length, (level, index, domain) -> {
            long code = domain.code(in.get(domain.bits()));
            if (index >= 0) {
                level[index] = code;
            }
        });
    }

    /** A number in a state. The index is negative for padding, which gives all states of a length one width. */
    private interface Entries {
        void accept(long[] level, int index, Domain domain);
    }

    /** Goes through the sequences of unused classes. What a level holds for any other is never read. */
    private void visit(int length, Entries entries) {
        for (int level = 2; level <= top; level++) {
            unused.update();
            // A sequence that is longer than the open places cannot come.
            if (weights.width - level <= path.size - length) {
                visit(levels[length][level], weights.width - level, 0, weights.domain(length, level), entries);
            }
        }
    }

    private void visit(long[] level, int digits, int index, Domain domain, Entries entries) {
        if (digits == 0) {
            entries.accept(level, index, domain);
            return;
        }
        for (int i = 0; i < unused.room(); i++) {
            visit(level, digits - 1, unused.append(index, i), domain, entries);
        }
    }
}
