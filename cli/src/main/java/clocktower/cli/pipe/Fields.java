package clocktower.cli.pipe;

import clocktower.cli.internal.Json;
import clocktower.common.BadInputException;
import clocktower.service.RawJson;
import clocktower.service.Request;
import java.math.BigInteger;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;

/** What several operations read from a request, or write in an answer. */
final class Fields {
    private Fields() {}

    static RawJson object(Json.Fields fields) {
        return new RawJson(Json.text(fields));
    }

    static Path path(Request request, String name) {
        return resolve(request, request.text(name));
    }

    /** A file's name counts from the request's {@code directory}: the caller's own, which may change between calls. */
    static Path resolve(Request request, String file) {
        try {
            return Path.of(request.text("directory")).resolve(file);
        } catch (InvalidPathException e) {
            throw new BadInputException("'" + file + "' cannot be a file's name here: " + e.getReason());
        }
    }

    /** A whole number of any size, which comes as a text. */
    static BigInteger integer(Request request, String name) {
        return new BigInteger(request.text(name));
    }
}
