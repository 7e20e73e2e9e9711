package clocktower.internal.along;

import clocktower.common.BadInputException;
import clocktower.internal.model.Feature;
import clocktower.internal.model.Instance;
import clocktower.internal.model.KindClasses;
import clocktower.internal.semantics.CompiledExpr;
import clocktower.internal.semantics.Evaluator;
import clocktower.problem.Expr;
import clocktower.problem.Scope;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** For a total over {@code any} three places or more: the code that each sequence of classes adds. Threads share it. */
final class PatternWeights {
    /** The most sequences that are evaluated, and the most numbers in a level of a state. */
    private static final double MOST_SEQUENCES = 1 << 22;

    private static final double MOST_IN_LEVEL = 1 << 12;
    /** Keeps all sums within a long. */
    private static final long MOST_CODE = 1 << 30;

    final KindClasses classes;
    final int width;
    /** By sequence, with a digit for each class, the first the highest. 0 for one that no items can spell. */
    final long[] codes;
    /** Whether a member is charged one place early, as its last item is sure to come. */
    final boolean chargesEarly;

    private final int n;
    private long least;
    private long most;

    private PatternWeights(Instance instance, KindClasses classes, int width) {
        this.classes = classes;
        this.width = width;
        n = instance.n;
        chargesEarly = instance.placesAll();
        codes = new long[(int) Math.pow(classes.count(), width)];
    }

    /** Null unless the reading is such a total, reads only its items, and has a small code for each sequence. */
    static @Nullable PatternWeights of(Instance instance, Reading reading, Codes coding) {
        int width = reading.scope().match(fixed -> 0, pairs -> 0, runs -> 0, Scope.Any::width);
        Evaluator evaluator = instance.evaluator;
        if (!reading.isSummed()
                || width < 3
                || width > instance.n
                || evaluator.along().readsAlong(reading.values().get(0))) {
            return null;
        }
        Expr value = reading.values().get(0);
        KindClasses classes = KindClasses.of(instance, List.of(Feature.along(reading.scope(), value, evaluator)));
        double sequences = Math.pow(classes.count(), width);
        double level = Math.pow(classes.count(), width - 2.0);
        // Each thread keeps the levels for each place.
        if (sequences > MOST_SEQUENCES
                || level > MOST_IN_LEVEL
                || !instance.reserve((long) (8 * (sequences + 2 * level * instance.n)))) {
            return null;
        }
        PatternWeights weights = new PatternWeights(instance, classes, width);
        try {
            CompiledExpr formula = evaluator.compileNumber(value);
            classes.forEachSequence(width, (member, digits) -> weights.set(digits, coding.of(formula.value(member))));
        } catch (BadInputException noValue) {
            return null;
        }
        return weights.least >= -MOST_CODE && weights.most <= MOST_CODE ? weights : null;
    }

    private void set(int sequence, long code) {
        codes[sequence] = code;
        least = Math.min(least, code);
        most = Math.max(most, code);
    }

    /** How many members are charged when this place is filled. */
    int members(int place) {
        return (int) (chargesEarly ? ways(place, width - 2) * (n - 1 - place) : ways(place, width - 1));
    }

    /** What a sum over all ways to take so many items of a prefix can be. */
    Domain domain(int length, int taken) {
        return new Domain(least * ways(length, taken), most * ways(length, taken), 0);
    }

    private static long ways(int places, int taken) {
        return Scope.any(taken).members(places, false);
    }
}
