package clocktower.cli.internal;

import clocktower.common.Numbers;
import clocktower.formats.orders.OrderFormat;
import clocktower.solve.SetVerdict;
import clocktower.solve.Verdict;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.util.List;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** What checking some orders found, in words or as JSON. */
public record CheckReport(List<Verdict> verdicts, List<SetVerdict.Breach> ofSet, OrderFormat format) {
    public boolean valid() {
        return ofSet.isEmpty() && verdicts.stream().allMatch(Verdict::isValid);
    }

    public void print(Consumer<String> out) {
        for (int index = 0; index < verdicts.size(); index++) {
            Verdict verdict = verdicts.get(index);
            String which = verdicts.size() == 1 ? "" : "order " + (index + 1) + ": ";
            out.accept(which + ((verdicts.size() == 1 ? valid() : verdict.isValid()) ? "valid" : "not valid"));
            printRows(out, "missing", verdict.missing());
            printRows(out, "too often", verdict.extra());
            verdict.broken()
                    .forEach(breach -> out.accept("  breaks '" + breach.rule().text() + "'" + where(breach)));
            if (verdict.value() != null) {
                out.accept("  objective: " + Numbers.text(verdict.value()));
            }
        }
        if (!ofSet.isEmpty() && verdicts.size() > 1) {
            out.accept("the set: not valid");
        }
        ofSet.forEach(breach -> out.accept("  breaks '" + breach.rule() + "': " + breach.reason()));
    }

    private void printRows(Consumer<String> out, String fault, List<Integer> rows) {
        if (!rows.isEmpty()) {
            out.accept("  " + fault + ": " + String.join(", ", names(rows)));
        }
    }

    private List<String> names(List<Integer> rows) {
        return rows.stream().map(format::name).toList();
    }

    private static String where(Verdict.Breach breach) {
        if (breach.places().isEmpty()) {
            return "";
        }
        long more = breach.times() - breach.places().size();
        boolean one = breach.times() == 1 && breach.places().get(0).size() == 1;
        return breach.places().stream()
                .map(places -> places.stream().map(String::valueOf).collect(Collectors.joining(", ")))
                .collect(Collectors.joining(
                        "; ", one ? " at place " : " at places ", more > 0 ? "; and " + more + " more" : ""));
    }

    public void write(JsonGenerator json) throws IOException {
        json.writeBooleanField("valid", valid());
        if (!ofSet.isEmpty()) {
            json.writeArrayFieldStart("set");
            for (SetVerdict.Breach breach : ofSet) {
                json.writeStartObject();
                json.writeStringField("rule", breach.rule());
                json.writeStringField("reason", breach.reason());
                json.writeEndObject();
            }
            json.writeEndArray();
        }
        if (verdicts.size() == 1) {
            write(json, verdicts.get(0));
            return;
        }
        json.writeArrayFieldStart("orders");
        for (Verdict verdict : verdicts) {
            json.writeStartObject();
            json.writeBooleanField("valid", verdict.isValid());
            write(json, verdict);
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void write(JsonGenerator json, Verdict verdict) throws IOException {
        if (verdict.value() != null) {
            json.writeStringField("value", Numbers.text(verdict.value()));
        }
        writeRows(json, "missing", verdict.missing());
        writeRows(json, "extra", verdict.extra());
        json.writeArrayFieldStart("broken");
        for (Verdict.Breach breach : verdict.broken()) {
            json.writeStartObject();
            json.writeStringField("rule", breach.rule().text());
            json.writeNumberField("times", breach.times());
            json.writeArrayFieldStart("places");
            for (List<Integer> places : breach.places()) {
                json.writeArray(places.stream().mapToInt(place -> place).toArray(), 0, places.size());
            }
            json.writeEndArray();
            json.writeEndObject();
        }
        json.writeEndArray();
    }

    private void writeRows(JsonGenerator json, String key, List<Integer> rows) throws IOException {
        Json.writeStrings(json, key, names(rows));
    }
}
