package clocktower.internal.engine.signed;

import clocktower.common.Budget;
import clocktower.internal.util.Lazy;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;

/**
 * A weighted sum of a function over all points of a grid, in modular arithmetic. A few variables span the <i>lanes</i>,
 * which are evaluated together in loops that the JIT compiler turns into vector instructions. Each setting of the other
 * variables is a <i>block</i>, and a part is a range of blocks.
 */
final class GridSum {
    private static final int MOST_PARTS = 4096;
    private static final int BLOCKS_PER_REPORT = 1024;
    private static final long FEWEST_POINTS_IN_A_PART = 1 << 16;
    private static final double MOST_POINTS = 0x1p60;
    /** A lane's weight is at most 2 to this power. */
    private static final int MOST_WEIGHT_BITS = 30;

    final int lanes;

    private final List<Variable> variables;
    /** By variable: how many lanes lie between two of its values, or 0 if it is constant within a block. */
    private final int[] stride;

    private final double blocks;
    private final double bits;
    private final Lazy<Moduli> moduli;

    /**
     * Stands for some twins, of which a term picks from 0 to {@code size}, with the sign and the binomial coefficient
     * of that choice as its weight.
     *
     * @param folded whether picking the others gives the same term, so that only half the choices need be made
     */
    record Variable(int size, boolean folded) {
        int choices() {
            return (folded ? size / 2 : size) + 1;
        }

        BigInteger[] weights() {
            BigInteger[] weights = new BigInteger[choices()];
            BigInteger signed = BigInteger.ONE;
            for (int picked = 0; picked < weights.length; picked++) {
                weights[picked] = folded && 2 * picked < size ? signed.shiftLeft(1) : signed;
                signed = signed.multiply(BigInteger.valueOf(picked - size)).divide(BigInteger.valueOf(picked + 1));
            }
            return weights;
        }
    }

    /** Evaluates blocks for one thread. */
    interface Summand {
        /** Moves to a block. {@code picked} is by variable, and 0 for those that span the lanes. */
        void moveTo(int[] picked);

        /** A residue of the sum over the lanes, each with its weight. The prime 0 stands for 2^64. */
        BigInteger sum(long prime);
    }

    /** The earliest variables that fit span the lanes. The modulus is above 2 to the power {@code bits}. */
    GridSum(List<Variable> variables, int mostLanes, double bits) {
        this.variables = variables;
        this.bits = bits;
        moduli = new Lazy<>(() -> new Moduli(bits));
        stride = new int[variables.size()];
        int spanned = 1;
        int weightBits = 0;
        double settings = 1;
        for (int i = 0; i < stride.length; i++) {
            Variable variable = variables.get(i);
            if (spanned * variable.choices() <= mostLanes && weightBits + variable.size() <= MOST_WEIGHT_BITS) {
                stride[i] = spanned;
                spanned *= variable.choices();
                weightBits += variable.size();
            } else {
                settings *= variable.choices();
            }
        }
        lanes = spanned;
        blocks = settings;
    }

    boolean spansLanes(int variable) {
        return stride[variable] > 0;
    }

    /** How many a lane picks of a variable that spans the lanes. */
    int picked(int variable, int lane) {
        return lane / stride[variable] % variables.get(variable).choices();
    }

    long[] laneWeights() {
        long[] weights = new long[lanes];
        Arrays.fill(weights, 1);
        for (int i = 0; i < stride.length; i++) {
            if (spansLanes(i)) {
                BigInteger[] own = variables.get(i).weights();
                for (int lane = 0; lane < lanes; lane++) {
                    weights[lane] *= own[picked(i, lane)].longValue();
                }
            }
        }
        return weights;
    }

    int moduli() {
        return Moduli.needed(bits);
    }

    /** The expected time, from that of a lane and the rest of a block's. */
    double nanos(double perLane, double perBlock) {
        return blocks * lanes > MOST_POINTS ? Double.POSITIVE_INFINITY : blocks * (lanes * perLane + perBlock + 200);
    }

    int parts() {
        return (int) Math.max(1, Math.min(Math.min(MOST_PARTS, blocks), blocks * lanes / FEWEST_POINTS_IN_A_PART));
    }

    BigInteger share(int index, Summand summand, Budget budget) {
        int[] outer =
                IntStream.range(0, stride.length).filter(i -> !spansLanes(i)).toArray();
        BigInteger[][] weights =
                Arrays.stream(outer).mapToObj(i -> variables.get(i).weights()).toArray(BigInteger[][]::new);
        long all = Arrays.stream(weights).mapToLong(own -> own.length).reduce(1, (a, b) -> a * b);
        Moduli known = moduli.get();
        BigInteger[] sums = new BigInteger[known.count()];
        Arrays.fill(sums, BigInteger.ZERO);
        int[] picked = new int[stride.length];
        // The weight of the first so many outer variables. The last ones change most often.
        BigInteger[] weightOf = new BigInteger[outer.length + 1];
        weightOf[0] = BigInteger.ONE;
        long first = firstBlock(index, all);
        long rest = first;
        for (int i = outer.length - 1; i >= 0; i--) {
            picked[outer[i]] = (int) (rest % weights[i].length);
            rest /= weights[i].length;
        }
        int changed = 0;
        for (long block = first, end = firstBlock(index + 1, all); block < end; block++) {
            budget.check();
            if ((block - first) % BLOCKS_PER_REPORT == BLOCKS_PER_REPORT - 1) {
                budget.report((double) (block - first) / (double) (end - first));
            }
            for (int i = changed; i < outer.length; i++) {
                weightOf[i + 1] = weightOf[i].multiply(weights[i][picked[outer[i]]]);
            }
            summand.moveTo(picked);
            for (int i = 0; i < sums.length; i++) {
                sums[i] = sums[i].add(weightOf[outer.length].multiply(summand.sum(known.prime(i))));
            }
            for (changed = outer.length - 1;
                    changed >= 0 && ++picked[outer[changed]] == weights[changed].length;
                    changed--) {
                picked[outer[changed]] = 0;
            }
        }
        return known.combine(sums);
    }

    private long firstBlock(int part, long all) {
        return all / parts() * part + Math.min(part, all % parts());
    }

    /** The shares are right modulo this, and are the residues nearest to 0. */
    BigInteger modulus() {
        return moduli.get().product;
    }
}
