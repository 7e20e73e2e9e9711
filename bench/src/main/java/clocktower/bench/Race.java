package clocktower.bench;

import clocktower.bench.Entrant.Run;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** Runs the races, and prints their table. */
@Command(
        name = "bench/run",
        sortOptions = false,
        description = {
            "Race Clocktower against Choco, OR-Tools CP-SAT and single-purpose programs, as whole processes in turn.",
            "It prints a Markdown table of median times and peak memory, and exits with 1 if two answers differ."
        },
        footer = {
            "",
            "bench/run optima [SHAPE...] races best orders against CP-SAT.",
            "bench/run tune [WORK...] compares the other solvers' settings on small sizes.",
            "bench/run jmh [ARG...] measures the hot loops with JMH.",
            "bench/run estimates, long RULES... and many RULES... measure estimates, checkpoints and clusters."
        })
public final class Race implements Callable<Integer> {
    /** A program that takes longer than this runs once: noise matters little to it. */
    private static final double SLOW_SECONDS = 12;

    /** A rival gets this much more than the time that would just show a row's lead. */
    private static final double MARGIN = 1.15;

    @Parameters(paramLabel = "ROW", description = "The rows to run, by name or its beginning (default: all).")
    private List<String> names = new ArrayList<>();

    @Option(names = "--list", description = "Print the rows' names.")
    private boolean list;

    @Option(
            names = "--baselines",
            paramLabel = "DIR",
            description = "The folder with the sources of the single-purpose programs.")
    private @Nullable Path baselines;

    @Option(
            names = "--runs",
            paramLabel = "N",
            description = "Turns that the programs take (default: ${DEFAULT-VALUE}).")
    private int rounds = 3;

    @Option(
            names = "--patience",
            paramLabel = "SECONDS",
            description = "A rival is stopped once our lead is clear, but not before this (default: ${DEFAULT-VALUE}).")
    private double patience = 15;

    @Option(names = "--cap", paramLabel = "SECONDS", description = "No run takes longer (default: ${DEFAULT-VALUE}).")
    private double cap = 150;

    @Option(names = "--clocktower", paramLabel = "FILE", description = "The start script (default: this checkout's).")
    private Path clocktower = Path.of(System.getProperty("clocktower.root", "."), "target", "app", "bin", "clocktower");

    @SuppressWarnings("UnusedVariable") // picocli reads it
    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    private boolean help;

    public static void main(String[] args) {
        System.exit(new CommandLine(new Race()).execute(args));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        Path scratch = Files.createTempDirectory("race");
        try {
            return race(new Programs(clocktower, baselines, scratch));
        } finally {
            try (Stream<Path> files = Files.list(scratch)) {
                for (Path file : files.toList()) {
                    Files.delete(file);
                }
            }
            Files.delete(scratch);
        }
    }

    private int race(Programs programs) throws IOException, InterruptedException {
        List<Row> all = new Rows(programs).all();
        for (String name : names) {
            if (all.stream().noneMatch(row -> row.name().startsWith(name))) {
                System.err.println("no row is called " + name + "; see --list");
                return 2;
            }
        }
        List<Row> chosen = all.stream()
                .filter(row -> names.isEmpty() || names.stream().anyMatch(row.name()::startsWith))
                .toList();
        if (list) {
            chosen.forEach(row -> System.out.println(row.name()));
            return 0;
        }
        programs.compileBaselines();
        System.out.printf(
                "%d cores, %s %s, Java %s%n%n%s%n",
                Runtime.getRuntime().availableProcessors(),
                System.getProperty("os.name"),
                System.getProperty("os.arch"),
                System.getProperty("java.version"),
                Result.HEADER);
        boolean sound = true;
        for (Row row : chosen) {
            sound &= report(row);
        }
        return sound ? 0 : 1;
    }

    /** False if a program failed or two answers differ. The other rows still run. */
    private boolean report(Row row) throws InterruptedException {
        try {
            Result result = measure(row);
            if (result.answers().size() <= 1) {
                System.out.println(result.line());
                return true;
            }
            System.err.println(row.name() + ": the answers differ");
            result.answers().forEach(answer -> System.err.printf("  %.200s%n", answer));
        } catch (IOException failed) {
            System.err.println(row.name() + ": " + failed.getMessage());
        }
        return false;
    }

    /** The programs take turns. We begin with three runs, since our own time sets the rivals' limit. */
    Result measure(Row row) throws IOException, InterruptedException {
        if (row.setup() != null) {
            row.setup().run(duration(cap));
        }
        var result = new Result(row);
        result.add(row.ours(), row.ours().run(duration(cap)));
        for (int round = 0; round < Math.max(1, rounds); round++) {
            for (int run = 0; run < (round == 0 ? 2 : 1) && isQuick(result.median(row.ours())); run++) {
                result.add(row.ours(), row.ours().run(duration(cap)));
            }
            double enough = Math.max(
                    patience, MARGIN * row.lead() * result.median(row.ours()).seconds());
            for (Entrant rival : row.rivals()) {
                if (round == 0 || isQuick(result.median(rival))) {
                    result.add(rival, rival.run(duration(Math.min(cap, enough))));
                }
            }
        }
        return result;
    }

    private static boolean isQuick(Run run) {
        return run.finished() && run.seconds() < SLOW_SECONDS;
    }

    private static Duration duration(double seconds) {
        return Duration.ofMillis(Math.round(1000 * seconds));
    }
}
