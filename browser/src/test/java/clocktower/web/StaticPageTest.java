package clocktower.web;

import static clocktower.web.Browser.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import clocktower.browser.Embedded;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

/** What only the static page does. */
@Tag(Browser.STATIC)
class StaticPageTest {
    @RegisterExtension
    final Browser page = new Browser();

    private String notice() {
        return (String) page.script("return document.querySelector('main > .error')?.textContent");
    }

    @Test
    void theWholeFolderIsUnderThreeMegabytesCompressed() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (Stream<Path> files = Files.walk(StaticHost.FOLDER)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
                    Files.copy(file, gzip);
                }
            }
        }
        assertThat(packed.size()).isLessThan(3_000_000);
    }

    @Test
    void itListsTheProjectsOwnExamples() throws IOException {
        assumeTrue(Files.exists(Path.of("../.git")), "only a checkout knows which they are");
        Process git = new ProcessBuilder("git", "-C", "../examples", "ls-files").start();
        assertThat(Embedded.examples().keySet())
                .as("examples.txt")
                .containsExactlyInAnyOrderElementsOf(
                        new String(git.getInputStream().readAllBytes(), UTF_8)
                                .lines()
                                .toList());
    }

    @Test
    void aHostWithoutHttpsIsAskedOnlyForThePagesOwnFiles() {
        try (StaticHost host = new StaticHost(StaticHost.FOLDER)) {
            page.open(host.address(BrowserSession.PLAIN_HOST), "#shuffle");
            assertThat(page.script("return isSecureContext")).isEqualTo(false);
            page.drop("class.csv", "name,n\nAda,1\nBo,2\nCy,3\n");
            page.expect(".outcome", "There are 6.");
            assertThat(host.requests)
                    .contains("GET engine/engine.wasm")
                    .allMatch(request -> Files.isRegularFile(StaticHost.FOLDER.resolve(request.replace("GET ", ""))));
            assertThat((List<?>) page.script("return performance.getEntriesByType('resource').map(({name}) => name)"))
                    .allMatch(name -> name.toString()
                            .startsWith(host.address(BrowserSession.PLAIN_HOST).toString()));

            page.script(
                    "prompt = (words, link) => offered = link; document.querySelector('[data-do=copy-link]').click()");
            assertThat((String) page.script("return offered")).contains("/year%209/#shuffle?", "class.csv");
        }
    }

    @Test
    void thePageAnswersDuringLongWorkAndCancellingEndsTheWorker() {
        page.open(Browser.ENDLESS);
        page.expect(".search-status", "Cancel");
        page.script("""
                const { terminate } = Worker.prototype;
                window.ended = 0;
                Worker.prototype.terminate = function () { ended++; terminate.call(this); };
                """);
        page.click(".search-status [data-do=cancel]");
        page.click(".comparison [data-do=cancel]");
        eventually(() -> assertThat(page.script("return ended")).isEqualTo(2L));
        page.press("step");
        page.expect(".position", "Step 1");
    }

    @Test
    void aFileThatFailedToLoadIsNamedAndTriedAgain() {
        for (String file : List.of("engine/engine.wasm", "engine/runtime.js")) {
            try (StaticHost host = new StaticHost(StaticHost.FOLDER)) {
                host.lost.add(file);
                page.open(host.address(), "#tower?disks=2");
                page.expect(".puzzle-status .error", "could not load", "engine/");
                host.lost.clear();
                page.click(".puzzle-status [data-do=again]");
                page.expectFigure("distance left", "3");
            }
        }
    }

    @Test
    void anOldBrowserIsToldSo() {
        for (String age : List.of("delete window.WebAssembly", "WebAssembly.validate = () => false")) {
            page.withPreload("() => { " + age + " }", () -> page.open("#tower"));
            assertThat(notice()).contains("too old", "Firefox");
            assertThat(page.texts("*")).isEmpty();
        }
    }

    @Test
    void openedFromADiskItAsksForAHost() {
        page.open(StaticHost.FOLDER.resolve("index.html").toUri(), "");
        assertThat(notice()).contains("web host");
    }
}
