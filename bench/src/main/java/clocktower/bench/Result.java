package clocktower.bench;

import static java.util.stream.Collectors.joining;

import clocktower.bench.Entrant.Run;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;

/** The runs of one row, and the line of the table that they give. */
final class Result {
    static final String HEADER = """
            | Work | Clocktower | Rivals | Times as fast |
            |---|---|---|---|""";

    private final Row row;
    private final Map<Entrant, List<Run>> runs = new LinkedHashMap<>();

    Result(Row row) {
        this.row = row;
    }

    void add(Entrant entrant, Run run) {
        runs.computeIfAbsent(entrant, unused -> new ArrayList<>()).add(run);
    }

    /** The run of the median time, or the slower of the middle two. */
    Run median(Entrant entrant) {
        List<Run> sorted = Objects.requireNonNull(runs.get(entrant)).stream()
                .sorted(Comparator.comparingDouble(Run::seconds))
                .toList();
        return sorted.get(sorted.size() / 2);
    }

    /** The different answers given. There must be at most one. */
    List<String> answers() {
        return runs.values().stream()
                .flatMap(List::stream)
                .map(Run::answer)
                .filter(Objects::nonNull)
                .distinct()
                .toList();
    }

    String line() {
        Run ours = median(row.ours());
        Optional<Run> best = row.rivals().stream().map(this::median).min(Comparator.comparingDouble(Run::seconds));
        String rivals = row.rivals().stream()
                .map(rival -> rival.name() + " " + cell(rival))
                .collect(joining("; "));
        String ratio = best.map(rival -> ratio(ours, rival)).orElse("");
        return "| " + String.join(" | ", row.work(), cell(row.ours()), rivals, ratio) + " |";
    }

    private static String ratio(Run ours, Run rival) {
        if (!ours.finished() && !rival.finished()) {
            return "unknown";
        }
        return (!rival.finished() ? "at least " : !ours.finished() ? "at most " : "")
                + figure(rival.seconds() / ours.seconds());
    }

    private String cell(Entrant entrant) {
        Run run = median(entrant);
        long peak = peak(entrant);
        return (run.finished() ? "" : "over ") + figure(run.seconds()) + " s" + (peak == 0 ? "" : ", " + size(peak));
    }

    private long peak(Entrant entrant) {
        return Objects.requireNonNull(runs.get(entrant)).stream()
                .mapToLong(Run::peakBytes)
                .max()
                .orElseThrow();
    }

    private static String size(long bytes) {
        return bytes < 1L << 30 ? (bytes >> 20) + " MB" : figure(Math.scalb((double) bytes, -30)) + " GB";
    }

    /** Three digits, rounded down so that "at least" and "over" stay true. */
    private static String figure(double value) {
        return BigDecimal.valueOf(value)
                .round(new MathContext(3, RoundingMode.DOWN))
                .stripTrailingZeros()
                .toPlainString();
    }
}
