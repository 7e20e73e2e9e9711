package clocktower.cli.pipe;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.MILLISECONDS;

import clocktower.cli.internal.Exit;
import clocktower.cli.internal.Sweeper;
import clocktower.cli.internal.Units;
import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.service.JsonObject;
import clocktower.service.MalformedRequestException;
import clocktower.service.Operation;
import clocktower.service.Request;
import clocktower.service.Service;
import java.io.BufferedReader;
import java.io.FileDescriptor;
import java.io.FileInputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledThreadPoolExecutor;
import java.util.concurrent.Semaphore;
import picocli.CommandLine.TypeConversionException;

/**
 * Carries any number of calls at once, as lines of JSON. Each line in either direction has its call's {@code id}.
 *
 * <ul>
 *   <li>{@code operation} starts a call. It may have {@code threads}, {@code memory} and {@code timeLimit}, as the
 *       command takes them. With {@code credit}, it waits after sending so many items.
 *   <li>{@code credit} alone lets it send so many more.
 *   <li>{@code cancel} stops it. Like any other call, it still ends with an answer or an error.
 * </ul>
 *
 * <p>The input's end stops all calls. The system closes a pipe however its writer dies, so no engine is left behind.
 */
final class Pipe {
    /** How long cancelled calls have to write their checkpoints. */
    private static final long GRACE_MILLIS = 800;

    private final OutputStream out;
    private final Service service;
    private final Map<Long, Call> calls = new ConcurrentHashMap<>();
    private final ExecutorService callers = Executors.newCachedThreadPool();
    private final ScheduledThreadPoolExecutor timer = new ScheduledThreadPoolExecutor(1);

    Pipe(Map<String, Operation> operations, OutputStream out) {
        this.out = out;
        Map<String, Operation> limited = new HashMap<>();
        operations.forEach((name, operation) -> limited.put(name, withinLimits(operation)));
        service = new Service(limited);
        timer.setRemoveOnCancelPolicy(true);
    }

    public static void main(String[] unused) throws IOException, InterruptedException {
        Pipe pipe = new Pipe(Library.operations(), new FileOutputStream(FileDescriptor.out));
        // Else the threads of calls would keep a process alive that no longer reads.
        Thread.currentThread().setUncaughtExceptionHandler((thread, failure) -> {
            thread.getThreadGroup().uncaughtException(thread, failure);
            Runtime.getRuntime().halt(Exit.STOPPED.status());
        });
        pipe.serve(new FileInputStream(FileDescriptor.in));
        Runtime.getRuntime().halt(Exit.ANSWERED.status());
    }

    void serve(InputStream in) throws IOException, InterruptedException {
        BufferedReader lines = new BufferedReader(new InputStreamReader(in, UTF_8));
        try {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                receive(Request.parse(line));
            }
        } catch (MalformedRequestException cutOff) {
            // A writer that is killed may leave half a line.
            if (lines.read() >= 0) {
                throw cutOff;
            }
        } finally {
            calls.values().forEach(Call::cancel);
            callers.shutdown();
            callers.awaitTermination(GRACE_MILLIS, MILLISECONDS);
            timer.shutdownNow();
        }
    }

    private void receive(Request request) {
        long id = request.whole("id");
        if (request.has("operation")) {
            String operation = request.text("operation");
            Call call = new Call(id, request.has("credit"), request.has("progress"));
            calls.put(id, call);
            call.allow(request.optional("credit", Request::integer).orElse(0));
            callers.execute(() -> {
                service.answer(operation, request, Budget.standard().withCancellation(call::isCancelled), call::send);
                calls.remove(id);
            });
            return;
        }
        Call call = calls.get(id); // none if it has just ended
        if (call != null && request.has("cancel")) {
            call.cancel();
        } else if (call != null) {
            call.allow(request.integer("credit"));
        }
    }

    private Operation withinLimits(Operation operation) {
        return (request, standard, items) -> {
            Budget budget = limited(standard, request);
            Future<?> sweeping = timer.scheduleWithFixedDelay(
                    new Sweeper(budget.memory()), Sweeper.PERIOD_MILLIS, Sweeper.PERIOD_MILLIS, MILLISECONDS);
            try {
                return operation.answer(request, budget, items);
            } finally {
                sweeping.cancel(false);
            }
        };
    }

    private static Budget limited(Budget standard, Request request) {
        Budget budget = request.optional("threads", Request::integer)
                .map(standard::withThreads)
                .orElse(standard);
        try {
            if (request.has("memory")) {
                budget = budget.withMemory(new Units.Size().convert(request.text("memory")));
            }
            return request.has("timeLimit")
                    ? budget.withTimeLimit(new Units.Time().convert(request.text("timeLimit")))
                    : budget;
        } catch (TypeConversionException bad) {
            throw new BadInputException(String.valueOf(bad.getMessage()));
        }
    }

    private final class Call {
        private final long id;
        private final boolean paced;
        private final boolean watched;
        private final Semaphore credit = new Semaphore(0);

        private volatile boolean cancelled;

        Call(long id, boolean paced, boolean watched) {
            this.id = id;
            this.paced = paced;
            this.watched = watched;
        }

        void allow(int items) {
            credit.release(items);
        }

        void cancel() {
            cancelled = true;
            credit.release();
        }

        boolean isCancelled() {
            return cancelled;
        }

        void send(JsonObject message) {
            if (message.has("item") && paced && !cancelled) {
                credit.acquireUninterruptibly();
            }
            if (message.has("item") ? cancelled : message.has("progress") && !watched) {
                return;
            }
            byte[] line = (message.put("id", id) + "\n").getBytes(UTF_8);
            try {
                synchronized (out) {
                    out.write(line);
                    out.flush();
                }
            } catch (IOException readerIsGone) {
                cancel();
            }
        }
    }
}
