package clocktower.solve;

import clocktower.common.BadInputException;
import clocktower.internal.task.count.Methods;
import java.util.Arrays;
import java.util.Locale;
import java.util.stream.Collectors;

/** How much of the engine a search uses. All methods give the same answers. */
public enum Method {
    /** Tests whole permutations. */
    EXHAUSTIVE,
    /** Cuts a branch as soon as it breaks a rule. */
    BACKTRACK,
    /** Also cuts where Purdom's forward bound shows that the open windows cannot all keep their limit. */
    BOUND,
    /** Everything: merged items, every derived bound, early symmetry breaking and remembered subproblems. A count takes the cheapest of the methods below that fit. */
    AUTO,

    /** As {@link #AUTO}, but a count goes breadth first, a layer of states at a time. Other tasks do not differ. */
    LAYERS,
    /** A count goes depth first, with everything that {@link #AUTO} has. */
    DEPTH_FIRST,

    // Each of the rest counts only problems of one structure, and refuses others. Other tasks do not differ.

    /** Rules that stay inside groups which are kept together: a product of the groups' own counts. */
    PARTS,
    /** Rules that only compare items: a state holds ranks. */
    RANKS,
    /** Rules on places and neighbours: ranked layers of merged kinds, from both ends. */
    DENSE_LAYERS,
    /** Rules on three neighbours: layers of the states that can be reached, from both ends. */
    SPARSE_LAYERS,
    /** No two items on a line of some slope, or no difference twice: masks that shift. */
    MASKS,
    /** Neighbours give each value once: the scarcest value first, merging systems of paths. */
    PATH_SYSTEMS,
    /** A total must hit one value or residue: halves are matched by their sums. */
    MEET_IN_THE_MIDDLE,
    /** Dense rules on places: Glynn's formula for a permanent. */
    PERMANENT,
    /** Each item's copies fill a set of places by themselves: Godfrey's signed sum. */
    GODFREY,
    /** Neighbours form a bipartite graph: determinants times permanents of complementary minors. */
    MINORS,
    /** Any one relation between neighbours: walks, by inclusion and exclusion over the items left out. */
    WALKS,
    /** Few places or neighbours are forbidden: inclusion and exclusion over the broken rules. */
    INCLUSION_EXCLUSION,
    /** Few places or neighbours are allowed: the frontier method over their graph. */
    FRONTIER;

    /** Its name on the command line and in JSON, such as {@code depth-first}. */
    public String label() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    /** The method with this {@link #label}, in any case. */
    public static Method named(String label) {
        return Arrays.stream(values())
                .filter(method -> method.label().equalsIgnoreCase(label.replace('_', '-')))
                .findFirst()
                .orElseThrow(() -> new BadInputException("there is no method '" + label + "'; the methods are "
                        + Arrays.stream(values()).map(Method::label).collect(Collectors.joining(", "))));
    }

    /** Whether it counts only problems of one structure. */
    public boolean needsStructure() {
        return Methods.all().containsKey(label());
    }
}
