package clocktower.cli.internal;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.common.Budget;
import clocktower.formats.moves.Answer;
import clocktower.formats.moves.MoveReader;
import clocktower.tower.Puzzle;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;

class GradeReportTest {
    @Test
    void aLongDistanceIsWrittenOutOnlyWithinTheBudget() {
        Answer answer = new MoveReader(Puzzle.classic(20_000), Budget.standard()).grade("A->C");
        String least = BigInteger.TWO.pow(20_000).subtract(BigInteger.ONE).toString();
        assertThat(Json.text(new GradeReport(answer, Budget.standard())::write))
                .contains("\"least\":\"" + least + "\",\"proved\":true");

        GradeReport stopped = new GradeReport(answer, Budget.standard().withCancellation(() -> true));
        assertThat(Json.text(stopped::write)).contains("unsolved", "\"least\":null,\"proved\":false");
        assertThat(stopped.lines()).first().asString().endsWith("not known within the limits");
    }
}
