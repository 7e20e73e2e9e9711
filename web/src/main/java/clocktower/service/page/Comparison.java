package clocktower.service.page;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.formats.rules.Model;
import clocktower.formats.rules.SourceException;
import clocktower.service.JsonObject;
import clocktower.service.Request;
import clocktower.solve.Count;
import clocktower.solve.Method;
import clocktower.solve.Observer;
import clocktower.solve.Prefix;
import clocktower.solve.Solver;
import java.time.Duration;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.LongPredicate;
import java.util.function.Supplier;

/** The work that methods do on the same problem. One that passes its allowance reports how far it came. */
final class Comparison {
    private static final Duration ALLOWANCE = Duration.ofSeconds(5);

    /** How far from its typed value the least value of a limit is looked for. */
    private static final int REACH = 200;

    private Comparison() {}

    /** A method's count as the commands make it, and the tree that is drawn, in which one row is tried at a time. */
    static JsonObject tally(Request request, Source source, Budget budget) {
        Method method = request.choice("method", Method.values());
        Model model = source.model(budget);
        long[] calls = new long[model.problem().items().places() + 1];
        Map<String, long[]> cuts = new LinkedHashMap<>();
        Observer counter = new Observer() {
            @Override
            public void enter(Prefix prefix) {
                calls[prefix.length()]++;
            }

            @Override
            public void cut(Prefix prefix, int row, String reason, Supplier<String> detail) {
                cuts.computeIfAbsent(reason, first -> new long[1])[0]++;
            }
        };
        Count count =
                Source.solver(model, method, budget.withTimeLimit(ALLOWANCE)).count();
        Count observed =
                Source.solver(model, method, budget.withTimeLimit(ALLOWANCE)).observe(List.of(), counter);
        Map<String, Long> cutsByReason = new LinkedHashMap<>();
        cuts.forEach((reason, times) -> cutsByReason.put(reason, times[0]));
        List<Long> byPlace = Arrays.stream(calls).skip(1).boxed().toList();
        JsonObject tree = new JsonObject()
                .put("calls", Arrays.stream(calls).sum())
                .put("callsByPlace", byPlace)
                .put("cuts", cutsByReason)
                .put("exact", observed.exact());
        return new JsonObject().put("count", json(count)).put("tree", tree);
    }

    /**
     * A count by each of the methods, with other values for names that the rules define; or else why there is none. The
     * name in {@code least}, if there is one, is first moved to the least value that has a solution.
     */
    static JsonObject point(Request request, Source source, Budget budget) {
        List<Method> methods = request.list("methods", (list, name) -> list.choice(name, Method.values()));
        Map<String, Long> values = request.map("values", Request::whole);
        String moved = request.text("least");
        try {
            Long typed = values.get(moved);
            if (typed != null) {
                Budget allowed = budget.withTimeLimit(ALLOWANCE);
                values.put(moved, least(typed, value -> {
                    values.put(moved, value);
                    Solver solver = Source.solver(source.model(values, budget), Method.AUTO, allowed);
                    return solver.list().findFirst().isPresent();
                }));
            }
            Model model = source.model(values, budget);
            List<JsonObject> counts = methods.stream()
                    .map(method -> Source.solver(model, method, budget.withTimeLimit(ALLOWANCE))
                            .count())
                    .map(Comparison::json)
                    .toList();
            return new JsonObject().put("counts", counts).put("least", values.get(moved));
        } catch (BadInputException | StoppedException noPoint) {
            // Such as a ring with fewer places than its window, or a least value that takes too long to find.
            return new JsonObject()
                    .put("counts", List.of())
                    .put("why", noPoint instanceof SourceException bad ? bad.reason() : noPoint.getMessage());
        }
    }

    private static JsonObject json(Count count) {
        return new JsonObject()
                .put("value", count.value())
                .put("exact", count.exact())
                .put("calls", count.calls())
                .put("method", count.method());
    }

    /** Walks from a guess to the value that is solvable while the one below it is not. */
    private static long least(long guess, LongPredicate solvable) {
        boolean downwards = solvable.test(guess);
        for (int distance = 1; distance <= REACH; distance++) {
            long value = downwards ? guess - distance : guess + distance;
            if (solvable.test(value) != downwards) {
                return downwards ? value + 1 : value;
            }
        }
        throw new BadInputException("there is no least value with a solution within " + REACH + " of " + guess);
    }
}
