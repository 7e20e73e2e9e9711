package clocktower.service;

import clocktower.common.BadInputException;

/** A request that breaks the protocol. The program that sent it is at fault, and not its user. */
public final class MalformedRequestException extends BadInputException {
    private static final long serialVersionUID = 1;

    public MalformedRequestException(String message) {
        super(message);
    }
}
