package clocktower.service.page;

import clocktower.service.JsonObject;
import clocktower.tower.Call;
import clocktower.tower.Move;
import clocktower.tower.Solution;
import clocktower.tower.Step;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;

/** As much of a tower's recursion as can be read at one move. */
final class Recursion {
    private static final int MOST_LEAVES = 32;

    private Recursion() {}

    /**
     * During the k-th move, counting from 1. The stack has the calls in progress, outermost first, each with its own
     * steps. The tree is the outermost of them that can be drawn whole; or the innermost, with its deeper calls folded.
     */
    static JsonObject at(Solution solution, BigInteger k) {
        List<Solution.Frame> frames = solution.stack(k);
        Solution.Frame top = frames.stream()
                .filter(frame -> frame.call().length().compareTo(BigInteger.valueOf(MOST_LEAVES)) <= 0)
                .findFirst()
                .orElse(frames.get(frames.size() - 1));
        int levels = 1;
        while (levels < MOST_LEAVES && leaves(top.call(), levels + 1) <= MOST_LEAVES) {
            levels++;
        }
        return new JsonObject()
                .put("stack", frames.stream().map(frame -> unfold(frame, 1)).toList())
                .put("tree", unfold(top, levels));
    }

    private static int leaves(Step step, int levels) {
        return step instanceof Call call && levels > 0
                ? call.steps().stream()
                        .mapToInt(part -> leaves(part, levels - 1))
                        .sum()
                : 1;
    }

    private static JsonObject unfold(Solution.Frame frame, int levels) {
        return unfold(frame.call(), frame.movesBefore(), levels, frame.step() / MOST_LEAVES);
    }

    /** A solution found by search is one call with any number of steps, so they come a page at a time. */
    private static JsonObject unfold(Step step, BigInteger before, int levels, int page) {
        if (step instanceof Move move) {
            return part(move, before, List.of())
                    .put("smallest", move.disk())
                    .put("largest", move.disk())
                    .put("from", move.from())
                    .put("to", move.to());
        }
        Call call = (Call) step;
        List<Step> steps = levels > 0 ? call.steps() : List.of();
        List<JsonObject> parts = new ArrayList<>();
        BigInteger made = before;
        for (int index = 0; index < steps.size(); index++) {
            if (index / MOST_LEAVES == page) {
                parts.add(unfold(steps.get(index), made, levels - 1, 0));
            }
            made = made.add(steps.get(index).length());
        }
        return part(call, before, parts)
                .put("smallest", call.smallest())
                .put("largest", call.largest())
                .put("from", call.from())
                .put("to", call.to());
    }

    /** @param before how many moves are made before its first */
    private static JsonObject part(Step step, BigInteger before, List<JsonObject> parts) {
        return new JsonObject()
                .put("move", step instanceof Move)
                .put("before", before)
                .put("length", step.length())
                .put("parts", parts);
    }
}
