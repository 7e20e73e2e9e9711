package clocktower.service;

import clocktower.common.Budget;
import java.util.function.Consumer;

/** One thing that a {@link Service} can be asked. */
@FunctionalInterface
public interface Operation {
    /**
     * Returns the answer, as any value that a {@link JsonObject} holds.
     *
     * @param items sends a part of the answer ahead, so a carrier that blocks holds the work back
     */
    Object answer(Request request, Budget budget, Consumer<Object> items);
}
