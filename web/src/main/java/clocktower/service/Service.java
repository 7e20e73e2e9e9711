package clocktower.service;

import clocktower.common.Budget;
import java.util.Map;
import java.util.function.Consumer;

/** A table of named operations. It may answer several requests at once. */
public final class Service {
    private static final long NANOS_BETWEEN_REPORTS = 100_000_000;

    private final Map<String, Operation> operations;

    public Service(Map<String, Operation> operations) {
        this.operations = Map.copyOf(operations);
    }

    public boolean offers(String operation) {
        return operations.containsKey(operation);
    }

    /**
     * Works on the caller's thread. The sink gets any number of {@code {"progress": share}} and {@code {"item": ...}},
     * and then one {@code {"answer": ...}} or {@code {"error": ...}}: one at a time, but from any thread of the search.
     *
     * @param budget the carrier's limits, and its way to cancel
     */
    public void answer(String operation, Request request, Budget budget, Consumer<JsonObject> sink) {
        Reply reply = new Reply(sink);
        JsonObject last = new JsonObject();
        try {
            Operation named = operations.get(operation);
            if (named == null) {
                throw new MalformedRequestException("there is no operation '" + operation + "'");
            }
            last.put("answer", named.answer(request, budget.withProgress(reply::progress), reply::item));
        } catch (RuntimeException | Error failed) {
            last.put("error", Failure.of(failed));
        }
        reply.send(last);
    }

    private static final class Reply {
        private final Consumer<JsonObject> sink;
        private long reported = System.nanoTime();

        Reply(Consumer<JsonObject> sink) {
            this.sink = sink;
        }

        synchronized void progress(double share) {
            long now = System.nanoTime();
            if (now - reported >= NANOS_BETWEEN_REPORTS && Double.isFinite(share)) {
                reported = now;
                send(new JsonObject().put("progress", share));
            }
        }

        void item(Object item) {
            send(new JsonObject().put("item", item));
        }

        synchronized void send(JsonObject message) {
            sink.accept(message);
        }
    }
}
