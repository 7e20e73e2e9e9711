package clocktower.internal.task.estimate;

import clocktower.common.Budget;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.symmetry.BurnsideTerm;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;

/**
 * The likely size of a depth-first search, from Knuth's probes.
 *
 * @param callsFrom by length: the calls that are made from there, if each different subproblem is solved once
 * @param prefixes all calls, if nothing is remembered
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record TreeSize(double[] callsFrom, double prefixes) {
    /** The placements that a first, quick look tries. */
    public static final double FEW_STEPS = 20_000;

    /** What entering a prefix costs a depth-first search, with its bounds and its cache. */
    public static final double NANOS_PER_CALL = 120;

    /** What a cache needs, roughly, to lose nothing that matters. */
    private static final double BYTES_PER_CALL = 8;

    /** From about so many placements, but at least one probe. It is the same on every run. */
    public static TreeSize of(SearchSpace space, BurnsideTerm term, double steps, Budget budget) {
        int probes = (int) Math.max(1, steps / stepsPerProbe(space));
        return KnuthEstimator.size(space, new BurnsideSum(List.of(term), BigInteger.ONE), probes, budget);
    }

    public static double stepsPerProbe(SearchSpace space) {
        return (double) space.problem().size() * space.kinds().count() / 2;
    }

    public double calls() {
        return 1 + Arrays.stream(callsFrom).sum();
    }

    /**
     * The calls of a real search with so many bytes. They lie between {@link #calls} and {@link #prefixes}: probes miss
     * rare subproblems, the search asks its cache only where that pays, and a cache that is too small forgets. The
     * constants are fitted to searches of the examples.
     */
    public double callsWithin(long memory) {
        double gain = Math.log(Math.max(1, Math.min(Double.MAX_VALUE, prefixes) / calls()));
        double missed = Math.min(gain / 2, Math.log(2));
        double shortage = Math.log(Math.max(1, Math.min(Double.MAX_VALUE, BYTES_PER_CALL * calls() / (memory + 1.0))));
        double forgotten = Math.min(shortage, (gain - missed) * (1 - Math.exp(-shortage / 7)));
        return calls() * Math.exp(missed + forgotten);
    }

    public double nanos() {
        return NANOS_PER_CALL * calls();
    }
}
