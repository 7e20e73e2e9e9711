package clocktower.internal.scoring;

import clocktower.internal.util.SplitMix64;
import clocktower.problem.Items;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * An order, and a proposed change to it. Each change is proposed exactly as often as the one that undoes it, provided
 * that the anchor is drawn uniformly.
 */
public final class LocalMove {
    private static final int NEAR = 128;

    public final int[] before;
    public final int[] after;

    /** The places whose kind changes. The first {@link #seams} are those that get new neighbours. */
    public final int[] places;

    public int count;
    public int seams;

    private final int[] kindOf;
    private final boolean ring;
    private final int n;

    // The stretch that the change lies in. It may wrap round a ring.
    private int from;
    private int length;

    /** How many places at each end of the stretch are affected. */
    private int ends;

    /** The places of a change that lies in no one stretch. */
    private final int[] scattered;

    private int scatteredCount;

    /** Null where an order holds all of the items. */
    private @Nullable Spares spares;

    /** The rows that may take another's place, and how many copies of each the order leaves. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    private record Spares(Items items, int[][] pools, int[] left) {
        /** The rows that share a row's pool, rising. */
        int[] poolOf(int row) {
            return pools[items.choice().poolOfRow().get(row)];
        }
    }

    public LocalMove(int n, boolean ring, int[] kindOf) {
        this.n = n;
        this.ring = ring;
        this.kindOf = kindOf;
        before = new int[n];
        after = new int[n];
        places = new int[n];
        scattered = new int[n];
    }

    /** If an order holds only some of these items, some changes will put an unused one in place of a used one. */
    public LocalMove choosingFrom(Items items) {
        spares = n == items.size()
                ? null
                : new Spares(items, items.choice().pools(), new int[items.rows().size()]);
        return this;
    }

    public void start(int[] order) {
        Spares unused = spares;
        if (unused != null) {
            Arrays.setAll(unused.left, unused.items::copies);
            Arrays.stream(order).forEach(row -> unused.left[row]--);
        }
        System.arraycopy(order, 0, before, 0, n);
        System.arraycopy(order, 0, after, 0, n);
    }

    /** Proposes a change that starts or ends at the anchor. It needs two places, and must be settled before the next. */
    public void propose(int anchor, SplitMix64 random) {
        if (spares != null && (n < 2 || random.nextInt(2) == 0)) {
            replace(anchor, spares, random);
            return;
        }
        int sort = random.nextInt(16);
        // Far exchanges are cheap and mix best; a long stretch is dear to move, and tight rules favour near changes.
        int reach = n > NEAR && random.nextInt(8) > 0 ? NEAR : n - 1;
        int other = sort < 5 ? random.nextInt(n) : anchor + random.small(reach) * (2 * random.nextInt(2) - 1);
        clear();
        if (other == anchor || (!ring && (other < 0 || other >= n))) {
            return;
        }
        from = Math.min(anchor, other) < 0 ? other + n : Math.min(anchor, other);
        length = Math.abs(other - anchor) + 1;
        if (sort == 0 || sort == 5) {
            exchange(random.small(Math.min(length / 2, 16)));
        } else if (sort < 9) {
            exchange(1);
        } else if (sort < 12) {
            reverse();
        } else {
            int few = sort < 14 ? 1 : random.small(length - 1);
            turn(random.nextInt(2) == 0 ? few : length - few);
        }
    }

    /** Rows are drawn, and not copies, so that orders which print alike count once. */
    private void replace(int place, Spares unused, SplitMix64 random) {
        int row = fromPoolOf(place, unused, random);
        clear();
        if (unused.left[row] > 0) {
            scatter(place, row);
        }
    }

    /**
     * Proposes to put random rows of two places' pools there, either way round. That can keep a balance which one new
     * row would upset, and can move a pool to a place that admits only another of its rows.
     */
    public void proposeTwoSpares(SplitMix64 random) {
        Spares unused = Objects.requireNonNull(spares);
        clear();
        int one = random.nextInt(n);
        int other = random.nextInt(n);
        boolean crosses = random.nextInt(2) == 0;
        int first = fromPoolOf(crosses ? other : one, unused, random);
        int second = fromPoolOf(crosses ? one : other, unused, random);
        int[] onePool = unused.poolOf(first);
        int[] otherPool = unused.poolOf(second);
        if (onePool != otherPool && onePool.length == otherPool.length && random.nextInt(2) == 0) {
            // Pools are mostly versions of items, listed alike. To exchange two items' versions keeps their numbers.
            first = onePool[Arrays.binarySearch(otherPool, before[crosses ? one : other])];
            second = otherPool[Arrays.binarySearch(onePool, before[crosses ? other : one])];
        }
        unused.left[before[one]]++;
        unused.left[before[other]]++;
        boolean possible = one != other && unused.left[first] > 0 && unused.left[second] > (first == second ? 1 : 0);
        unused.left[before[one]]--;
        unused.left[before[other]]--;
        if (possible) {
            scatter(one, first);
            scatter(other, second);
        }
    }

    private int fromPoolOf(int place, Spares unused, SplitMix64 random) {
        int[] pool = unused.poolOf(before[place]);
        return pool[random.nextInt(pool.length)];
    }

    /**
     * Proposes that the items with one label change places with those with another, first with first, if they are
     * equally many. That keeps their lags and repeats. The labels are given by row.
     */
    public void proposeGroups(int[] labels, SplitMix64 random) {
        clear();
        int one = labels[before[random.nextInt(n)]];
        int other = labels[before[random.nextInt(n)]];
        int ones = 0;
        int others = 0;
        // Until the change is known, its places hold those of the one label from the front, and the other's from the
        // back.
        for (int place = 0; place < n && one != other; place++) {
            int label = labels[before[place]];
            if (label == one) {
                places[ones++] = place;
            } else if (label == other) {
                places[n - ++others] = place;
            }
        }
        int size = ones == others ? ones : 0;
        for (int i = 0; i < size; i++) {
            scattered[2 * i] = places[i];
            scattered[2 * i + 1] = places[n - 1 - i];
        }
        for (int i = 0; i < 2 * size; i++) {
            scatter(scattered[i], before[scattered[i ^ 1]]);
        }
    }

    private void clear() {
        count = 0;
        seams = 0;
        ends = 0;
    }

    private void scatter(int place, int row) {
        scattered[scatteredCount++] = place;
        after[place] = row;
        if (kindOf[row] != kindOf[before[place]]) {
            places[count++] = place;
            seams = count;
        }
    }

    /** Exchanges so many items at one end of the stretch with those at the other. */
    private void exchange(int size) {
        ends = size;
        for (int i = 0; i < size; i++) {
            put(i, length - size + i);
            put(length - size + i, i);
        }
        seams = count;
    }

    private void reverse() {
        ends = (length + 1) / 2;
        for (int i = 0; i < length / 2; i++) {
            put(i, length - 1 - i);
            put(length - 1 - i, i);
            seams = i == 0 ? count : seams;
        }
    }

    /** Takes so many items from the front of the stretch to its back. */
    private void turn(int size) {
        ends = (length + 1) / 2;
        int cut = length - size;
        put(0, size);
        put(length - 1, size - 1);
        if (cut > 1) {
            put(cut - 1, length - 1);
        }
        if (size > 1) {
            put(cut, 0);
        }
        seams = count;
        for (int i = 1; i < cut - 1; i++) {
            put(i, i + size);
        }
        for (int i = cut + 1; i < length - 1; i++) {
            put(i, i - cut);
        }
    }

    private void put(int offset, int source) {
        int place = at(offset);
        after[place] = before[at(source)];
        if (kindOf[after[place]] != kindOf[before[place]]) {
            places[count++] = place;
        }
    }

    private int at(int offset) {
        return from + offset < n ? from + offset : from + offset - n;
    }

    /** Whether one of the {@link #places} changes for those who see these kinds. */
    boolean changes(int index, int[] kinds) {
        return kinds[before[places[index]]] != kinds[after[places[index]]];
    }

    /** Makes the change or forgets it, and tells how many places that took. */
    public int settle(boolean accepted) {
        int[] source = accepted ? after : before;
        int[] target = accepted ? before : after;
        for (int i = 0; i < ends; i++) {
            target[at(i)] = source[at(i)];
            target[at(length - 1 - i)] = source[at(length - 1 - i)];
        }
        int settled = 2 * ends + scatteredCount;
        while (scatteredCount > 0) {
            int place = scattered[--scatteredCount];
            if (accepted && spares != null) {
                spares.left[before[place]]++;
                spares.left[after[place]]--;
            }
            target[place] = source[place];
        }
        return settled;
    }
}
