package clocktower.service;

/** A value of a {@link JsonObject} that is JSON already, on one line. */
public record RawJson(String text) {}
