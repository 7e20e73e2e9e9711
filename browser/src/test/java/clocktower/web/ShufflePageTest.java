package clocktower.web;

import static clocktower.web.Browser.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clocktower.formats.Input;
import clocktower.formats.tables.Table;
import clocktower.problem.Cell;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.io.TempDir;

class ShufflePageTest {
    @RegisterExtension
    final Browser page = new Browser();

    @TempDir
    Path folder;

    private void addRule(String kind, String column, String value, String field, String typed) {
        page.choose("[data-field=kind]", kind);
        page.choose("[data-field=column]", column);
        page.choose("[data-field=value]", value);
        page.type("[data-field=" + field + "]", typed);
        page.press("add-rule");
    }

    @Test
    void aFileIsShuffledUnderRulesFromEachMenuAndDownloaded() throws IOException {
        String csv = "word;Trial Type\nant;go\nbee;go\ncat;go\ndog;go\neel;stop\nfox;stop\ngnu;stop\nhen;stop\n";
        page.open("#shuffle");
        page.find("[type=file]")
                .sendKeys(
                        Files.writeString(folder.resolve("my trials.csv"), csv).toString());
        page.expect(".file-name", "my trials.csv: 8 rows");
        page.expect(".outcome", "Exactly uniform", "40,320");

        addRule("Longest run", "Trial Type", "any value", "run", "2");
        addRule("Distance between repeats", "Trial Type", "stop", "distance", "1");
        addRule("Quota per block", "Trial Type", "go", "block", "2");
        addRule("Fixed places", "word", "ant", "places", "1");
        addRule("Banned places", "word", "hen", "places", "2-6");
        page.expect(".outcome", "Exactly uniform", "There are 36.");
        assertThat(page.find("[name=rules]").getDomProperty("value")).contains("runs of `Trial Type`: length <= 2");
        assertThat(page.texts(".strip .tile")).containsExactly("G", "S", "G", "S", "G", "S", "G", "S");

        List<String> previewed = page.texts(".rows td:nth-of-type(1)");
        String saved = new String(page.download("save-csv", "orders.csv"), UTF_8);
        assertThat(saved.lines().skip(1).map(line -> line.substring(0, 3))).containsExactlyElementsOf(previewed);

        addRule("Fixed places", "word", "bee", "places", "1");
        page.expect(".outcome", "These rules conflict");
        assertThat(page.texts(".rule-list .conflict")).hasSize(2);
        assertThat(page.find("[data-do=save-xlsx]").isEnabled()).isFalse();
        page.click(".conflict button");
        page.expect(".outcome", "Exactly uniform");
    }

    @Test
    void aStudyIsBuiltFromTheMenusAloneAndReported() throws IOException {
        page.open("#shuffle");
        page.click(".crossing summary");
        page.type("[data-field=factors]", "block: <b>, two\nside: L, R");
        page.press("cross");
        page.expect(".file-name", "Crossed factors: 4 rows");
        page.type("[data-field=copies]", "2");
        page.expect(".outcome", "There are 2,520.");

        page.choose("[data-field=kind]", "Counterbalance blocks");
        page.choose("[data-field=column]", "block");
        page.press("add-rule");
        page.expect(".outcome", "cycles of 2 orders", "Not a whole cycle");
        page.choose("[data-field=kind]", "Dealt values");
        page.type("[data-field=dealt-values]", "2, 4");
        page.choose("[data-field=strata]", "side");
        page.press("add-rule");
        page.expect(".rows", "iti");
        assertThat(page.texts(".rows td:nth-of-type(3)"))
                .filteredOn(cell -> cell.endsWith("4"))
                .hasSize(4);

        page.click(".reporting summary");
        String shown = "return document.querySelector('.report').shadowRoot.querySelector('main')?.innerText ?? ''";
        eventually(() -> assertThat((String) page.script(shown)).contains("Williams design", "By run", "<b>"));
        assertThat(new String(page.download("save-html", "report.html"), UTF_8))
                .contains("deal iti from {2, 4} within side", "&lt;b&gt;")
                .doesNotContain("<b>");

        page.choose("[data-field=take]", "so many of them");
        page.type("[data-field=take-count]", "4");
        page.choose("[data-field=shape]", "join in a ring");
        assertThat(page.find("[name=rules]").getDomProperty("value")).startsWith("ring of 4 from cross(block in");
    }

    @Test
    void aSeriallyBalancedSequenceIsBuiltFromTheMenusAlone() {
        page.open("#shuffle");
        page.click(".crossing summary");
        page.type("[data-field=factors]", "value: 1..3");
        page.press("cross");
        page.expect(".file-name", "3 rows");
        page.click(".adding summary");
        page.type("[data-field=further]", "value: 1");
        page.press("add-rows");
        page.expect(".outcome", "There are 12.");
        page.type("[data-field=copies]", "2");
        page.expect(".outcome", "There are 210.");

        page.choose("[data-field=kind]", "Balanced transitions");
        page.choose("[data-field=counted]", "only changes of");
        page.press("add-rule");
        page.choose("[data-field=kind]", "All different per block");
        page.type("[data-field=block]", "3");
        page.type("[data-field=round-start]", "2");
        page.press("add-rule");
        assertThat(page.value("[name=rules]").lines().filter(line -> !line.isEmpty()))
                .containsExactly(
                        "line of cross(value in {1..3}) times 2, cross(value in {1})",
                        "balance every 2: a.value, b.value where a.value != b.value",
                        "every 3: pos % 3 == 2 -> distinct(value) == 3");
        page.expect(".outcome", "Exactly uniform");
        page.click(".source-list button");
        assertThat(page.value("[name=rules]")).startsWith("line of cross(value in {1..3}) times 2\n");
    }

    @Test
    void droppedCellsStayTextInThePageAndInDownloads() throws IOException {
        page.open("#shuffle");
        page.drop("<i>.csv", "id,<u>text</u>\n007,<b>bold</b>\n008,=1+1\n");
        page.expect(".outcome", "Exactly uniform");
        page.expect(".rows", "<u>text</u>", "<b>bold</b>");
        assertThat(page.texts("b, i, u")).isEmpty();

        page.expect(".formula-note", "=1+1");
        assertThat(page.find("[data-do=save-csv]").isEnabled()).isFalse();
        Table saved = Table.read(Input.of("saved", page.download("save-xlsx", "orders.xlsx")));
        assertThat(saved.rows().stream().map(row -> row.stream().map(Cell::text).toList()))
                .containsExactlyInAnyOrder(List.of("007", "<b>bold</b>"), List.of("008", "=1+1"));
        page.click("[data-field=as-typed]");
        assertThat(page.find("[data-do=save-csv]").isEnabled()).isTrue();
    }

    @Test
    void aLinkAsksForItsOwnFileAndThenGivesTheSameOrder() {
        String csv = "word,répétitions\nant,2\nbee,3\n";
        page.open("#shuffle");
        page.drop("stroop.csv", csv, "notes.csv", csv);
        page.expect(".file-note", "Only stroop.csv is used", "notes.csv");
        page.expect(".file-name", "2 rows");
        page.type("[data-field=copies]", "2*répétitions");
        page.expect(".outcome", "There are 210.");
        List<String> order = page.texts(".rows tr");

        page.reopen();
        page.expect(".error", "your stroop.csv again");
        assertThat(page.texts(".rows")).isEmpty();
        page.drop("stroop.csv", csv);
        eventually(() -> assertThat(page.texts(".rows tr")).isEqualTo(order));
        assertThat(page.texts(".file-note *, .error")).isEmpty();

        page.reopen();
        page.drop("stroop.csv", csv + "cat,1\n");
        page.expect(".file-note", "not the stroop.csv that the link was made with");
    }

    @Test
    void aBadFileOrAClearedTextLosesNoTable() {
        page.open("#shuffle");
        page.drop("t.csv", "word,n\nant,1\nbee,2\ncat,3\n");
        page.expect(".outcome", "There are 6.");
        page.drop("tree.svg", "<svg xmlns=\"http://www.w3.org/2000/svg\">\n<g/>\n</svg>\n");
        page.expect(".error", "tree.svg", "not a table");
        page.script("""
                const dataTransfer = new DataTransfer();
                dataTransfer.items.add(new File([new Uint8Array(6 << 20)], "huge.csv"));
                document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
                """);
        page.expect(".error", "huge.csv is 6 MB");
        page.expect(".file-name", "t.csv: 3 rows");

        page.type("[name=rules]", "");
        eventually(() -> assertThat(page.value("[name=rules]")).isEqualTo("line of file \"t.csv\"\n"));
        addRule("Fixed places", "word", "ant", "places", "3-1");
        page.expect(".menus .error", "runs forwards");
        addRule("Fixed places", "word", "ant", "places", "last-1");
        page.expect(".outcome", "There are 2.");
        assertThat(page.value("[name=rules]")).contains("at last-1: word");
    }

    @Test
    void aDownloadIsOfWhatWasJustTypedAndNoOtherOrderIsShownForOneThatIsNotThere() throws IOException {
        page.open("#shuffle?rules=line+of+1..3");
        page.expect(".outcome", "Exactly uniform");
        page.type("[name=count]", "2");
        assertThat(new String(page.download("save-csv", "orders.csv"), UTF_8)).hasLineCount(1 + 2 * 3);
        page.type("[name=order]", "99");
        page.expect(".error", "2 orders");
        assertThat(page.texts(".rows")).isEmpty();
    }

    @Test
    void aFirstRowThatMayBeAnItemIsAskedAbout() {
        page.open("#shuffle");
        page.drop("pets.csv", "ant\nbee\ncat\n");
        page.press("without-header");
        page.expect(".outcome", "There are 6.");
        assertThat(page.value("[name=rules]")).startsWith("line of file \"pets.csv\" without header");
    }

    @Test
    void aLinkToTheSampleGivesTheSameOrder() {
        page.open("#shuffle");
        page.press("sample");
        page.expect(".outcome", "Exactly uniform");
        eventually(() -> assertThat(page.fragment()).contains("seed="));
        List<String> order = page.texts(".rows tr");
        page.open(page.fragment());
        eventually(() -> assertThat(page.texts(".rows tr")).hasSize(1 + 48).isEqualTo(order));
    }
}
