package clocktower.internal.constraint.sum;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.automaton.Technique;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Spacing;
import clocktower.internal.constraint.StretchBound;
import clocktower.internal.model.Clause;
import clocktower.internal.model.Footprint;
import clocktower.internal.model.Instance;
import clocktower.internal.model.Kinds;
import clocktower.internal.model.Leftovers;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberLayout;
import clocktower.internal.model.WeightedSum;
import clocktower.internal.scoring.Penalty;
import clocktower.internal.scoring.SumPenalty;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.util.Lazy;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Limits on a weighted sum over each window, each block or one set of places. */
public final class SumConstraint implements Constraint {
    private final Instance instance;
    private final Clause.OnMembers clause;
    private final Scope.Fixed scope;
    private final WeightedSum weights;
    private final Lazy<MemberFunction> function;

    private SumConstraint(Instance instance, Clause.OnMembers clause, Scope.Fixed scope, WeightedSum weights) {
        this.instance = instance;
        this.clause = clause;
        this.scope = scope;
        this.weights = weights;
        function =
                new Lazy<>(() -> new MemberFunction(Footprint.of(instance, clause), clause.test(instance.evaluator)));
    }

    /** Null unless the clause has this shape. */
    public static @Nullable SumConstraint of(Instance instance, Clause clause) {
        if (clause instanceof Clause.OnMembers each && each.scope() instanceof Scope.Fixed scope) {
            WeightedSum weights = WeightedSum.of(each, instance.n, instance.kinds, instance.evaluator);
            return weights != null && (scope.overlaps() || weights.isEven())
                    ? new SumConstraint(instance, each, scope, weights)
                    : null;
        }
        return null;
    }

    /** Whether the clause is a limit that no sum can pass. Kept, it would only keep items from being merged. */
    public static boolean alwaysHolds(Clause clause, Evaluator evaluator) {
        if (clause instanceof Clause.OnMembers each
                && each.scope() instanceof Scope.Fixed
                && each.scope().width() > 1) {
            Kinds rows = Kinds.unmerged(evaluator.columns().items());
            WeightedSum weights = WeightedSum.of(each, rows.items().places(), rows, evaluator);
            return weights != null && weights.alwaysHolds(rows);
        }
        return false;
    }

    @Override
    public List<Rule> rules() {
        return List.of(clause.rule());
    }

    @Override
    public List<Propagator> propagators(Path path, Set<Technique> techniques) {
        String text = clause.rule().text();
        if (!scope.overlaps()) {
            return List.of(new BlockSumAutomaton(path, text, weights, MemberLayout.slotAt(scope, instance)));
        }
        List<Propagator> propagators = new ArrayList<>(List.of(new WindowSumAutomaton(path, text, weights)));
        for (WeightedSum side : weights.upperLimits()) {
            boolean derived = techniques.contains(Technique.DERIVED_BOUNDS) && side.isEven();
            boolean covers = derived && instance.placesAll();
            if (derived || techniques.contains(Technique.FORWARD_BOUND)) {
                // On a ring the covers imply the forward bound, which is then only asked at the start.
                propagators.add(new ForwardBound(path, side, covers && instance.ring ? 0 : instance.n));
            }
            if (covers) {
                propagators.add(new CoverBound(path, side));
            }
        }
        return propagators;
    }

    @Override
    public List<StretchBound> stretchBounds() {
        return scope.overlaps() && weights.isEven() && weights.width() <= 3
                ? weights.upperLimits().stream()
                        .map(side -> Objects.requireNonNullElseGet(
                                ThreeChains.of(instance, side), () -> new StretchCovers(instance, side)))
                        .toList()
                : List.of();
    }

    @Override
    public List<Penalty> penalties(StepCounter counter) {
        return List.of(
                weights.isEven()
                        ? new SumPenalty(new SumScorer(instance, scope, weights, counter), null)
                        : SumPenalty.of(clause, function.get().footprint, counter));
    }

    @Override
    public boolean turnsFreely() {
        return scope.mapsToItself(instance.n, false);
    }

    @Override
    public List<MemberFunction> conditions() {
        return List.of(function.get());
    }

    /** A window has room for only so many of the heaviest items, even with the lightest beside them. */
    @Override
    public List<Spacing> spacings() {
        List<Spacing> spacings = new ArrayList<>();
        for (WeightedSum side : scope.overlaps() && weights.isEven() ? weights.upperLimits() : List.<WeightedSum>of()) {
            long lightest = side.extreme(0, false);
            long heaviest = side.extreme(0, true);
            long room = side.most - side.width() * lightest;
            if (room >= 0 && heaviest > lightest) {
                int[] heavy = IntStream.range(0, instance.kinds.count())
                        .filter(kind -> side.of[0][kind] == heaviest)
                        .toArray();
                spacings.add(new Spacing(instance, heavy, side.width(), (int) (room / (heaviest - lightest))));
            }
        }
        return spacings;
    }

    @Override
    public @Nullable String refute() {
        String reason = Constraint.super.refute();
        for (WeightedSum side : weights.isEven() ? weights.upperLimits() : List.<WeightedSum>of()) {
            reason = reason != null ? reason : refute(side);
        }
        return reason;
    }

    /** Where each place lies in equally many members, the members' sum is the same in every order. */
    private @Nullable String refute(WeightedSum side) {
        int width = side.width();
        long least = width * side.extreme(0, false);
        if (side.most < least) {
            return "any " + width + " items add up to at " + (side.isMirrored() ? "most " : "least ")
                    + side.text(least);
        }
        int[] all = IntStream.range(0, instance.kinds.count())
                .map(instance.kinds::size)
                .toArray();
        long total = side.total(0, all) - new Leftovers(instance.kinds, side.of[0]).heaviest(all);
        String best = instance.placesAll() ? "" : side.isMirrored() ? "at most " : "at least ";
        long members = scope.members(instance.n, instance.ring);
        String limit = (side.isMirrored() ? "need at least " : "allow at most ") + side.text(members * side.most);
        if (!scope.overlaps() && members * width == instance.n && members > 1 && total > members * side.most) {
            return (instance.placesAll() ? "the items" : "the chosen items") + " add up to " + best + side.text(total)
                    + "; the " + members + " blocks " + limit;
        } else if (scope.overlaps() && instance.ring && total * width > members * side.most) {
            return "the " + members + " windows add up to " + best + side.text(total * width)
                    + " in any order; their limits " + limit;
        }
        return null;
    }
}
