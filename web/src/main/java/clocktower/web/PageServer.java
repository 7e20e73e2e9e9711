package clocktower.web;

import static java.net.HttpURLConnection.HTTP_NOT_FOUND;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.nio.charset.StandardCharsets.UTF_8;

import clocktower.common.BadInputException;
import clocktower.service.Service;
import clocktower.service.page.PageService;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.util.Map;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** The page, served on the loopback address until it is closed. */
public final class PageServer implements AutoCloseable {
    /** The routes below it serve this release's page alone, and may change in any release. */
    private static final String PRIVATE = "/private/";

    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    static {
        // Or the last small packet of each reply waits some 40 ms for an acknowledgement, and play-backs crawl.
        System.setProperty("sun.net.httpserver.nodelay", "true");
    }

    private final Jobs jobs;
    private final Service service = PageService.of(Bundle.examples());
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final HttpServer server;

    PageServer(int port, Limits limits) {
        if (port < 0 || port > 65_535) {
            throw new BadInputException("a port must be 0..65535, got " + port);
        }
        try {
            InetAddress loopback = InetAddress.getByAddress(new byte[] {127, 0, 0, 1});
            server = HttpServer.create(new InetSocketAddress(loopback, port), 0);
        } catch (IOException refused) {
            throw new BadInputException("port " + port + " is in use or not allowed; choose another, or 0 for any");
        }
        jobs = new Jobs(service, limits);
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    /** Starts serving; on any free port if {@code port} is 0. */
    public static PageServer start(int port) {
        return new PageServer(port, Limits.standard());
    }

    private void serve(HttpExchange request) throws IOException {
        try (request) {
            try {
                Guard.admit(request);
                String path = request.getRequestURI().getPath();
                String operation = path.startsWith(PRIVATE) ? path.substring(PRIVATE.length()) : "";
                if (request.getRequestMethod().equals("POST") && service.offers(operation)) {
                    jobs.answer(operation, request);
                } else {
                    sendFile(request);
                }
            } catch (HttpRefusal refusal) {
                send(
                        request,
                        refusal.status(),
                        "text/plain",
                        String.valueOf(refusal.getMessage()).getBytes(UTF_8));
            }
        }
    }

    private static void sendFile(HttpExchange request) throws IOException {
        String path = request.getRequestURI().getPath().replaceFirst("^/$", "/index.html");
        byte[] file = Bundle.page(path).orElseThrow(() -> new HttpRefusal(HTTP_NOT_FOUND, "There is no such page."));
        send(request, HTTP_OK, TYPES.getOrDefault(path.substring(path.lastIndexOf('.') + 1), "text/plain"), file);
    }

    private static void send(HttpExchange request, int status, String type, byte[] body) throws IOException {
        request.getResponseHeaders().set("Content-Type", type + "; charset=utf-8");
        if (request.getRequestMethod().equals("HEAD")) {
            request.sendResponseHeaders(status, -1);
        } else {
            request.sendResponseHeaders(status, body.length);
            request.getResponseBody().write(body);
        }
    }

    /** Where a browser finds the page. */
    public URI address() {
        return URI.create("http://127.0.0.1:" + server.getAddress().getPort() + "/");
    }

    int runningJobs() {
        return jobs.running();
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
