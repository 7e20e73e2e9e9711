package clocktower.web;

import static clocktower.web.Browser.eventually;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

@Tag(Browser.STATIC)
class FirefoxTest {
    @RegisterExtension
    final Browser page = new Browser(BrowserSession.Program.FIREFOX);

    @Test
    void eachViewWorksAndBothCarriersDrawTheSameOrder() {
        page.open("#search?example=queens&step=end");
        page.expectFigure("solutions", "92");
        page.script("location.hash = '#tower?disks=3'");
        page.expectFigure("distance left", "7");

        String link = "#shuffle?seed=5&rules=line+of+file+%22stroop.csv%22;+runs+of+ink:+length+%3C%3D+1";
        page.script("location.hash = arguments[0]", link);
        page.expect(".outcome", "Exactly uniform");
        var order = page.texts(".rows tr");
        try (PageServer server = PageServer.start(0)) {
            page.open(server.address(), link);
            eventually(() -> assertThat(page.texts(".rows tr")).isNotEmpty().isEqualTo(order));
        }
    }
}
