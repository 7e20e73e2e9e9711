package clocktower.internal.task.sample;

import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.internal.constraint.Model;
import clocktower.internal.engine.local.ScoredOrder;
import clocktower.internal.model.Instance;
import clocktower.internal.semantics.Orders;
import clocktower.internal.util.SplitMix64;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Walks to near the end, and then goes on with a chance in proportion to that of the walk's using up just the items that
 * are left. Those chances are worked out for all that can be left, so the last places are filled without fail. Each valid
 * order is as likely as the walk alone would make it, times one constant. The longer the tail, the larger that is.
 */
final class WalkWithTail implements Proposal {
    /** What a table's entry takes beside its numbers, in numbers. */
    private static final int ENTRY_CELLS = 12;

    /** The walks that are taken side by side. */
    private static final int WALKS = 64;

    private final TiltedWalk walk;
    private final int[][] bags;
    private final int[] sizes;
    private final int n;
    private final ScoredOrder scored;
    private final Budget budget;

    /** By kind: what one unused item adds to the code of all that are left. */
    private final long[] units;

    /** By the number of places left, the code of the items left, and the state: the chance that the walk uses those. */
    private final List<Map<Long, double[]>> tails = new ArrayList<>();

    private final int[] kindAt;
    private final int[] left;

    // What the last walks came to.
    private final int[] ends = new int[WALKS];
    private final long[] used = new long[WALKS];
    private final byte[] walked;

    private long cells;
    private double greatest = 1;

    private WalkWithTail(TiltedWalk walk, int[][] bags, int[] sizes, ScoredOrder scored, Budget budget) {
        this.walk = walk;
        this.bags = bags;
        this.sizes = sizes;
        this.scored = scored;
        this.budget = budget;
        n = walk.chances.length;
        kindAt = new int[n];
        left = sizes.clone();
        walked = new byte[n * WALKS];
        units = new long[sizes.length + 1];
        units[0] = 1;
        for (int kind = 0; kind < sizes.length; kind++) {
            units[kind + 1] = units[kind] * (sizes[kind] + 1);
        }
        double[] whole = new double[walk.automaton.states[n]];
        Arrays.fill(whole, 1);
        tails.add(Map.of(0L, whole));
    }

    /** With no tail yet. Null if the kinds are too many, or the model gives the walk nothing to follow. */
    static @Nullable WalkWithTail of(Model model, ScoredOrder scored) {
        int[][] bags = Proposal.bags(model.instance.kinds);
        int[] sizes = Arrays.stream(bags).mapToInt(bag -> bag.length).toArray();
        double codes = Arrays.stream(sizes).asDoubleStream().reduce(1, (product, size) -> product * (size + 1));
        LayeredAutomaton automaton = codes < 0x1p62 && model.instance.problem.placesAll() ? Relaxation.of(model) : null;
        if (automaton == null) {
            return null;
        }
        Budget budget = model.instance.evaluator.budget();
        TiltedWalk walk = new TiltedWalk(automaton, sizes, budget);
        return walk.isStuck() ? null : new WalkWithTail(walk, bags, sizes, scored, budget);
    }

    /** Lengthens the tail as far as so many numbers allow. Throws if they need more than the budget's memory. */
    void grow(long mostCells) {
        while (tails.size() <= n) {
            Map<Long, double[]> longer = longer(mostCells - cells);
            if (longer == null) {
                return;
            }
            cells += (long) longer.size() * (walk.automaton.states[n - tails.size()] + ENTRY_CELLS);
            if (Double.BYTES * cells > Math.max(Instance.FREE_TABLE_BYTES, budget.memory())) {
                throw StoppedException.outOfMemory();
            }
            tails.add(longer);
            greatest = longer.values().stream()
                    .flatMapToDouble(Arrays::stream)
                    .max()
                    .orElse(0);
        }
    }

    private @Nullable Map<Long, double[]> longer(long room) {
        int place = n - tails.size();
        int states = walk.automaton.states[place];
        int[] next = walk.automaton.next[place];
        double[] chances = walk.chances[place];
        Map<Long, double[]> longer = new LinkedHashMap<>();
        for (Map.Entry<Long, double[]> tail : tails.get(tails.size() - 1).entrySet()) {
            budget.check();
            double[] later = tail.getValue();
            for (int kind = 0; kind < sizes.length; kind++) {
                boolean hasMore = tail.getKey() % units[kind + 1] / units[kind] < sizes[kind];
                double[] sums = null;
                for (int state = 0, at = kind; hasMore && state < states; state++, at += sizes.length) {
                    if (chances[at] > 0 && later[next[at]] > 0) {
                        sums = sums != null
                                ? sums
                                : longer.computeIfAbsent(tail.getKey() + units[kind], fresh -> new double[states]);
                        sums[state] += chances[at] * later[next[at]];
                    }
                }
            }
            if ((long) longer.size() * (states + ENTRY_CELLS) > room) {
                return null;
            }
        }
        return longer;
    }

    /** The first valid order that some walks give. */
    @Override
    public int @Nullable [] propose(SplitMix64 random) {
        int head = n + 1 - tails.size();
        walk.walk(head, units, ends, used, walked, random);
        scored.counter.add(WALKS * (head / 3 + 4L));
        for (int lane = 0; lane < WALKS; lane++) {
            long code = units[sizes.length] - 1 - used[lane];
            int[] order =
                    random.nextDouble() * greatest < chance(head, code, ends[lane]) ? finish(lane, code, random) : null;
            if (order != null && scored.admits(order)) {
                return order;
            }
        }
        return null;
    }

    /** Null if the walk took too many of a kind, which its code can hide by overflowing. */
    private int @Nullable [] finish(int lane, long codeLeft, SplitMix64 random) {
        int head = n + 1 - tails.size();
        System.arraycopy(sizes, 0, left, 0, sizes.length);
        for (int place = 0; place < head; place++) {
            kindAt[place] = walked[place * WALKS + lane];
            if (left[kindAt[place]]-- == 0) {
                return null;
            }
        }
        long code = codeLeft;
        int state = ends[lane];
        for (int place = head; place < n; place++) {
            int kind = stepInTail(place, code, state, random);
            kindAt[place] = kind;
            left[kind]--;
            code -= units[kind];
            state = walk.automaton.next[place][state * sizes.length + kind];
        }
        scored.counter.add(4L * (n - head) * sizes.length + n);
        return Orders.dealt(kindAt, bags, random);
    }

    private double chance(int length, long code, int state) {
        double[] chances = tails.get(n - length).get(code);
        return chances == null ? 0 : chances[state];
    }

    private int stepInTail(int place, long code, int state, SplitMix64 random) {
        double rest = random.nextDouble() * chance(place, code, state);
        int chosen = -1;
        for (int kind = 0, at = state * sizes.length; kind < sizes.length && rest >= 0; kind++, at++) {
            double step = left[kind] == 0 ? 0 : walk.chances[place][at];
            double share = step == 0 ? 0 : step * chance(place + 1, code - units[kind], walk.automaton.next[place][at]);
            chosen = share > 0 ? kind : chosen;
            rest -= share;
        }
        return chosen;
    }
}
