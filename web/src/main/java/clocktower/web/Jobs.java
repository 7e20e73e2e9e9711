package clocktower.web;

import static java.net.HttpURLConnection.HTTP_BAD_REQUEST;
import static java.net.HttpURLConnection.HTTP_ENTITY_TOO_LARGE;
import static java.net.HttpURLConnection.HTTP_OK;
import static java.net.HttpURLConnection.HTTP_UNAVAILABLE;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import clocktower.common.Budget;
import clocktower.service.JsonObject;
import clocktower.service.MalformedRequestException;
import clocktower.service.Request;
import clocktower.service.Service;
import com.sun.net.httpserver.HttpExchange;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Objects;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;

/**
 * Carries the service over HTTP. A reply is JSON Lines: {@code progress} a few times a second, then one
 * {@code answer} or {@code error}. A progress line that cannot be written means that nobody is waiting any more,
 * whether they cancelled or left, and stops the work. So there are no job numbers to keep or to lose.
 */
final class Jobs {
    private static final int HEARTBEAT_MILLIS = 150;

    /** What a job and the request that waits for it tell each other. */
    private static final class Status {
        volatile boolean abandoned;
        final BlockingQueue<JsonObject> messages = new LinkedBlockingQueue<>();
    }

    private final Service service;
    private final Limits limits;
    private final Semaphore turns;

    Jobs(Service service, Limits limits) {
        this.service = service;
        this.limits = limits;
        this.turns = new Semaphore(limits.searches(), true);
    }

    /** How many are at work now. */
    int running() {
        return limits.searches() - turns.availablePermits();
    }

    /** Replies with what the operation makes of the request's body. */
    void answer(String operation, HttpExchange exchange) throws IOException {
        Request request = read(exchange);
        Status status = new Status();
        awaitTurn();
        Thread worker = new Thread(() -> work(operation, request, status), "page job");
        worker.setDaemon(true);
        worker.start();
        try {
            exchange.getResponseHeaders().set("Content-Type", "application/x-ndjson");
            exchange.sendResponseHeaders(HTTP_OK, 0);
            reply(exchange.getResponseBody(), status);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        } finally {
            status.abandoned = true;
        }
    }

    private void work(String operation, Request request, Status status) {
        try {
            service.answer(operation, request, budget(status), status.messages::add);
        } finally {
            turns.release();
        }
    }

    private void awaitTurn() {
        try {
            if (turns.tryAcquire(limits.patience().toMillis(), MILLISECONDS)) {
                return;
            }
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
        throw new HttpRefusal(
                HTTP_UNAVAILABLE,
                "As many searches as the page allows are running already. Cancel one, or try again shortly.");
    }

    private Budget budget(Status status) {
        return Budget.standard()
                .withThreads(1)
                .withMemory(limits.memory())
                .withTimeLimit(limits.time())
                .withCancellation(() -> status.abandoned);
    }

    private static Request read(HttpExchange request) throws IOException {
        byte[] body = request.getRequestBody().readNBytes(Limits.REQUEST_BYTES + 1);
        if (body.length > Limits.REQUEST_BYTES) {
            // A browser that cannot finish sending shows a lost connection, and not the reply.
            request.getRequestBody().transferTo(OutputStream.nullOutputStream());
            throw new HttpRefusal(
                    HTTP_ENTITY_TOO_LARGE,
                    "That is too much for the page, which takes " + Limits.UPLOAD_MEGABYTES
                            + " MB. The command line takes more.");
        }
        try {
            return Request.parse(new String(body, UTF_8));
        } catch (MalformedRequestException unreadable) {
            throw new HttpRefusal(HTTP_BAD_REQUEST, "The request is not one that this page makes. Reload the page.");
        }
    }

    /** Where the work is silent, its last progress is said again. */
    private static void reply(OutputStream out, Status status) throws IOException, InterruptedException {
        JsonObject progress = new JsonObject().put("progress", 0);
        JsonObject message;
        do {
            message = Objects.requireNonNullElse(status.messages.poll(HEARTBEAT_MILLIS, MILLISECONDS), progress);
            progress = message.has("progress") ? message : progress;
            out.write((message + "\n").getBytes(UTF_8));
            out.flush();
        } while (!message.has("answer") && !message.has("error"));
    }
}
