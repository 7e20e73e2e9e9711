package clocktower.internal.task.list;

import clocktower.common.Budget;
import clocktower.internal.automaton.Cursor;
import clocktower.internal.automaton.Technique;
import clocktower.internal.engine.BurnsideSum;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.depthfirst.DepthFirstSearch;
import clocktower.internal.engine.depthfirst.Memoiser;
import clocktower.internal.engine.depthfirst.SubproblemCache;
import clocktower.internal.model.Kinds;
import clocktower.internal.symmetry.BurnsideTerm;
import clocktower.internal.symmetry.Images;
import clocktower.problem.Order;
import clocktower.problem.Problem;
import clocktower.problem.Symmetry;
import java.math.BigInteger;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The valid orders, one for each class, in a sequence that depends on nothing but the problem and the techniques. */
public final class Lister {
    private final Problem problem;
    private final Budget budget;
    private final SolutionIterator iterator;
    private final RowAssignments fillings;

    /** Whether the tour shows each class once. If not, an order is listed only if it is the least of its images. */
    private final boolean exact;

    /** Whether a ring's turns are met only from one kind. */
    private final boolean pinned;

    /** The orders still to be skipped that the tour does not skip. */
    private BigInteger skip;

    /** The order of kinds that is being filled, and those of its other images that the tour meets as the same. */
    private int @Nullable [] kindAt;

    private List<Images.Image> selfImages = List.of();

    public Lister(Problem problem, Set<Technique> techniques, BigInteger skipping, Budget budget) {
        this.budget = budget;
        this.problem = problem;
        pinned = problem.placesAll();
        SearchSpace space = SearchSpace.reproducible(
                problem,
                techniques,
                budget,
                kinds -> problem.placesAll() ? withLandmarks(kinds, problem.symmetry()) : kinds);
        BurnsideSum burnside = BurnsideSum.forList(space);
        exact = burnside.areExact(space.kinds());
        fillings = new RowAssignments(space.kinds());
        BigInteger[] skips = exact
                ? skipping.divideAndRemainder(space.kinds().fillings(1))
                : new BigInteger[] {BigInteger.ZERO, skipping};
        fillings.skip(exact ? skips[1] : BigInteger.ZERO);
        skip = exact ? BigInteger.ZERO : skips[1];
        BurnsideTerm term = exact ? burnside.identity() : burnside.identity().pinnedFirst();
        Cursor cursor = space.cursor(term);
        SubproblemCache cache = SubproblemCache.of(space, budget);
        DepthFirstSearch search = new DepthFirstSearch(cursor, new Memoiser(cursor, cache, 0, false));
        search.stopAtSolutions(skips[0]);
        iterator = new SolutionIterator(
                search,
                exact && space.uses(Technique.DERIVED_BOUNDS) ? SolutionIterator.opening(space, term, budget) : null);
    }

    /** The next order, or null at the end. Throws if the budget is spent first. */
    public @Nullable Order next() {
        while (true) {
            budget.check();
            int[] kinds = kindAt;
            if (kinds == null || !fillings.next()) {
                kinds = nextOrderOfKinds();
            }
            kindAt = kinds;
            if (kinds == null) {
                return null;
            }
            int[] rows = fillings.rows(kinds);
            if (selfImages.stream().allMatch(image -> image.compareTo(Images.Image.ITSELF, rows) >= 0)) {
                if (skip.signum() == 0) {
                    return Images.printed(rows, problem);
                }
                skip = skip.subtract(BigInteger.ONE);
            }
        }
    }

    private int @Nullable [] nextOrderOfKinds() {
        while (true) {
            int[] kinds = iterator.next(budget);
            if (kinds == null || exact) {
                return kinds;
            }
            List<Images.Image> images = Images.of(
                    problem.symmetry(),
                    kinds.length,
                    start -> kinds[start] == kinds[0] || (!pinned && kinds[start] < kinds[0]));
            if (images.stream().allMatch(image -> image.compareTo(Images.Image.ITSELF, kinds) >= 0)) {
                selfImages = images.stream()
                        .filter(image -> image.compareTo(Images.Image.ITSELF, kinds) == 0)
                        .toList();
                return kinds;
            }
            budget.check();
        }
    }

    /** One single item fixes a ring's turn, and two more its direction. If merging left too few, some are set apart. */
    private static Kinds withLandmarks(Kinds kinds, Symmetry symmetry) {
        int[] marks = new int[kinds.items().rows().size()];
        IntStream.range(0, marks.length)
                .filter(row -> kinds.items().copies(row) == 1)
                .boxed()
                .sorted((x, y) -> kinds.size(kinds.of(x)) - kinds.size(kinds.of(y)))
                .limit((symmetry.rotates() ? 1L : 0L) + (symmetry.mirrors() ? 2L : 0L))
                .forEach(row -> marks[row] = row + 1);
        return Arrays.stream(marks).anyMatch(mark -> mark > 0) ? kinds.dividedBy(marks) : kinds;
    }
}
