package clocktower.internal.constraint;

import clocktower.internal.model.Instance;
import clocktower.internal.model.ItemNames;
import clocktower.internal.model.Leftovers;
import java.util.Arrays;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** Any {@code width} neighbouring places hold at most {@code most} items of a group of kinds. */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Spacing(Instance instance, int[] group, long width, int most) {
    public int items() {
        return Arrays.stream(group).map(instance.kinds::size).sum();
    }

    /** The most items of the group that the open places can hold, when so many places are filled. */
    public int room(int filled) {
        int n = instance.n;
        int open = n - filled;
        // Round a whole ring, each item lies in `width` of the n windows.
        return (int)
                (instance.ring && filled == 0 && width <= n
                        ? (long) n * most / width
                        : open / width * most + Math.min(most, open % width));
    }

    /** The pigeonhole argument that the other items are too few to keep the group apart, if they are. */
    public @Nullable String refute() {
        Leftovers.Forced forced = Leftovers.forced(instance.kinds, group);
        int size = Arrays.stream(forced.kinds()).map(instance.kinds::size).sum() - forced.spare();
        if (most == 0 || size <= most) {
            return null;
        }
        // On a line the group comes in bunches with others between them.
        long between = width - most;
        long needed = instance.ring ? (size * between + most - 1) / most : (size - 1) / most * between;
        int others = instance.n - size;
        return needed <= others
                ? null
                : (size == items() ? name() : "at least " + size + " of the " + name() + " are chosen, and") + " need "
                        + needed + (needed == 1 ? " other" : " others") + " between them; there "
                        + (!instance.placesAll() ? "is room for " : others == 1 ? "is " : "are ") + others;
    }

    /** The group, as a message names it. */
    public String name() {
        BitSet kinds = new BitSet();
        Arrays.stream(group).forEach(kinds::set);
        return ItemNames.name(instance.problem.items(), row -> kinds.get(instance.kinds.of(row)));
    }
}
