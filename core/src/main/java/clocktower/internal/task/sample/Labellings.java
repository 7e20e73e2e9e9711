package clocktower.internal.task.sample;

import clocktower.internal.constraint.Constraint;
import clocktower.internal.constraint.Lags;
import clocktower.internal.constraint.Model;
import clocktower.internal.model.Kinds;
import clocktower.internal.semantics.Columns;
import java.nio.IntBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;

/** The ways in which a model sorts its items: by kind, by group, by column and by what a condition sees of them. */
final class Labellings {
    private static final int MOST = 8;

    private Labellings() {}

    /** Each gives every row a label from 0, the same for all rows of a kind, and has at least two labels. */
    static List<int[]> of(Model model) {
        Kinds kinds = model.instance.kinds;
        Columns columns = model.instance.evaluator.columns();
        List<int[]> offered = new ArrayList<>(List.of(kinds.ofRows()));
        for (Constraint constraint : model.constraints) {
            Optional.ofNullable(constraint.groups()).ifPresent(offered::add);
            Optional.ofNullable(constraint.lags()).map(Lags::groups).ifPresent(offered::add);
        }
        model.conditions().forEach(condition -> offered.add(condition.classes.ofRows()));
        kinds.items().columns().forEach(column -> offered.add(columns.codes(column)));
        return offered.stream()
                .filter(labels -> IntStream.range(0, labels.length)
                        .allMatch(row -> labels[row] == labels[kinds.row(kinds.of(row), 0)]))
                .map(labels -> IntBuffer.wrap(renumbered(labels)))
                .distinct()
                .map(IntBuffer::array)
                .filter(labels -> count(labels) > 1)
                .limit(MOST)
                .toList();
    }

    static int count(int[] labels) {
        return Arrays.stream(labels).max().orElseThrow() + 1;
    }

    private static int[] renumbered(int[] labels) {
        Map<Integer, Integer> numbers = new HashMap<>();
        return Arrays.stream(labels)
                .map(label -> numbers.computeIfAbsent(label, first -> numbers.size()))
                .toArray();
    }
}
