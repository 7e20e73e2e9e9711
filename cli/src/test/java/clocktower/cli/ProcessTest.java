package clocktower.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** What only a real process can show: signals, locks, pipes and full disks. */
@EnabledOnOs({OS.LINUX, OS.MAC})
@Timeout(value = 300, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ProcessTest {
    private static final int KILLED = 128 + 9;

    private final List<Process> started = new ArrayList<>();

    @TempDir
    Path folder;

    @AfterEach
    void leaveNoProcess() {
        started.forEach(Process::destroyForcibly);
    }

    @Test
    void aCountKilledAtSeededMomentsAlwaysEndsExact() throws Exception {
        Path whole = folder.resolve("whole");
        assertThat(Run.of(count(whole, 2)).json()).containsEntry("count", "41519");
        Path file = folder.resolve("killed");
        Random random = new Random(7);
        int killed = 0;
        int resumed = 0;
        for (int moment = 0; moment < 5 * Integer.getInteger("seeds", 1); moment++) {
            // A moment is a length of the file, so it does not depend on the machine's speed. The first is its
            // creation. Where it lies beyond the last one, the run that is killed is itself a resumed one.
            long length = moment == 0 ? 0 : random.nextLong(Files.size(whole));
            if (file.toFile().length() >= length) {
                Files.deleteIfExists(file);
            }
            Process process = start(java(count(file, 1 + random.nextInt(3))));
            awaitLength(file, length, process);
            killed += process.destroyForcibly().waitFor() == KILLED ? 1 : 0;

            Path copy = Files.copy(file, folder.resolve("copy"), REPLACE_EXISTING);
            Map<String, Object> answer =
                    Run.of(count(copy, 1 + random.nextInt(3))).json();
            assertThat(answer)
                    .as("moment %d", moment)
                    .containsEntry("count", "41519")
                    .containsEntry("exact", true);
            resumed += answer.containsKey("resumed") ? 1 : 0;
        }
        assertThat(killed).isPositive();
        assertThat(resumed).isPositive();
    }

    private static String[] count(Path checkpoint, int threads) {
        return new String[] {
            "clock", "17", "--max-sum=29", "--json", "--threads=" + threads, "--checkpoint=" + checkpoint
        };
    }

    @Test
    void aRunHoldsItsCheckpointUntilASignalStopsItWithWhatIsKnown() throws Exception {
        Path file = folder.resolve("c");
        String[] endless = {"clock", "60", "--max-sum=110", "--json", "--threads=1", "--checkpoint=" + file};
        Process process = start(java(endless));
        awaitLength(file, 1000, process);
        Run second = Run.of(endless);
        assertThat(second.status()).isEqualTo(2);
        assertThat(second.err()).contains("in use");

        process.toHandle().destroy();
        Run first = finish(process);
        assertThat(first.status()).isEqualTo(3);
        assertThat(first.json()).containsEntry("exact", false).containsKey("count");
    }

    @Test
    void bestShowsItsGapOnAScreenAndASignalGivesTheBestSoFarWithItsBound() throws Exception {
        ProcessBuilder java =
                java("best", "-e", "line of 1..40; minimize total(pairs: (a * a * b + b) % 23 * gap)", "--threads=1");
        java.command().add(1, "-Dclocktower.terminals=err"); // as the start script does on a screen
        Process process = start(java);
        StringBuilder screen = new StringBuilder();
        while (screen.indexOf("%, working for") < 0) {
            int letter = process.getErrorStream().read();
            assertThat(letter).as(screen.toString()).isPositive();
            screen.append((char) letter);
        }

        process.toHandle().destroy();
        Run run = finish(process);
        assertThat(screen + run.err())
                .containsPattern("\rbest \\d+, bound \\d+, gap [\\d.]+%")
                .endsWith(" \rclocktower: cancelled; the answer is incomplete\n")
                .containsOnlyOnce("\n");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).matches("Best found: \\d+ \\(no order is below \\d+\\)\n(\\d+ ){39}\\d+\n");
    }

    @Test
    void aSignalEndsARunThatWaitsForInput() throws Exception {
        Process process = start(java("check", "-e", "line of \"A\", \"B\"; at 1: a != \"C\"", "--order", "-"));
        assertThat(process.getErrorStream().read()).isPositive(); // the warning, so the command has begun
        process.toHandle().destroy();
        Run run = finish(process);
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("cancelled");
    }

    @Test
    void moreMemoryThanThereIsCostsOnlyTime() throws Exception {
        String circles = "ring of 1..20; up to rotation, mirror; every 2: prime(a + b)";
        ProcessBuilder java = java("count", "-e", circles, "--memory", "1t");
        java.command().add(1, "-Xmx24m");
        assertThat(finish(start(java))).isEqualTo(new Run(0, "3154650\n", "")); // OEIS A051252
    }

    @Test
    void aClosedPipeEndsTheRunQuietly() throws Exception {
        Process process = start(java("clock", "40", "--max-sum=200", "--list"));
        assertThat(process.getInputStream().read()).isPositive();
        process.getInputStream().close();
        assertThat(process.waitFor()).isEqualTo(3);
        assertThat(process.getErrorStream()).isEmpty();
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void aFullDiskIsAnError() throws Exception {
        Run run = finish(start(java("--version").redirectOutput(new File("/dev/full"))));
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.err()).contains("cannot write").hasLineCount(1);
    }

    private static ProcessBuilder java(String... args) {
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-XX:TieredStopAtLevel=1",
                "-XX:+UseSerialGC",
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName()));
        command.addAll(List.of(args));
        ProcessBuilder builder = new ProcessBuilder(command);
        builder.environment().keySet().removeAll(List.of("JAVA_TOOL_OPTIONS", "JDK_JAVA_OPTIONS")); // they are echoed
        builder.environment().put("LC_ALL", "C.UTF-8"); // as the start script does
        return builder;
    }

    private Process start(ProcessBuilder builder) throws IOException {
        Process process = builder.start();
        started.add(process);
        return process;
    }

    private static void awaitLength(Path file, long length, Process process) throws InterruptedException {
        while (process.isAlive() && !(Files.exists(file) && file.toFile().length() >= length)) {
            Thread.sleep(1);
        }
    }

    private static Run finish(Process process) throws Exception {
        String out = new String(process.getInputStream().readAllBytes(), UTF_8);
        String err = new String(process.getErrorStream().readAllBytes(), UTF_8);
        return new Run(process.waitFor(), out, err);
    }
}
