package clocktower.bench.optima;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one solver made of one sample.
 *
 * @param finds each better value, in the sequence in which they came
 * @param seconds until it ended
 */
record Outcome(List<Find> finds, boolean proved, double seconds) {
    record Find(long value, double seconds) {}

    /** Null if it had no order by then. */
    @Nullable
    Long valueAfter(double time) {
        return finds.stream()
                .filter(find -> find.seconds() <= time)
                .reduce((early, late) -> late)
                .map(Find::value)
                .orElse(null);
    }

    /** The value that it ended with. */
    @Nullable
    Long value() {
        return valueAfter(Double.POSITIVE_INFINITY);
    }
}
