package clocktower.solve;

import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.common.StoppedException;
import clocktower.internal.engine.LayerSpec;
import clocktower.internal.engine.layered.Sweep;
import clocktower.internal.semantics.ExprException;
import clocktower.internal.semantics.Validation;
import clocktower.internal.task.count.StateLayers;
import clocktower.problem.Expr;
import clocktower.problem.Problem;
import java.math.BigInteger;
import java.util.Collections;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.Map;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * The valid orders, counted by a value.
 *
 * @param counts each value that some order has, rising, with the number of such orders or classes
 * @param exact false if the budget ran out; the counts are then lower bounds, and values may be missing
 */
public record Distribution(Map<BigFraction, BigInteger> counts, boolean exact) {
    public Distribution {
        counts = Collections.unmodifiableMap(new LinkedHashMap<>(counts));
    }

    static Distribution of(Problem problem, Expr value, @Nullable Ledger ledger, Budget budget) {
        String name = ledger == null ? "" : problem.fingerprint(value);
        Distribution kept = ledger == null ? null : ledger.distribution(name);
        if (kept != null) {
            return kept;
        }
        Distribution found;
        try {
            StateLayers states = states(problem, value, ledger != null, budget);
            found = sweep(states, ledger == null ? Snapshots.NONE : ledger.snapshots(name, budget), budget);
        } catch (StoppedException whileCompiling) {
            return new Distribution(Map.of(), false);
        } catch (ExprException undefined) {
            throw undefined.in(value.toString());
        }
        if (ledger != null && found.exact) {
            ledger.keep(name, found);
        }
        return found;
    }

    static StateLayers states(Problem problem, Expr value, boolean portable, Budget budget) {
        Problem measured = problem.minimize(value);
        Validation.require(measured, budget);
        return StateLayers.byValue(measured, value, portable, budget);
    }

    private static Distribution sweep(StateLayers states, Snapshots snapshots, Budget budget) {
        LayerSpec spec = states.layers();
        Sweep sweep = new Sweep(spec, states.roomIn(budget));
        try {
            // The states have no layout to choose.
            Iterator<long[]> saved = snapshots.saved();
            if (saved.hasNext()) {
                saved.next();
            }
            sweep.resume(saved, snapshots);
            return new Distribution(states.classes(sweep.finished()), true);
        } catch (StoppedException stopped) {
            return new Distribution(states.classes(sweep.finished()), false);
        }
    }

    /** The number of all valid orders. */
    public BigInteger total() {
        return counts.values().stream().reduce(BigInteger.ZERO, BigInteger::add);
    }
}
