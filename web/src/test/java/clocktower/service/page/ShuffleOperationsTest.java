package clocktower.service.page;

import static clocktower.service.page.Asker.SHARED;
import static clocktower.service.page.Asker.source;
import static org.assertj.core.api.Assertions.assertThat;

import clocktower.common.Budget;
import clocktower.formats.Input;
import clocktower.formats.tables.Header;
import clocktower.problem.Order;
import clocktower.web.Bundle;
import com.fasterxml.jackson.databind.JsonNode;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.ZipEntry;
import java.util.zip.ZipInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class ShuffleOperationsTest {
    private static final String SAMPLE = "line of file \"stroop.csv\" times copies\n";

    @Test
    void theMenusSpellEachColumnAndValueSoThatARuleFindsIt() {
        String csv =
                "a;Trial `Type`;length;not;dose;größe\n\"say \"\"hi\"\"\";x # y;007;;1,5;<b>\nit's;=1+1;-8;3;2,25;é\n";
        Source table = source("", "t.csv", csv);
        JsonNode terms = SHARED.answer(
                        "shuffle/table", new Asker.TableQuestion("t.csv", Header.Presence.UNSTATED, table.files()))
                .get("terms");
        assertThat(terms).hasSize(6);
        for (int row = 0; row < 2; row++) {
            StringBuilder rules = new StringBuilder("line of file \"t.csv\"");
            for (JsonNode column : terms) {
                String value = column.at("/values/" + row + "/written").asText();
                rules.append("\nat 1: " + column.get("written").asText() + " == " + value);
            }
            JsonNode draw =
                    preview(new Draw.Question(new Source(rules.toString(), table.files()), "1", "0", false, "0"));
            assertThat(draw.at("/orders/0/0").asInt(-1)).as(rules.toString()).isEqualTo(row);
            assertThat(draw.get("warnings")).isEmpty();
        }
    }

    @ParameterizedTest
    @EnumSource(names = "HTML", mode = EnumSource.Mode.EXCLUDE)
    void aDownloadHoldsTheOrdersThatWerePreviewed(Draw.Format format) throws IOException {
        var question = new Draw.Question(source(SAMPLE + "runs of kind: length <= 2"), "3", "7", false, "0");
        byte[] file = SHARED.answer("shuffle/file", new Asker.FileQuestion(question, format, false))
                .binaryValue();
        List<List<Integer>> saved = new ArrayList<>();
        for (byte[] part : format == Draw.Format.ZIP ? unzip(file) : List.of(file)) {
            new Source(SAMPLE, Bundle.examples())
                    .model(Budget.untimed()).orders().read(Input.of("saved", part)).stream()
                            .map(Order::rows)
                            .forEach(saved::add);
        }
        JsonNode previewed = preview(question).get("orders");
        assertThat(previewed).hasSize(3).isEqualTo(Asker.JSON.valueToTree(saved));
    }

    @Test
    void onlyTheRulesThatConflictAreNamed() {
        String rules = "at 1: ink == \"red\"\nruns of kind: length <= 3\nat 1..2: ink == \"blue\"";
        JsonNode draw = preview(new Draw.Question(source(SAMPLE + rules), "1", "1", false, "0"));
        assertThat(draw.get("orders")).isEmpty();
        assertThat(Asker.texts(draw.at("/conflict/rules")))
                .containsExactly("at 1: ink == \"red\"", "at 1..2: ink == \"blue\"");
    }

    @ParameterizedTest
    @CsvSource({
        "line of 1..3, 7, 1, different orders is 6",
        "line of 1..3, 1001, 1, from 1 to 1000",
        "line of 1..3, '', 1, the number of orders must be",
        "line of 1..3, 1, abc, the seed must be",
        "line of 1..20000, 1000, 1, million cells"
    })
    void aDrawThatCannotBeMadeSaysWhy(String rules, String count, String seed, String why) {
        assertThat(SHARED.error("shuffle/draw", new Draw.Question(source(rules), count, seed, true, "0")))
                .contains(why);
    }

    @Test
    void aBrokenTableIsRefusedByName() {
        var question = new Asker.TableQuestion(
                "t.csv",
                Header.Presence.UNSTATED,
                source("", "t.csv", "x,x\n1,2\n").files());
        assertThat(SHARED.error("shuffle/table", question)).contains("t.csv");
    }

    private static JsonNode preview(Draw.Question question) {
        return SHARED.answer("shuffle/draw", question);
    }

    private static List<byte[]> unzip(byte[] archive) throws IOException {
        List<byte[]> files = new ArrayList<>();
        try (var zip = new ZipInputStream(new ByteArrayInputStream(archive))) {
            for (ZipEntry entry = zip.getNextEntry(); entry != null; entry = zip.getNextEntry()) {
                assertThat(entry.getName()).isEqualTo("order-00" + (files.size() + 1) + ".csv");
                files.add(zip.readAllBytes());
            }
        }
        return files;
    }
}
