package clocktower.internal.engine.parts;

import clocktower.common.Budget;
import clocktower.internal.automaton.Technique;
import clocktower.internal.constraint.Model;
import clocktower.internal.engine.CountingMethod;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.Jobs;
import clocktower.internal.engine.SearchSpace;
import clocktower.internal.engine.depthfirst.PrefixSearch;
import clocktower.internal.model.Instance;
import clocktower.internal.semantics.Groups;
import clocktower.internal.symmetry.BurnsideTerm;
import clocktower.problem.Items;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.EnumSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Counts a line whose rules all stay inside its stretches: the sequences of the stretches, times the orders of each. */
public final class PartsCount implements CountingMethod {
    /** A stretch's search is far smaller than that of the whole, which holds it; so only its set-up is charged. */
    private static final double NANOS_PER_PLACE = 10_000;

    /** The lines that are left to search, and the ways to arrange all else. */
    private static final class Decomposition {
        final List<Problem> lines = new ArrayList<>();
        BigInteger ways = BigInteger.ONE;

        /** False if the model has no such stretches. */
        boolean add(Model model, Budget budget) {
            Instance instance = model.instance;
            List<List<Integer>> groups = mayFit(instance.problem) ? new Stretches(model).groups() : List.of();
            if (groups.isEmpty()) {
                return false;
            }
            Restriction restriction = new Restriction(instance);
            if (!restriction.losesNothing(groups)) {
                return false;
            }
            BitSet anywhere = new BitSet();
            anywhere.set(0, instance.n);
            BitSet inside = new BitSet();
            int units = 0;
            for (List<Integer> rows : groups) {
                Groups.Part stretch = restriction.of(rows, anywhere);
                stretch.rows().forEach(inside::set);
                ways = ways.multiply(BigInteger.valueOf(++units));
                Problem line = stretch.line();
                if (line.rules().isEmpty()
                        || !mayFit(line)
                        || !add(SearchSpace.reproducible(line, budget).model, budget)) {
                    lines.add(line);
                }
            }
            Items items = instance.kinds.items();
            for (int row = inside.nextClearBit(0); row < items.rows().size(); row = inside.nextClearBit(row + 1)) {
                budget.check();
                for (int copy = 1; copy <= items.copies(row); copy++) {
                    ways = ways.multiply(BigInteger.valueOf(++units)).divide(BigInteger.valueOf(copy));
                }
            }
            return true;
        }

        private static boolean mayFit(Problem problem) {
            return problem.placesAll() && problem.rules().stream().allMatch(Rule.OnGroups.class::isInstance);
        }
    }

    @Override
    public @Nullable Job plan(Model model, double ceiling, Budget budget) {
        Decomposition whole = new Decomposition();
        if (!whole.add(model, budget)) {
            return null;
        }
        PrefixSearch.Turns turns = new PrefixSearch.Turns();
        List<Jobs.Factor> factors = new ArrayList<>();
        for (Problem line : whole.lines) {
            BigInteger most = Jobs.factorial(line.size());
            int parts = PrefixSearch.partsFor(most.doubleValue(), whole.lines.size());
            factors.add(new Jobs.Factor(new Stretch(line, parts, turns, model.instance.evaluator.budget()), most));
        }
        return Jobs.over(Jobs.times(Jobs.packedProduct(factors), whole.ways), model.instance.kinds.fillings(1));
    }

    /** The orders of one stretch's rows. It is compiled when its turn comes. */
    private static final class Stretch implements Job {
        private final PrefixSearch search;
        private volatile BigInteger fillings = BigInteger.ONE;

        Stretch(Problem line, int parts, PrefixSearch.Turns turns, Budget budget) {
            search = new PrefixSearch(
                    () -> compile(line, budget), BurnsideTerm.ALL, parts, () -> NANOS_PER_PLACE * line.size(), turns);
        }

        private SearchSpace compile(Problem line, Budget budget) {
            SearchSpace space = SearchSpace.of(line, EnumSet.allOf(Technique.class), budget);
            fillings = space.kinds().fillings(1);
            return space;
        }

        @Override
        public double cost() {
            return search.cost();
        }

        @Override
        public int parts() {
            return search.parts();
        }

        @Override
        public boolean isThreaded(int part) {
            return false;
        }

        @Override
        public BigInteger share(int part, Budget budget) {
            BigInteger orders = search.share(part, budget);
            return orders.multiply(fillings);
        }
    }
}
