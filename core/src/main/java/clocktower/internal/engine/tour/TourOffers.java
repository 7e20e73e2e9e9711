package clocktower.internal.engine.tour;

import clocktower.internal.constraint.Model;
import clocktower.internal.objective.Cutoff;
import clocktower.internal.relaxation.TourGraph;
import clocktower.internal.semantics.Orders;
import clocktower.problem.Symmetry;

/** Offers tours as orders. A tour has no first place, nor a direction if its graph is symmetric, but rules may need one. */
public final class TourOffers {
    final Cutoff cutoff;
    private final boolean turns;
    private final boolean mirrors;

    public TourOffers(Model model, TourGraph graph, Cutoff cutoff) {
        this.cutoff = cutoff;
        Symmetry symmetry = model.instance.problem.symmetry();
        turns = model.instance.ring && !symmetry.rotates() && !model.turnsFreely();
        mirrors = graph.symmetric && !symmetry.mirrors();
    }

    /** Offers the images of an order of kinds that may be the best, and tells roughly how many steps that took. */
    long offer(int[] kinds) {
        int refused = offerTurns(kinds);
        // Costs that differ by direction may have been rounded to the same units.
        if (mirrors && (refused == (turns ? kinds.length : 1) || !cutoff.isExact())) {
            refused += offerTurns(Orders.reversed(kinds));
        }
        return 32L * kinds.length * (refused + 1);
    }

    /** Goes on until one is valid, and tells how many were not. */
    private int offerTurns(int[] kinds) {
        int start = 0;
        while (start < (turns ? kinds.length : 1) && !cutoff.offer(Orders.turned(kinds, start))) {
            start++;
        }
        return start;
    }
}
