package clocktower.internal.constraint.aggregate;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.model.Scale;
import clocktower.problem.Rule;
import java.util.Arrays;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Follows an {@link AggregateConstraint}: its state is each gather's value so far, while that can still matter. */
public final class AggregateAutomaton extends Automaton {
    private final Rule rule;
    private final Accumulator[] parts;
    private final Scale scale;
    private final long least;
    private final long most;

    /** The test of the gathers' final values, for a condition that is not limits on their sum. */
    private final @Nullable Predicate<long[]> atEnd;

    private boolean keyedWithoutTotals;

    /** Whether the loaded state had left its values out, since every completion meets the limits. */
    private boolean entailed;

    AggregateAutomaton(
            Path path, Rule rule, AggregateConstraint.Terms terms, @Nullable Predicate<long[]> atEnd, boolean bounded) {
        super(path, rule.text());
        this.rule = rule;
        this.atEnd = atEnd;
        scale = terms.scale();
        least = terms.least();
        most = terms.most();
        parts = terms.list().stream()
                .map(term -> new Accumulator(
                        path, term, bounded && most < Scale.UNLIMITED, bounded && least > -Scale.UNLIMITED))
                .toArray(Accumulator[]::new);
    }

    /**
     * If it is this very rule's, and is one limit on a sum of totals, then a state with less {@link #room} is dominated
     * by one with more. Keys then leave the totals out, and whoever uses them must compare the room instead.
     *
     * @return whether that is so
     */
    @SuppressWarnings("ReferenceEquality") // Another rule may be equal to it.
    public boolean useDominance(Rule wanted) {
        keyedWithoutTotals = rule == wanted
                && atEnd == null
                && (least == -Scale.UNLIMITED) != (most == Scale.UNLIMITED)
                && Arrays.stream(parts).allMatch(Accumulator::isTotal);
        return keyedWithoutTotals;
    }

    /** How far the totals so far are from the limit. */
    public long room() {
        long sum = 0;
        for (Accumulator part : parts) {
            sum += part.soFar();
        }
        return most == Scale.UNLIMITED ? sum - least : most - sum;
    }

    @Override
    public boolean start() {
        entailed &= path.length > 0;
        for (Accumulator part : parts) {
            part.start();
        }
        return entailed || (leastSum() <= most && mostSum() >= least && least <= most);
    }

    @Override
    public boolean checks(int place) {
        return true;
    }

    @Override
    public boolean admits() {
        for (Accumulator part : parts) {
            part.advance();
        }
        if (atEnd != null) {
            return path.length < path.size
                    || atEnd.test(
                            Arrays.stream(parts).mapToLong(Accumulator::soFar).toArray());
        }
        return entailed
                || ((most == Scale.UNLIMITED || leastSum() <= most)
                        && (least == -Scale.UNLIMITED || mostSum() >= least));
    }

    /** The least that the parts can add up to in the end. */
    private long leastSum() {
        long sum = 0;
        for (Accumulator part : parts) {
            sum += part.least();
        }
        return sum;
    }

    private long mostSum() {
        long sum = 0;
        for (Accumulator part : parts) {
            sum += part.most();
        }
        return sum;
    }

    @Override
    public boolean readsUsed() {
        return Arrays.stream(parts).anyMatch(Accumulator::readsUsed);
    }

    @Override
    public void save(StateWriter out) {
        write(out, valuesMatter());
    }

    @Override
    public void writeKey(StateWriter out) {
        write(out, !keyedWithoutTotals && valuesMatter());
    }

    private boolean valuesMatter() {
        return atEnd != null || (!entailed && (leastSum() < least || mostSum() > most));
    }

    private void write(StateWriter out, boolean withValues) {
        out.put(withValues ? 1 : 0, 1);
        for (Accumulator part : parts) {
            part.save(out, withValues);
        }
    }

    @Override
    public void load(StateReader in) {
        entailed = in.get(1) == 0;
        for (Accumulator part : parts) {
            part.load(in);
        }
    }

    @Override
    public double slack() {
        return atEnd != null ? 0 : (double) Math.min(most - leastSum(), mostSum() - least);
    }

    @Override
    public String explain() {
        return atEnd != null
                ? "the whole order breaks it"
                : least > most
                        ? "no sum of these values lies within its limits"
                        : leastSum() > most
                                ? "it would come to at least " + scale.text(leastSum()) + " > " + scale.text(most)
                                : "it would come to at most " + scale.text(mostSum()) + " < " + scale.text(least);
    }
}
