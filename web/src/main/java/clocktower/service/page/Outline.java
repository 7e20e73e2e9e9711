package clocktower.service.page;

import clocktower.common.Budget;
import clocktower.formats.rules.Model;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.Scope;
import clocktower.service.JsonObject;
import java.util.ArrayList;
import java.util.List;

/** What the Search view must know of a problem to draw it: as a ring, a row or a board. */
final class Outline {
    private Outline() {}

    static JsonObject of(Source source, Budget budget) {
        Model model = source.model(budget);
        Problem problem = model.problem();
        Items items = problem.items();
        String upTo =
                switch (problem.symmetry()) {
                    case NONE -> "";
                    case MIRROR -> "mirror";
                    case ROTATION -> "rotation";
                    case ROTATION_AND_MIRROR -> "rotation and mirror";
                };
        List<String> warnings = new ArrayList<>(Source.warnings(model));
        if (problem.objective() != null) {
            warnings.add("this view counts orders and leaves the objective aside; 'clocktower best' optimises it");
        }
        return new JsonObject()
                .put("labels", Labels.of(model).json())
                .put("size", items.places())
                .put("shape", shapeOf(problem))
                .put("upTo", upTo)
                .put("rules", problem.rules().stream().map(Rule::text).toList())
                .put("warnings", warnings);
    }

    /** A permutation with a rule on all pairs, as with queens, is usually about a grid. */
    private static String shapeOf(Problem problem) {
        if (problem.isRing()) {
            return "ring";
        }
        Items items = problem.items();
        boolean permutation = !items.isTable() && items.rows().size() == items.size();
        return permutation && problem.rules().stream().anyMatch(Outline::isOnPairs) ? "board" : "row";
    }

    private static boolean isOnPairs(Rule rule) {
        if (rule instanceof Rule.Require whole && whole.condition() instanceof Expr.Gather gather) {
            return gather.scope() instanceof Scope.Pairs;
        }
        return rule instanceof Rule.Each each && each.scope() instanceof Scope.Pairs;
    }
}
