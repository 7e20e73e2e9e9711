package clocktower.service;

import clocktower.common.BadInputException;
import clocktower.common.StoppedException;
import clocktower.formats.rules.SourceException;
import java.io.PrintWriter;
import java.io.StringWriter;

/**
 * Why a request has no answer: a {@code message} for the user, and its {@code kind}, which is {@code input},
 * {@code stopped}, {@code request} or {@code internal}. Bad input may name its {@code field}, and in rules its
 * {@code place}, counted from 1. An internal error has a {@code trace}.
 */
final class Failure {
    private Failure() {}

    static JsonObject of(Throwable cause) {
        if (cause instanceof MalformedRequestException) {
            return of("request", cause);
        } else if (cause instanceof FieldException bad) {
            return of("input", cause).put("field", bad.field());
        } else if (cause instanceof SourceException bad) {
            JsonObject place = new JsonObject()
                    .put("line", bad.line())
                    .put("column", bad.column())
                    .put("reason", bad.reason());
            return of("input", cause).put("field", "rules").put("place", place);
        } else if (cause instanceof BadInputException) {
            return of("input", cause);
        } else if (cause instanceof StoppedException) {
            return of("stopped", cause);
        } else if (cause instanceof OutOfMemoryError) {
            return of("stopped", StoppedException.outOfMemory());
        }
        StringWriter trace = new StringWriter();
        cause.printStackTrace(new PrintWriter(trace));
        return new JsonObject()
                .put("kind", "internal")
                .put("message", "Clocktower failed, through no fault of yours: " + cause)
                .put("trace", trace.toString());
    }

    private static JsonObject of(String kind, Throwable cause) {
        return new JsonObject().put("kind", kind).put("message", cause.getMessage());
    }
}
