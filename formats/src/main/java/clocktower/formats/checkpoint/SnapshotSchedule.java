package clocktower.formats.checkpoint;

import java.time.Duration;
import java.util.Optional;
import java.util.function.LongSupplier;
import java.util.function.Supplier;

/** Decides which offers of a snapshot are taken, so that saving costs at most about a tenth of the time. */
final class SnapshotSchedule {
    private static final double WORK_PER_SAVE = 10;

    /** The pause between snapshots grows with the run, up to this. */
    private static final double LONGEST_PAUSE_NANOS = 600e9;

    private static final double FILE_NANOS = 2e7;

    private final LongSupplier clock;
    private final Supplier<Optional<Duration>> timeLeft;
    private final long began;
    private long savedAt;
    private long offeredAt;

    /** A guess, until a large snapshot has been timed. */
    private double nanosPerByte = 3;

    SnapshotSchedule(LongSupplier clock, Supplier<Optional<Duration>> timeLeft) {
        this.clock = clock;
        this.timeLeft = timeLeft;
        began = clock.getAsLong();
        savedAt = began;
        offeredAt = began;
    }

    void ifDue(long bytes, Runnable save) {
        long now = clock.getAsLong();
        double cost = FILE_NANOS + nanosPerByte * (double) bytes;
        double atRisk = (double) (now - savedAt);
        double pause = Math.max(WORK_PER_SAVE * cost, Math.min(LONGEST_PAUSE_NANOS, (double) (now - began) / 10));
        double left = timeLeft.get().map(time -> 1e6 * (double) time.toMillis()).orElse(Double.POSITIVE_INFINITY);
        // If the time limit may come before the next offer is saved, all that matters is that this one gains something.
        boolean lastChance = left < 3 * ((double) (now - offeredAt) + cost);
        if (atRisk > (lastChance ? cost : pause)) {
            save.run();
            savedAt = clock.getAsLong();
            double taken = (double) (savedAt - now);
            nanosPerByte = bytes < 1 << 20 ? nanosPerByte : Math.max(0, taken - FILE_NANOS) / (double) bytes;
        }
        offeredAt = clock.getAsLong();
    }
}
