package clocktower.internal.model;

import clocktower.internal.semantics.Exprs;
import clocktower.internal.semantics.Intervals;
import clocktower.internal.util.PortableMath;
import clocktower.problem.Expr;
import clocktower.problem.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.stream.IntStream;

/** What some expressions on a scope read: which slots and measures of a member, and what they see of its items. */
public final class Footprint {
    public final Instance instance;
    public final Scope scope;

    /** Kinds of one class give the same values. */
    public final KindClasses classes;

    /** The slots that are read, rising. */
    public final int[] slots;

    /** For pairs: the gaps of the members that matter. */
    public final BitSet gaps;

    /** The nodes visited in evaluating one member. */
    public final long cost;

    final List<Feature> features;
    private final int reads;

    private Footprint(Instance instance, Scope scope, List<Feature> features, int reads, BitSet gaps, long cost) {
        this.instance = instance;
        this.scope = scope;
        this.features = features;
        this.reads = reads;
        this.gaps = gaps;
        this.cost = cost;
        classes = KindClasses.of(instance, features);
        boolean all = (reads & Slots.ALL) != 0 || isOnPairs();
        int named = isUnordered() ? 1 : reads & Slots.NAMED;
        // A window that is wider than a line has no members, so its slots need not all be listed.
        slots = IntStream.range(0, Math.min(scope.width(), instance.n + 8))
                .filter(slot -> all || (slot < 8 && (named >> slot & 1) != 0))
                .toArray();
    }

    /** Pairs at gaps where the condition always holds are left out. */
    public static Footprint of(Instance instance, Clause.OnMembers clause) {
        BitSet gaps = clause.scope().measures().contains(Expr.Measure.GAP)
                ? Intervals.relevantGaps(instance.problem, instance.evaluator, clause.condition())
                : new BitSet();
        return of(instance, clause.scope(), List.of(clause.condition()), gaps);
    }

    public static Footprint of(Instance instance, Clause.Spaced clause) {
        BitSet gaps = gapsUpTo(Math.min(clause.between(), instance.n - 1));
        return new Footprint(instance, Scope.pairs(), List.of(clause.groups()), 0b11, gaps, 3);
    }

    public static Footprint of(Instance instance, Clause.Pinned clause) {
        return new Footprint(instance, Scope.every(1), List.of(clause.rows()), 1 | Slots.POS, new BitSet(), 3);
    }

    public static Footprint of(Instance instance, Expr.Gather gather) {
        return of(instance, gather.scope(), gather.values(), gapsUpTo(instance.n - 1));
    }

    private static Footprint of(Instance instance, Scope scope, List<Expr> exprs, BitSet gaps) {
        int reads = 0;
        long cost = 0;
        for (Expr expr : exprs) {
            if (instance.evaluator.along().exceedsMembers(scope, expr)) {
                throw new IllegalArgumentException("'" + scope + ": " + expr + "' reads more than a member");
            }
            reads |= Slots.readBy(expr, false);
            cost += Exprs.cost(expr, Math.min(scope.width(), instance.n));
        }
        return new Footprint(instance, scope, Feature.of(scope, exprs, instance.evaluator), reads, gaps, cost);
    }

    /** All that any of these reads. They must have one scope. */
    static Footprint union(List<Footprint> parts) {
        Footprint first = parts.get(0);
        List<Feature> features = new ArrayList<>();
        BitSet gaps = new BitSet();
        int reads = 0;
        long cost = 0;
        for (Footprint part : parts) {
            features.addAll(part.features);
            gaps.or(part.gaps);
            reads |= part.reads | (part.gaps.equals(first.gaps) ? 0 : Slots.GAP);
            cost += part.cost;
        }
        return new Footprint(first.instance, first.scope, features, reads, gaps, cost);
    }

    private static BitSet gapsUpTo(int most) {
        BitSet gaps = new BitSet();
        gaps.set(1, most + 1);
        return gaps;
    }

    /** Equal for footprints that need the same state, so that joining their conditions loses no merged states. */
    public Object signature() {
        return List.of(scope, Arrays.stream(classes.of).boxed().toList(), reads, gaps);
    }

    public boolean isOnPairs() {
        return scope.equals(Scope.pairs());
    }

    /** Whether only aggregates read the items, so that their order within a member does not matter. */
    public boolean isUnordered() {
        return (reads & Slots.NAMED) == 0;
    }

    public boolean readsPos() {
        return (reads & Slots.POS) != 0;
    }

    /** Whether a pair's gap or a run's length is read. */
    public boolean readsExtent() {
        return (reads & (Slots.GAP | Slots.OTHER)) != 0;
    }

    /** At most so many members give different values. */
    public double variants() {
        double settings = (readsPos() ? instance.n + 1.0 : 1) * (readsExtent() ? instance.n + 1.0 : 1);
        return settings * PortableMath.pow(classes.count(), slots.length);
    }

    /** Whether it treats all turns of a ring alike, by its very form. */
    public boolean turnsFreely() {
        return !readsPos() && scope.mapsToItself(instance.n, false);
    }
}
