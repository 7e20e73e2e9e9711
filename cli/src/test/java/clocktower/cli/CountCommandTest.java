package clocktower.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CountCommandTest {
    private static final String QUEENS = "let n = 8; line of 1..n; pairs: abs(a - b) != gap"; // OEIS A000170

    @TempDir
    Path folder;

    @Test
    void theCountIsPrintedAlone() {
        assertThat(Run.of("count", "-e", QUEENS)).isEqualTo(new Run(0, "92\n", ""));
        assertThat(Run.of("count", "-e", QUEENS, "-D", "n=3")).isEqualTo(new Run(0, "0\n", ""));
        assertThat(Run.of("count", "-e", QUEENS, "--json").json())
                .containsEntry("count", "92")
                .containsEntry("exact", true);
    }

    @Test
    void statementsGoOnTopOfAFile() throws IOException {
        String file = Files.writeString(folder.resolve("queens.rules"), QUEENS).toString();
        assertThat(Run.of("count", file, "-e", "at 1: a == 1").out()).isEqualTo("4\n");
    }

    @Test
    void aRangeGivesATermForEachValue() {
        assertThat(Run.of("count", "-e", QUEENS, "-Dn=4..6").lines()).containsExactly("2", "10", "4");
        assertThat(Run.of("count", "-e", QUEENS, "-Dn=4..6", "--format", "bfile")
                        .lines())
                .containsExactly("4 2", "5 10", "6 4");
        assertThat(Run.of("count", "-e", QUEENS, "-Dn=4..5", "--json").out()).contains("{\"n\":5,\"count\":\"10\"");
    }

    @Test
    void anUnfinishedTermIsACommentInABFile() {
        Run run = Run.of("count", "-e", QUEENS, "-Dn=24..25", "--format", "bfile", "--time-limit", "50ms");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.out()).matches("# 24 at least \\d+\n");
        assertThat(run.err()).contains("time limit", "incomplete");
    }

    @Test
    void aCheckpointedSequenceCanBeExtended() {
        String file = folder.resolve("c").toString();
        assertThat(Run.of("count", "-e", QUEENS, "-Dn=7..8", "--checkpoint", file, "--json")
                        .json())
                .doesNotContainKey("resumed");
        Run longer = Run.of("count", "-e", QUEENS, "-Dn=7..9", "--checkpoint", file, "--json");
        assertThat(longer.json()).containsEntry("resumed", true);
        assertThat(longer.out()).contains("\"40\"", "\"92\"", "\"352\"");
        Run other = Run.of("count", "-e", QUEENS, "-Dn=6", "--checkpoint", file);
        assertThat(other.status()).isEqualTo(2);
        assertThat(other.err()).contains("checkpoint", "another problem");
    }

    @Test
    void aCheckpointKeepsEachCountByAValue() {
        String file = folder.resolve("c").toString();
        String descents = "total(every 2: a > b) / -2";
        Run first = Run.of("count", "-e", "line of 1..4", "--by", descents, "--checkpoint", file);
        assertThat(first.lines()).map(line -> line.replaceAll(".* ", "")).containsExactly("1", "11", "11", "1");
        assertThat(Run.of("count", "-e", "line of 1..4", "--by", descents, "--checkpoint", file)
                        .out())
                .isEqualTo(first.out());
        assertThat(Run.of("count", "-e", "line of 1..4", "--by", descents, "--checkpoint", file, "--json")
                        .json())
                .containsEntry("resumed", true);
        assertThat(Run.of("count", "-e", "line of 1..4", "--by", "total(at 1: a)", "--checkpoint", file)
                        .lines())
                .containsExactly("1 6", "2 6", "3 6", "4 6");
    }

    @Test
    void aMethodThatRunsOutOfMemorySaysSo() {
        Run run =
                Run.of("count", "-e", "line of 1..26; every 2: prime(a + b)", "--method", "frontier", "--memory", "1m");
        assertThat(run.status()).isEqualTo(3);
        assertThat(run.lines()).containsExactly("at least 0");
        assertThat(run.err()).contains("memory limit");
    }

    @Test
    void aWarningIsGivenOnceForAWholeRange() {
        Run run = Run.of("count", "-e", "line of \"A\" times n, \"B\"; at 1: a != \"C\"", "-Dn=1..3");
        assertThat(run.lines()).containsExactly("2", "3", "4");
        assertThat(run.err()).startsWith("warning: ").hasLineCount(1);
    }

    @Test
    void badInputIsNamed() {
        assertRefused("no problem", "count");
        assertRefused("name=value", "count", "-e", QUEENS, "-D", "n");
        assertRefused("needs a range", "count", "-e", QUEENS, "--format", "bfile");
        assertRefused("only one", "count", "-e", QUEENS, "-Dn=1..2", "-Dm=1..2");
        assertRefused("with n=0", "count", "-e", QUEENS, "-Dn=0..2");
        assertRefused("one value", "list", "-e", QUEENS, "-Dn=1..2");
        assertRefused("at 1", "count", "-e", "ring of 1..6; up to rotation; at 1: a == 3");
    }

    private static void assertRefused(String cause, String... args) {
        Run run = Run.of(args);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains(cause);
    }
}
