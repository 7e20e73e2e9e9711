package clocktower.internal.engine;

import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.apache.commons.numbers.fraction.BigFraction;

/**
 * A count of paths through layers of states. It says only what follows from a state, so that threads, snapshots and a
 * cluster's shuffle can all hold the layers. Layers are numbered by <i>level</i>: root i stands at {@code i * depth}.
 *
 * @param depth the steps of each path
 * @param profile by level, in any unit: the expected work of expanding its states. It is asked only for progress
 * @param steps makes a step for each thread
 * @param valued whether paths carry a running result, so that a state holds a histogram in place of a count
 * @param layout the choices that the states depend on, beyond the problem
 * @param share gives a part's share from the numbers of paths by their {@link Step#value}
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record LayerSpec(
        List<Root> roots,
        int depth,
        Supplier<double[]> profile,
        Supplier<Step> steps,
        boolean valued,
        long[] layout,
        Function<Map<BigFraction, BigInteger>, BigInteger> share) {
    /** A first state, the weight of each path from it, and their running result so far. */
    @SuppressWarnings("ArrayRecordComponent") // Never compared.
    public record Root(long[] state, BigInteger weight, long result) {}

    /** Hears what follows from a state. */
    public interface Sink {
        /** The state starts the array, and its first word is not 0. The states of one level have one width. */
        void accept(long[] state, int width);

        /** So many ways lead on to the end, all with the value 0, by states that are not given. */
        default void finish(BigInteger ways) {
            throw new UnsupportedOperationException("only a sweep takes finished paths");
        }
    }

    /** One thread's way from a state to those that follow. */
    public interface Step {
        void expand(int level, long[] words, int from, Sink sink);

        /** While a sink hears a state: a path's running result there, from that before the step. */
        default long after(long result) {
            return result;
        }

        /** While a sink hears a last state: what a path with this result is counted under. */
        default BigFraction value(long[] state, long result) {
            return BigFraction.ZERO;
        }
    }

    /** The number of all paths from some roots. */
    public static LayerSpec paths(List<Root> roots, int depth, Supplier<double[]> profile, Supplier<Step> steps) {
        return new LayerSpec(
                roots,
                depth,
                profile,
                steps,
                false,
                new long[0],
                counts -> counts.getOrDefault(BigFraction.ZERO, BigInteger.ZERO));
    }

    public static LayerSpec paths(long[] root, int depth, Supplier<double[]> profile, Supplier<Step> steps) {
        return paths(List.of(new Root(root, BigInteger.ONE, 0)), depth, profile, steps);
    }

    public LayerSpec withValues() {
        return new LayerSpec(roots, depth, profile, steps, true, layout, share);
    }

    public LayerSpec times(BigInteger factor) {
        return new LayerSpec(roots, depth, profile, steps, valued, layout, share.andThen(factor::multiply));
    }

    public int levels() {
        return roots.size() * depth;
    }

    /** Whether the step from this level ends a path. */
    public boolean isLast(int level) {
        return (level + 1) % depth == 0;
    }

    /** By level: the fraction of all work that lies in it, and in the later levels of its root. */
    public double[] remaining() {
        double[] left = profile.get().clone();
        double sum = Arrays.stream(left).sum();
        for (int level = left.length - 1; level >= 0; level--) {
            double own = sum > 0 && Double.isFinite(sum) ? left[level] / sum : 1.0 / left.length;
            left[level] = own + (isLast(level) ? 0 : left[level + 1]);
        }
        return left;
    }
}
