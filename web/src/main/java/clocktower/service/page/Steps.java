package clocktower.service.page;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.formats.rules.Model;
import clocktower.service.JsonObject;
import clocktower.service.Request;
import clocktower.solve.Count;
import clocktower.solve.Method;
import clocktower.solve.Observer;
import clocktower.solve.Prefix;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;

/**
 * One page of a search's steps. A search on one thread repeats exactly, so a later page is had by running it again
 * and passing over the earlier steps: what was remembered by then is the same too.
 */
final class Steps implements Observer {
    private static final int LARGEST_PAGE = 50_000;

    /**
     * @param prefix the rows placed before the search starts
     * @param levels how many places below the prefix are reported
     */
    record Question(Source source, Method method, List<Integer> prefix, int levels, int skip, int take) {
        static Question read(Request request, Source source) {
            return new Question(
                    source,
                    request.choice("method", Method.values()),
                    request.list("prefix", Request::integer),
                    request.integer("levels"),
                    request.integer("skip"),
                    request.integer("take"));
        }
    }

    private final Question question;
    private final Model model;

    private final List<JsonObject> steps = new ArrayList<>();
    private long heard;
    private volatile boolean more;

    private Steps(Question question, Budget budget) {
        this.question = question;
        this.model = question.source().model(budget);
    }

    /** Only the last page has the problem's count. */
    static JsonObject record(Question question, Budget budget) {
        if (question.take() > LARGEST_PAGE) {
            throw new BadInputException("a page holds up to " + LARGEST_PAGE + " steps, not " + question.take());
        }
        Steps recorder = new Steps(question, budget);
        Count count = Source.solver(recorder.model, question.method(), budget.withCancellation(() -> recorder.more))
                .observe(question.prefix(), recorder);
        // A search that is stopped unwinds with partial counts. They must not be shown as a subtree's.
        budget.check();
        return new JsonObject().put("steps", recorder.steps).put("count", recorder.more ? null : count.value());
    }

    @Override
    public int depth() {
        return question.levels();
    }

    @Override
    public void enter(Prefix prefix) {
        if (prefix.length() > question.prefix().size()) {
            hear(() -> step("enter").put("row", prefix.row(prefix.length() - 1)));
        }
    }

    @Override
    public void cut(Prefix prefix, int row, String reason, Supplier<String> detail) {
        hear(() -> step("cut").put("row", row).put("reason", reason).put("detail", detail.get()));
    }

    @Override
    public void leave(Prefix prefix, BigInteger solutions, long calls, boolean reused) {
        hear(() -> step("leave").put("solutions", solutions).put("calls", calls).put("reused", reused));
    }

    private static JsonObject step(String kind) {
        return new JsonObject().put("kind", kind);
    }

    private void hear(Supplier<JsonObject> step) {
        if (steps.size() >= question.take()) {
            more = true;
        } else if (heard++ >= question.skip()) {
            steps.add(step.get());
        }
    }
}
