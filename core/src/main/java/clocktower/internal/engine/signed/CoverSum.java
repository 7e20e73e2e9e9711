package clocktower.internal.engine.signed;

import clocktower.common.Budget;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.Jobs;
import clocktower.internal.engine.Reduction;
import clocktower.internal.structure.Placements;
import clocktower.internal.util.Lazy;
import clocktower.internal.util.PortableMath;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * Counts exact covers as the coefficient of x1 x2 ... xn in a product of polynomials of degree n in all. Summing the
 * product over all x in {1, -1}, with the sign x1 x2 ... xn, leaves 2^n times that coefficient. For linear factors this
 * is Glynn's formula for the permanent (2010); for others it is Godfrey's method (Knuth, TAOCP 7.2.2.1).
 *
 * <p>Places that only occur in linear factors, and in the same ones, can share a variable, whose value is their sum.
 */
public final class CoverSum implements Job {
    private static final int MOST_LANES = 1024;

    private final List<Factor> factors;
    private final int[] sizes;
    /** No product is larger than 2 to this power. */
    private final double termBits;

    private final GridSum grid;
    private final Lazy<LaneProduct.Layout> layout;

    /** A power of a sum of monomials. Each is a bit set of variables. */
    record Factor(List<Long> monomials, int power) {}

    private CoverSum(List<Factor> factors, int[] sizes, long folded) {
        this.factors = factors;
        this.sizes = sizes;
        List<GridSum.Variable> variables = IntStream.range(0, sizes.length)
                .mapToObj(i -> new GridSum.Variable(sizes[i], (folded >> i & 1) != 0))
                .toList();
        termBits = factors.stream()
                .mapToDouble(factor ->
                        factor.power() * PortableMath.log(LaneProduct.bound(factor, sizes)) / PortableMath.log(2))
                .sum();
        // The weights' sizes add up to 2^n, so with a bit for its sign each share is exact.
        grid = new GridSum(
                variables, MOST_LANES, termBits + Arrays.stream(sizes).sum() + 1);
        layout = new Lazy<>(() -> new LaneProduct.Layout(factors, sizes, grid));
    }

    /** The number of labelled orders. */
    public static Job of(Placements placements) {
        int[] sizes = new int[placements.places()];
        Arrays.fill(sizes, 1);
        List<Factor> factors = new ArrayList<>();
        BigInteger labellings = BigInteger.ONE;
        for (Placements.Piece piece : placements.pieces()) {
            factors.add(new Factor(piece.sets(), piece.times()));
            labellings = labellings.multiply(Jobs.factorial(piece.size()));
        }
        return Jobs.times(of(factors, sizes), labellings);
    }

    /** The sizes say, for each of at most 63 variables, how many places share it. */
    static Job of(List<Factor> factors, int[] sizes) {
        if (factors.stream().anyMatch(factor -> factor.monomials().isEmpty())) {
            return Jobs.ZERO;
        }
        long[] flips = flips(factors, sizes.length);
        long folded = 0;
        for (int variable = 0; variable < sizes.length; variable++) {
            if (flips[variable] != 0 && negates(flips[variable], factors, sizes)) {
                // The terms cancel in pairs.
                return Jobs.ZERO;
            }
            folded |= flips[variable] == 0 ? 0 : 1L << variable;
        }
        return new CoverSum(factors, sizes, folded);
    }

    /**
     * A basis of the sets of variables whose negation changes no factor but in sign, by Gaussian elimination modulo 2.
     * Each set is stored under a variable that is in no other set; the other entries are 0.
     */
    private static long[] flips(List<Factor> factors, int variables) {
        long[] equations = new long[variables];
        for (Factor factor : factors) {
            for (long monomial : factor.monomials()) {
                long equation = monomial ^ factor.monomials().get(0);
                while (equation != 0 && equations[Long.numberOfTrailingZeros(equation)] != 0) {
                    equation ^= equations[Long.numberOfTrailingZeros(equation)];
                }
                if (equation != 0) {
                    equations[Long.numberOfTrailingZeros(equation)] = equation;
                }
            }
        }
        long[] flips = new long[variables];
        for (int free = 0; free < variables; free++) {
            if (equations[free] == 0) {
                flips[free] = 1L << free;
                for (int bound = free - 1; bound >= 0; bound--) {
                    flips[free] |= (long) (Long.bitCount(equations[bound] & flips[free]) & 1) << bound;
                }
            }
        }
        return flips;
    }

    private static boolean negates(long flip, List<Factor> factors, int[] sizes) {
        int signs = IntStream.range(0, sizes.length)
                .map(i -> (int) (flip >> i & 1) * sizes[i])
                .sum();
        for (Factor factor : factors) {
            signs += Long.bitCount(factor.monomials().get(0) & flip) * factor.power();
        }
        return signs % 2 != 0;
    }

    @Override
    public double cost() {
        double multiplications = 0;
        for (Factor factor : factors) {
            multiplications += factor.power();
        }
        double chunks = 1 + Math.floor(termBits / (Moduli.BITS - 3));
        return grid.nanos(
                0.3 * multiplications + (chunks <= 2 ? 2.5 : 3 * (chunks - 0.7) * grid.moduli()),
                100 * multiplications);
    }

    @Override
    public int parts() {
        return grid.parts();
    }

    @Override
    public BigInteger share(int index, Budget budget) {
        return grid.share(index, new LaneProduct(layout.get()), budget);
    }

    @Override
    public Reduction reduction() {
        return Reduction.signed(
                BigInteger.ZERO,
                BigInteger.ONE,
                BigInteger.ONE.shiftLeft(Arrays.stream(sizes).sum()));
    }
}
