package clocktower.formats.checkpoint;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.common.StoppedException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotFileTest {
    private static final List<long[]> BLOCKS = List.of(new long[0], new long[] {1, -2, Long.MIN_VALUE}, new long[] {7});
    private static final long SECOND = 1_000_000_000;

    @TempDir
    Path folder;

    /** Offers until the schedule takes one. */
    private static void save(Snapshots snapshots, Consumer<Consumer<long[]>> writer) {
        boolean[] taken = {false};
        while (!taken[0]) {
            snapshots.offer(0, out -> {
                taken[0] = true;
                writer.accept(out);
            });
        }
    }

    private List<long[]> read(String name) throws IOException {
        try (SnapshotFile file = new SnapshotFile(folder.resolve("c"))) {
            List<long[]> blocks = new ArrayList<>();
            file.of(name, Budget.untimed()).saved().forEachRemaining(blocks::add);
            return blocks;
        }
    }

    @Test
    void onlyAWholeSnapshotOfTheSameWorkIsRead() throws IOException {
        Path layer = folder.resolve("c.layer");
        try (SnapshotFile file = new SnapshotFile(folder.resolve("c"))) {
            Snapshots snapshots = file.of("work", Budget.untimed());
            save(snapshots, BLOCKS::forEach);
            assertThatThrownBy(() -> save(snapshots, out -> {
                        out.accept(new long[] {9});
                        throw new StoppedException("cancelled");
                    }))
                    .isInstanceOf(StoppedException.class);
            assertThat(read("work")).containsExactlyElementsOf(BLOCKS);
            assertThat(read("wor")).isEmpty();

            byte[] whole = Files.readAllBytes(layer);
            // The blocks take 8 bytes each beside their longs, and the end takes 4.
            for (int at = whole.length - 60; at < whole.length; at++) {
                byte[] changed = whole.clone();
                changed[at] ^= 1;
                for (byte[] damaged : List.of(changed, Arrays.copyOf(whole, at))) {
                    Files.write(layer, damaged);
                    assertThatThrownBy(() -> read("work")).hasMessageContaining("c.layer is damaged");
                }
            }
            file.finish();
        }
        assertThat(folder).isEmptyDirectory();
    }

    @Test
    void anotherFileOfThatNameIsLeftAlone() throws IOException {
        Path mine = Files.writeString(folder.resolve("c.layer"), "my notes");
        assertThatThrownBy(() -> read("work")).isInstanceOf(BadInputException.class);
        assertThat(mine).hasContent("my notes");
    }

    @Test
    void savingTakesAtMostATenthOfTheTime() {
        AtomicLong now = new AtomicLong();
        SnapshotSchedule schedule = new SnapshotSchedule(now::get, Optional::empty);
        List<Long> saves = new ArrayList<>();
        for (int second = 0; second < 20_000; second++) {
            now.addAndGet(SECOND);
            schedule.ifDue(1 << 30, () -> saves.add(now.addAndGet(8 * SECOND) / SECOND));
        }
        assertThat(8 * saves.size()).isLessThan(2000);
        for (int i = 1; i < saves.size(); i++) {
            assertThat(saves.get(i) - saves.get(i - 1)).isBetween(80L, 610L);
        }
    }

    @Test
    void theLastLayerBeforeTheTimeLimitIsSaved() {
        AtomicLong now = new AtomicLong();
        SnapshotSchedule schedule =
                new SnapshotSchedule(now::get, () -> Optional.of(Duration.ofNanos(25 * SECOND - now.get())));
        List<Long> saves = new ArrayList<>();
        for (int layer = 0; layer < 4; layer++) {
            now.addAndGet(5 * SECOND);
            schedule.ifDue(1 << 30, () -> saves.add(now.get() / SECOND));
        }
        assertThat(saves).endsWith(20L);
    }
}
