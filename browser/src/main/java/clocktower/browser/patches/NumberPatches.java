package clocktower.browser.patches;

import clocktower.internal.util.PortableMath;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.Random;
import java.util.regex.Pattern;
import org.teavm.jso.JSBody;

/** Patches of arithmetic. */
public final class NumberPatches {
    private static final String MATH = "java.lang.Math";

    private static final Pattern DOUBLE =
            Pattern.compile("[-+]?(NaN|Infinity|(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?[fFdD]?)");

    private NumberPatches() {}

    /** TeaVM's rounds negative halves down. */
    @Patch(value = MATH, isStatic = true)
    public static long round(double number) {
        double floor = Math.floor(number);
        return (long) (number - floor >= 0.5 ? floor + 1 : floor);
    }

    /** Java promises that a whole power of a whole number is exact, and JavaScript does not. */
    @Patch(value = MATH, isStatic = true)
    public static double pow(double base, double exponent) {
        return PortableMath.pow(base, exponent);
    }

    /** TeaVM's is not exact for powers of ten. */
    @Patch(value = MATH, isStatic = true)
    public static double log10(double number) {
        return browserLog10(number);
    }

    @JSBody(params = "number", script = "return Math.log10(number);")
    private static native double browserLog10(double number);

    /** TeaVM's does not give the nearest double. */
    @Patch(value = "java.lang.Double", isStatic = true)
    public static double parseDouble(String text) {
        String number = text.trim();
        if (!DOUBLE.matcher(number).matches()) {
            throw new NumberFormatException("For input string: \"" + text + "\"");
        }
        return parseFloat(number);
    }

    @Patch("java.math.BigDecimal")
    public static double doubleValue(BigDecimal number) {
        return parseFloat(number.toString());
    }

    @JSBody(params = "text", script = "return parseFloat(text);")
    private static native double parseFloat(String text);

    /** TeaVM's rounds wrongly, and halves a number that rounds up to a power of two. */
    @Patch("java.math.BigInteger")
    public static double doubleValue(BigInteger number) {
        BigInteger size = number.abs();
        int dropped = Math.max(0, size.bitLength() - 63);
        // The last bit kept says whether any dropped one was set, so that the cast rounds as if it saw them all.
        long sticky = dropped > 0 && size.getLowestSetBit() < dropped ? 1 : 0;
        return (double) (number.signum() * (size.shiftRight(dropped).longValue() | sticky))
                * PortableMath.pow(2, dropped);
    }

    /** Newton's method must start above the root, and TeaVM's may start below it. */
    @Patch("java.math.BigInteger")
    public static BigInteger sqrt(BigInteger number) {
        if (number.signum() < 0) {
            throw new ArithmeticException("Negative BigInteger");
        }
        BigInteger root = BigInteger.ONE.shiftLeft((number.bitLength() + 1) / 2);
        while (root.multiply(root).compareTo(number) > 0) {
            root = root.add(number.divide(root)).shiftRight(1);
        }
        return root;
    }

    @Patch("java.math.BigInteger")
    public static BigInteger[] sqrtAndRemainder(BigInteger number) {
        BigInteger root = number.sqrt();
        return new BigInteger[] {root, number.subtract(root.multiply(root))};
    }

    @Patch(value = "java.util.Arrays", isStatic = true)
    public static int compare(long[] first, long[] second) {
        int at = Arrays.mismatch(first, second);
        return at >= 0 && at < Math.min(first.length, second.length)
                ? Long.compare(first[at], second[at])
                : first.length - second.length;
    }

    @Patch(value = "java.util.Arrays", isStatic = true)
    public static int compare(int[] first, int[] second) {
        int at = Arrays.mismatch(first, second);
        return at >= 0 && at < Math.min(first.length, second.length)
                ? Integer.compare(first[at], second[at])
                : first.length - second.length;
    }

    /** By the algorithm that {@link Random} specifies, which TeaVM's does not follow. */
    @Patch("java.util.Random")
    public static int nextInt(Random random, int bound) {
        if (bound <= 0) {
            throw new IllegalArgumentException("bound must be positive");
        }
        while (true) {
            long bits = Integer.toUnsignedLong(random.nextInt()) >> 1;
            if (Integer.bitCount(bound) == 1) {
                return (int) ((bits * bound) >> 31);
            } else if (bits - bits % bound + bound <= 1L << 31) {
                return (int) (bits % bound);
            }
        }
    }

    /** Jackson's own body also reaches a faster writer that is switched off, and that TeaVM cannot compile. */
    @Patch(value = "com.fasterxml.jackson.core.io.NumberOutput", isStatic = true)
    public static String toString(double number, boolean fast) {
        return Double.toString(number);
    }
}
