package clocktower.internal.constraint.sum;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.model.WeightedSum;
import clocktower.internal.util.WeightIndex;
import org.jspecify.annotations.Nullable;

/** Cuts a path by its {@link Covers}, and on a ring by the {@link ChainBound}. */
final class CoverBound extends Propagator {
    private final WeightedSum weights;
    private final long[] weight;
    private final int width;
    private final WeightIndex byWeight;
    private final Covers covers;
    private final long[] before;
    private final @Nullable ChainBound chains;

    /** By length: the unused items, as the chain bound ranks them. */
    private final long[] unused;

    CoverBound(Path path, WeightedSum weights) {
        super(path, "cover bound");
        this.weights = weights;
        weight = weights.of[0];
        width = weights.width();
        byWeight = new WeightIndex(weight);
        covers = new Covers(path.kinds, path.ring, weights);
        before = covers.before;
        chains = covers.chains;
        unused = new long[chains == null ? 0 : path.size + 1];
    }

    @Override
    public boolean masks(int place) {
        return place >= width - 1;
    }

    @Override
    public long allowed(int word, long open) {
        return byWeight.between(covers.needed(path.length + 1) - before[path.length], Long.MAX_VALUE / 2, word, open);
    }

    @Override
    public boolean start() {
        int length = path.length;
        for (int place = 0; path.ring && place < Math.min(length, width - 1); place++) {
            before[place + 1] = before[place] + weight[path.kindAt[place]];
        }
        before[length] = covers.total - weights.total(0, path.left);
        int tail = Math.max(0, length - width + 1);
        for (int place = length - 1; place >= tail; place--) {
            before[place] = before[place + 1] - weight[path.kindAt[place]];
        }
        if (chains != null) {
            unused[length] = chains.ranks(path.left);
        }
        return length < width - 1 ? covers.mayFit() : covers.fit(tail, length);
    }

    @Override
    public boolean checks(int place) {
        return place < path.size - 1;
    }

    @Override
    public boolean admits() {
        int length = path.length;
        int last = path.last();
        before[length] = before[length - 1] + weight[last];
        if (chains != null) {
            unused[length] = unused[length - 1] ^ chains.rank(last, path.left[last]);
        }
        return length < width - 1
                || (covers.fit(length < width + 1 ? 0 : length, length)
                        && covers.letNeighboursDiffer(length)
                        && (chains == null || chains.fit(length, unused[length])));
    }

    @Override
    public double slack() {
        return path.length < width || path.length == path.size ? 0 : (double) covers.allSlack(path.length);
    }

    @Override
    public String explain() {
        int length = path.length;
        if (length > 0) {
            before[length] = before[length - 1] + weight[path.last()];
        }
        for (int first = 0; first <= length; first++) {
            long spare = before[first] - covers.needed(first);
            if (spare < 0) {
                return "windows laid end to end from place " + (first + 1) + " miss their limits by "
                        + weights.text(weights.isMirrored() ? spare : -spare);
            }
        }
        long spare = weights.isMirrored() ? -covers.allSlack(length) : covers.allSlack(length);
        return "the " + covers.openWindows(length) + " open windows have " + weights.text(spare) + " to spare, "
                + (covers.letNeighboursDiffer(length)
                        ? "too little for places " + width + " apart to rise and fall through all the unused values"
                        : "but every other one needs some, as neighbouring windows cannot have equal sums");
    }
}
