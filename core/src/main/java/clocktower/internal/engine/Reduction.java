package clocktower.internal.engine;

import java.io.Serializable;
import java.math.BigInteger;
import java.util.List;

/**
 * Turns a sum of shares into a count: {@code (sum mod modulus) * multiplier / divisor}.
 *
 * @param modulus 0 for none. A part that works modulo several numbers joins its residues by the Chinese remainder
 *     theorem, and this is their product
 * @param monotone whether no share is negative or a residue, so that a sum of some of them gives a lower bound
 * @param fields for a sum that packs several factors, as in Kronecker substitution: the bits of each but the last, from
 *     the lowest up. Their product then takes the sum's place
 */
public record Reduction(
        BigInteger modulus, BigInteger multiplier, BigInteger divisor, boolean monotone, List<Integer> fields)
        implements Serializable {
    /** Shares that are counts of disjoint sets of orders. */
    public static final Reduction SUM = new Reduction(BigInteger.ZERO, BigInteger.ONE, BigInteger.ONE, true);

    public Reduction(BigInteger modulus, BigInteger multiplier, BigInteger divisor, boolean monotone) {
        this(modulus, multiplier, divisor, monotone, List.of());
    }

    /** For signed shares, or residues. */
    public static Reduction signed(BigInteger modulus, BigInteger multiplier, BigInteger divisor) {
        return new Reduction(modulus, multiplier, divisor, false);
    }

    Reduction scaled(BigInteger times, BigInteger over) {
        return new Reduction(modulus, multiplier.multiply(times), divisor.multiply(over), monotone, fields);
    }

    public BigInteger apply(BigInteger sum) {
        BigInteger rest = modulus.signum() == 0 ? sum : sum.mod(modulus);
        BigInteger product = multiplier;
        for (int bits : fields) {
            product = product.multiply(lowest(rest, bits));
            rest = rest.shiftRight(bits);
        }
        return product.multiply(rest).divide(divisor);
    }

    /** The field of so many bits at the low end of a sum. */
    public static BigInteger lowest(BigInteger sum, int bits) {
        return sum.subtract(sum.shiftRight(bits).shiftLeft(bits));
    }
}
