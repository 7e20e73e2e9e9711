package clocktower.web;

import static clocktower.web.Client.SHARED;
import static clocktower.web.Client.eventually;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocktower.common.BadInputException;
import java.io.IOException;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class PageServerTest {
    private static final String ENDLESS = """
            {"source": {"rules": "line of 1..30; pairs: abs(a - b) != gap", "files": {}},
             "method": "backtrack", "prefix": [], "levels": 1, "skip": 0, "take": 1000}""";

    @Test
    void servesThePageOnLoopbackAndLetsItLoadNothingFromElsewhere() {
        var page = SHARED.get("");
        assertThat(SHARED.server().address().getHost()).isEqualTo("127.0.0.1");
        assertThat(page.body()).contains("<title>Clocktower</title>");
        assertThat(page.headers().firstValue("Content-Security-Policy").orElseThrow())
                .startsWith("default-src 'self';");
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:80, , 200",
        "127.0.0.1:9000, http://127.0.0.1:9000, 200",
        "other.example, , 403",
        "localhost.other.example, , 403",
        "localhost:80, http://other.example, 403",
        "localhost:80, http://localhost:81, 403",
        "localhost:80, null, 403"
    })
    void refusesAForeignHostOrOrigin(String host, String origin, int status) throws IOException {
        for (String path : List.of("/", "/js/main.js", "/icon.svg")) {
            String head =
                    "GET " + path + " HTTP/1.1\r\nHost: " + host + (origin == null ? "" : "\r\nOrigin: " + origin);
            try (Socket socket = send(SHARED.server(), head, "")) {
                assertThat(new String(socket.getInputStream().readNBytes(12), UTF_8))
                        .as(path)
                        .isEqualTo("HTTP/1.1 " + status);
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "{", "null", "[]", "{} {}"})
    void aMalformedQuestionIsRefused(String body) {
        assertThat(SHARED.post("search/problem", body).statusCode()).isEqualTo(400);
    }

    @Test
    void tooLargeARequestIsRefusedWithTheLimit() {
        var response = SHARED.post("shuffle/table", " ".repeat(Limits.REQUEST_BYTES + 1));
        assertThat(response.statusCode()).isEqualTo(413);
        assertThat(response.body()).contains("5 MB");
    }

    @Test
    void aSearchEndsAtTheTimeLimitAndShowsNoPartialCount() {
        try (var server = new PageServer(0, new Limits(1, Duration.ZERO, Duration.ofMillis(200), 1 << 20))) {
            assertThat(new Client(server).post("search/steps", ENDLESS).body())
                    .contains("time limit")
                    .doesNotContain("answer");
        }
    }

    @Test
    void aSearchHoldsItsTurnOnlyWhileSomebodyWaitsForIt() throws IOException {
        try (var server = new PageServer(0, new Limits(1, Duration.ZERO, Duration.ofHours(1), 1 << 20))) {

            try (Socket waiting = send(server, "POST /private/search/steps HTTP/1.1\r\nHost: localhost", ENDLESS)) {
                assertThat(waiting.getInputStream().read()).isEqualTo('H');
                var second = new Client(server).post("search/steps", ENDLESS);
                assertThat(second.statusCode()).isEqualTo(503);
                assertThat(second.body()).contains("running already");
            }
            eventually(() -> assertThat(server.runningJobs()).isZero());
        }
    }

    @Test
    void onlyThePagesOwnFilesAreServed() {
        assertThat(SHARED.get("js/main.js").headers().firstValue("Content-Type").orElseThrow())
                .startsWith("text/javascript");
        for (String path : List.of("js", "nothing.html", "private/examples", "%2e%2e/examples/cars.csv")) {
            assertThat(SHARED.get(path).statusCode()).as(path).isEqualTo(404);
        }
    }

    @Test
    void aPortThatCannotBeHadIsBadInput() {
        int taken = SHARED.server().address().getPort();
        assertThatThrownBy(() -> PageServer.start(taken))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining("port " + taken + " is in use");
        assertThatThrownBy(() -> PageServer.start(65_536)).isInstanceOf(BadInputException.class);
    }

    /** By hand, as Java's client lets nobody choose the Host header. */
    private static Socket send(PageServer server, String head, String body) throws IOException {
        Socket socket = new Socket(server.address().getHost(), server.address().getPort());
        socket.getOutputStream()
                .write((head + "\r\nContent-Length: " + body.length() + "\r\n\r\n" + body).getBytes(UTF_8));
        return socket;
    }
}
