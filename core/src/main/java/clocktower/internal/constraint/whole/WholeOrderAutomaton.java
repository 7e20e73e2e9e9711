package clocktower.internal.constraint.whole;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.model.Instance;
import clocktower.internal.model.KindClasses;
import clocktower.internal.semantics.ReferenceEvaluator;
import clocktower.problem.Rule;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;

/** Any test of whole orders. Its state is the whole prefix. */
public final class WholeOrderAutomaton extends Automaton {
    private final Instance instance;
    private final Rule rule;
    private final Predicate<int[]> holdsForRows;
    private final KindClasses kinds;

    /** @param holdsForRows the rule, or a clause of it */
    public WholeOrderAutomaton(Path path, Instance instance, Rule rule, Predicate<int[]> holdsForRows) {
        super(path, rule.text());
        this.instance = instance;
        this.rule = rule;
        this.holdsForRows = holdsForRows;
        kinds = KindClasses.of(path.kinds);
    }

    /** Asks the reference evaluator. The path's kinds must tell apart all that the rule does. */
    public static WholeOrderAutomaton of(Path path, Instance instance, Rule rule) {
        ReferenceEvaluator reference = new ReferenceEvaluator(instance.problem, instance.evaluator.budget());
        return new WholeOrderAutomaton(path, instance, rule, rows -> reference.obeys(rule, rows));
    }

    @Override
    public boolean checks(int place) {
        return place == path.size - 1;
    }

    @Override
    public boolean admits() {
        return holdsForRows.test(path.rows());
    }

    @Override
    public void save(StateWriter out) {
        out.places(kinds, 0, path.length);
    }

    @Override
    public void load(StateReader in) {
        in.places(kinds, 0, path.length);
    }

    @Override
    public void writeKey(StateWriter out) {
        out.refuse();
    }

    @Override
    public String explain() {
        List<Integer> fault = new ArrayList<>();
        new ReferenceEvaluator(instance.problem, instance.evaluator.budget()).inspect(rule, path.rows(), places -> {
            fault.addAll(places.get());
            return false;
        });
        return fault.isEmpty()
                ? "the whole order breaks it"
                : path.failure(fault.stream().mapToInt(place -> place - 1).toArray());
    }
}
