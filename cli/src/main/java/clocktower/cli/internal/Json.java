package clocktower.cli.internal;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.StreamWriteFeature;
import com.fasterxml.jackson.core.util.DefaultIndenter;
import com.fasterxml.jackson.core.util.DefaultPrettyPrinter;
import com.fasterxml.jackson.core.util.Separators;
import java.io.IOException;
import java.io.OutputStream;
import java.io.StringWriter;
import java.io.UncheckedIOException;
import java.util.List;

/** Prints answers as JSON. Numbers that can grow without bound are to be written as strings. */
public final class Json {
    private static final JsonFactory FACTORY = JsonFactory.builder()
            .disable(StreamWriteFeature.AUTO_CLOSE_TARGET)
            .disable(StreamWriteFeature.FLUSH_PASSED_TO_STREAM)
            .build();

    private Json() {}

    /** Writes the fields of an object. */
    @FunctionalInterface
    public interface Fields {
        void write(JsonGenerator json) throws IOException;
    }

    /** One object on one line. */
    public static void print(OutputStream out, Fields fields) throws IOException {
        print(FACTORY.createGenerator(out), fields);
    }

    /** One object, without a line end. */
    public static String text(Fields fields) {
        StringWriter text = new StringWriter();
        try {
            print(FACTORY.createGenerator(text), fields);
        } catch (IOException impossible) {
            throw new UncheckedIOException(impossible);
        }
        return text.toString().stripTrailing();
    }

    /** One object with a line for each field, for a file that people read. */
    public static void printIndented(OutputStream out, Fields fields) throws IOException {
        var layout = new DefaultPrettyPrinter(
                        Separators.createDefaultInstance().withObjectFieldValueSpacing(Separators.Spacing.AFTER))
                .withObjectIndenter(new DefaultIndenter("  ", "\n"));
        print(FACTORY.createGenerator(out).setPrettyPrinter(layout), fields);
    }

    public static void writeStrings(JsonGenerator json, String key, List<String> strings) throws IOException {
        json.writeFieldName(key);
        json.writeArray(strings.toArray(String[]::new), 0, strings.size());
    }

    private static void print(JsonGenerator json, Fields fields) throws IOException {
        try (json) {
            json.writeStartObject();
            fields.write(json);
            json.writeEndObject();
            json.writeRaw('\n');
        }
    }
}
