package clocktower.internal.engine.depthfirst;

import clocktower.common.Budget;
import clocktower.internal.automaton.Cursor;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.symmetry.BurnsideTerm;
import clocktower.internal.util.Lazy;
import java.math.BigInteger;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * A depth-first search of one term, as a job: for what a method with a structure leaves over. A part is some of the
 * prefixes of one length, by their numbers, so the parts are known before the rules are compiled.
 */
public final class PrefixSearch implements Job {
    /** A tree with fewer leaves than this is not cut. */
    private static final double FEWEST_LEAVES = 1e7;

    private final Supplier<SearchSpace> space;
    private final BurnsideTerm term;
    private final int parts;
    private final Lazy<Double> cost;
    private final Turns turns;

    /** Lets the searches of one count use the memory one after another. It holds the tables of the latest. */
    public static final class Turns {
        private @Nullable Tables latest;

        private synchronized Tables of(PrefixSearch owner) {
            if (latest == null || latest.owner != owner) {
                latest = null;
                latest = new Tables(owner);
            }
            return latest;
        }
    }

    private static final class Tables {
        final PrefixSearch owner;
        final SearchSpace space;
        final @Nullable SubproblemCache cache;

        /** Searches that no thread is using. */
        private final Deque<DepthFirstSearch> idle = new ArrayDeque<>();

        Tables(PrefixSearch owner) {
            this.owner = owner;
            space = owner.space.get();
            cache = SubproblemCache.of(space, space.model.instance.evaluator.budget());
        }

        synchronized DepthFirstSearch borrow() {
            if (!idle.isEmpty()) {
                return idle.remove();
            }
            Cursor cursor = space.cursor(owner.term);
            return new DepthFirstSearch(cursor, new Memoiser(cursor, cache, 0, false));
        }

        synchronized void giveBack(DepthFirstSearch search) {
            idle.add(search);
        }
    }

    /** @param space its own budget gives the memory, which all parts share */
    public PrefixSearch(Supplier<SearchSpace> space, BurnsideTerm term, int parts, Supplier<Double> cost, Turns turns) {
        this.space = space;
        this.term = term;
        this.parts = parts;
        this.cost = new Lazy<>(cost);
        this.turns = turns;
    }

    /** The parts for a tree of at most so many leaves, if it is one of so many trees. */
    public static int partsFor(double leaves, int trees) {
        return leaves < FEWEST_LEAVES ? 1 : Math.max(1, Math.min(512, 4096 / trees));
    }

    @Override
    public double cost() {
        return cost.get();
    }

    @Override
    public int parts() {
        return parts;
    }

    @Override
    public boolean isThreaded(int part) {
        return false;
    }

    /** Orders of kinds. */
    @Override
    public BigInteger share(int part, Budget budget) {
        Tables tables = turns.of(this);
        DepthFirstSearch search = tables.borrow();
        int kinds = tables.space.kinds().count();
        int length = 0;
        long prefixes = 1;
        for (; parts > 1 && kinds > 1 && prefixes < parts && length < search.path.size - 1; length++) {
            prefixes *= kinds;
        }
        int[] prefix = new int[length];
        BigInteger sum = BigInteger.ZERO;
        for (long code = part; code < prefixes; code += parts) {
            long rest = code;
            for (int place = length - 1; place >= 0; place--, rest /= kinds) {
                prefix[place] = (int) (rest % kinds);
            }
            if (search.cursor.moveTo(prefix)) {
                search.begin();
                search.run(budget);
                sum = sum.add(search.count());
            }
        }
        tables.giveBack(search);
        return sum;
    }
}
