package clocktower.cli.pipe;

import clocktower.cli.internal.Answers;
import clocktower.cli.internal.Patience;
import clocktower.cli.internal.Provenance;
import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.StoppedException;
import clocktower.formats.rules.Model;
import clocktower.problem.Order;
import clocktower.service.JsonObject;
import clocktower.service.Operation;
import clocktower.service.Request;
import clocktower.solve.Conflict;
import clocktower.solve.StudyShuffler;
import java.math.BigInteger;
import java.time.Duration;
import java.util.Iterator;
import java.util.Map;
import java.util.Optional;
import java.util.Random;
import java.util.SplittableRandom;
import java.util.function.Consumer;

/**
 * Sends the table and then the orders of a study, and answers with what they are worth. If there are too few, the answer
 * has {@code impossible} instead, and the orders that were sent are void.
 */
final class ShuffleOperation implements Operation {
    /** The time for each order, where no limit is given. */
    private static final Duration PATIENCE = Duration.ofMinutes(1);

    /** The most places in all. The caller holds them at once. */
    private static final long MAX_HELD = 10_000_000;

    @Override
    public Object answer(Request request, Budget given, Consumer<Object> items) {
        Patience patience = new Patience(PATIENCE, System::nanoTime);
        Budget budget = given.timeLeft().isPresent() ? given : given.withCancellation(patience::isExhausted);
        try {
            return draw(request, budget, patience, items);
        } catch (StoppedException stopped) {
            throw budget.spent()
                    ? new StoppedException(patience.reason(stopped)
                            + " before all orders were drawn; loosen a rule, or allow more time with time_limit")
                    : stopped;
        }
    }

    private static Object draw(Request request, Budget budget, Patience patience, Consumer<Object> items) {
        int count = request.integer("n");
        if (count < 1) {
            throw new BadInputException("n must be at least 1, got " + count);
        }
        long seed = request.optional("seed", Request::whole).orElseGet(Provenance::anySeed);
        boolean distinct = request.flag("distinct");
        PosedProblem posed = PosedProblem.read(request, budget, items);
        Model model = posed.model();
        if ((long) count * model.problem().size() > MAX_HELD) {
            throw new BadInputException(
                    "n times the number of items may be at most " + MAX_HELD + "; draw fewer orders");
        }
        StudyShuffler shuffler = model.apply(problem -> StudyShuffler.of(model.study(), seed, budget, patience::renew));
        Conflict conflict = shuffler.conflict().orElse(null);
        if (conflict != null) {
            return Fields.object(json -> {
                json.writeStringField("impossible", String.join("\n", Answers.explanation(conflict)));
                Answers.write(json, conflict);
            });
        }
        requireFairness(request, shuffler);
        Iterator<Order> orders = (distinct ? shuffler.distinctOrders() : shuffler.orders()).iterator();
        Optional<BigInteger> size = distinct ? shuffler.size() : Optional.empty();
        if (size.isPresent() && size.get().compareTo(BigInteger.valueOf(count)) < 0) {
            return tooFew(size.get().intValueExact(), count);
        }
        OrderEncoder encoder = OrderEncoder.ofStudy(posed);
        items.accept(encoder.table());
        // Random's first numbers are alike for seeds that are near, and users number their seeds.
        Random amongEquals = new Random(new SplittableRandom(seed).nextLong());
        for (int drawn = 0; drawn < count; drawn++) {
            patience.renew();
            if (!orders.hasNext()) {
                return tooFew(drawn, count);
            }
            items.accept(encoder.order(orders.next(), amongEquals));
        }
        requireFairness(request, shuffler);
        if (count % shuffler.cycle() != 0) {
            items.accept(Map.of(
                    "warning",
                    "n=" + count + " is not a multiple of " + shuffler.cycle()
                            + ", so the last cycle is not whole and the set is not fully balanced"));
        }
        Provenance provenance = new Provenance(
                model.origin(),
                posed.warnings(),
                seed,
                count,
                distinct,
                shuffler.cycle(),
                model.study().leadIn());
        return Fields.object(json -> provenance.write(json, shuffler.way()));
    }

    private static void requireFairness(Request request, StudyShuffler shuffler) {
        if (request.flag("uniform") && !shuffler.way().isUniform()) {
            throw new StoppedException("an exactly uniform draw is out of reach for these rules;"
                    + " loosen one, or leave out uniform=True to get valid orders that are not proved uniform");
        }
    }

    private static JsonObject tooFew(int size, int count) {
        return new JsonObject()
                .put(
                        "impossible",
                        "there " + (size == 1 ? "is only 1 valid order" : "are only " + size + " valid orders")
                                + ", not " + count + "; lower n, or leave out distinct=True");
    }
}
