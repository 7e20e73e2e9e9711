package clocktower.internal.engine.layered;

import static org.assertj.core.api.Assertions.assertThat;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.common.StoppedException;
import clocktower.internal.engine.LayerSpec;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.Consumer;
import org.junit.jupiter.api.Test;

class InstalmentsTest {
    private static final int WIDE = 400_000;

    /** One path through each state of a wide layer. */
    private static final LayeredJob FAN = new LayeredJob() {
        @Override
        public double cost() {
            return 0;
        }

        @Override
        public LayerSpec layers() {
            return LayerSpec.paths(new long[] {1}, 3, () -> new double[3], () -> (level, words, from, sink) -> {
                for (int i = 1; i <= (level == 0 ? WIDE : 1); i++) {
                    sink.accept(new long[] {level == 0 ? i : 1 + words[from] % 5}, 1);
                }
            });
        }
    };

    /** Takes each so manieth offer, and then asks for a stop. */
    private static final class Shelf implements Snapshots {
        List<long[]> blocks = List.of();
        int period = 1;
        int offers;
        volatile boolean stop;

        @Override
        public Iterator<long[]> saved() {
            return blocks.iterator();
        }

        @Override
        public void offer(long bytes, Consumer<Consumer<long[]>> writer) {
            if (++offers % period == 0) {
                List<long[]> taken = new ArrayList<>();
                writer.accept(block -> taken.add(block.clone()));
                blocks = taken;
                stop = period == 1 || offers % (3 * period) == 0;
            }
        }

        BigInteger run(long memory) {
            stop = false;
            try {
                return FAN.share(0, this, Budget.standard().withMemory(memory).withCancellation(() -> stop));
            } catch (StoppedException stopped) {
                assertThat(stop).as(stopped.getMessage()).isTrue();
                return null;
            }
        }
    }

    @Test
    void aSnapshotFromMoreMemoryIsFinishedInLess() {
        Shelf shelf = new Shelf();
        assertThat(shelf.run(1 << 26)).isNull();
        shelf.period = 3;
        BigInteger paths = null;
        int runs = 0;
        for (; paths == null && runs < 100; runs++) {
            paths = shelf.run(1 << 20);
        }
        assertThat(paths).isEqualTo(WIDE);
        assertThat(runs).isGreaterThan(2);
    }
}
