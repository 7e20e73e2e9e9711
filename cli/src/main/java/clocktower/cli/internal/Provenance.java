package clocktower.cli.internal;

import clocktower.formats.Input;
import clocktower.formats.rules.Model;
import clocktower.solve.Shuffler;
import com.fasterxml.jackson.core.JsonGenerator;
import java.io.IOException;
import java.io.OutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * What a draw came from, and what it is worth. It holds no time and no machine's name, so the same draw gives the same
 * bytes.
 *
 * @param cycle null if the draw stopped before it was known
 */
public record Provenance(
        Model.Origin origin,
        List<String> warnings,
        long seed,
        int count,
        boolean distinct,
        @Nullable Integer cycle,
        int leadIn) {
    public static String release() {
        return Objects.requireNonNullElse(Provenance.class.getPackage().getImplementationVersion(), "(not packaged)");
    }

    /** A seed for a draw that was given none. It has at most 11 digits, which a spreadsheet shows in full. */
    public static long anySeed() {
        return ThreadLocalRandom.current().nextLong(100_000_000_000L);
    }

    /**
     * The fields that go with the orders in JSON.
     *
     * @param way null if nothing was drawn
     */
    public void write(JsonGenerator json, Shuffler.@Nullable Way way) throws IOException {
        boolean uniform = way != null && way.isUniform();
        json.writeBooleanField("uniform", uniform);
        json.writeStringField(
                "fairness", way == null ? "unknown" : way.fairness().name().toLowerCase(Locale.ROOT));
        json.writeStringField("method", way == null ? null : way.name().toLowerCase(Locale.ROOT));
        if (cycle != null) {
            json.writeNumberField("cycle", cycle);
        }
        json.writeStringField("seed", Long.toString(seed));
        json.writeStringField("version", release());
        Json.writeStrings(json, "warnings", warnings);
    }

    /** The record that is saved beside the orders: all that it takes to draw them again. */
    public void writeRecord(OutputStream out, Shuffler.Way way) throws IOException {
        Json.printIndented(out, json -> {
            write(json, way);
            json.writeNumberField("n", count);
            json.writeBooleanField("distinct", distinct);
            json.writeNumberField("leadIn", leadIn);
            json.writeStringField("rules", String.join("\n", origin.texts()));
            json.writeObjectFieldStart("definitions");
            for (Map.Entry<String, String> definition : origin.definitions().entrySet()) {
                json.writeStringField(definition.getKey(), definition.getValue());
            }
            json.writeEndObject();
            json.writeArrayFieldStart("tables");
            for (Map.Entry<String, Input> table : origin.tables().entrySet()) {
                json.writeStartObject();
                json.writeStringField("file", table.getKey());
                json.writeStringField("sha256", checksum(table.getValue()));
                json.writeEndObject();
            }
            json.writeEndArray();
        });
    }

    private static String checksum(Input table) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(table.bytes()));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java platform has SHA-256", e);
        }
    }
}
