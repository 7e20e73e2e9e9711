package clocktower.internal.engine.layered;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.LayerSpec;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/** A job of one part, which is a {@link Sweep} of its layers. */
public interface LayeredJob extends Job {
    LayerSpec layers();

    @Override
    default LayerSpec layers(int part, long @Nullable [] layout, Budget budget) {
        return layers();
    }

    @Override
    default int parts() {
        return 1;
    }

    @Override
    default int depth(int part) {
        return layers().levels();
    }

    @Override
    default BigInteger share(int part, Budget budget) {
        return share(part, Snapshots.NONE, budget);
    }

    @Override
    default BigInteger share(int part, Snapshots snapshots, Budget budget) {
        return Sweep.share(this, part, snapshots, budget.withMemory(Math.max(budget.memory(), 1 << 20)));
    }
}
