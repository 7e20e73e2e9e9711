package clocktower.internal.task.count;

import clocktower.common.Budget;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.Jobs;
import clocktower.internal.engine.Reduction;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.depthfirst.PrefixSearch;
import clocktower.internal.structure.Placements;
import clocktower.internal.symmetry.BurnsideTerm;
import clocktower.internal.task.estimate.TreeSize;
import clocktower.problem.Symmetry;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/**
 * A method's job, followed by searches for the orders that a symmetry maps onto themselves.
 *
 * @param parts reads the sum of the job's shares, in place of its own reduction
 */
public record WholeJob(Job job, JobParts parts) {
    public static WholeJob of(String method, Job own, SearchSpace space, BurnsideSum burnside, Budget budget) {
        if (own instanceof StateLayers) {
            return new WholeJob(own, new JobParts(method, 1, Reduction.SUM, BigInteger.ONE, 0, burnside.divisor()));
        }
        List<BurnsideTerm> terms = otherTerms(space, burnside);
        // Half of the places, and one on the axis, decide such an order.
        BigInteger leaves = terms.isEmpty()
                ? BigInteger.ZERO
                : BigInteger.valueOf(space.kinds().count()).pow(space.problem().size() / 2 + 1);
        int bits = terms.stream()
                .map(BurnsideTerm::weight)
                .reduce(BigInteger.ZERO, BigInteger::add)
                .multiply(leaves)
                .bitLength();
        List<Job> jobs = new ArrayList<>(List.of(own));
        List<BigInteger> scales = new ArrayList<>(List.of(BigInteger.ONE.shiftLeft(bits)));
        PrefixSearch.Turns turns = new PrefixSearch.Turns();
        int parts = PrefixSearch.partsFor(leaves.doubleValue(), terms.size());
        for (BurnsideTerm term : terms) {
            jobs.add(new PrefixSearch(() -> space, term, parts, () -> cost(space, term, terms.size(), budget), turns));
            scales.add(term.weight());
        }
        Job whole = terms.isEmpty() ? own : Jobs.concatenation(jobs, scales);
        Symmetry symmetry = space.problem().symmetry();
        long images = (symmetry.rotates() ? space.problem().size() : 1) * (symmetry.mirrors() ? 2L : 1);
        // The divisor also holds the size of the pinned kind, and a job pins none.
        BigInteger weight =
                space.kinds().fillings(1).multiply(burnside.divisor().divide(BigInteger.valueOf(images)));
        return new WholeJob(
                whole, new JobParts(method, whole.parts(), own.reduction(), weight, bits, burnside.divisor()));
    }

    /** The expected nanoseconds of the terms after the first, which every method searches. */
    static double otherCost(SearchSpace space, BurnsideSum burnside, Budget budget) {
        List<BurnsideTerm> terms = otherTerms(space, burnside);
        return terms.stream()
                .mapToDouble(term -> cost(space, term, terms.size(), budget))
                .sum();
    }

    private static double cost(SearchSpace space, BurnsideTerm term, int terms, Budget budget) {
        return TreeSize.of(space, term, TreeSize.FEW_STEPS / terms, budget).nanos();
    }

    private static List<BurnsideTerm> otherTerms(SearchSpace space, BurnsideSum burnside) {
        return burnside.list().stream()
                .skip(1)
                .filter(term -> {
                    Placements placements = space.model.structures().placements();
                    return placements == null
                            || placements.mayBeFixedBy(place -> term.image(place, placements.places()));
                })
                .toList();
    }
}
