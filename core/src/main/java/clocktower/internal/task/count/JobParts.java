package clocktower.internal.task.count;

import clocktower.common.BadInputException;
import clocktower.internal.engine.Reduction;
import java.io.Serializable;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Collectors;

/**
 * A {@link WholeJob}'s parts as a split stores them: all that turns their shares into the problem's count.
 *
 * <pre>
 * METHOD;PARTS;MODULUS;MULTIPLIER;DIVISOR;MONOTONE;FIELD,FIELD,...;WEIGHT;BITS;GROUP
 * </pre>
 *
 * @param weight what an order of kinds adds to Burnside's sum
 * @param bits so many low bits of the shares hold that sum's terms for rotations and reflections
 * @param group that sum's divisor
 */
public record JobParts(String method, int size, Reduction reduction, BigInteger weight, int bits, BigInteger group)
        implements Serializable {
    public BigInteger total(BigInteger sumOfShares) {
        return reduction
                .apply(sumOfShares.shiftRight(bits))
                .multiply(weight)
                .add(Reduction.lowest(sumOfShares, bits))
                .divide(group);
    }

    /** What the shares of only some parts show. */
    public BigInteger atLeast(BigInteger sumOfShares) {
        return reduction.monotone() ? total(sumOfShares) : BigInteger.ZERO;
    }

    public String toText() {
        String fields = reduction.fields().stream().map(String::valueOf).collect(Collectors.joining(","));
        return method + ";" + size + ";" + reduction.modulus() + ";" + reduction.multiplier() + ";"
                + reduction.divisor() + ";" + reduction.monotone() + ";" + fields + ";" + weight + ";" + bits + ";"
                + group;
    }

    public static JobParts fromText(String text) {
        if (!text.matches("[a-z_-]+;\\d{1,9};\\d+;-?\\d+;-?[1-9]\\d*;(true|false);"
                + "(?:\\d{1,7}(?:,\\d{1,7})*+)?;\\d+;\\d{1,7};[1-9]\\d*")) {
            throw new BadInputException("the split is damaged");
        }
        String[] words = text.split(";", -1);
        IntFunction<BigInteger> number = index -> new BigInteger(words[index]);
        List<Integer> fields = words[6].isEmpty()
                ? List.of()
                : Arrays.stream(words[6].split(",", -1)).map(Integer::valueOf).toList();
        return new JobParts(
                words[0],
                Integer.parseInt(words[1]),
                new Reduction(number.apply(2), number.apply(3), number.apply(4), words[5].equals("true"), fields),
                number.apply(7),
                Integer.parseInt(words[8]),
                number.apply(9));
    }
}
