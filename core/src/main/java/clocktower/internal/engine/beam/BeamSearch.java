package clocktower.internal.engine.beam;

import clocktower.common.Budget;
import clocktower.internal.automaton.Cursor;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.objective.CostAutomaton;
import clocktower.internal.objective.CostModel;
import clocktower.internal.objective.Cutoff;
import clocktower.internal.objective.Incumbent;
import clocktower.internal.symmetry.BurnsideTerm;
import clocktower.internal.util.SplitMix64;
import java.util.Arrays;
import java.util.function.Function;

/**
 * Complete anytime beam search (Zhang, 1998; Kuroiwa and Beck, 2023) over a model's states. Each round fills the places
 * level by level, keeps the prefixes with the least bounds, and is wider than the last. The least bound that a round
 * dropped is a floor, so a round that dropped nothing is a proof.
 */
public final class BeamSearch {
    private static final int GROWTH = 4;
    private static final int MOST_WIDTH = 1 << 24;

    private final CostModel costs;
    private final Cutoff cutoff;
    private final Budget budget;
    private final Cursor cursor;
    private final Path path;
    private final CostAutomaton[] terms;
    private final int resources;

    /** By length: the {@linkplain BeamLevel#steps steps} of the prefixes kept, and the index of the cursor's own. */
    private final long[][] levels;

    private final int[] trail;
    private final int[] unused;
    private final boolean[] next;
    private final long[] step;
    private final long[] rest;
    private final long[] record;
    private final SplitMix64 random = new SplitMix64(0);
    private int width = 1;
    private int mostKeyWords;
    private long keptBefore;

    /** The space's kinds must be those of the costs. The beam takes at most the budget's memory. */
    public BeamSearch(SearchSpace space, CostModel costs, Incumbent incumbent, Budget budget) {
        this.costs = costs;
        this.budget = budget;
        cutoff = new Cutoff(costs, incumbent);
        SearchSpace rules = space.withoutRenaming(constraint -> !costs.replaces(constraint));
        BurnsideTerm term = (CostModel.turnsFreely(costs.instance)
                        ? BurnsideSum.of(space)
                        : BurnsideSum.showingAll(space))
                .identity();
        for (Function<Path, Propagator> more : costs.propagators()) {
            rules = rules.with(more);
        }
        cursor = rules.cursor(term);
        path = cursor.path;
        terms = cursor.propagators().stream()
                .filter(CostAutomaton.class::isInstance)
                .toArray(CostAutomaton[]::new);
        resources = Arrays.stream(terms).mapToInt(CostAutomaton::resources).sum();
        levels = new long[path.size + 1][];
        trail = new int[path.size + 1];
        unused = new int[path.left.length];
        next = new boolean[unused.length];
        step = new long[unused.length];
        rest = new long[unused.length];
        record = new long[cursor.key.words.length + resources];
    }

    /** One more round. False if there is no room for a wider one. Throws if the budget is spent. */
    public boolean round() {
        cursor.moveTo(new int[0]);
        long[] costsSoFar = {0};
        long leastDropped = Long.MAX_VALUE;
        long kept = 0;
        for (int length = 0; length < path.size && costsSoFar.length > 0; length++) {
            BeamLevel level = new BeamLevel(width, resources, costs.rounding);
            for (int index = 0; index < costsSoFar.length; index++) {
                if (index % 16 == 0) {
                    budget.check();
                }
                moveTo(length, index);
                expand(index, costsSoFar[index], level);
            }
            level.trim();
            levels[length + 1] = Arrays.copyOf(level.steps, level.size);
            costsSoFar = Arrays.copyOf(level.costs, level.size);
            kept += level.size;
            leastDropped = Math.min(leastDropped, level.leastDropped);
            long floor = leastDropped;
            for (int index = 0; index < level.size; index++) {
                floor = Math.min(floor, level.bound(index));
            }
            cutoff.raiseFloor(floor);
        }
        Arrays.fill(levels, null);
        long room = budget.memory() / (8L * (path.size + 1) + BeamLevel.bytesEach(mostKeyWords, resources));
        // Where the work grows more slowly than the width, the states are running out, and a proof is near.
        long growth = width > 16 && kept < 3 * keptBefore ? GROWTH * GROWTH : GROWTH;
        keptBefore = kept;
        int wider = (int) Math.min(growth * width, Math.min(room, MOST_WIDTH));
        boolean grows = wider > width;
        width = Math.max(width, wider);
        return grows;
    }

    /** Goes to a prefix by way of what it shares with the path. */
    private void moveTo(int length, int index) {
        int shared = length;
        for (int at = index; shared > 0 && (shared > path.length || trail[shared] != at); shared--) {
            trail[shared] = at;
            at = (int) (levels[shared][at] >> 32);
        }
        while (path.length > shared) {
            cursor.pop();
        }
        while (path.length < length) {
            cursor.push((int) levels[path.length + 1][trail[path.length + 1]]);
        }
    }

    private void expand(int parent, long cost, BeamLevel level) {
        int count = 0;
        for (int word = 0; word < path.free.length; word++) {
            long allowed = cursor.allowed(word);
            for (long free = path.free[word]; free != 0; free &= free - 1) {
                int kind = 64 * word + Long.numberOfTrailingZeros(free);
                unused[count++] = kind;
                next[kind] = (allowed & free & -free) != 0;
                step[kind] = 0;
                rest[kind] = 0;
            }
        }
        for (CostAutomaton term : terms) {
            term.price(unused, count, next, step, rest);
        }
        boolean isLast = path.length == path.size - 1;
        long ceiling = cutoff.ceiling();
        for (int i = 0; i < count; i++) {
            int kind = unused[i];
            long soFar = cost + step[kind];
            long bound = isLast ? soFar : soFar + rest[kind];
            if (!next[kind] || bound >= ceiling || soFar > CostModel.MOST) {
                continue;
            }
            long chance = random.nextLong();
            if ((isLast || level.wants(BeamLevel.rank(bound, chance))) && cursor.push(kind)) {
                if (isLast) {
                    cutoff.offer(path.kindAt);
                } else {
                    for (CostAutomaton term : terms) {
                        bound += term.lookAhead();
                    }
                    long rank = BeamLevel.rank(bound, chance);
                    if (bound < ceiling && level.wants(rank)) {
                        level.add((long) parent << 32 | kind, soFar, rank, record, writeRecord());
                    }
                }
                cursor.pop();
            }
        }
    }

    /** Gives the width of the key. */
    private int writeRecord() {
        int words = cursor.writeKey();
        mostKeyWords = Math.max(mostKeyWords, words);
        System.arraycopy(cursor.key.words, 0, record, 0, words);
        int at = words;
        for (int term = 0; at < words + resources; term++) {
            for (int index = 0; index < terms[term].resources(); index++) {
                record[at++] = terms[term].resource(index);
            }
        }
        return words;
    }
}
