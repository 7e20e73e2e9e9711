package clocktower.internal.task.count;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.internal.automaton.Cursor;
import clocktower.internal.automaton.Technique;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.LayerSpec;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.depthfirst.DepthFirstSearch;
import clocktower.internal.engine.depthfirst.Memoiser;
import clocktower.internal.engine.depthfirst.SubproblemCache;
import clocktower.internal.engine.layered.LayeredJob;
import clocktower.internal.engine.layered.Sweep;
import clocktower.internal.model.Feature;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.Values;
import clocktower.internal.semantics.Windows;
import clocktower.internal.task.estimate.TreeSize;
import clocktower.internal.util.Lazy;
import clocktower.problem.Expr;
import clocktower.problem.Problem;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Any problem as layers of its automata's states, with a root for each term of Burnside's sum. Its share is that whole
 * sum. With a value, each state carries a histogram of the value's running result.
 */
public final class StateLayers implements LayeredJob {
    private static final long[] ROOT = {1};

    /** Layers are worth their keep if they leave at most this fraction of the tree. */
    private static final double MERGING = 0.2;

    private final SearchSpace space;
    private final BurnsideSum burnside;
    private final boolean valued;
    private final Lazy<List<TreeSize>> trees;

    /** For the states that are too wide to save. */
    private final Lazy<@Nullable SubproblemCache> cache;

    private StateLayers(SearchSpace space, BurnsideSum burnside, boolean valued, Budget budget) {
        this.space = space;
        this.burnside = burnside;
        this.valued = valued;
        trees = new Lazy<>(() -> burnside.list().stream()
                .map(term -> TreeSize.of(
                        space, term, 5 * TreeSize.FEW_STEPS / burnside.list().size(), budget))
                .toList());
        cache = new Lazy<>(() -> SubproblemCache.of(space, budget.withMemory(budget.memory() / 4)));
    }

    static StateLayers of(SearchSpace space, BurnsideSum burnside, Budget budget) {
        return new StateLayers(space, burnside, false, budget);
    }

    /**
     * The value must have a meaning as the problem's objective.
     *
     * @param portable whether the states must not depend on the budget's memory
     */
    public static StateLayers byValue(Problem problem, Expr typed, boolean portable, Budget budget) {
        Evaluator evaluator = new Evaluator(problem, budget);
        Expr value = new Windows(problem, evaluator).whole(typed);
        Feature seen = Feature.along(null, value, evaluator);
        Set<Technique> all = EnumSet.allOf(Technique.class);
        SearchSpace space = portable
                ? SearchSpace.reproducible(problem, all, budget, kinds -> kinds.refinedBy(seen))
                : SearchSpace.of(problem, all, budget, kinds -> kinds.refinedBy(seen));
        // A ring is pinned only if its turns count as one: the value may tell them apart where the rules do not.
        return new StateLayers(
                space.with(path -> new ValueMeter(path, space.model.instance, value)),
                BurnsideSum.showingAll(space),
                true,
                budget);
    }

    /** The values that some class has, rising, with their counts, from the numbers of paths. */
    public Map<BigFraction, BigInteger> classes(Map<BigFraction, BigInteger> paths) {
        Map<BigFraction, BigInteger> counts = new TreeMap<>(Values::compare);
        paths.forEach((value, sum) -> counts.put(value, sum.divide(burnside.divisor())));
        counts.values().removeIf(count -> count.signum() == 0);
        return counts;
    }

    /** Whether probes find that many prefixes share their states. */
    public boolean merges() {
        TreeSize tree = trees.get().get(0);
        return tree.calls() < MERGING * tree.prefixes();
    }

    /** What the constraints' tables leave of a budget. Ask after {@link #layers}, which makes them. */
    public Budget roomIn(Budget budget) {
        return budget.withMemory(space.memoryLeft(budget.memory()));
    }

    /** Layers meet the states that a depth-first search does, and pack and unpack each. */
    @Override
    public double cost() {
        return 3 * trees.get().stream().mapToDouble(TreeSize::nanos).sum();
    }

    @Override
    public BigInteger share(int part, Snapshots snapshots, Budget budget) {
        Cursor unused = space.cursor(burnside.identity());
        return Sweep.share(this, part, snapshots, roomIn(budget));
    }

    @Override
    public LayerSpec layers() {
        long result = valued ? meter(space.cursor(burnside.identity())).atRoot() : 0;
        LayerSpec paths = LayerSpec.paths(
                burnside.list().stream()
                        .map(term -> new LayerSpec.Root(ROOT, term.weight(), result))
                        .toList(),
                space.problem().size(),
                () -> trees.get().stream()
                        .flatMapToDouble(tree -> Arrays.stream(tree.callsFrom()))
                        .toArray(),
                Placing::new);
        return valued ? paths.withValues() : paths;
    }

    private static ValueMeter meter(Cursor cursor) {
        return (ValueMeter) cursor.propagators().stream()
                .filter(ValueMeter.class::isInstance)
                .findFirst()
                .orElseThrow();
    }

    private final class Placing implements LayerSpec.Step {
        private int term = -1;
        private @Nullable Cursor current;
        private @Nullable ValueMeter meter;

        @Override
        public void expand(int level, long[] words, int from, LayerSpec.Sink sink) {
            int length = level % space.problem().size();
            Cursor cursor = current;
            if (cursor == null || length == 0 || term != level / cursor.path.size) {
                term = level / space.problem().size();
                cursor = space.cursor(burnside.list().get(term));
                current = cursor;
                meter = valued ? meter(cursor) : null;
            }
            if (length > 0) {
                cursor.load(length, words, from);
            }
            for (int word = 0; word < cursor.path.free.length; word++) {
                for (long open = cursor.allowed(word); open != 0; open &= open - 1) {
                    if (cursor.push(64 * word + Long.numberOfTrailingZeros(open))) {
                        pass(cursor, sink);
                        cursor.pop();
                    }
                }
            }
        }

        private void pass(Cursor cursor, LayerSpec.Sink sink) {
            if (cursor.path.length == cursor.path.size) {
                sink.accept(ROOT, 1);
                return;
            }
            int width = cursor.save();
            if (width > 0) {
                sink.accept(cursor.saved(), width);
            } else if (valued) {
                throw new BadInputException(
                        "this problem is too large to count by a value: one state would take over 64 KB");
            } else {
                DepthFirstSearch search = new DepthFirstSearch(cursor, new Memoiser(cursor, cache.get(), term, false));
                search.begin();
                search.run(space.model.instance.evaluator.budget());
                sink.finish(search.count());
            }
        }

        @Override
        public long after(long result) {
            return meter == null ? result : meter.after(result);
        }

        @Override
        public BigFraction value(long[] state, long result) {
            return meter == null ? BigFraction.ZERO : Values.fraction(meter.value(result));
        }
    }
}
