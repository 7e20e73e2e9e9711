package clocktower.bench;

import clocktower.bench.peers.Peer;
import clocktower.bench.peers.Work;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * How each program is started.
 *
 * @param baselines the folder with the sources of the single-purpose programs, if they race
 * @param scratch for their compiled forms, and for outputs
 */
record Programs(Path clocktower, @Nullable Path baselines, Path scratch) {
    private static final Path JDK = Path.of(System.getProperty("java.home"), "bin");
    private static final String JAVA = JDK.resolve("java").toString();
    private static final String CLASS_PATH = System.getProperty("java.class.path");

    void compileBaselines() throws IOException, InterruptedException {
        if (baselines == null) {
            return;
        }
        Duration limit = Duration.ofMinutes(2);
        entrant("javac", JDK.resolve("javac"), "-d", scratch, baselines.resolve("ClockBaseline.java"))
                .run(limit);
        for (String name : List.of(
                "hanoi_baseline", "four_rods_baseline", "queens_baseline", "circles_baseline", "langford_baseline")) {
            entrant("cc", "cc", "-O3", baselines.resolve(name + ".c"), "-o", scratch.resolve(name))
                    .run(limit);
        }
        String rings = "square_sums_baseline";
        entrant("c++", "c++", "-O3", baselines.resolve(rings + ".cpp"), "-o", scratch.resolve(rings))
                .run(limit);
    }

    Entrant ours(Object... arguments) {
        return entrant(
                "Clocktower",
                Stream.concat(Stream.of(clocktower), Stream.of(arguments)).toArray());
    }

    /** Runs a script of the benchmarks with the wheel as packaging/test installed it; none if it has not. */
    List<Entrant> python(String script, Object... arguments) {
        Path root = Path.of(System.getProperty("clocktower.root", "."));
        Path python = root.resolve("target/python-tests/bin/python");
        Stream<Object> command =
                Stream.concat(Stream.of(python, root.resolve("bench").resolve(script)), Stream.of(arguments));
        return Files.exists(python) ? List.of(entrant("Clocktower", command.toArray())) : List.of();
    }

    Entrant peer(Peer peer, Work work, int n, int maxSum) {
        return entrant(peer.title(), JAVA, "-cp", CLASS_PATH, Peer.class.getName(), peer, work, n, maxSum);
    }

    Entrant emptyJava() {
        String ownClasses = CLASS_PATH.split(File.pathSeparator, 2)[0];
        return entrant("an empty Java program", JAVA, "-cp", ownClasses, Empty.class.getName());
    }

    /** Like the next, none without the baselines. */
    List<Entrant> clockBaseline(String mode, int n, int maxSum) {
        return ifGiven(entrant("baseline `" + mode + "`", JAVA, "-cp", scratch, "ClockBaseline", mode, n, maxSum));
    }

    List<Entrant> baselineInC(String name, Object... arguments) {
        return ifGiven(entrant(
                "baseline in C",
                Stream.concat(Stream.of(scratch.resolve(name)), Stream.of(arguments))
                        .toArray()));
    }

    private List<Entrant> ifGiven(Entrant baseline) {
        return baselines == null ? List.of() : List.of(baseline);
    }

    private Entrant entrant(String name, Object... command) {
        return new Entrant(
                name, Stream.of(command).map(String::valueOf).toList(), scratch.resolve("output"), String::strip);
    }
}
