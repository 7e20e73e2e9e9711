package clocktower.service;

import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiFunction;
import org.jspecify.annotations.Nullable;

/** A JSON object that is being read. A field that is missing or of another type is a {@link MalformedRequestException}. */
public final class Request {
    private final Map<String, @Nullable Object> fields;

    Request(Map<String, @Nullable Object> fields) {
        this.fields = fields;
    }

    public static Request parse(String json) {
        return JsonText.read(json);
    }

    /** Whether the field is there, and not null. */
    public boolean has(String name) {
        return value(name) != null;
    }

    public List<String> names() {
        return List.copyOf(fields.keySet());
    }

    /** A String, Boolean, BigInteger, BigDecimal, Request, List of such, or null. */
    public @Nullable Object value(String name) {
        return fields.get(name);
    }

    public String text(String name) {
        if (value(name) instanceof String text) {
            return text;
        }
        throw lack(name, "a text");
    }

    public boolean flag(String name) {
        if (value(name) instanceof Boolean truth) {
            return truth;
        }
        throw lack(name, "true or false");
    }

    public int integer(String name) {
        return (int) whole(name, Integer.SIZE);
    }

    public long whole(String name) {
        return whole(name, Long.SIZE);
    }

    private long whole(String name, int bits) {
        if (value(name) instanceof BigInteger number && number.bitLength() < bits) {
            return number.longValue();
        }
        throw lack(name, "a whole number of " + bits + " bits");
    }

    public double number(String name) {
        if (value(name) instanceof Number number) {
            return number.doubleValue();
        }
        throw lack(name, "a number");
    }

    public byte[] bytes(String name) {
        try {
            return Base64.getDecoder().decode(text(name));
        } catch (IllegalArgumentException malformed) {
            throw lack(name, "in base 64");
        }
    }

    /** By its name in any case, with hyphens or underscores. */
    public <E extends Enum<E>> E choice(String name, E[] values) {
        String wanted = text(name).replace('-', '_');
        for (E value : values) {
            if (value.name().equalsIgnoreCase(wanted)) {
                return value;
            }
        }
        throw lack(name, "one of " + List.of(values));
    }

    public Request object(String name) {
        if (value(name) instanceof Request object) {
            return object;
        }
        throw lack(name, "an object");
    }

    /** As in {@code list("prefix", Request::integer)}. */
    public <T> List<T> list(String name, BiFunction<Request, String, T> element) {
        if (!(value(name) instanceof List<?> values)) {
            throw lack(name, "a list");
        }
        List<T> read = new ArrayList<>();
        for (Object value : values) {
            read.add(element.apply(new Request(Collections.singletonMap(name, value)), name));
        }
        return read;
    }

    /** As in {@code map("files", Request::bytes)}. It keeps the fields' order. */
    public <T> Map<String, T> map(String name, BiFunction<Request, String, T> element) {
        Request object = object(name);
        Map<String, T> read = new LinkedHashMap<>();
        object.names().forEach(key -> read.put(key, element.apply(object, key)));
        return read;
    }

    /** As in {@code optional("seed", Request::whole)}. */
    public <T> Optional<T> optional(String name, BiFunction<Request, String, T> field) {
        return has(name) ? Optional.of(field.apply(this, name)) : Optional.empty();
    }

    private static MalformedRequestException lack(String name, String wanted) {
        return new MalformedRequestException("the request's '" + name + "' must be " + wanted);
    }
}
