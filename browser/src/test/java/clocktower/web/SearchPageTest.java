package clocktower.web;

import static clocktower.web.Browser.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.net.URLEncoder;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;
import org.w3c.dom.Document;

class SearchPageTest {
    @RegisterExtension
    final Browser page = new Browser();

    private void openRules(String rules, String more) {
        page.open("#search?rules=" + URLEncoder.encode(rules, UTF_8) + more);
    }

    /** With the pointer, since Firefox's driver cannot click a group in a drawing. */
    private void clickChip(String selector) {
        eventually(() -> assertThat(page.texts(selector)).as(selector).isNotEmpty());
        page.actions().click(page.find(selector)).perform();
    }

    private void stepToCut(String reason) {
        eventually(() -> {
            page.press("step");
            assertThat(page.texts(".detail")).anyMatch(why -> why.matches(reason));
        });
    }

    @Test
    void theClockIsSteppedPlayedResetAndOpened() {
        page.open("");
        page.expect(".narration", "Nothing is placed yet");
        page.press("step");
        page.expect(".position", "Step 1");
        page.press("back");
        page.expect(".position", "Step 0");

        stepToCut(".*open windows add up to .* > \\d+×21 = \\d+");

        page.find("[name=speed]").sendKeys(Keys.END);
        page.press("play");
        eventually(() -> assertThat(page.texts(".position").get(0)).matches("Step \\d+,\\d+"));
        page.press("reset");
        page.expect(".position", "Step 0");
        page.expect("[data-do=play]", "Play");

        page.press("next-solution");
        page.expect(".narration", "A solution");
        assertThat(page.texts(".seat.solved")).hasSize(12);
        page.expectFigure("solutions", "1");
        stepToCut("places .*: \\d+ \\+ \\d+ \\+ .* > 21");
        assertThat(page.texts(".window")).isNotEmpty();

        page.press("finish");
        page.expect(".narration", "Exactly 261 solutions, up to rotation and mirror");
        assertThat(page.find("[data-do=back]").isEnabled()).isFalse();
        clickChip(".chip.folded:not(.open)");
        eventually(() -> assertThat(page.texts(".chip")).hasSize(1 + 12 + 11));
        page.find(".tree").sendKeys(Keys.ARROW_DOWN);
        page.expect(".narration", "in place 2");

        page.click("[name=shape][value=row]");
        assertThat(page.texts(".narration").get(0)).contains("in place 2");
        page.reopen();
        page.expect(".narration", "in place 2");
    }

    @Test
    void aLinkShowsTwoMethodsAtTheSameStepWithTheirChart() {
        openRules(new String(Bundle.examples().get("clock.rules"), UTF_8).replace("n = 12", "n = 9"), "&trees=two");
        page.expect(".stage h2", "Forward bound", "Backtracking");
        page.type("[data-field='let limit']", "16");
        eventually(() -> assertThat(page.texts(".growth .point title"))
                .anyMatch(title -> title.startsWith("Backtracking, n = 9:")));
        page.expect(".saving", "times as many calls as Forward bound");
        page.press("next-solution");
        page.expect(".narration", "A solution");
        eventually(() -> assertThat(page.fragment()).contains("step="));
        var shown = page.texts(".stages");

        page.open(page.fragment());
        eventually(() -> assertThat(page.texts(".stages")).isEqualTo(shown));
    }

    @Test
    void theChartKeepsTheLimitLeastAfterAProblemThatHasNone() {
        page.open("#search?example=queens&method=auto&versus=bound");
        page.expect(".growth", "n = 8");
        page.choose("[data-field=example]", "Clock");
        page.expect(".growth", "limit");
    }

    @Test
    void aReusedSubproblemIsMarked() {
        openRules("line of 1..5; every 1: value != pos", "&method=auto&step=end");
        page.expect(".narration", "Exactly 44 solutions");
        page.find(".tree").sendKeys(Keys.ARROW_DOWN, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        page.find(".tree").sendKeys(Keys.ARROW_DOWN, Keys.ARROW_RIGHT, Keys.ARROW_RIGHT);
        clickChip(".chip.reused");
        page.expect(".narration", "Reused:");
    }

    @Test
    void markupInARuleStaysTextInThePageAndInItsDrawings() throws Exception {
        openRules("line of \"<b>&\", \"y\"; at 1: value != \"y\"", "&shape=board");
        page.expect(".narration", "Nothing is placed yet");
        page.press("step");
        page.expect(".narration", "Try <b>& in place 1");
        for (String drawing : new String[] {"face", "tree"}) {
            byte[] file = page.download("save-" + drawing, drawing + ".svg");
            Document svg =
                    DocumentBuilderFactory.newInstance().newDocumentBuilder().parse(new ByteArrayInputStream(file));
            assertThat(svg.getDocumentElement().getTextContent()).contains("<b>&");
            assertThat(svg.getElementsByTagName("b").getLength()).isZero();
        }
    }

    @Test
    void ownRulesAndEachTableAreKept() {
        String own = "line of file \"a.csv\", file \"b.csv\"";
        openRules(own, "&step=end");
        page.drop("a.csv", "name,n\nx,1\ny,2\n");
        page.expect(".error", "b.csv");
        page.drop("b.csv", "name,n\nz,3\n");
        page.press("finish");
        page.expectFigure("solutions", "6");

        page.choose("[data-field=example]", "Queens");
        page.press("restore");
        assertThat(page.value("[name=rules]")).isEqualTo(own);

        page.press("finish");
        page.expectFigure("solutions", "6");
        page.reopen();
        page.expect(".error", "a.csv again");
        page.drop("a.csv", "name,n\nx,1\ny,2\n", "b.csv", "name,n\nz,3\nw,4\n");
        page.expect(".upload-note", "This b.csv differs");
    }

    @Test
    void theAnswerIsAlwaysForTheNumberThatWasTyped() {
        String limit = "[data-field='let limit']";
        openRules("let limit = 7\nline of 1..4\nevery 2: a + b <= limit", "");
        page.expect(".narration", "Nothing is placed yet");
        page.type(limit, "6.5");
        page.find("[data-do=finish]").click();
        page.expectFigure("solutions", "12");
        page.type(limit, "");
        page.expect(".lets + .error", "limit needs a number");
        assertThat(page.texts(".stage, .numbers")).isEmpty();
    }

    @Test
    void aRefusalAtTheRootShowsItsInequality() {
        openRules("ring of 1..12; up to rotation, mirror; every 3: a + b + c <= 19", "");
        page.expect(".narration", "cut before the first place", "234 > 12×19 = 228");
    }

    @Test
    void cutsByUniqueAndByABlocksSumMarkTheirPlaces() {
        for (String rule : new String[] {"require unique(every 2: abs(a - b))", "blocks of 3: sum(value) > 9"}) {
            openRules("line of 1..6; " + rule, "&method=backtrack");
            stepToCut(".*places.*");
            assertThat(page.texts(".seat.blamed")).as(rule).isNotEmpty();
        }
    }

    @Test
    void anEmptyChartSaysWhy() {
        openRules("let n = 3\nline of 1..3\nevery 2: a + b < 0\nlet limit = 0", "");
        page.expect(".growth", "Nothing to chart", "no least value");
    }

    @Test
    void aMistakeIsExplainedAndCanBeMended() {
        openRules("line of 1..m", "");
        page.expect(".error", "has no value");
        page.type("[name=rules]", "line of 1..3");
        eventually(() -> assertThat(page.texts(".vacant")).hasSize(3));
        page.press("finish");
        page.expectFigure("solutions", "6");
    }
}
