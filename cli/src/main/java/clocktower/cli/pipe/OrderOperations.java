package clocktower.cli.pipe;

import static java.nio.charset.StandardCharsets.UTF_8;

import clocktower.cli.internal.Answers;
import clocktower.cli.internal.CheckReport;
import clocktower.cli.internal.Counting;
import clocktower.cli.internal.Json;
import clocktower.cli.internal.SavedOrders;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.formats.Input;
import clocktower.formats.checkpoint.Checkpoint;
import clocktower.formats.orders.OrderFormat;
import clocktower.formats.rules.Model;
import clocktower.problem.Cell;
import clocktower.problem.Order;
import clocktower.problem.Problem;
import clocktower.service.JsonObject;
import clocktower.service.Request;
import clocktower.solve.Best;
import clocktower.solve.Count;
import clocktower.solve.Distribution;
import clocktower.solve.Estimate;
import clocktower.solve.Ledger;
import clocktower.solve.Method;
import clocktower.solve.SetVerdict;
import clocktower.solve.Solver;
import clocktower.solve.StudyChecker;
import clocktower.solve.Verification;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Counting, listing, optimising, checking and estimating a {@link PosedProblem}. */
final class OrderOperations {
    private OrderOperations() {}

    static Object count(Request request, Budget budget, Consumer<Object> items) {
        Method method = Method.named(request.text("method"));
        boolean verify = request.flag("verify");
        Optional<Model> model = unlessSpent(
                budget, () -> PosedProblem.read(request, budget, items).model());
        Count count = model.flatMap(read -> unlessSpent(
                        budget,
                        () -> read.apply(problem -> withLedger(
                                request,
                                problem,
                                ledger -> Counting.Counter.THIS_MACHINE.count(problem, method, budget, ledger)))))
                .orElse(new Count(BigInteger.ZERO, false, 0));
        Optional<Verification> second = model.filter(read -> verify && count.exact())
                .flatMap(read -> unlessSpent(
                        budget,
                        () -> read.apply(problem -> Solver.of(problem, budget).verify(count))))
                .filter(verification -> verification.second().exact());
        return Fields.object(json -> Answers.write(json, count, verify, second.orElse(null)));
    }

    /** The ledger is that of the request's {@code checkpoint}, if it has one. */
    private static <T> T withLedger(Request request, Problem problem, Function<@Nullable Ledger, T> counting) {
        try (Checkpoint checkpoint =
                request.has("checkpoint") ? Checkpoint.open(Fields.path(request, "checkpoint")) : null) {
            return counting.apply(checkpoint == null ? null : checkpoint.ledger(problem));
        } catch (IOException | UncheckedIOException e) {
            throw new StoppedException(String.valueOf(e.getMessage()));
        }
    }

    static Object countBy(Request request, Budget budget, Consumer<Object> items) {
        Distribution found = unlessSpent(
                        budget,
                        () -> PosedProblem.read(request, budget, items)
                                .model()
                                .apply(problem -> withLedger(
                                        request,
                                        problem,
                                        ledger -> Counting.Counter.THIS_MACHINE.countBy(
                                                problem,
                                                Objects.requireNonNull(problem.objective())
                                                        .value(),
                                                budget,
                                                ledger))))
                .orElse(new Distribution(Map.of(), false));
        return Fields.object(json -> Answers.write(json, found));
    }

    /** Sends the table, and then each order as it is found. */
    static Object list(Request request, Budget budget, Consumer<Object> items) {
        PosedProblem posed = PosedProblem.read(request, budget, items);
        OrderEncoder encoder = OrderEncoder.ofProblem(posed);
        return posed.model().apply(problem -> {
            try (Stream<Order> orders = Solver.of(problem, budget).list(Fields.integer(request, "skip"))) {
                items.accept(encoder.table());
                orders.forEach(order -> {
                    items.accept(encoder.order(order, null));
                    budget.check();
                });
            }
            return new JsonObject();
        });
    }

    static Object best(Request request, Budget budget, Consumer<Object> items) {
        PosedProblem posed = PosedProblem.read(request, budget, items);
        Best best = posed.model().apply(problem -> Solver.of(problem, budget).best());
        OrderEncoder encoder = OrderEncoder.ofProblem(posed);
        items.accept(encoder.table());
        return Fields.object(json ->
                Answers.write(json, best, order -> encoder.order(order, null).toString()));
    }

    static Object estimate(Request request, Budget budget, Consumer<Object> items) {
        Estimate estimate = PosedProblem.read(request, budget, items)
                .model()
                .apply(problem -> Solver.of(problem, budget).estimate());
        return Fields.object(json -> Answers.write(json, estimate));
    }

    /** Checks an {@code ordersFile}, or {@code orders} that each have the form of a problem's {@code items}. */
    static Object check(Request request, Budget budget, Consumer<Object> items) {
        Model model = PosedProblem.read(request, budget, items).model();
        OrderFormat format = model.studyOrders();
        List<Order> orders = new ArrayList<>();
        if (request.has("ordersFile")) {
            orders.addAll(SavedOrders.read(Fields.path(request, "ordersFile"), format));
        } else {
            for (Request order : request.list("orders", Request::object)) {
                budget.check();
                orders.addAll(format.read(Input.of("order " + (orders.size() + 1), asSaved(order))));
            }
        }
        SetVerdict found =
                model.apply(problem -> StudyChecker.of(model.study(), budget).check(orders));
        CheckReport report = new CheckReport(found.orders(), found.broken(), format);
        List<String> lines = new ArrayList<>();
        report.print(lines::add);
        return Fields.object(json -> {
            report.write(json);
            json.writeStringField("text", String.join("\n", lines));
        });
    }

    /** In the JSON that the command reads, so that rows are found as they are in a file. */
    private static byte[] asSaved(Request order) {
        List<Cell> columns = order.optional("columns", TypedCells::readRow).orElse(null);
        List<List<Cell>> rows = order.list("rows", TypedCells::readRow);
        String saved = Json.text(json -> {
            json.setHighestNonEscapedChar(127); // the reader would tidy other letters, and could confuse two items
            json.writeArrayFieldStart("order");
            for (List<Cell> row : rows) {
                if (columns == null) {
                    json.writeString(row.get(0).text());
                    continue;
                }
                json.writeStartObject();
                for (int column = 0; column < columns.size(); column++) {
                    json.writeStringField(
                            columns.get(column).key(), row.get(column).text());
                }
                json.writeEndObject();
            }
            json.writeEndArray();
        });
        return saved.getBytes(UTF_8);
    }

    /** A count that is stopped is an answer, even if the stop came before the search. */
    private static <T> Optional<T> unlessSpent(Budget budget, Supplier<T> work) {
        try {
            return Optional.of(work.get());
        } catch (StoppedException stopped) {
            if (!budget.spent()) {
                throw stopped;
            }
            return Optional.empty();
        }
    }
}
