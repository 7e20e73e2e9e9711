package clocktower.internal.objective;

import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/** One thread's view of the {@link Incumbent}, in the units and kinds of a {@link CostModel}. */
public final class Cutoff {
    private final CostModel costs;
    private final Incumbent incumbent;
    private @Nullable BigFraction seen;
    private long ceiling = CostModel.MOST + 1;

    public Cutoff(CostModel costs, Incumbent incumbent) {
        this.costs = costs;
        this.incumbent = incumbent;
    }

    /** Every order that beats the best so far has fewer units than this. */
    @SuppressWarnings("ReferenceEquality") // Each new cost is a new object, and this is asked often.
    public long ceiling() {
        BigFraction cost = incumbent.cost();
        if (cost != null && cost != seen) {
            seen = cost;
            ceiling = costs.unitsUp(cost);
        }
        return ceiling;
    }

    /** No valid order has fewer units than this and than the ceiling. */
    public void raiseFloor(long units) {
        if (units >= ceiling()) {
            incumbent.prove();
        } else if (units >= -CostModel.MOST) {
            incumbent.raiseFloor(costs.cost(units));
        }
    }

    /** Whether orders with equal units cost the same. */
    public boolean isExact() {
        return costs.rounding == 0;
    }

    /** Offers an order of kinds, and tells whether it is valid. */
    public boolean offer(int[] kinds) {
        return incumbent.offer(costs.instance.kinds.rows(kinds, costs.instance.n));
    }
}
