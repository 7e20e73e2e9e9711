package clocktower.internal.util;

/**
 * Logarithms and powers that are the same to the bit on every platform, for all that a seeded result depends on. They
 * use only the four operations, which IEEE 754 defines exactly. {@link StrictMath} promises as much, but a browser build
 * cannot keep its promise. A logarithm or an exponential is within a few units in the last place.
 *
 * <p>For the same reason such code adds doubles by {@code reduce}: how a stream's {@code sum} rounds is left open.
 */
public final class PortableMath {
    /** ln 2 in two parts. The first is short, so that its product with any exponent is exact. */
    private static final double LN_2_HIGH = 0x1.62e42feep-1;

    private static final double LN_2_LOW = 0x1.a39ef35793c76p-33;
    private static final double ROOT_2 = 0x1.6a09e667f3bcdp0;

    /** 1 / k!, as far as the series of e^r needs for |r| up to ln 2 / 2. */
    private static final double[] EXP_SERIES = new double[14];

    /** 1 / (2k + 1), as far as the series of artanh s needs for |s| up to 0.172. */
    private static final double[] ARTANH_SERIES = new double[11];

    static {
        double factorial = 1;
        for (int k = 0; k < EXP_SERIES.length; factorial *= ++k) {
            EXP_SERIES[k] = 1 / factorial;
        }
        for (int k = 0; k < ARTANH_SERIES.length; k++) {
            ARTANH_SERIES[k] = 1.0 / (2 * k + 1);
        }
    }

    private PortableMath() {}

    /** With x = m 2^e and m near 1, ln x = e ln 2 + 2 artanh((m - 1) / (m + 1)). */
    public static double log(double x) {
        if (!(x > 0) || x == Double.POSITIVE_INFINITY) {
            return x == 0 ? Double.NEGATIVE_INFINITY : x > 0 ? x : Double.NaN;
        }
        int exponent = x < Double.MIN_NORMAL ? Math.getExponent(x * 0x1p54) - 54 : Math.getExponent(x);
        exponent += scaled(x, -exponent) > ROOT_2 ? 1 : 0;
        double m = scaled(x, -exponent);
        double s = (m - 1) / (m + 1);
        return exponent * LN_2_HIGH + (exponent * LN_2_LOW + 2 * s * polynomial(ARTANH_SERIES, s * s));
    }

    /** ln(1 + x), also where 1 + x is rounded. */
    public static double log1p(double x) {
        double rounded = 1 + x;
        return rounded == 1 || x == Double.POSITIVE_INFINITY ? x : log(rounded) * (x / (rounded - 1));
    }

    /** With x = e ln 2 + r and r small, e^x = 2^e e^r. */
    public static double exp(double x) {
        if (Math.abs(x) > 1000) {
            return x < 0 ? 0 : Double.POSITIVE_INFINITY;
        }
        int exponent = (int) Math.floor(x / LN_2_HIGH + 0.5);
        return scaled(polynomial(EXP_SERIES, x - exponent * LN_2_HIGH - exponent * LN_2_LOW), exponent);
    }

    /** A whole power is made by squaring, so that of a whole number it is exact below 2^53. */
    public static double pow(double base, double exponent) {
        int whole = (int) exponent;
        if (whole != exponent || whole < 0) {
            return exp(exponent * log(base));
        }
        double power = 1;
        for (double square = base; whole > 0; whole >>= 1, square *= square) {
            power *= (whole & 1) == 0 ? 1 : square;
        }
        return power;
    }

    private static double polynomial(double[] coefficients, double x) {
        double sum = 0;
        for (int k = coefficients.length - 1; k >= 0; k--) {
            sum = sum * x + coefficients[k];
        }
        return sum;
    }

    /** x 2^exponent, in two steps since that power may not be a double. */
    private static double scaled(double x, int exponent) {
        return x * powerOfTwo(exponent / 2) * powerOfTwo(exponent - exponent / 2);
    }

    private static double powerOfTwo(int exponent) {
        return Double.longBitsToDouble((exponent + 1023L) << 52);
    }
}
