package clocktower.internal.task.sample;

import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.internal.automaton.Cursor;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.depthfirst.DepthFirstSearch;
import clocktower.internal.engine.depthfirst.Memoiser;
import clocktower.internal.engine.depthfirst.SubproblemCache;
import clocktower.internal.model.Instance;
import clocktower.internal.model.Kinds;
import clocktower.internal.symmetry.BurnsideTerm;
import java.math.BigInteger;
import java.util.random.RandomGenerator;
import org.jspecify.annotations.Nullable;

/**
 * Draws uniformly from all valid orders, whatever the symmetry, by unranking through memoised counts. It remembers every
 * subproblem and uses one thread, so that the work, and with it the choice to use it, is the same on every machine.
 */
public final class CountingSampler {
    private final Kinds kinds;
    private final DepthFirstSearch search;
    private final BigInteger ordersOfKinds;

    /** For a ring that is counted with one kind at its first place, and turned after the draw: that kind. Else -1. */
    private final int pin;

    private CountingSampler(Kinds kinds, DepthFirstSearch search, int pin) {
        this.pin = pin;
        this.kinds = kinds;
        this.search = search;
        ordersOfKinds = search.count();
    }

    /**
     * Null if counting takes more than so many calls. A call with a wide key or a long count is charged as several,
     * which keeps the tables under some 100 bytes a call. Throws if the budget's time or memory is spent first. */
    public static @Nullable CountingSampler of(SearchSpace space, long maxCalls, Budget budget) {
        BurnsideTerm term = BurnsideSum.of(space).identity().pinnedFirst();
        Cursor cursor = space.cursor(term);
        // Where items are left out, each row is a kind, and each key takes a pass over them all.
        long calls = maxCalls / (space.kinds().isChoosing() ? 1 + space.kinds().count() / 8 : 1);
        if (StateCountEstimator.exceeds(cursor, calls, budget)) {
            return null;
        }
        // Dropping entries would cost calls, and so let memory decide how orders are drawn.
        SubproblemCache cache = new SubproblemCache(Long.MAX_VALUE / 4, budget.workers());
        DepthFirstSearch search = new DepthFirstSearch(cursor, new Memoiser(cursor, cache, 0, true));
        long memory = Math.max(Instance.FREE_TABLE_BYTES, space.memoryLeft(budget.memory()));
        search.begin();
        long work = 0;
        long charged = 0;
        while (search.run() == DepthFirstSearch.Status.PAUSED) {
            budget.check();
            int words = cursor.path.length < cursor.path.size ? cursor.writeKey() : 0;
            work += (search.steps - charged)
                    * (1L + words / 3 + search.countAt(cursor.path.length).bitLength() / 512);
            charged = search.steps;
            if (work > calls) {
                return null;
            } else if (cache.grownBytes() > memory && cache.bytes() > memory) {
                throw StoppedException.outOfMemory();
            }
        }
        return new CountingSampler(
                space.kinds(),
                search,
                term.fixes().isEmpty() ? -1 : term.fixes().get(0).y());
    }

    public boolean isEmpty() {
        return ordersOfKinds.signum() == 0;
    }

    /** The number of valid printed orders. */
    public BigInteger size() {
        BigInteger orders = ordersOfKinds.multiply(kinds.fillings(1));
        return pin < 0
                ? orders
                : orders.multiply(BigInteger.valueOf(search.path.size)).divide(BigInteger.valueOf(kinds.size(pin)));
    }

    /** The rows of a uniformly drawn order. There must be one. Not for two threads at once. */
    public int[] draw(RandomGenerator random) {
        Cursor cursor = search.cursor;
        cursor.moveTo(new int[0]);
        BigInteger rank = below(ordersOfKinds, random);
        while (cursor.path.length < cursor.path.size) {
            rank = descend(rank);
        }
        int[] rows = new int[cursor.path.size];
        int[][] bags = new int[kinds.count()][];
        int[] left = new int[kinds.count()];
        // Every order has the same number of turns that start with the pinned kind, so all stay equally likely.
        int turn = pin < 0 ? 0 : (int) below(rows.length, random);
        for (int place = 0; place < rows.length; place++) {
            int kind = cursor.path.kindAt[(place + turn) % rows.length];
            if (left[kind] == 0) {
                bags[kind] = kinds.members(kind);
                left[kind] = bags[kind].length;
            }
            int pick = (int) below(left[kind]--, random);
            rows[place] = bags[kind][pick];
            bags[kind][pick] = bags[kind][left[kind]];
        }
        return rows;
    }

    /** Steps to the child that holds the order of this rank, and gives its rank there. */
    private BigInteger descend(BigInteger rank) {
        Cursor cursor = search.cursor;
        BigInteger rest = rank;
        for (int word = 0; ; word++) {
            for (long open = cursor.allowed(word); open != 0; open &= open - 1) {
                if (cursor.push(64 * word + Long.numberOfTrailingZeros(open))) {
                    if ((open & (open - 1)) == 0 && word == kinds.words() - 1) {
                        return rest;
                    }
                    search.begin();
                    while (search.run() == DepthFirstSearch.Status.PAUSED) {
                        // Nearly always remembered, and never more work than filling took.
                    }
                    BigInteger count = search.count();
                    if (rest.compareTo(count) < 0) {
                        return rest;
                    }
                    rest = rest.subtract(count);
                    cursor.pop();
                }
            }
        }
    }

    /** Made from whole longs by rejection, so that a seed gives the same number on every Java version. */
    private static BigInteger below(BigInteger bound, RandomGenerator random) {
        while (true) {
            BigInteger bits = BigInteger.ZERO;
            for (int have = 0; have < bound.bitLength(); have += 63) {
                int wanted = Math.min(63, bound.bitLength() - have);
                bits = bits.shiftLeft(wanted).or(BigInteger.valueOf(random.nextLong() >>> -wanted));
            }
            if (bits.compareTo(bound) < 0) {
                return bits;
            }
        }
    }

    private static long below(int bound, RandomGenerator random) {
        long number = 0;
        while (bound > 1 && (number = random.nextLong() >>> Long.numberOfLeadingZeros(bound - 1)) >= bound) {
            // Rejected, so that all numbers are equally likely.
        }
        return number;
    }
}
