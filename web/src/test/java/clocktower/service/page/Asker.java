package clocktower.service.page;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import clocktower.common.Budget;
import clocktower.formats.tables.Header;
import clocktower.service.JsonObject;
import clocktower.service.Request;
import clocktower.service.Service;
import clocktower.solve.Method;
import clocktower.web.Bundle;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Asks the service what the page would ask it. */
record Asker(Service service) {
    static final ObjectMapper JSON = new ObjectMapper();
    static final Asker SHARED = new Asker(PageService.of(Bundle.examples()));
    static final String CLOCK = "ring of 1..12; up to rotation, mirror; every 3: a + b + c <= 21";

    record TallyQuestion(Source source, Method method) {}

    record PointQuestion(Source source, List<Method> methods, Map<String, Long> values, String least) {}

    record TableQuestion(String file, Header.Presence header, Map<String, byte[]> files) {}

    record FileQuestion(Draw.Question draw, Draw.Format format, boolean raw) {}

    static Source source(String rules) {
        return new Source(rules, Map.of());
    }

    static Source source(String rules, String file, String contents) {
        return new Source(rules, Map.of(file, contents.getBytes(UTF_8)));
    }

    static String example(String name) {
        return SHARED.answer("examples", Map.of()).get(name).asText();
    }

    static List<String> texts(JsonNode array) {
        return array.valueStream().map(JsonNode::asText).toList();
    }

    JsonNode answer(String operation, Object question) {
        JsonNode reply = lastMessage(operation, question);
        assertThat(reply.has("answer")).as(reply.toString()).isTrue();
        return reply.get("answer");
    }

    String error(String operation, Object question) {
        JsonNode reply = lastMessage(operation, question);
        assertThat(reply.at("/error/kind").asText()).as(reply.toString()).isEqualTo("input");
        return reply.at("/error/message").asText();
    }

    private JsonNode lastMessage(String operation, Object question) {
        List<JsonObject> messages = new ArrayList<>();
        Budget budget = Budget.standard().withThreads(1).withMemory(PageService.MEMORY);
        try {
            service.answer(operation, Request.parse(JSON.writeValueAsString(question)), budget, messages::add);
            return JSON.readTree(messages.get(messages.size() - 1).toString());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
