package clocktower.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.File;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;

/** The static page's carrier in a headless Chromium, which fetches each question from here and posts its reply. */
final class RemotePage implements AutoCloseable {
    private static final String RELAY = """
            <!doctype html>
            <script type="module">
            import { carry } from "./js/carrier.js";
            for (let body = ""; ; ) {
              const [route, question] = (await (await fetch("next", { method: "POST", body })).text()).split("\\n");
              body = JSON.stringify(await carry(route, question, new AbortController().signal, () => {}));
            }
            </script>
            """;

    private final BlockingQueue<String> questions = new LinkedBlockingQueue<>();
    private final BlockingQueue<String> replies = new LinkedBlockingQueue<>();
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Path folder;
    private final Path profile = Files.createTempDirectory("chromium");
    private final HttpServer server;
    private final Process browser;

    RemotePage(Path folder, String program) throws IOException {
        this.folder = folder.toAbsolutePath().normalize();
        System.setProperty("sun.net.httpserver.nodelay", "true");
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        List<String> command = new ArrayList<>(List.of(program, "--headless", "--user-data-dir=" + profile));
        command.addAll(List.of("--disable-gpu", "--no-first-run", "--no-proxy-server"));
        command.addAll(List.of("--disable-background-networking", "--disable-component-update", "--disable-sync"));
        if (System.getProperty("user.name").equals("root")) {
            command.add("--no-sandbox"); // or it refuses to start
        }
        command.add("http://localhost:" + server.getAddress().getPort() + "/");
        browser = new ProcessBuilder(command)
                .redirectErrorStream(true)
                .redirectOutput(ProcessBuilder.Redirect.DISCARD)
                .start();
        server.createContext("/", this::serve);
        server.setExecutor(threads);
        server.start();
    }

    /** The reply's last message. */
    String ask(String route, String question) throws InterruptedException {
        questions.add(route + "\n" + question);
        String reply = replies.poll(2, TimeUnit.MINUTES);
        if (reply == null) {
            throw new IllegalStateException("the browser does not answer");
        }
        return reply;
    }

    private void serve(HttpExchange request) throws IOException {
        try (request) {
            String name = request.getRequestURI().getPath().substring(1);
            Path file = folder.resolve(name).normalize();
            if (name.isEmpty()) {
                send(request, "text/html", RELAY.getBytes(UTF_8));
            } else if (name.equals("next")) {
                String reply = new String(request.getRequestBody().readAllBytes(), UTF_8);
                if (!reply.isEmpty()) {
                    replies.add(reply);
                }
                send(request, "text/plain", questions.take().getBytes(UTF_8));
            } else if (file.startsWith(folder) && Files.isRegularFile(file)) {
                send(request, name.endsWith(".js") ? "text/javascript" : "application/wasm", Files.readAllBytes(file));
            } else {
                request.sendResponseHeaders(404, -1);
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    private static void send(HttpExchange request, String type, byte[] body) throws IOException {
        request.getResponseHeaders().set("Content-Type", type);
        request.sendResponseHeaders(200, body.length);
        request.getResponseBody().write(body);
    }

    @Override
    public void close() throws IOException {
        browser.descendants().forEach(ProcessHandle::destroyForcibly);
        browser.destroyForcibly().onExit().join();
        server.stop(0);
        threads.shutdownNow();
        try (Stream<Path> files = Files.walk(profile)) {
            files.sorted(Comparator.reverseOrder()).map(Path::toFile).forEach(File::delete);
        }
    }
}
