package clocktower.cli.internal;

import clocktower.common.Numbers;
import clocktower.problem.Order;
import clocktower.problem.Rule;
import clocktower.solve.Best;
import clocktower.solve.Conflict;
import clocktower.solve.Count;
import clocktower.solve.Distribution;
import clocktower.solve.Estimate;
import clocktower.solve.Verification;
import clocktower.tower.Move;
import clocktower.tower.State;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** The one JSON form of each answer, for {@code --json} and for the pipe. Each method writes fields of an open object. */
public final class Answers {
    private Answers() {}

    /** With {@code verify}, {@code second} is null if the second count was stopped. */
    public static void write(JsonGenerator json, Count count, boolean verify, @Nullable Verification second)
            throws IOException {
        json.writeStringField("count", count.value().toString());
        json.writeBooleanField("exact", count.exact());
        json.writeStringField("method", count.method().label());
        if (verify) {
            json.writeBooleanField("verified", second != null && second.agrees());
            if (second != null) {
                json.writeStringField("verifiedBy", second.second().method().label());
            }
        }
        json.writeStringField("calls", Long.toString(count.calls()));
    }

    public static void write(JsonGenerator json, Distribution found) throws IOException {
        json.writeStringField("count", found.total().toString());
        json.writeBooleanField("exact", found.exact());
        json.writeArrayFieldStart("by");
        for (var entry : found.counts().entrySet()) {
            json.writeStartObject();
            json.writeStringField("value", Numbers.text(entry.getKey()));
            json.writeStringField("count", entry.getValue().toString());
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    public static void write(JsonGenerator json, Best best, Function<Order, String> asJson) throws IOException {
        json.writeStringField("value", best.value() == null ? null : Numbers.text(best.value()));
        json.writeBooleanField("proved", best.proved());
        json.writeStringField("bound", best.bound() == null ? null : Numbers.text(best.bound()));
        json.writeFieldName("order");
        json.writeRawValue(best.order() == null ? "null" : asJson.apply(best.order()));
    }

    public static void write(JsonGenerator json, Estimate estimate) throws IOException {
        json.writeStringField("count", estimate.count().toString());
        json.writeStringField("low", estimate.low().toString());
        json.writeStringField("high", Objects.toString(estimate.high(), null));
        json.writeBooleanField("exact", estimate.worth() == Estimate.Worth.EXACT);
        json.writeBooleanField("tooFewSolutions", estimate.worth() == Estimate.Worth.TOO_FEW_SOLUTIONS);
        if (estimate.time() != null) {
            json.writeNumberField(
                    "seconds", estimate.time().toSeconds() + estimate.time().toMillisPart() / 1e3);
        }
    }

    public static void write(JsonGenerator json, Conflict conflict) throws IOException {
        json.writeObjectFieldStart("conflict");
        Json.writeStrings(
                json, "rules", conflict.rules().stream().map(Rule::text).toList());
        json.writeBooleanField("minimal", conflict.minimal());
        json.writeStringField("reason", conflict.reason());
        json.writeEndObject();
    }

    /** A conflict in lines of words. */
    public static List<String> explanation(Conflict conflict) {
        String which = conflict.rules().size() == 1
                ? "this rule cannot be met:"
                : "these rules cannot be met together" + (conflict.minimal() ? ", but can without any one:" : ":");
        List<String> lines = new ArrayList<>(List.of("no valid order exists (proved); " + which));
        conflict.rules().forEach(rule -> lines.add("  " + rule.text()));
        if (conflict.reason() != null) {
            lines.add(conflict.reason());
        }
        return lines;
    }

    /** The moves are null if there is no way to the goal. */
    public static void writeLength(JsonGenerator json, @Nullable String moves, boolean proved) throws IOException {
        json.writeStringField("moves", moves);
        json.writeBooleanField("proved", proved);
    }

    public static void write(JsonGenerator json, BigInteger number, Move move, boolean proved) throws IOException {
        json.writeStringField("move", number.toString());
        json.writeNumberField("disk", move.disk());
        json.writeNumberField("from", move.from());
        json.writeNumberField("to", move.to());
        json.writeBooleanField("proved", proved);
    }

    public static void write(JsonGenerator json, BigInteger number, State state, boolean proved) throws IOException {
        json.writeStringField("move", number.toString());
        json.writeStringField("state", state.toString());
        json.writeBooleanField("proved", proved);
    }
}
