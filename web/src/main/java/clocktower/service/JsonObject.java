package clocktower.service;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A JSON object that is being written. Its values are texts, truths, numbers, collections, maps by name and further
 * objects. A {@code BigInteger} is written as a text, since JavaScript would round it; so are bytes, in base 64, and
 * an enum's constant, by its name.
 */
public final class JsonObject {
    private final Map<String, Object> fields = new LinkedHashMap<>();

    /** Null, or an empty {@code Optional}, leaves the field out. */
    public JsonObject put(String name, @Nullable Object value) {
        Object present = value instanceof Optional<?> optional ? optional.orElse(null) : value;
        if (present != null) {
            fields.put(name, present);
        }
        return this;
    }

    public boolean has(String name) {
        return fields.containsKey(name);
    }

    Map<String, Object> fields() {
        return fields;
    }

    /** JSON, on one line. */
    @Override
    public String toString() {
        return JsonText.write(this);
    }
}
