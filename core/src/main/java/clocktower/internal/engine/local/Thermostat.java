package clocktower.internal.engine.local;

import clocktower.internal.util.PortableMath;
import java.util.Arrays;

/** Finds the temperature at which a wanted share of the rises would be accepted, so annealing needs no scale of its own. */
final class Thermostat {
    /** Rises are counted by their binary logarithm, and so many further bits. */
    private static final int FINE = 2;

    private final double[] counts = new double[64 << FINE];

    void saw(long rise) {
        int power = 63 - Long.numberOfLeadingZeros(rise);
        counts[power << FINE | ((int) (rise << (63 - power) >>> (63 - FINE)) & ((1 << FINE) - 1))]++;
    }

    /** The rises seen so far then count half. */
    double temperature(double share) {
        double wanted = share * Arrays.stream(counts).reduce(0, Double::sum);
        double low = -8;
        double high = 62;
        while (high - low > 0.05) {
            double middle = (low + high) / 2;
            if (accepted(PortableMath.pow(2, middle)) < wanted) {
                low = middle;
            } else {
                high = middle;
            }
        }
        Arrays.setAll(counts, bin -> counts[bin] < 1e-3 ? 0 : counts[bin] / 2);
        return PortableMath.pow(2, low);
    }

    private double accepted(double temperature) {
        double sum = 0;
        for (int bin = 0; bin < counts.length; bin++) {
            if (counts[bin] > 0) {
                double rise = Math.scalb((double) ((1 << FINE) + bin % (1 << FINE)), (bin >> FINE) - FINE);
                sum += counts[bin] * PortableMath.exp(-rise / temperature);
            }
        }
        return sum;
    }
}
