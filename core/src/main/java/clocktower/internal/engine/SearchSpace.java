package clocktower.internal.engine;

import clocktower.common.Budget;
import clocktower.internal.automaton.Cursor;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.automaton.Technique;
import clocktower.internal.compile.Compiler;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Model;
import clocktower.internal.constraint.choice.ChoiceConstraint;
import clocktower.internal.constraint.implied.ImpliedBounds;
import clocktower.internal.constraint.whole.WholeOrderAutomaton;
import clocktower.internal.model.Instance;
import clocktower.internal.model.Kinds;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.internal.symmetry.BurnsideTerm;
import clocktower.internal.util.Lazy;
import clocktower.problem.Problem;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** A model, with the techniques that exact search may use on it. Engines get their cursors here. Threads share it. */
public final class SearchSpace {

    public final Model model;
    private final Set<Technique> techniques;
    private final Budget budget;
    private final Lazy<ImpliedBounds> implied;
    private final Lazy<List<int[]>> families;
    private final List<Function<Path, Propagator>> extras;
    private final boolean renames;

    private SearchSpace(
            Model model, Set<Technique> techniques, List<Function<Path, Propagator>> extras, boolean renames) {
        this.renames = renames;
        this.model = model;
        this.techniques = techniques;
        this.extras = extras;
        budget = model.instance.evaluator.budget();
        implied = new Lazy<>(() -> new ImpliedBounds(model));
        families = new Lazy<>(() -> renames ? kinds().interchangeable(budget) : List.of());
    }

    /**
     * The problem's rules must have a meaning. The constraints' tables take at most half of the budget's memory. The
     * space and its cursors throw a StoppedException wherever the budget is spent.
     */
    public static SearchSpace of(Problem problem, Set<Technique> techniques, Budget budget) {
        return of(problem, techniques, budget, UnaryOperator.identity());
    }

    /** With a chance to make the kinds finer. */
    public static SearchSpace of(
            Problem problem, Set<Technique> techniques, Budget budget, UnaryOperator<Kinds> divide) {
        long tableBytes = Math.max(Instance.FREE_TABLE_BYTES, Math.min(budget.memory() / 2, Instance.MOST_TABLE_BYTES));
        return of(problem, techniques, budget, divide, tableBytes);
    }

    /**
     * For lists and draws, whose results must not depend on the budget. So its tables do not, and it stops where they
     * need more than the budget's memory.
     */
    public static SearchSpace reproducible(
            Problem problem, Set<Technique> techniques, Budget budget, UnaryOperator<Kinds> divide) {
        return of(problem, techniques, budget, divide, Instance.MOST_TABLE_BYTES);
    }

    /** As {@link #reproducible(Problem, Set, Budget, UnaryOperator)}, with all techniques. */
    public static SearchSpace reproducible(Problem problem, Budget budget) {
        return reproducible(problem, EnumSet.allOf(Technique.class), budget, UnaryOperator.identity());
    }

    private static SearchSpace of(
            Problem problem, Set<Technique> techniques, Budget budget, UnaryOperator<Kinds> divide, long tableBytes) {
        Model model = Compiler.compile(problem, techniques.contains(Technique.MERGE), divide, tableBytes, budget);
        return new SearchSpace(model, EnumSet.copyOf(techniques), List.of(), true);
    }

    /** This space with one more bound, asked last. */
    public SearchSpace with(Function<Path, Propagator> bound) {
        return new SearchSpace(
                model,
                techniques,
                Stream.concat(extras.stream(), Stream.of(bound)).toList(),
                renames);
    }

    /** This space with only some of its constraints, for a search whose costs tell interchangeable kinds apart. */
    public SearchSpace withoutRenaming(Predicate<Constraint> kept) {
        Model fewer = new Model(
                model.instance, model.constraints.stream().filter(kept).toList());
        return new SearchSpace(fewer, techniques, extras, false);
    }

    /** A new cursor, at the root of the tree of a term's orders. */
    public Cursor cursor(BurnsideTerm term) {
        Path path = new Path(kinds(), model.instance.ring);
        List<Propagator> all = new ArrayList<>(term.automata(path));

        if (uses(Technique.CUT)) {
            for (Constraint constraint : model.constraints) {
                budget.check();
                all.addAll(constraint.propagators(path, techniques));
            }
            all.addAll(uses(Technique.DERIVED_BOUNDS) ? implied.get().on(path) : List.of());
        } else {
            all.addAll(new ChoiceConstraint(model.instance).propagators(path, techniques));
            ReferenceEvaluator reference = new ReferenceEvaluator(problem(), budget);
            problem()
                    .rules()
                    .forEach(rule -> all.add(
                            new WholeOrderAutomaton(path, model.instance, rule, rows -> reference.obeys(rule, rows))));
        }
        extras.forEach(extra -> all.add(extra.apply(path)));
        // A pin tells its kind apart from the rest of its family, and a comparison tells all apart.
        List<int[]> unpinned = families.get().stream()
                .filter(family -> !term.comparesKinds())
                .map(family -> Arrays.stream(family)
                        .filter(kind -> term.pins(kind) == 0)
                        .toArray())
                .filter(family -> family.length > 1)
                .toList();
        return new Cursor(path, all, unpinned, renames && term.fixes().isEmpty(), budget);
    }

    /** Roughly how many states become one, at best, because kinds are alike. */
    double renamings() {
        if (!renames) {
            return 1;
        }
        // Under `one per`, those of different pools are too.
        Map<Integer, Integer> alike = new HashMap<>();
        double ways = 1;
        for (int look : kinds().looks(budget)) {
            ways *= alike.merge(look, 1, Integer::sum);
        }
        return ways;
    }

    public Problem problem() {
        return model.instance.problem;
    }

    public Kinds kinds() {
        return model.instance.kinds;
    }

    public boolean uses(Technique technique) {
        return techniques.contains(technique);
    }

    /** What the constraints' tables leave of some memory. They are made with the first cursor. */
    public long memoryLeft(long memory) {
        long tables = model.instance.tableBytes();
        return tables <= Instance.FREE_TABLE_BYTES ? memory : Math.max(0, memory - tables);
    }

    /** Whether all turns of a valid ring are known to be valid, whether or not they count as one. */
    public boolean turnsFreely() {
        return problem().symmetry().rotates()
                || (problem().isRing() && uses(Technique.EARLY_SYMMETRY) && model.turnsFreely());
    }

    /** Whether a term has as many valid orders that start with a kind as with its {@linkplain ValueSymmetry image}. */
    public boolean inverts(BurnsideTerm term) {
        return uses(Technique.EARLY_SYMMETRY)
                && uses(Technique.MERGE)
                && term.fixes().isEmpty()
                && model.isInvertible();
    }

    /** Whether closing the ring reads at least its first two places. */
    boolean remembersTwoFirstPlaces() {
        return model.conditions().stream()
                .map(condition -> condition.footprint)
                .anyMatch(reads -> reads.isOnPairs() ? reads.gaps.length() > 2 : reads.scope.width() > 2);
    }
}
