package clocktower.service;

import clocktower.common.BadInputException;
import java.util.function.Supplier;

/** Bad input in a named field, so that a page can say so beside it. */
public final class FieldException extends BadInputException {
    private static final long serialVersionUID = 1;

    private final String field;

    public FieldException(String field, String message) {
        super(message);
        this.field = field;
    }

    String field() {
        return field;
    }

    /** Reads a field, and lays any bad input at its door. */
    public static <T> T blaming(String field, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (BadInputException bad) {
            throw new FieldException(field, String.valueOf(bad.getMessage()));
        }
    }

    /** Reads a field that holds a whole number. */
    public static long whole(String field, String what, String typed, long least, long most) {
        String wanted = what + " must be a whole number from " + least + " to " + most
                + (typed.isBlank() ? "" : ", not '" + typed + "'");
        long number;
        try {
            number = Long.parseLong(typed.strip());
        } catch (NumberFormatException notWhole) {
            throw new FieldException(field, wanted);
        }
        if (number < least || number > most) {
            throw new FieldException(field, wanted);
        }
        return number;
    }
}
