package clocktower.service.page;

import static clocktower.service.page.Asker.SHARED;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import java.math.BigInteger;
import org.junit.jupiter.api.Test;

class TowerOperationsTest {
    record MomentQuestion(Tower.Setup setup, String k) {}

    record AdviceQuestion(Tower.Setup setup, String state, boolean quick) {}

    record MarkQuestion(Tower.Setup setup, String text) {}

    record ProofQuestion(Tower.Setup setup, String claim) {}

    private static Tower.Setup classic(int disks) {
        return new Tower.Setup(String.valueOf(disks), "3", "any", "", "");
    }

    private static JsonNode moment(Tower.Setup setup, BigInteger k) {
        return SHARED.answer("tower/moment", new MomentQuestion(setup, k.toString()));
    }

    @Test
    void aBlankGoalIsAWholeTower() {
        assertThat(SHARED.answer("tower/puzzle", new Tower.Setup("3", "3", "row", " 122", "")))
                .hasToString("{\"start\":\"122\",\"goal\":\"333\",\"reach\":[[2],[1,3],[2]]}");
    }

    @Test
    void tooManyDisksAreRefused() {
        assertThat(SHARED.error("tower/puzzle", classic(101))).contains("from 1 to 100");
    }

    @Test
    void theMiddleMoveOf64DisksIsTheLargestDisk() {
        JsonNode moment = moment(classic(64), BigInteger.TWO.pow(63));
        assertThat(moment.get("length").textValue()).isEqualTo("18446744073709551615");
        assertThat(moment.get("move")).hasToString("{\"disk\":64,\"from\":1,\"to\":3}");
        assertThat(moment.get("state").asText()).isEqualTo("3" + "2".repeat(63));
        assertThat(moment.at("/recursion/stack")).hasSize(1);
    }

    @Test
    void aMovePastTheEndIsTheLast() {
        JsonNode moment = moment(classic(3), BigInteger.valueOf(1000));
        assertThat(moment.get("k").asText()).isEqualTo("7");
        assertThat(moment.get("state").asText()).isEqualTo("333");
    }

    @Test
    void theTreeOfASearchedSolutionHoldsTheMoveInView() {
        JsonNode parts = moment(new Tower.Setup("5", "4", "row", "", ""), BigInteger.valueOf(40))
                .at("/recursion/tree/parts");
        assertThat(parts.findValuesAsText("before"))
                .hasSizeLessThanOrEqualTo(32)
                .contains("39");
    }

    @Test
    void adviceSaysWhenThereIsNoWay() {
        var stuck = new AdviceQuestion(new Tower.Setup("2", "3", "1>2,1>3", "", ""), "11", true);
        assertThat(SHARED.answer("tower/advice", stuck).has("distance")).isFalse();
    }

    @Test
    void aPuzzleTooLargeToSearchStillHasABoundAndAHint() {
        var large = new AdviceQuestion(new Tower.Setup("17", "4", "any", "", ""), "1".repeat(16) + "2", true);
        JsonNode way = SHARED.answer("tower/advice", large);
        assertThat(way.get("proved").asBoolean()).isFalse();
        assertThat(way.get("distance").asLong()).isBetween(192L, 400L);
        assertThat(way.has("move")).isTrue();
    }

    @Test
    void aWastedMoveIsFound() {
        JsonNode mark = SHARED.answer("tower/mark", new MarkQuestion(classic(1), "A->B\nB->C"));
        assertThat(mark.get("verdict").asText()).isEqualTo("solved");
        assertThat(mark.at("/least/distance").asText()).isEqualTo("1");
        assertThat(mark.at("/detour/at").asInt()).isEqualTo(1);
    }

    @Test
    void aClaimIsJudgedFirst() {
        JsonNode lesson = SHARED.answer("tower/proof", new ProofQuestion(classic(3), "n^2 - n + 1"));
        assertThat(lesson.get("holds").asBoolean()).isFalse();
        assertThat(lesson.at("/sections/0/lines").toString()).contains("n = 4");
    }

    @Test
    void aPuzzleWithoutAProofSaysWhy() {
        var fourRods = new ProofQuestion(new Tower.Setup("3", "4", "any", "", ""), "");
        assertThat(SHARED.answer("tower/proof", fourRods).toString()).contains("three rods");
    }
}
