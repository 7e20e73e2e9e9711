package clocktower.internal.constraint.pattern;

import clocktower.common.BadInputException;
import clocktower.internal.model.Clause;
import clocktower.internal.model.Instance;
import clocktower.internal.model.KindClasses;
import clocktower.internal.semantics.CompiledExpr;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The sequences of classes that break a condition on {@code any} places, and what is left of them after a prefix.
 *
 * <p><i>Level j</i> is the set of sequences that may not come among the later items, as j items of the prefix would
 * complete one to a pattern. Level 0 is the patterns themselves. Placing x adds to each level what follows x in the
 * level below it. A level is a bit set: its index is all but the last class as digits, then the words for the last.
 */
final class Patterns {
    /** The most sequences that are evaluated. */
    private static final double MOST_SEQUENCES = 1 << 25;

    final KindClasses classes;

    /** The items in a pattern. */
    final int width;

    /** The words in a set of classes. */
    final int words;

    /** Level 0. */
    final long[] all;

    private Patterns(KindClasses classes, int width) {
        this.classes = classes;
        this.width = width;
        words = (classes.count() + 63) / 64;
        all = new long[size(0)];
    }

    /** Null if they are too many, or the condition has no value for some items. */
    static @Nullable Patterns of(Instance instance, Clause.Along clause, int width) {
        KindClasses classes = KindClasses.of(instance, clause.features(instance.evaluator));
        double rows = Math.pow(classes.count(), width - 1.0) * Math.ceil(classes.count() / 64.0);
        // Each thread keeps the higher levels for each place.
        if (Math.pow(classes.count(), width) > MOST_SEQUENCES
                || !instance.reserve((long) (8 * rows * (1 + 2.0 * instance.n / classes.count())))) {
            return null;
        }
        Patterns patterns = new Patterns(classes, width);
        try {
            CompiledExpr test = clause.test(instance.evaluator);
            classes.forEachSequence(width, (member, digits) -> {
                int last = digits % classes.count();
                patterns.all[digits / classes.count() * patterns.words + (last >> 6)] |=
                        test.holds(member) ? 0 : 1L << last;
            });
            return patterns;
        } catch (BadInputException noValue) {
            return null;
        }
    }

    /** The longs in a level. */
    int size(int level) {
        return words * (int) Math.pow(classes.count(), width - level - 1.0);
    }

    /** The levels for the empty prefix. */
    long[][] levels() {
        return IntStream.range(0, width)
                .mapToObj(level -> level == 0 ? all : new long[size(level)])
                .toArray(long[][]::new);
    }

    /** Writes the levels after one more item. They may take the place of those before it. */
    void advance(long[][] before, int cls, long[][] after) {
        for (int level = width - 1; level > 0; level--) {
            long[] own = before[level];
            long[] below = before[level - 1];
            long[] next = after[level];
            for (int i = 0, from = cls * own.length; i < own.length; i++) {
                next[i] = own[i] | below[from + i];
            }
        }
    }

    static boolean has(long[] sets, int from, int cls) {
        return (sets[from + (cls >> 6)] >> cls & 1) != 0;
    }

    /** The places of some pattern among these classes, or none. */
    int[] find(int[] order) {
        int[] places = new int[width];
        return find(order, places, 0, 0) ? places : new int[0];
    }

    private boolean find(int[] order, int[] places, int slot, int index) {
        for (places[slot] = slot == 0 ? 0 : places[slot - 1] + 1; places[slot] < order.length; places[slot]++) {
            int cls = order[places[slot]];
            if (slot == width - 1
                    ? has(all, index * words, cls)
                    : find(order, places, slot + 1, index * classes.count() + cls)) {
                return true;
            }
        }
        return false;
    }
}
