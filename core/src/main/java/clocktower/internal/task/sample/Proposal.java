package clocktower.internal.task.sample;

import clocktower.internal.model.Kinds;
import clocktower.internal.util.SplitMix64;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One try at a random order. All valid orders must be equally likely to come of it; invalid ones may come too. */
@FunctionalInterface
interface Proposal {
    /** The order's rows, or null if the try failed. It adds its work to a counter that it was given. */
    int @Nullable [] propose(SplitMix64 random);

    /** By kind: the rows of its items. */
    static int[][] bags(Kinds kinds) {
        return IntStream.range(0, kinds.count()).mapToObj(kinds::members).toArray(int[][]::new);
    }
}
