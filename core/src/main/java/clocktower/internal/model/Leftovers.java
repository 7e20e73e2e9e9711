package clocktower.internal.model;

import java.util.Arrays;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * The items that a {@link Choice} leaves out. Each pool leaves the same number in every order, and they are among its
 * unused items. So a bound that needs the weight of the items still to come takes that of the unused ones, less the
 * heaviest that can be left over. Where all items are placed there are none. Immutable.
 */
public final class Leftovers {
    private final long[] weight;
    /** For each pool that leaves some out: its kinds, the heaviest first, and how many items it leaves. */
    private final int[][] pools;

    private final int[] spare;

    /** Of the unused items of these kinds, all but {@code spare} will get a place. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Forced(int[] kinds, int spare) {}

    /** @param weight by kind */
    public Leftovers(Kinds kinds, long[] weight) {
        this.weight = weight;
        int[][] rows = kinds.isChoosing() ? kinds.items().choice().pools() : new int[0][];
        int[] leaving = IntStream.range(0, rows.length)
                .filter(pool -> kinds.spare(pool) > 0)
                .toArray();
        spare = Arrays.stream(leaving).map(kinds::spare).toArray();
        pools = Arrays.stream(leaving)
                .mapToObj(pool -> Arrays.stream(rows[pool])
                        .mapToObj(kinds::of)
                        .sorted(Comparator.comparingLong(kind -> -weight[kind]))
                        .mapToInt(kind -> kind)
                        .toArray())
                .toArray(int[][]::new);
    }

    /** A group of kinds, less those of the pools that could leave out all of theirs. */
    public static Forced forced(Kinds kinds, int[] group) {
        if (!kinds.isChoosing()) {
            return new Forced(group, 0);
        }
        Map<Integer, Integer> items = new HashMap<>();
        Arrays.stream(group).forEach(kind -> items.merge(kinds.pool(kind), kinds.size(kind), Integer::sum));
        items.entrySet().removeIf(pool -> pool.getValue() <= kinds.spare(pool.getKey()));
        return new Forced(
                Arrays.stream(group)
                        .filter(kind -> items.containsKey(kinds.pool(kind)))
                        .toArray(),
                items.keySet().stream().mapToInt(kinds::spare).sum());
    }

    /** The most that they can weigh, if so many items of each kind are unused. */
    public long heaviest(int[] unused) {
        return weigh(unused, true, null);
    }

    public long lightest(int[] unused) {
        return weigh(unused, false, null);
    }

    /** By kind: how many items {@link #heaviest} leaves over. */
    public int[] heaviestItems(int[] unused) {
        int[] taken = new int[unused.length];
        weigh(unused, true, taken);
        return taken;
    }

    private long weigh(int[] unused, boolean heaviest, int @Nullable [] taken) {
        long sum = 0;
        for (int pool = 0; pool < pools.length; pool++) {
            int[] kinds = pools[pool];
            for (int i = 0, wanted = spare[pool]; wanted > 0 && i < kinds.length; i++) {
                int kind = kinds[heaviest ? i : kinds.length - 1 - i];
                int items = Math.min(wanted, unused[kind]);
                sum += items * weight[kind];
                wanted -= items;
                if (taken != null) {
                    taken[kind] = items;
                }
            }
        }
        return sum;
    }
}
