package clocktower.internal.task.count;

import clocktower.common.Budget;
import clocktower.internal.constraint.Model;
import clocktower.internal.engine.Job;
import clocktower.internal.engine.Jobs;
import clocktower.internal.engine.frontier.SparseCounts;
import clocktower.internal.engine.signed.CoverSum;
import clocktower.internal.engine.signed.MinorSum;
import clocktower.internal.engine.signed.Permanent;
import clocktower.internal.engine.signed.WalkSum;
import clocktower.internal.model.Kinds;
import clocktower.internal.structure.Assignment;
import clocktower.internal.structure.BitMatrix;
import clocktower.internal.structure.NeighbourGraph;
import clocktower.internal.structure.PartialTour;
import clocktower.internal.structure.Placements;
import java.math.BigInteger;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link CountingMethod}s that work on one of a model's {@link Structures}, and place no items. */
public final class StructureMethods {
    private StructureMethods() {}

    /** For rules on places. */
    public static @Nullable Job permanent(Model model, double ceiling, Budget budget) {
        return byComponents(model, Permanent::of, budget);
    }

    /** For neighbours that form a bipartite graph. */
    public static @Nullable Job minors(Model model, double ceiling, Budget budget) {
        NeighbourGraph graph = model.structures().neighbours();
        return graph == null ? null : ofKinds(MinorSum.of(graph, budget), model);
    }

    /** For few allowed neighbours or places. */
    public static @Nullable Job frontier(Model model, double ceiling, Budget budget) {
        NeighbourGraph graph = model.structures().neighbours();
        PartialTour tour = model.structures().partialTour();
        return tour != null
                ? ofKinds(SparseCounts.cycles(tour, ceiling, budget), model)
                : graph != null
                        ? ofKinds(SparseCounts.cycles(graph, ceiling, budget), model)
                        : byComponents(model, matrix -> SparseCounts.matchings(matrix, ceiling, budget), budget);
    }

    /** For few forbidden neighbours or places. */
    public static @Nullable Job inclusionExclusion(Model model, double ceiling, Budget budget) {
        NeighbourGraph graph = model.structures().neighbours();
        return graph != null
                ? ofKinds(SparseCounts.avoidingArcs(graph, ceiling, budget), model)
                : byComponents(model, matrix -> SparseCounts.rooks(matrix, ceiling, budget), budget);
    }

    /** For any graph of neighbours that is small, once its twins are merged. */
    public static @Nullable Job walks(Model model, double ceiling, Budget budget) {
        NeighbourGraph graph = model.structures().neighbours();
        return graph == null ? null : ofKinds(WalkSum.of(graph), model);
    }

    /** For kinds that each fill a set of places by themselves. */
    public static @Nullable Job godfrey(Model model, double ceiling, Budget budget) {
        Placements placements = model.structures().placements();
        return placements == null ? null : ofKinds(CoverSum.of(placements), model);
    }

    /** The method is asked only about components that have both ones and zeros. */
    private static @Nullable Job byComponents(Model model, Function<BitMatrix, Job> method, Budget budget) {
        Assignment assignment = model.structures().assignment();
        if (assignment == null) {
            return null;
        }
        List<Jobs.Factor> factors = new ArrayList<>();
        for (BitMatrix component : assignment.components()) {
            budget.check();
            int size = component.size();
            if (component.ones() == 0) {
                return Jobs.ZERO;
            }
            BigInteger all = Jobs.factorial(size);
            factors.add(new Jobs.Factor(
                    component.ones() == size * size ? Jobs.constant(all) : method.apply(component), all));
        }
        return over(Jobs.packedProduct(factors), assignment.alike().stream());
    }

    /** From a job that counts labelled orders. */
    private static @Nullable Job ofKinds(@Nullable Job labelled, Model model) {
        Kinds kinds = model.instance.kinds;
        return over(labelled, IntStream.range(0, kinds.count()).mapToObj(kinds::size));
    }

    /** Divides by the ways to permute each of some sets. */
    private static @Nullable Job over(@Nullable Job job, Stream<Integer> sizes) {
        return job == null || Double.isInfinite(job.cost())
                ? null
                : Jobs.over(job, sizes.map(Jobs::factorial).reduce(BigInteger.ONE, BigInteger::multiply));
    }
}
