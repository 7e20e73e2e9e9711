package clocktower.web;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.concurrent.locks.LockSupport;

/** Asks a server what the page would ask it. */
record Client(PageServer server) {

    /** One server for all tests that need no limits of their own. It ends with the test process. */
    static final Client SHARED = new Client(PageServer.start(0));

    /** Far more than any method finishes. */
    static final String ENDLESS = "line of 1..30; pairs: abs(a - b) != gap";

    private static final HttpClient HTTP = HttpClient.newBuilder()
            .proxy(HttpClient.Builder.NO_PROXY)
            .version(HttpClient.Version.HTTP_1_1)
            .build();

    /** Repeats the assertions until they pass. It gives up before a search would reach its time limit. */
    static void eventually(Runnable assertions) {
        for (long end = System.nanoTime() + Duration.ofSeconds(40).toNanos(); System.nanoTime() - end < 0; ) {
            try {
                assertions.run();
                return;
            } catch (AssertionError notYet) {
                LockSupport.parkNanos(Duration.ofMillis(40).toNanos());
            }
        }
        assertions.run();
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
