package clocktower.web;

import static clocktower.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.openqa.selenium.Keys;
import org.openqa.selenium.interactions.PointerInput;

class TowerPageTest {
    @RegisterExtension
    final Browser page = new Browser();

    private static String rod(int number) {
        return "[data-rod='" + number + "']";
    }

    @Test
    void aTowerIsSolvedByDraggingClickingAndKeys() {
        page.open("#tower?disks=2");
        page.expectFigure("distance left", "3");
        page.actions().dragAndDrop(page.find(rod(1)), page.find(rod(3))).perform();
        page.expect(".playing-by-hand .narration", "no nearer");
        page.actions().sendKeys("13").perform();
        page.expect(".playing-by-hand .narration", "Disk 2 cannot lie on the smaller disk 1");
        page.press("undo");
        page.press("hint");
        page.expect(".playing-by-hand .narration", "move disk 1 from rod 1 to rod 2");

        page.click(rod(1));
        page.click(rod(2));
        page.expectFigure("distance left", "2");
        page.find(rod(1)).sendKeys(Keys.ENTER);
        page.find(rod(3)).sendKeys(Keys.ENTER);
        page.actions().sendKeys("23").perform();
        page.expect(".playing-by-hand .narration", "Solved in 3 moves", "No solution is shorter");
    }

    @Test
    void anyMoveOf64DisksIsShownAndAResetInMidPlayLeavesAllWorking() {
        page.open("#tower?mode=watch&disks=64");
        page.expect(".total", "18,446,744,073,709,551,615");
        page.type("[name=move]", "2^63");
        page.expect(".watching .narration", "disk 64 from rod 1 to rod 3");
        page.press("step");
        eventually(() -> assertThat(page.texts(".stack li")).hasSize(64));
        assertThat(page.find(".disk").isDisplayed()).isTrue();

        page.press("play");
        page.expect("[data-do=play]", "Pause");
        page.press("reset");
        page.expect(".watching .narration", "The start");
        page.press("step");
        page.expect(".watching .narration", "Move 1: disk 1 from rod 1 to rod 2");
        page.expect(".calls .move.now title", "Move 1:");
    }

    @Test
    void aFingerDragsADiskAndOneLetGoFarAwayGoesBack() {
        page.resize(360, 740);
        page.open("#tower?disks=2");
        page.expectFigure("distance left", "3");
        page.actions()
                .setActivePointer(PointerInput.Kind.TOUCH, "finger")
                .moveToElement(page.find(rod(1)), 0, 100)
                .clickAndHold()
                .moveByOffset(0, -150)
                .moveToElement(page.find(rod(2)))
                .release()
                .perform();
        page.expectFigure("distance left", "2");
        page.actions()
                .clickAndHold(page.find(rod(1)))
                .moveToElement(page.find(rod(3)), 0, -260)
                .release()
                .perform();
        page.expectFigure("moves", "1");
        assertThat(page.texts(".held")).isEmpty();
    }

    @Test
    void aGameOutlastsAnotherModeARetypedNumberAndAReload() {
        page.open("#tower?start=122&goal=213");
        page.expect(".aim", "goal: 3");
        page.actions().sendKeys("2321").perform();
        page.expectFigure("moves", "2");
        page.click("[name=mode][value=watch]");
        page.expect(".watching .narration", "The start");
        page.click("[name=mode][value=play]");
        page.type("[name=disks]", "5");
        page.expect(".error", "the start has 3 disks, not 5");
        page.type("[name=disks]", "3");
        page.expectFigure("moves", "2");
        page.reopen();
        page.expectFigure("moves", "2");
        assertThat(page.find(rod(1)).getAttribute("aria-label")).isEqualTo("Rod 1: disks 2, 3");
    }

    @Test
    void aRefusedPuzzleShowsNoAnswerAndTheFirstClickAfterTypingCounts() {
        page.open("#tower?disks=1&played=13");
        page.expect(".playing-by-hand .narration", "Solved");
        page.type("[name=rods]", "3.7");
        page.expect(".error", "whole number");
        assertThat(page.texts(".narration *, .disk, .proof *")).isEmpty();

        page.type("[name=rods]", "3");
        page.expect(".playing-by-hand .narration", "Solved");
        page.type("[name=disks]", "2");
        page.actions().click(page.find(".board")).perform();
        page.expect(".playing-by-hand .narration", "Rod 2 is empty");
        page.expectFigure("distance left", "3");
        page.expect(".playing-by-hand .narration", "Rod 2 is empty");
    }

    @Test
    void anIllegalMoveAfterWrappedProseIsScrolledTo() {
        page.open("#tower?mode=check&disks=3&list=" + "Let+me+think+about+this.+".repeat(150) + "%0A1+3%0A1+3");
        page.press("select-move");
        assertThat(
                        page.script(
                                "const field = document.activeElement; return field.scrollHeight - field.scrollTop - field.clientHeight < 5"))
                .isEqualTo(true);
    }

    @Test
    void aPuzzleWithoutASolutionIsCalledSo() {
        page.open("#tower?mode=check&disks=2&moves=custom&custom=1>2,1>3&list=1+2");
        page.expect(".marking .narration", "this puzzle has no solution");
    }

    @Test
    void aPastedListIsShownWhereItGoesWrong() {
        page.open("#tower?mode=check&disks=3");
        page.type(".marking textarea", "Here goes.\n\n[[1, 1, 3], [2, 1, 2], [3, 1, 3], [1, 3, 2]]");
        page.expect(".marking .narration", "Move 3 is illegal", "disk 3 cannot go on the smaller disk 1", "line 3");
        page.press("select-move");
        assertThat(
                        page.script(
                                "const field = document.activeElement; return field.value.slice(field.selectionStart, field.selectionEnd)"))
                .asString()
                .contains("3, 1, 3")
                .hasSizeLessThan(10);
        assertThat(page.find(rod(3)).getAttribute("aria-label")).isEqualTo("Rod 3: disks 1");
    }

    @Test
    void theProofFollowsTheAllowedMovesAndTestsAClaim() {
        page.open("#tower");
        page.expect(".proof", "f(n+1) = 2 f(n) + 1");
        page.choose("[name=moves]", "Between neighbours");
        page.expectFigure("distance left", "80");
        page.type("[name=claim]", "3ⁿ − 1");
        page.expect(".proof", "Your formula is right");
        eventually(() -> assertThat(page.fragment()).isEqualTo("#tower?moves=row&claim=3%E2%81%BF+%E2%88%92+1"));
    }
}
