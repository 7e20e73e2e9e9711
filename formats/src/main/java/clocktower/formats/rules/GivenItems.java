package clocktower.formats.rules;

import clocktower.formats.Input;
import clocktower.problem.Items;
import java.util.Collections;
import java.util.List;

/** Items that a program hands over beside the statements, in which they are the source {@code items}. */
sealed interface GivenItems {
    String NAME = "items";

    /** What orders them where no statement does. */
    String STATEMENT = "line of " + NAME;

    /** A table that is still to be read, since the rules help to tell its header. */
    record InFile(Input table) implements GivenItems {}

    record InMemory(Items items) implements GivenItems {
        SourceRows rows() {
            return new SourceRows(
                    items.columns(),
                    items.sequence().stream().map(items.rows()::get).toList(),
                    Collections.nCopies(items.size(), 1),
                    List.of(),
                    items.isTable() ? Character.valueOf(',') : null);
        }
    }
}
