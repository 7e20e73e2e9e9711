package clocktower.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocktower.bench.Entrant.Run;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@DisabledOnOs(OS.WINDOWS)
class RaceTest {
    @TempDir
    Path scratch;

    private Entrant entrant(String... command) {
        return new Entrant(command[0], List.of(command), scratch.resolve("output"), String::strip);
    }

    @Test
    void differentAnswersAreCaught() throws Exception {
        Row row = new Row("row", "work", entrant("echo", "1"), List.of(entrant("echo", "2")), 1);
        assertThat(new Race().measure(row).answers()).containsExactly("1", "2");
    }

    @Test
    void aProgramThatIsStoppedOrFailsGivesNoAnswer() throws Exception {
        Run stopped = entrant("sleep", "600").run(Duration.ofMillis(1));
        assertThat(stopped.finished()).isFalse();
        assertThat(stopped.answer()).isNull();
        assertThatThrownBy(() -> entrant("false").run(Duration.ofMinutes(1))).isInstanceOf(IOException.class);
    }

    @ParameterizedTest
    @CsvSource({
        "30, true, '| 15 |'",
        "1, true, '| 0.5 |'",
        "30, false, '| at least 15 |'",
        "19.999, false, '| at least 9.99 |'"
    })
    void aLineClaimsNoMoreThanWasShown(double seconds, boolean finished, String ending) {
        Row row = new Row("row", "work", entrant("ours"), List.of(entrant("slow"), entrant("fast")), 10);
        var result = new Result(row);
        for (double ours : new double[] {9, 2, 1}) {
            result.add(row.ours(), new Run(ours, true, 0, null));
        }
        result.add(row.rivals().get(0), new Run(99, true, 0, null));
        result.add(row.rivals().get(1), new Run(seconds, finished, 0, null));
        assertThat(result.line()).endsWith(ending);
    }

    @Test
    void aFaceHasEachNumberOnceAndNoSumTooLarge() {
        assertThat(Rows.isFace("6 1 4 5 2 3\n", 6, 11)).isTrue();
        assertThat(Rows.isFace("6 1 4 5 3 2", 6, 11)).isFalse();
        assertThat(Rows.isFace("1 1 1 1 1 1", 6, 11)).isFalse();
    }
}
