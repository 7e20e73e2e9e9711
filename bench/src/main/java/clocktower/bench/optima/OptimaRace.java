package clocktower.bench.optima;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.Callable;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the race for best orders, and prints its table. */
@Command(
        name = "bench/run optima",
        mixinStandardHelpOptions = true,
        description = {
            "Race 'clocktower best' against CP-SAT, in turn, and compare their values early on and at the time limit.",
            "It prints a Markdown table, and exits with 1 if one beats a value that the other has proved."
        })
public final class OptimaRace implements Callable<Integer> {
    private static final Pattern FOUND = Pattern.compile("found (-?\\d+) after .*");
    private static final Pattern PROVED = Pattern.compile("\"proved\": *true");

    @Parameters(paramLabel = "SHAPE", description = "The shapes to run, by name or its beginning (default: all).")
    private List<String> names = new ArrayList<>();

    @Option(names = "--size", paramLabel = "N", description = "One size, in place of each shape's three.")
    private @Nullable Integer size;

    @Option(names = "--seed", paramLabel = "N", description = "Makes the instances (default: ${DEFAULT-VALUE}).")
    private long seed = 1;

    @Option(names = "--short", paramLabel = "SECONDS", description = "The early look (default: ${DEFAULT-VALUE}).")
    private double first = 1;

    @Option(names = "--long", paramLabel = "SECONDS", description = "The time limit (default: ${DEFAULT-VALUE}).")
    private double second = 10;

    @Option(
            names = "--workers",
            paramLabel = "N",
            description = "CP-SAT's workers (default: 8, the fewest that run its whole portfolio).")
    private int workers = 8;

    @Option(names = "--clocktower", paramLabel = "FILE", description = "The start script (default: this checkout's).")
    private Path clocktower = Path.of(System.getProperty("clocktower.root", "."), "target", "app", "bin", "clocktower");

    public static void main(String[] args) {
        System.exit(new CommandLine(new OptimaRace()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        List<Sample> samples = Stream.of(Shape.values())
                .filter(shape -> names.isEmpty() || names.stream().anyMatch(shape.title()::startsWith))
                .flatMap(shape ->
                        (size == null ? shape.sizes : List.of(size)).stream().map(n -> new Sample(shape, n, seed)))
                .toList();
        if (samples.isEmpty()) {
            System.err.println("the shapes are "
                    + Stream.of(Shape.values()).map(Shape::title).toList());
            return 2;
        }
        Path scratch = Files.createTempDirectory("optima");
        try {
            return race(samples, scratch) ? 0 : 1;
        } finally {
            Files.deleteIfExists(scratch.resolve("items.csv"));
            Files.deleteIfExists(scratch.resolve("m.csv"));
            Files.delete(scratch);
        }
    }

    private boolean race(List<Sample> samples, Path scratch) throws IOException, InterruptedException {
        String soon = BigDecimal.valueOf(first).stripTrailingZeros().toPlainString() + " s";
        String last = BigDecimal.valueOf(second).stripTrailingZeros().toPlainString() + " s";
        System.out.printf(
                "| Instance | After %s | CP-SAT | After %s | CP-SAT | Proof | CP-SAT |%n|---|--:|--:|--:|--:|--:|--:|%n",
                soon, last);
        int early = 0;
        int late = 0;
        boolean sound = true;
        for (Sample sample : samples) {
            sample.write(scratch);
            Outcome ours = best(sample.shape, scratch);
            Outcome theirs = SatOptimiser.solve(sample, second, workers);
            Shape shape = sample.shape;
            boolean loses = shape.isBetter(theirs.value(), ours.value());
            early += shape.isBetter(theirs.valueAfter(first), ours.valueAfter(first)) ? 0 : 1;
            late += loses ? 0 : 1;
            boolean wrong =
                    (ours.proved() && loses) || (theirs.proved() && shape.isBetter(ours.value(), theirs.value()));
            sound &= !wrong;
            System.out.printf(
                    "| %s %d%s | %s | %s | %s | %s |%n",
                    shape.title(),
                    sample.n,
                    wrong ? ": A PROOF IS WRONG" : "",
                    cells(shape, ours.valueAfter(first), theirs.valueAfter(first)),
                    cells(shape, ours.value(), theirs.value()),
                    proof(ours),
                    proof(theirs));
        }
        System.out.printf(
                "%nAt least as good on %d of %d after %s, and on %d after %s.%n",
                early, samples.size(), soon, late, last);
        return sound;
    }

    /** The better value is bold. */
    private static String cells(Shape shape, @Nullable Long ours, @Nullable Long theirs) {
        BiFunction<@Nullable Long, @Nullable Long, String> cell =
                (own, other) -> own == null ? "none" : shape.isBetter(own, other) ? "**" + own + "**" : own.toString();
        return cell.apply(ours, theirs) + " | " + cell.apply(theirs, ours);
    }

    private static String proof(Outcome outcome) {
        return outcome.proved() ? String.format(Locale.ROOT, "%.1f s", outcome.seconds()) : "no";
    }

    /** Each value is timed as its line of the log arrives, so the clock covers starting Java and reading the files. */
    private Outcome best(Shape shape, Path folder) throws IOException, InterruptedException {
        long start = System.nanoTime();
        Process process = new ProcessBuilder(
                        clocktower.toAbsolutePath().toString(),
                        "best",
                        "-e",
                        shape.rules,
                        "--json",
                        "--time-limit",
                        second + "s")
                .directory(folder.toFile())
                .redirectErrorStream(true)
                .start();
        try (BufferedReader lines = process.inputReader(UTF_8)) {
            List<Outcome.Find> finds = new ArrayList<>();
            StringBuilder rest = new StringBuilder();
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                Matcher found = FOUND.matcher(line);
                if (found.matches()) {
                    finds.add(new Outcome.Find(Long.parseLong(found.group(1)), (System.nanoTime() - start) / 1e9));
                } else {
                    rest.append(line).append('\n');
                }
            }
            int status = process.waitFor();
            if ((status != 0 && status != 3) || rest.indexOf("internal error") >= 0) {
                throw new IOException("'best' failed on " + shape.title() + ": " + rest);
            }
            return new Outcome(finds, PROVED.matcher(rest).find(), (System.nanoTime() - start) / 1e9);
        } finally {
            process.destroyForcibly();
        }
    }
}
