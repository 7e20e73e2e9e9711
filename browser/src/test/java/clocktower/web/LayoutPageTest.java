package clocktower.web;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LayoutPageTest {
    @RegisterExtension
    final Browser page = new Browser();

    @ParameterizedTest
    @CsvSource({
        "#search?example=queens&trees=two&step=40, .growth, Backtracking",
        "#tower?mode=watch&disks=64&move=18446744073709551615, .proof, Conclusion",
        "#shuffle?rules=line+of+file+%22stroop.csv%22, .outcome, uniform"
    })
    void eachViewFitsADarkPhone(String address, String lastPart, String text) {
        page.resize(360, 740);
        page.open(address);
        page.script("document.querySelector('[data-do=theme]').click()");
        page.expect(lastPart, text);
        assertThat(page.script("return document.documentElement.scrollWidth <= innerWidth"))
                .isEqualTo(true);
        assertThat(page.script("return getComputedStyle(document.body).backgroundColor"))
                .isEqualTo("rgb(20, 23, 29)");
    }

    @ParameterizedTest
    @CsvSource({"1280, 800", "360, 740"})
    void anErrorShowsBesideItsField(int width, int height) {
        page.resize(width, height);
        page.open("#search?rules=line+of+1..m");
        page.expectOnScreen(".field:has([name=rules]) + .error");
        page.open("#tower?start=14");
        page.expectOnScreen(".field:has([name=start]) + .error");
        page.open("#tower?mode=watch&move=soon");
        page.expectOnScreen(".jump + .error");
        page.open("#shuffle?rules=line+of+file+%22stroop.csv%22+times+nothing");
        page.expectOnScreen(".field:has([data-field=copies]) + .error");
    }

    @ParameterizedTest
    @CsvSource({"1280, 800", "360, 740"})
    void theBoardAndTheCallStackAreOnScreenTogether(int width, int height) {
        page.resize(width, height);
        page.open("#tower?mode=watch&move=1");
        page.expect(".stack", "disk 1");
        page.script("arguments[0].scrollIntoView()", page.find(".modes"));
        page.expectOnScreen(".board");
        page.expectOnScreen(".stack");
    }

    @Test
    void theTreeIsReadableAndShowsTheColumnsThatTheRulesRead() {
        page.resize(1280, 800);
        page.open("#search?example=stroop&step=1");
        page.expect(".tree", "red", "congruent");
        page.expect(".face", "ink", "kind", "congruent");
        assertThat((Number) page.script("""
                return Math.min(...[...document.querySelectorAll(".tree text")].map(
                  (text) => parseFloat(getComputedStyle(text).fontSize) * text.getScreenCTM().a));
                """)).matches(pixels -> pixels.doubleValue() > 11.9);
    }
}
