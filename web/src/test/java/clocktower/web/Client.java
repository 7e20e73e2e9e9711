package clocktower.web;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import org.openqa.selenium.support.ui.FluentWait;

/** Asks a server what the page would ask it. */
record Client(PageServer server) {

    /** One server for all tests that need no limits of their own. It ends with the test process. */
    static final Client SHARED = new Client(PageServer.start(0));

    static final String CLOCK = "ring of 1..12; up to rotation, mirror; every 3: a + b + c <= 21";

    /** Far more than any method finishes. */
    static final String ENDLESS = "line of 1..30; pairs: abs(a - b) != gap";

    private static final HttpClient HTTP = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();

    /** Repeats the assertions until they pass. It gives up before a search would reach its time limit. */
    static void eventually(Runnable assertions) {
        new FluentWait<>(assertions)
                .withTimeout(Duration.ofSeconds(40))
                .pollingEvery(Duration.ofMillis(40))
                .ignoring(AssertionError.class)
                .until(check -> {
                    check.run();
                    return true;
                });
    }

    HttpResponse<String> post(String route, String body) {
        return send(HttpRequest.newBuilder(at("private/" + route)).POST(HttpRequest.BodyPublishers.ofString(body)));
    }

    HttpResponse<String> get(String path) {
        return send(HttpRequest.newBuilder(at(path)));
    }

    URI at(String path) {
        return server.address().resolve(path);
    }

    private static HttpResponse<String> send(HttpRequest.Builder request) {
        try {
            return HTTP.send(request.build(), HttpResponse.BodyHandlers.ofString());
        } catch (IOException | InterruptedException e) {
            throw new AssertionError(e);
        }
    }
}
