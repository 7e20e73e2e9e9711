package clocktower.bench;

import clocktower.common.Budget;
import clocktower.formats.rules.RuleReader;
import clocktower.solve.Estimate;
import clocktower.solve.Method;
import clocktower.solve.Solver;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;

/** Holds many short estimates of each example against its real count and time. The variable RUNS says how many. */
public final class Estimates {
    private static final int RUNS = Integer.parseInt(System.getenv().getOrDefault("RUNS", "40"));
    private static final Duration TIME = Duration.ofMillis(400);

    /** A method, an example, and a size that takes seconds to count, so that an estimate cannot finish it. */
    private static final List<String> CASES = List.of(
            "depth-first clock n=23 limit=38",
            "depth-first queens n=15",
            "depth-first prime-circles n=24",
            "depth-first square-sums n=50",
            "depth-first langford n=12",
            "depth-first costas n=13",
            "depth-first graceful n=17",
            "depth-first menage n=22",
            "masks queens n=16",
            "godfrey langford n=15",
            "minors prime-circles n=32",
            "frontier square-sums n=60",
            "path-systems graceful n=27");

    private Estimates() {}

    public static void main(String[] unused) {
        System.out.println(
                "| Method and example | Count takes | Intervals given | They held the count | Half-width | Time foreseen / real |");
        System.out.println("|---|--:|--:|--:|--:|--:|");
        CASES.forEach(Estimates::measure);
    }

    private static void measure(String example) {
        Method method = Method.named(example.substring(0, example.indexOf(' ')));
        List<String> words = List.of(example.substring(example.indexOf(' ') + 1).split(" ", -1));
        RuleReader reader = new RuleReader()
                .file(Path.of(System.getProperty("clocktower.root"), "examples", words.get(0) + ".rules"));
        for (String definition : words.subList(1, words.size())) {
            reader = reader.define(
                    definition.substring(0, definition.indexOf('=')),
                    definition.substring(definition.indexOf('=') + 1));
        }
        Solver solver = reader.read().apply(Solver::of).using(method);
        long start = System.nanoTime();
        BigInteger truth = solver.count().value();
        double seconds = (System.nanoTime() - start) / 1e9;
        List<Estimate> all = Stream.generate(() ->
                        solver.within(Budget.standard().withTimeLimit(TIME)).estimate())
                .limit(RUNS)
                .toList();
        List<Estimate> likely =
                all.stream().filter(one -> one.worth() == Estimate.Worth.LIKELY).toList();
        long held = likely.stream()
                .filter(one ->
                        one.low().compareTo(truth) <= 0 && truth.compareTo(Objects.requireNonNull(one.high())) <= 0)
                .count();
        double width = median(likely.stream()
                .mapToDouble(one ->
                        Objects.requireNonNull(one.high()).subtract(one.low()).doubleValue()
                                / one.count().doubleValue()
                                / 2));
        double time = median(all.stream()
                .map(Estimate::time)
                .filter(Objects::nonNull)
                .mapToDouble(foreseen -> foreseen.toMillis() / 1e3));
        System.out.printf(
                Locale.ROOT,
                "| %s | %.1f s | %d of %d | %d | %.0f%% | %.2f |%n",
                example,
                seconds,
                likely.size(),
                RUNS,
                held,
                100 * width,
                time / seconds);
    }

    private static double median(DoubleStream numbers) {
        double[] sorted = numbers.sorted().toArray();
        return sorted.length == 0 ? Double.NaN : sorted[sorted.length / 2];
    }
}
