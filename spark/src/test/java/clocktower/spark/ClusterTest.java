package clocktower.spark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clocktower.cli.internal.Exit;
import clocktower.cli.internal.Runner;
import clocktower.cli.internal.Terminal;
import clocktower.formats.rules.RuleReader;
import clocktower.problem.Problem;
import clocktower.solve.Method;
import clocktower.solve.Solver;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.spark.SparkConf;
import org.apache.spark.TaskContext;
import org.apache.spark.api.plugin.DriverPlugin;
import org.apache.spark.api.plugin.ExecutorPlugin;
import org.apache.spark.api.plugin.SparkPlugin;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import picocli.CommandLine;

/** The command in Spark's local mode. */
public class ClusterTest {
    private static final String QUEENS = "let n = 6; line of 1..n; pairs: abs(a - b) != gap"; // OEIS A000170
    private static final AtomicInteger FAILURES = new AtomicInteger();

    @TempDir
    Path folder;

    private record Run(Exit exit, String out, String err) {}

    /** Fails each task's first attempt, after it has done its work. */
    public static final class Flaky implements SparkPlugin {
        @Override
        public DriverPlugin driverPlugin() {
            return null;
        }

        @Override
        public ExecutorPlugin executorPlugin() {
            return new ExecutorPlugin() {
                @Override
                public void onTaskStart() {
                    TaskContext.get().addTaskCompletionListener(task -> {
                        if (task.attemptNumber() == 0) {
                            FAILURES.incrementAndGet();
                            throw new IllegalStateException("a flaky worker");
                        }
                    });
                }
            };
        }
    }

    private static SparkConf local(int attempts) {
        return new SparkConf()
                .setMaster("local[2," + attempts + "]")
                .set("spark.driver.host", "127.0.0.1")
                .set("spark.log.level", "OFF")
                .set("spark.ui.enabled", "false");
    }

    private static Run run(SparkConf settings, String... args) {
        var out = new ByteArrayOutputStream();
        var err = new ByteArrayOutputStream();
        Terminal terminal = new Terminal(InputStream.nullInputStream(), out, err);
        Exit exit = Runner.run(new CommandLine(new Main(settings)), terminal, args);
        return new Run(exit, out.toString(UTF_8), err.toString(UTF_8));
    }

    @BeforeEach
    void forgetFailures() {
        FAILURES.set(0);
    }

    @Test
    void aRetriedTaskCountsOnce() {
        Run run = run(local(2).set("spark.plugins", Flaky.class.getName()), "-e", QUEENS, "-Dn=5..6");
        assertThat(run).isEqualTo(new Run(Exit.ANSWERED, "10\n4\n", ""));
        assertThat(FAILURES).hasPositiveValue();
    }

    @Test
    void quickPartsTravelTogether() {
        Run run = run(
                local(2).set("spark.plugins", Flaky.class.getName()),
                "-e",
                QUEENS,
                "-Dn=10",
                "--method",
                "depth-first");
        assertThat(run.out()).isEqualTo("724\n");
        assertThat(FAILURES)
                .hasValueBetween(
                        2,
                        Solver.of(new RuleReader()
                                                .statements(QUEENS)
                                                .define("n", "10")
                                                .read()
                                                .problem())
                                        .using(Method.DEPTH_FIRST)
                                        .split()
                                        .size()
                                - 1);
    }

    @Test
    void aJobThatFailsForGoodGivesNoCount() {
        Run run = run(local(1).set("spark.plugins", Flaky.class.getName()), "-e", QUEENS);
        assertThat(run.exit()).isEqualTo(Exit.STOPPED);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("Spark gave up").hasLineCount(1);
    }

    @Test
    void aCheckpointOnTheDriverIsResumed() throws IOException {
        Files.writeString(folder.resolve("t.csv"), "name,team\nA,x\nB,x\nC,y\nD,y\nE,z\nF,z\n");
        // 5! rings, less those with a team together: 120 - 3 * 48 + 3 * 24 - 16 = 32, and half that up to mirror.
        Path rules = Files.writeString(
                folder.resolve("t.rules"), "ring of file \"t.csv\"; up to rotation, mirror; every 2: a.team != b.team");
        Path file = folder.resolve("c");
        String[] args = {rules.toString(), "--checkpoint", file.toString(), "--json", "--memory", "8m"};
        assertThat(run(local(1), args).out())
                .isEqualTo("{\"count\":\"16\",\"exact\":true,\"method\":\"depth-first\",\"calls\":\"0\"}\n");
        byte[] whole = Files.readAllBytes(file);
        Files.write(file, Arrays.copyOf(whole, whole.length - 3));
        assertThat(run(local(1), args).out()).startsWith("{\"count\":\"16\",\"exact\":true");
        assertThat(run(local(1), args).out()).contains("\"resumed\":true");
    }

    @Test
    void aTimeLimitGivesWhatIsKnown() {
        Run run = run(local(1), "-e", QUEENS, "-Dn=24", "--time-limit", "2s");
        assertThat(run.exit()).isEqualTo(Exit.STOPPED);
        assertThat(run.out()).startsWith("at least ");
    }

    @Test
    void choicesLookupsAndColumnsReachTheExecutors() throws IOException {
        Files.writeString(folder.resolve("m.csv"), "0\n4,0\n9,3,0\n2,8,5,0\n");
        Files.writeString(folder.resolve("g.csv"), "1,2\n2,3\n3,4\n4,1\n1,3\n4,5\n5,1\n");
        Path trips = Files.writeString(folder.resolve("trips.rules"), """
                let miles = matrix "m.csv"; let near(x) = x <= 16
                line of one per town from cross(town in 1..4, way in {"rail", "road"})
                places 1..4
                column t = if(pos == 1, 0, previous(t) + miles(previous(town), town))
                every 1: near(t) and town != place_value and before(count(way == "rail")) <= 2
                require total(any 3: a.way == c.way and a.way != b.way) >= 1
                """);
        Path cycles = Files.writeString(folder.resolve("cycles.rules"), """
                let road = edges "g.csv"; ring of 4 from 1..5; up to rotation, mirror; every 2: road(a, b)
                """);
        String plain = new RuleReader()
                        .file(trips)
                        .read()
                        .apply(Solver::of)
                        .using(Method.EXHAUSTIVE)
                        .count()
                        .value() + "\n";
        assertThat(plain).isNotEqualTo("0\n");
        for (String method : new String[] {"depth-first", "layers"}) {
            assertThat(run(local(1), trips.toString(), "--method", method).out())
                    .isEqualTo(plain);
        }
        // 1 2 3 4, and 1 3 4 5.
        for (String method : new String[] {"depth-first", "frontier"}) {
            assertThat(run(local(1), cycles.toString(), "--method", method).out())
                    .isEqualTo("2\n");
        }
    }

    @Test
    void layersAndJobsCountAsPublished() {
        // OEIS A051252.
        String rules = "ring of 1..10; up to rotation, mirror; every 2: prime(a + b)";
        for (String method : new String[] {"layers", "dense-layers", "minors"}) {
            // With so little memory, all but the first layers leave the driver.
            assertThat(run(local(1), "-e", rules, "--method", method, "--memory", "2k")
                            .out())
                    .isEqualTo("48\n");
        }
    }

    @Test
    void shuffledLayersCountOnceIfTasksAreTriedAgain() {
        // OEIS A002464.
        Run run = run(
                local(2).set("spark.plugins", Flaky.class.getName()),
                "-e",
                "line of 1..7; every 2: abs(a - b) != 1",
                "--method",
                "inclusion-exclusion",
                "--memory",
                "4k");
        assertThat(run).isEqualTo(new Run(Exit.ANSWERED, "646\n", ""));
        assertThat(FAILURES).hasPositiveValue();
    }

    @Test
    void aCountByValueIsThatOfOneMachineWhetherItsStatesMergeOrNot() {
        String file = folder.resolve("c").toString();
        for (String rules : new String[] {"line of 1..7", "line of 1..8; pairs: abs(a - b) != gap"}) {
            String value = "total(every 2: a > b)";
            Problem problem = new RuleReader()
                    .statements(rules + "; minimize " + value)
                    .read()
                    .problem();
            StringBuilder lines = new StringBuilder();
            Solver.of(problem)
                    .countBy(problem.objective().value())
                    .counts()
                    .forEach((each, count) -> lines.append(each + " " + count + "\n"));
            String[] args = {"-e", rules, "--by", value, "--memory", "16k", "--checkpoint", file + rules.length()};
            assertThat(run(local(1), args)).isEqualTo(new Run(Exit.ANSWERED, lines.toString(), ""));
            // No task could succeed now, so the answer is the checkpoint's.
            assertThat(run(local(1).set("spark.plugins", Flaky.class.getName()), args)
                            .out())
                    .isEqualTo(lines.toString());
        }
    }
}
