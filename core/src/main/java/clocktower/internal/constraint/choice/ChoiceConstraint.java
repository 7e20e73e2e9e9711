package clocktower.internal.constraint.choice;

import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.Propagator;
import clocktower.internal.automaton.Technique;
import clocktower.internal.constraint.Constraint;
import clocktower.internal.model.Instance;
import clocktower.internal.scoring.Penalty;
import clocktower.internal.util.StepCounter;
import clocktower.problem.Choice;
import clocktower.problem.Rule;
import java.util.List;
import java.util.Set;

/**
 * An order holds each pool's quota. It is the first constraint of every model that leaves items out, even where the
 * length alone sees to that, so a method that must recognise all constraints cannot overlook the choice.
 */
public record ChoiceConstraint(Instance instance) implements Constraint {
    @Override
    public List<Rule> rules() {
        return List.of();
    }

    @Override
    public List<Propagator> propagators(Path path, Set<Technique> techniques) {
        Choice choice = instance.problem.items().choice();
        return choice.column() == null || instance.placesAll() ? List.of() : List.of(new OnePerAutomaton(path, choice));
    }

    @Override
    public boolean isChoice() {
        return true;
    }

    /** Local search starts from an allowed choice, and its moves keep it one. */
    @Override
    public List<Penalty> penalties(StepCounter counter) {
        return List.of();
    }

    /** No item is in every order, so none could be pinned to fix the turn. */
    @Override
    public boolean turnsFreely() {
        return false;
    }
}
