package clocktower.bench;

import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One race.
 *
 * @param lead a rival may be stopped once it has taken so many times as long as we do
 * @param setup run once beforehand, untimed
 */
record Row(
        String name,
        String work,
        Entrant ours,
        List<Entrant> rivals,
        double lead,
        @Nullable Entrant setup) {
    Row(String name, String work, Entrant ours, List<Entrant> rivals, double lead) {
        this(name, work, ours, rivals, lead, null);
    }

    Row after(Entrant preparation) {
        return new Row(name, work, ours, rivals, lead, preparation);
    }
}
