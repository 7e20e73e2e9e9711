package clocktower.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The plainest of web hosts: it serves a folder under a path of its own, and has never heard of WebAssembly. */
final class StaticHost implements AutoCloseable {
    static final Path FOLDER = Path.of(System.getProperty("page.directory"));

    /** It ends with the test process. */
    static final StaticHost PAGE = new StaticHost(FOLDER);

    private static final String PATH = "/~teacher/year 9/";
    private static final Map<String, String> TYPES =
            Map.of("html", "text/html", "css", "text/css", "js", "text/javascript", "svg", "image/svg+xml");

    /** Each request's method and path, less the host's own. */
    final Set<String> requests = ConcurrentHashMap.newKeySet();

    /** Files that it pretends not to have. */
    final Set<String> lost = ConcurrentHashMap.newKeySet();

    private final Path folder;
    private final HttpServer server;

    StaticHost(Path folder) {
        this.folder = folder;
        System.setProperty("sun.net.httpserver.nodelay", "true");
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::serve);
        server.start();
    }

    URI address() {
        return address("127.0.0.1");
    }

    URI address(String host) {
        return URI.create("http://" + host + ":" + server.getAddress().getPort() + PATH.replace(" ", "%20"));
    }

    private void serve(HttpExchange request) throws IOException {
        try (request) {
            String name = request.getRequestURI().getPath().replace(PATH, "").replaceFirst("^$", "index.html");
            requests.add(request.getRequestMethod() + " " + name);
            Path file = folder.resolve(name).normalize();
            if (!file.startsWith(folder) || !Files.isRegularFile(file) || lost.contains(name)) {
                request.sendResponseHeaders(404, -1);
                return;
            }
            String type = TYPES.getOrDefault(name.replaceFirst(".*\\.", ""), "application/octet-stream");
            request.getResponseHeaders().set("Content-Type", type);
            request.getResponseHeaders().set("Cache-Control", "max-age=600");
            request.sendResponseHeaders(200, Files.size(file));
            Files.copy(file, request.getResponseBody());
        }
    }

    @Override
    public void close() {
        server.stop(0);
    }
}
