package clocktower.internal.constraint;

import clocktower.internal.model.Footprint;
import clocktower.internal.model.Instance;
import clocktower.internal.model.KindClasses;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberLayout;
import clocktower.internal.model.MemberPlaces;
import clocktower.internal.structure.Structures;
import clocktower.internal.symmetry.ValueSymmetry;
import clocktower.internal.util.Lazy;
import clocktower.problem.Scope;
import java.util.BitSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * A compiled problem: its kinds of items, and its constraints. Every engine takes the rules' meaning from here. It also
 * derives the relations that several constraints imply together. Threads share it.
 */
public final class Model {
    /** The most cells in a derived relation. */
    private static final long MOST_CELLS = 4_000_000;

    public final Instance instance;
    public final List<Constraint> constraints;
    private final Lazy<Boolean> invertible = new Lazy<>(this::findInvertible);

    private final Lazy<Structures> structures = new Lazy<>(this::findStructures);

    public Model(Instance instance, List<Constraint> constraints) {
        this.instance = instance;
        this.constraints = List.copyOf(constraints);
    }

    /** The constraints' {@linkplain Constraint#conditions conditions}. */
    public List<MemberFunction> conditions() {
        return constraints.stream()
                .flatMap(constraint -> constraint.conditions().stream())
                .toList();
    }

    /** The constraints' {@linkplain Constraint#quotas quotas}. */
    public List<Quota> quotas() {
        return constraints.stream()
                .flatMap(constraint -> constraint.quotas().stream())
                .toList();
    }

    /** The graphs and matrices that say all that the constraints do. */
    public Structures structures() {
        return structures.get();
    }

    private Structures findStructures() {
        boolean saysAll = constraints.stream()
                .allMatch(each -> each.isChoice() || !each.conditions().isEmpty());
        return new Structures(instance, saysAll ? conditions() : null, this::allowedPlaces);
    }

    /** Whether the constraints' forms show that all turns of a valid ring are valid. */
    public boolean turnsFreely() {
        return constraints.stream().allMatch(Constraint::turnsFreely);
    }

    /** Whether valid orders are shown to stay valid under the {@link ValueSymmetry}. */
    public boolean isInvertible() {
        return invertible.get();
    }

    private boolean findInvertible() {
        Map<Scope, List<MemberFunction>> byScope =
                conditions().stream().collect(Collectors.groupingBy(each -> each.footprint.scope));
        return ValueSymmetry.fits(instance.kinds)
                && constraints.stream().allMatch(each -> !each.conditions().isEmpty() || each.isInvertible())
                // The inversion may exchange two conditions, as it does `a - b != gap` and `b - a != gap`.
                && byScope.values().stream()
                        .allMatch(all -> all.stream().allMatch(each -> ValueSymmetry.keeps(each, false))
                                || (all.size() > 1 && ValueSymmetry.keeps(MemberFunction.all(all), false)));
    }

    /** By kind: the places that the conditions on single places allow it. Null if there are too many kinds. */
    public BitSet @Nullable [] allowedPlaces() {
        BitSet[] places = full(instance.n);
        if (places == null) {
            return null;
        }
        for (MemberFunction condition : conditions()) {
            if (condition.arity() == 1) {
                MemberFunction.Reader reader = condition.new Reader();
                MemberLayout layout = condition.layout();
                for (int place = 0; place < instance.n; place++) {
                    for (MemberPlaces member : layout.closing(place)) {
                        for (int cls = 0; cls < condition.classes.count(); cls++) {
                            reader.standing[0] = cls;
                            forbidUnless(reader.allows(member), places, condition.classes.kindsIn(cls), place);
                        }
                    }
                }
            }
        }
        return places;
    }

    /**
     * By kind: the kinds that the conditions on two neighbours let follow it, wherever it stands. A single item does not
     * follow itself. Null if there are too many kinds.
     */
    public BitSet @Nullable [] followers() {
        BitSet[] followers = full(instance.kinds.count());
        if (followers == null || instance.n < 2) {
            return followers;
        }
        for (int kind = 0; kind < followers.length; kind++) {
            followers[kind].set(kind, instance.kinds.size(kind) > 1);
        }
        for (MemberFunction condition : conditions()) {
            Footprint reads = condition.footprint;
            boolean onNeighbours = reads.isOnPairs() ? reads.gaps.get(1) : reads.scope.equals(Scope.every(2));
            if (onNeighbours && condition.arity() == 2 && !reads.readsPos()) {
                restrict(followers, condition);
            }
        }
        return followers;
    }

    private static void restrict(BitSet[] followers, MemberFunction condition) {
        MemberFunction.Reader reader = condition.new Reader();
        KindClasses classes = condition.classes;
        MemberPlaces neighbours = condition.layout().closing(1)[0];
        for (int first = 0; first < classes.count(); first++) {
            for (int second = 0; second < classes.count(); second++) {
                reader.standing[0] = first;
                reader.standing[1] = second;
                boolean allowed = reader.allows(neighbours);
                for (int next : classes.kindsIn(second)) {
                    forbidUnless(allowed, followers, classes.kindsIn(first), next);
                }
            }
        }
    }

    private static void forbidUnless(boolean allowed, BitSet[] relation, int[] kinds, int column) {
        for (int i = 0; i < kinds.length && !allowed; i++) {
            relation[kinds[i]].clear(column);
        }
    }

    private BitSet @Nullable [] full(int columns) {
        if ((long) columns * instance.kinds.count() > MOST_CELLS) {
            return null;
        }
        BitSet[] relation = new BitSet[instance.kinds.count()];
        for (int kind = 0; kind < relation.length; kind++) {
            relation[kind] = new BitSet();
            relation[kind].set(0, columns);
        }
        return relation;
    }

    /** The first of the constraints' counting arguments that no order exists, or null. */
    public @Nullable String refute() {
        return constraints.stream()
                .map(Constraint::refute)
                .filter(Objects::nonNull)
                .findFirst()
                .orElse(null);
    }
}
