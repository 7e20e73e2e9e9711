package clocktower.web;

import static clocktower.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What only the served page does: its work stops in the server, and it outlasts a restart of the server. */
class ServedPageTest {
    @RegisterExtension
    final Browser page = new Browser();

    private PageServer server = PageServer.start(0);
    private final int port = server.address().getPort();

    @AfterEach
    void stopServer() {
        server.close();
    }

    private void whileDown(Runnable acts) {
        server.close();
        acts.run();
        page.expect(".error", "does not answer");
        server = PageServer.start(port);
    }

    @Test
    void longWorkIsCancelledByItsButtonAndByLeaving() {
        page.open(server.address(), Browser.ENDLESS);
        page.click(".search-status [data-do=cancel]");
        page.click(".comparison [data-do=cancel]");
        eventually(() -> assertThat(server.runningJobs()).isZero());
        page.press("step");
        page.expect(".position", "Step 1");

        page.press("finish");
        eventually(() -> assertThat(server.runningJobs()).isOne());
        page.leave();
        eventually(() -> assertThat(server.runningJobs()).isZero());
    }

    @Test
    void skipWorksOnAProblemThatCouldNotBeRead() {
        page.open(server.address(), "#search?rules=line+of+1..3");
        page.expect(".narration", "Nothing is placed yet");
        whileDown(() -> page.type("[name=rules]", "line of 1..4"));
        page.press("finish");
        page.expectFigure("solutions", "24");
        page.expect(".numbers", "24");
    }

    @Test
    void aStepThatFailedIsNotCounted() {
        page.open(server.address(), "#tower?mode=watch");
        page.expect(".watching .narration", "The start");
        whileDown(() -> page.press("step"));
        page.press("step");
        page.expect(".watching .narration", "Move 1:");
    }

    @Test
    void aHintAsksAgain() {
        page.open(server.address(), "#tower?disks=2");
        page.expectFigure("distance left", "3");
        whileDown(() -> page.actions().sendKeys("12").perform());
        page.press("hint");
        page.expect(".playing-by-hand .narration", "move disk 2 from rod 1 to rod 3");
        page.expectFigure("distance left", "2");
    }
}
