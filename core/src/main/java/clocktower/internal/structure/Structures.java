package clocktower.internal.structure;

import clocktower.common.BadInputException;
import clocktower.internal.model.Instance;
import clocktower.internal.model.MemberFunction;
import clocktower.internal.util.Lazy;
import java.util.BitSet;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Reads structures from conditions by their values, so that their spelling does not matter. Each is null unless it says
 * all that the conditions do. Each counts <i>labelled</i> orders, in which even the copies of one row are told apart.
 */
public final class Structures {
    /** The structures are square in the number of items. */
    private static final int MOST_ITEMS = 1024;

    private final Lazy<@Nullable Assignment> assignment;
    private final Lazy<@Nullable NeighbourGraph> neighbours;
    private final Lazy<@Nullable Placements> placements;
    private final Lazy<@Nullable PartialTour> partialTour;

    /**
     * @param conditions null unless they are all that the problem demands of an order
     * @param allowedPlaces by kind, the places that the conditions on single places allow
     */
    public Structures(
            Instance instance, @Nullable List<MemberFunction> conditions, Supplier<BitSet @Nullable []> allowedPlaces) {
        Lazy<@Nullable BinaryRules> rules = new Lazy<>(() -> {
            if (conditions == null
                    || instance.kinds.items().size() > MOST_ITEMS
                    || conditions.stream().anyMatch(each -> each.arity() > 2)) {
                return null;
            }
            BitSet[] places = allowedPlaces.get();
            return places == null ? null : new BinaryRules(instance, places, conditions);
        });
        assignment = reading(rules, Assignment::of);
        boolean all = instance.placesAll();
        neighbours = reading(rules, known -> all ? NeighbourReader.read(known) : null);
        placements = reading(rules, known -> all ? Placements.of(known) : null);
        partialTour = reading(rules, known -> all ? null : PartialTour.of(known));
    }

    private static <T> Lazy<@Nullable T> reading(
            Lazy<@Nullable BinaryRules> rules, Function<BinaryRules, @Nullable T> reader) {
        return new Lazy<>(() -> {
            try {
                BinaryRules known = rules.get();
                return known == null ? null : reader.apply(known);
            } catch (BadInputException noValue) {
                // A search will say so, if it ever reaches that member.
                return null;
            }
        });
    }

    /** For rules on single places alone. */
    public @Nullable Assignment assignment() {
        return assignment.get();
    }

    /** For one relation between all neighbours, perhaps with rules on the places at the ends. */
    public @Nullable NeighbourGraph neighbours() {
        return neighbours.get();
    }

    /** As {@link #neighbours}, where an order holds any K of some different items. */
    public @Nullable PartialTour partialTour() {
        return partialTour.get();
    }

    /** For rules that only tie the items of one kind to each other, and to places. */
    public @Nullable Placements placements() {
        return placements.get();
    }
}
