package clocktower.internal.circuit;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Exact values as intervals of doubles. A small whole number is a point, and so is a text, far above those. Any other
 * number is no point, so points are equal just if their values are.
 */
final class Enclosures {
    /** Below this, doubles add and multiply whole numbers exactly. */
    static final double EXACT = 0x1p53;

    static final double FIRST_TEXT = 0x1p60;

    private final List<String> texts = new ArrayList<>();
    private final Map<String, Double> points = new HashMap<>();

    /** Gives a text its point. Not once threads share this. */
    void add(Object value) {
        if (value instanceof String text
                && points.putIfAbsent(text, FIRST_TEXT + Math.ulp(FIRST_TEXT) * texts.size()) == null) {
            texts.add(text);
        }
    }

    String text(double point) {
        return texts.get((int) ((point - FIRST_TEXT) / Math.ulp(FIRST_TEXT)));
    }

    /** The low end and the high one. Without a value, or for a text that was not added, they enclose everything. */
    double[] of(@Nullable Object value) {
        if (value instanceof Number number) {
            double near = number.doubleValue();
            boolean exact = value instanceof Long && Math.abs(near) < EXACT;
            return new double[] {exact ? near : Math.nextDown(near), exact ? near : Math.nextUp(near)};
        }
        Double point = value instanceof String text ? points.get(text) : null;
        return new double[] {
            point == null ? Double.NEGATIVE_INFINITY : point, point == null ? Double.POSITIVE_INFINITY : point
        };
    }
}
