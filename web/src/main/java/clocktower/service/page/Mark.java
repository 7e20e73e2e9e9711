package clocktower.service.page;

import clocktower.common.Budget;
import clocktower.formats.moves.Answer;
import clocktower.formats.moves.MoveReader;
import clocktower.service.FieldException;
import clocktower.service.JsonObject;
import clocktower.service.Request;
import clocktower.tower.Distance;
import clocktower.tower.Grade;

/** A pasted list of moves, graded. */
final class Mark {
    private Mark() {}

    /** The state is that at the end, or just before the illegal move; the span is where that move stands in the text. */
    static JsonObject of(Request request, Budget budget) {
        MoveReader reader = new MoveReader(Tower.puzzle(request), budget);
        String text = request.text("text");
        Answer answer = FieldException.blaming("list", () -> reader.grade(text));
        Grade grade = answer.grade();
        return new JsonObject()
                .put("verdict", grade.verdict().toString())
                .put("moves", grade.moves())
                .put("state", grade.state().toString())
                .put("least", grade.least().map(Mark::json))
                .put("remaining", grade.remaining().map(Mark::json))
                .put("fault", grade.fault().map(Mark::json))
                .put("span", answer.illegalMove().map(Mark::json))
                .put("cutOff", answer.cutOff())
                .put("detour", grade.detour().map(Mark::json))
                .put("firstRod", answer.firstRod())
                .put("warnings", answer.warnings());
    }

    private static JsonObject json(Distance distance) {
        return new JsonObject().put("distance", distance.moves()).put("proved", distance.proved());
    }

    private static JsonObject json(Grade.Fault fault) {
        return new JsonObject().put("at", fault.at()).put("reason", fault.reason());
    }

    private static JsonObject json(Answer.Span span) {
        return new JsonObject()
                .put("line", span.line())
                .put("start", span.start())
                .put("end", span.end());
    }

    private static JsonObject json(Grade.Detour detour) {
        return new JsonObject().put("at", detour.at()).put("move", Tower.json(detour.move()));
    }
}
