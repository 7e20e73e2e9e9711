package clocktower.internal.automaton;

import clocktower.internal.model.KindClasses;
import java.util.Arrays;

/** A path's unused items by class, as of the last {@link #update}. A state lists what it holds for them in this sequence. */
public final class UnusedClasses {
    /** By class: its unused items. */
    public final int[] left;
    /** The first {@link #count} are the classes that have any, rising. */
    public final int[] list;
    /** The same as a bit set. */
    public final long[] set;

    public int count;

    private final Path path;
    private final KindClasses classes;

    public UnusedClasses(Path path, KindClasses classes) {
        this.path = path;
        this.classes = classes;
        left = new int[classes.count()];
        list = new int[classes.count()];
        set = new long[(classes.count() + 63) / 64];
    }

    public void update() {
        Arrays.fill(left, 0);
        for (int kind = 0; kind < path.left.length; kind++) {
            left[classes.of[kind]] += path.left[kind];
        }
        Arrays.fill(set, 0);
        count = 0;
        for (int cls = 0; cls < left.length; cls++) {
            if (left[cls] > 0) {
                set[cls >> 6] |= 1L << cls;
                list[count++] = cls;
            }
        }
    }

    /** The most classes that can be unused at the path's length. A state has room for so many. */
    public int room() {
        return Math.min(left.length, path.kinds.items().size() - path.length);
    }

    /** A sequence of classes, as digits, with the i-th unused one after it. Negative for a state's padding. */
    public int append(int sequence, int i) {
        return sequence < 0 || i >= count ? -1 : sequence * left.length + list[i];
    }
}
