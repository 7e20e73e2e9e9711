package clocktower.service;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.common.Budget;
import clocktower.common.StoppedException;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ServiceTest {
    private static List<String> ask(Operation operation, String request) {
        List<String> messages = new ArrayList<>();
        new Service(Map.of("it", operation))
                .answer("it", Request.parse(request), Budget.untimed(), message -> messages.add(message.toString()));
        return messages;
    }

    @Test
    void itemsComeBeforeTheOneAnswer() {
        Operation echo = (request, budget, items) -> {
            request.list("rows", Request::integer).forEach(items);
            return new JsonObject()
                    .put("big", BigInteger.TWO.pow(64))
                    .put("none", Optional.empty())
                    .put("bytes", request.bytes("file"))
                    .put("list", Arrays.asList("a\n", null, 0.5));
        };
        assertThat(ask(echo, "{\"rows\": [3, 4], \"file\": \"AP8=\"}"))
                .containsExactly("{\"item\":3}", "{\"item\":4}", """
                {"answer":{"big":"18446744073709551616","bytes":"AP8=","list":["a\\n",null,0.5]}}""");
    }

    @ParameterizedTest
    @ValueSource(strings = {"{}", "{\"n\": null}", "{\"n\": \"1\"}", "{\"n\": 1.5}", "{\"n\": 2147483648}"})
    void aFieldOfAnotherTypeIsNamed(String request) {
        assertThat(ask((read, budget, items) -> read.integer("n"), request))
                .singleElement()
                .asString()
                .contains("\"kind\":\"request\"", "'n' must be a whole number");
    }

    @Test
    void everyFailureEndsInAnErrorOfItsKind() {
        Map.of(
                        new FieldException("seed", "no"),
                        "input",
                        new StoppedException("cancelled"),
                        "stopped",
                        new IllegalStateException("a bug"),
                        "internal")
                .forEach((failure, kind) -> {
                    Operation failing = (request, budget, items) -> {
                        throw failure;
                    };
                    assertThat(ask(failing, "{}"))
                            .singleElement()
                            .asString()
                            .startsWith("{\"error\":{\"kind\":\"" + kind)
                            .contains(failure.getMessage());
                });
    }
}
