package clocktower.formats.checkpoint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.formats.rules.RuleReader;
import clocktower.problem.Problem;
import clocktower.solve.Ledger;
import clocktower.solve.Method;
import clocktower.solve.Solver;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigInteger;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CheckpointTest {
    private static final Problem QUEENS = read("line of 1..6; pairs: abs(a - b) != gap");

    /** The first has every kind of rule, scope and expression. The others have every way of breaking symmetry. */
    private static final List<String> STORED = List.of(
            """
            ring of 1..2 times 2, 3..4
            every 3: sum(value) <= 19 / 2 and count(value == 1) < 3
            at 1, 3: a != pos
            over 2, 4: distinct(value) == 2
            blocks of 3: min(value) < 4
            pairs: a == b -> gap != 3
            runs of value: length == 1 or has(value, "2")
            keep 1 between same value where value == 1
            require total(every 2: -abs(a - b)) < 0
            """,
            "ring of 1..7; up to rotation, mirror; every 3: a + b + c <= 14",
            "line of 1..5; up to mirror; every 2: abs(a - b) != 1",
            "line of 1..4; up to mirror; require unique(every 2: abs(a - b))",
            "ring of 1..3 times 2; up to rotation, mirror; every 3: a + b + c < 8",
            "ring of \"A\", \"B\", \"C\", \"D\", \"E\"; up to rotation; every 2: a != \"A\" or b != \"B\"");

    private Path file;

    @BeforeEach
    void nameTheFile(@TempDir Path folder) {
        file = folder.resolve("count.checkpoint");
    }

    private static Problem read(String rules) {
        return new RuleReader().statements(rules).read().problem();
    }

    private BigInteger count(Problem problem) throws IOException {
        try (Checkpoint checkpoint = Checkpoint.open(file)) {
            return Solver.of(problem).count(checkpoint.ledger(problem)).value();
        }
    }

    private byte[] finished() throws IOException {
        assertThat(count(QUEENS)).isEqualTo(4);
        return Files.readAllBytes(file);
    }

    private void assertRefusedUntouched(byte[] content, Problem problem, String cause) throws IOException {
        Files.write(file, content);
        assertThatThrownBy(() -> count(problem))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
        assertThat(file).hasBinaryContent(content);
    }

    @Test
    void aFileCutShortAnywhereIsFinished() throws IOException {
        byte[] whole = finished();
        IntStream lengths = IntStream.concat(IntStream.range(0, 110), new Random(3).ints(40, 110, whole.length));
        for (int length : lengths.toArray()) {
            Files.write(file, Arrays.copyOf(whole, length));
            assertThat(count(QUEENS)).as("cut at %d", length).isEqualTo(4);
            assertThat(file).hasSize(whole.length);
        }
    }

    @Test
    void zerosThatAPowerCutLeftAreDropped() throws IOException {
        byte[] whole = finished();
        Arrays.fill(whole, whole.length - 30, whole.length, (byte) 0);
        Files.write(file, whole);
        assertThat(count(QUEENS)).isEqualTo(4);
    }

    @Test
    void aChangedByteIsRefused() throws IOException {
        byte[] whole = finished();
        Random random = new Random(5);
        for (int trial = 0; trial < 200; trial++) {
            byte[] changed = whole.clone();
            changed[random.nextInt(whole.length - 1)] ^= (byte) (1 << random.nextInt(8));
            assertRefusedUntouched(changed, QUEENS, "checkpoint");
        }
    }

    @Test
    void aRepeatedLineIsRefused() throws IOException {
        String whole = new String(finished(), UTF_8);
        String last = whole.substring(whole.lastIndexOf("part"));
        assertRefusedUntouched((whole + last).getBytes(UTF_8), QUEENS, "damaged at line");
        assertRefusedUntouched((whole + "a note").getBytes(UTF_8), QUEENS, "damaged at its end");
    }

    @Test
    void otherFilesAreRefused() throws IOException {
        byte[] whole = finished();
        Problem other = read("line of 1..6");
        assertRefusedUntouched(whole, other, "another problem");
        assertRefusedUntouched(Arrays.copyOf(whole, 60), other, "another problem");
        assertRefusedUntouched("line of 1..6".getBytes(UTF_8), other, "other kind of file");
        assertRefusedUntouched("clocktower checkpoint 2\n".getBytes(UTF_8), other, "newer format");
        assertThatThrownBy(() -> Checkpoint.open(file.getParent())).hasMessageContaining("not a plain file");
        assertThatThrownBy(() -> Checkpoint.open(file.resolve("below"))).hasMessageContaining("cannot open");
    }

    @Test
    void aMethodThatRunsOutOfMemoryGivesWay() throws IOException {
        Problem problem = read("line of 1..21; every 1: (a * a * pos + a + 3 * pos * pos) % 23 < 12");
        Solver solver = Solver.of(problem, Budget.standard().withMemory(1 << 20));
        BigInteger truth = solver.using(Method.PERMANENT).count().value();
        try (Checkpoint checkpoint = Checkpoint.open(file)) {
            assertThat(solver.using(Method.FRONTIER)
                            .count(checkpoint.ledger(problem))
                            .exact())
                    .isFalse();
            assertThat(solver.count(checkpoint.ledger(problem)).value()).isEqualTo(truth);
        }
        String whole = Files.readString(file);
        assertThat(count(problem)).isEqualTo(truth);
        assertThat(file).hasContent(whole);

        // While the second method is unfinished, more memory goes back to the first.
        Files.writeString(file, whole.substring(0, whole.lastIndexOf("\npart 1 ") + 1));
        try (Checkpoint checkpoint = Checkpoint.open(file)) {
            assertThat(checkpoint.ledger(problem).successor(1 << 21)).isNull();
            assertThat(solver.count(checkpoint.ledger(problem)).value()).isEqualTo(truth);
        }
        assertThat(Files.readString(file)).containsOnlyOnce("outgrown");
    }

    @Test
    void snapshotsNameThisRelease() throws IOException {
        assertThat(Files.readString(Path.of("pom.xml"))).contains("<version>" + SnapshotFile.RELEASE + "<");
    }

    @Test
    void aFileOfVersion1IsStillResumed() throws IOException {
        // The file holds every other part of each count. It stands for users' files, so never write it anew.
        try (InputStream stored = getClass().getResourceAsStream("version-1.checkpoint")) {
            Files.copy(stored, file);
        }
        try (Checkpoint checkpoint = Checkpoint.open(file)) {
            for (String rules : STORED) {
                Problem problem = read(rules);
                Ledger ledger = checkpoint.ledger(problem);
                assertThat(ledger.share(0)).as(rules).isNotNull();
                assertThat(Solver.of(problem).count(ledger).value())
                        .as(rules)
                        .isPositive()
                        .isEqualTo(Solver.of(problem).count().value());
            }
        }
    }

    /** Version 0.1.0 wrote these files, and each holds the first half of its parts. Never write them anew. */
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            queens    | 92   | line of 1..8; pairs: abs(a - b) != gap
            clock     | 214  | ring of 1..9; up to rotation, mirror; every 3: a + b + c <= 17
            necklaces | 98   | ring of "r" times 4, "g" times 4, "b" times 2; up to rotation, mirror; runs of value: length <= 2
            langford  | 26   | line of 1..7 times 2; up to mirror; pairs: a == b -> gap == a + 1
            merged    | 3456 | ring of 1..8; every 2: a % 2 == 0 or b % 2 == 0 or a % 3 == b % 3
            repeats   | 137  | line of 1..3 times 3; every 2: a != b; require total(every 2: a < b) >= 4
            """)
    void aHalfFinishedCountOfTheFirstReleaseGoesOn(String name, int count, String rules) throws IOException {
        try (InputStream stored = getClass().getResourceAsStream("halfway/" + name + ".checkpoint")) {
            Files.copy(stored, file);
        }
        Problem problem = read(rules);
        try (Checkpoint checkpoint = Checkpoint.open(file)) {
            assertThat(Solver.of(problem).count(checkpoint.ledger(problem)).value())
                    .isEqualTo(count);
            assertThat(checkpoint.resumed()).isTrue();
        }
    }

    @Test
    void theFingerprintIgnoresSpellingAndTheObjective() {
        assertThat(read("let n = 6; LINE of 1..n; PAIRS:abs((a)-b)!=gap; minimize total(at 1: a)")
                        .fingerprint())
                .isEqualTo(QUEENS.fingerprint());
    }

    @Test
    void theFingerprintTellsProblemsApart() {
        assertThat(Stream.of(
                                "line of 1..4",
                                "line of 1..4 times 2",
                                "line of 2, 1, 3, 4",
                                "line of 1..4; up to mirror",
                                "ring of 1..4",
                                "line of \"a\", \"bc\"",
                                "line of \"ab\", \"c\"",
                                "line of 1..4; every 2: a < b",
                                "line of 1..4; every 2: b < a",
                                "line of 1..4; every 3: a < b",
                                "line of 1..4; pairs: a < b",
                                "line of 1..4; at 1, 2: a < 3",
                                "line of 1..4; at 1, 3: a < 3",
                                "line of 1..4; keep 1 between same value",
                                "line of 1..4; keep 1 between same value where value > 1")
                        .map(rules -> read(rules).fingerprint()))
                .doesNotHaveDuplicates();
    }
}
