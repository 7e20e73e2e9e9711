package clocktower.internal.constraint.table;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.constraint.Spacing;
import clocktower.internal.model.Clause;
import clocktower.internal.model.Feature;
import clocktower.internal.model.Footprint;
import clocktower.internal.model.Instance;
import clocktower.internal.model.LinearLimits;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberLayout;
import clocktower.internal.model.MemberPlaces;
import clocktower.internal.model.PairLags;
import clocktower.internal.scoring.Penalty;
import clocktower.internal.scoring.SumPenalty;
import clocktower.internal.semantics.Evaluator;
import clocktower.internal.semantics.ExprException;
import clocktower.internal.semantics.Exprs;
import clocktower.internal.semantics.Groups;
import clocktower.internal.semantics.Member;
import clocktower.internal.semantics.Values;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Expr;
import clocktower.problem.Matrix;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Any expression on members with fixed places. */
record ExprCondition(Clause.OnMembers clause, MemberFunction function) implements Condition {
    static ExprCondition of(Instance instance, Clause.OnMembers clause) {
        return new ExprCondition(
                clause, new MemberFunction(Footprint.of(instance, clause), clause.test(instance.evaluator)));
    }

    @Override
    public Rule rule() {
        return clause.rule();
    }

    @Override
    public Penalty penalty(StepCounter counter) {
        return SumPenalty.of(clause, function.footprint, counter);
    }

    /** A comparison's two sides, where a matrix or the places' table holds what the items do not show. */
    @Override
    public String values(Path path, MemberPlaces member) {
        if (!(clause.condition() instanceof Expr.Apply comparison)
                || !Exprs.isComparison(comparison)
                || !Exprs.any(comparison, Matrix.class::isInstance)) {
            return "";
        }
        Evaluator evaluator = function.footprint.instance.evaluator;
        int[] slots = function.footprint.slots;
        int[] rows = path.rows();
        Member items = new Member(slots[slots.length - 1] + 1);
        IntStream.range(0, slots.length).forEach(i -> items.rows[slots[i]] = rows[member.place(i)]);
        items.pos = member.first + 1;
        items.gap = member.gap;
        try {
            return comparison.operands().stream()
                    .map(side -> Values.text(evaluator.compile(side).value(items)))
                    .collect(Collectors.joining(" " + comparison.op().symbol() + " ", ", as ", " is false"));
        } catch (ExprException behindAGuard) {
            return "";
        }
    }

    /** Asks how close it lets the items of one class stand. */
    @Override
    public List<Spacing> spacings() {
        Footprint reads = function.footprint;
        int n = reads.instance.n;
        boolean onWindows = clause.scope() instanceof Scope.Fixed fixed && fixed.overlaps() && fixed.width() <= n;
        if (reads.readsPos() || !(onWindows || reads.isOnPairs())) {
            return List.of();
        }
        // The last place closes a pair at every distance that matters.
        List<MemberPlaces> members = onWindows
                ? function.representatives()
                : Arrays.stream(function.layout().closing(n - 1))
                        .sorted(Comparator.comparingInt(MemberPlaces::distance))
                        .toList();
        MemberFunction.Reader reader = function.new Reader();
        int width = clause.scope().width();
        List<Spacing> spacings = new ArrayList<>();
        for (int cls = 0; cls < function.classes.count(); cls++) {
            Arrays.fill(reader.standing, cls);
            if (function.classes.size(cls) >= width) {
                int span = onWindows ? (reader.allows(members.get(0)) ? 1 : width) : leastDistance(reader, members);
                if (span > 1) {
                    spacings.add(new Spacing(reads.instance, function.classes.kindsIn(cls), span, width - 1));
                }
            }
        }
        return spacings;
    }

    private static int leastDistance(MemberFunction.Reader reader, List<MemberPlaces> byDistance) {
        int least = 1;
        for (int i = 0; i < byDistance.size() && byDistance.get(i).distance() <= least; i++) {
            least += byDistance.get(i).distance() == least && !reader.allows(byDistance.get(i)) ? 1 : 0;
        }
        return least;
    }

    /** Pairs may keep a group close; and blocks of one value keep together each value that fills just one. */
    @Override
    public int @Nullable [] groups() {
        Instance instance = function.footprint.instance;
        if (function.footprint.isOnPairs()) {
            return PairLags.stretches(instance, clause.condition());
        }
        int width = clause.scope().width();
        LinearLimits limits = LinearLimits.of(clause.condition(), instance.evaluator);
        String column = limits == null ? null : limits.distinctColumn();
        if (limits == null
                || column == null
                || !clause.scope().equals(Scope.blocks(width))
                || limits.onlyTermScale().most(limits) > 1) {
            return null;
        }
        int[] codes = instance.evaluator.columns().codes(column);
        Groups.sequences(codes, instance.problem.items()).values().stream()
                .filter(rows -> rows.size() != width || width == 1)
                .forEach(rows -> rows.forEach(row -> codes[row] = Groups.NONE));
        return codes;
    }

    /** Within a block of all different values, each item differs from the one before. */
    @Override
    public IntStream changes() {
        Instance instance = function.footprint.instance;
        Scope.Fixed blocks = clause.scope()
                .match(
                        fixed -> Optional.of(fixed).filter(own -> !own.overlaps()),
                        pairs -> Optional.<Scope.Fixed>empty(),
                        runs -> Optional.<Scope.Fixed>empty(),
                        any -> Optional.<Scope.Fixed>empty())
                .orElse(null);
        LinearLimits limits = blocks == null ? null : LinearLimits.of(clause.condition(), instance.evaluator);
        if (blocks == null
                || limits == null
                || limits.distinctColumn() == null
                || limits.onlyTermScale().least(limits) < blocks.width()) {
            return IntStream.empty();
        }
        int[] slotAt = MemberLayout.slotAt(blocks, instance);
        return IntStream.range(1, instance.n).filter(place -> slotAt[place] > 0 && slotAt[place - 1] >= 0);
    }

    @Override
    public @Nullable Propagator bound(Path path) {
        Instance instance = function.footprint.instance;
        LinearLimits limits = LinearLimits.of(clause.condition(), instance.evaluator);
        String column = limits == null ? null : limits.distinctColumn();
        return limits != null && column != null && clause.scope() instanceof Scope.Fixed fixed
                ? new DistinctValuesBound(
                        path,
                        rule().text(),
                        MemberLayout.slotAt(fixed, instance),
                        fixed.width(),
                        Feature.ofColumn(column, instance.evaluator),
                        limits)
                : null;
    }
}
