package clocktower.formats.tables;

import clocktower.common.Budget;
import clocktower.formats.Input;
import clocktower.formats.internal.Words;
import clocktower.problem.Graph;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.IntStream;

/** Reads a graph from a table with the two ends of an edge in the first two columns of each row. */
public final class EdgeList {
    private static final Set<String> STARTS = Set.of("from", "source");
    private static final Set<String> ENDS = Set.of("to", "target");

    private EdgeList() {}

    /**
     * Unless it is said or seen to hold names, the first row is read as an edge. That loses nothing either way, since no
     * item is called as a column is.
     *
     * @param name what rules call the graph
     */
    public static Graph read(
            Input input,
            Header.Presence presence,
            String name,
            boolean directed,
            Consumer<String> warnings,
            Budget budget) {
        PlainGrid file = new PlainGrid(input, presence, budget);
        List<Line> lines = file.lines;
        int first = hasRowNumbers(lines) ? 1 : 0;
        refuseMatrix(file, first);
        boolean named = presence == Header.Presence.WITH
                || first == 1
                || (presence == Header.Presence.UNSTATED && wordsOverNumbers(lines));
        named |= presence != Header.Presence.WITHOUT && namesEnds(file, first, directed);
        List<Line> lacking = new ArrayList<>();
        List<Graph.Edge> edges = new ArrayList<>();
        for (Line line : lines.subList(named ? 1 : 0, lines.size())) {
            if (line.has(first) && line.has(first + 1)) {
                edges.add(new Graph.Edge(line.cell(first), line.cell(first + 1)));
            } else {
                lacking.add(line);
            }
        }
        if (!lacking.isEmpty()) {
            file.grid.warn("row " + lacking.get(0).number() + " has no two names in its first two columns, so "
                    + Words.quoted(lacking.get(0).keys().get(0)) + " is left out"
                    + (lacking.size() == 1 ? "" : "; and likewise " + (lacking.size() - 1) + " more"));
        }
        if (edges.isEmpty() && lines.size() > (named ? 1 : 0)) {
            throw file.grid.error("there are no edges; each row needs two names, with a comma between them");
        }
        file.grid.warnings().forEach(warnings);
        return directed ? Graph.ofArcs(name, edges) : Graph.ofEdges(name, edges);
    }

    /** Whether the first row names an edge's two ends. Refuses it if they are not the columns that are read. */
    private static boolean namesEnds(PlainGrid file, int first, boolean directed) {
        Line top = file.lines.get(0);
        int start = column(top, STARTS);
        int end = column(top, ENDS);
        if (start < 0 || end < 0) {
            return false;
        } else if ((start == first && end == first + 1) || (!directed && end == first && start == first + 1)) {
            return true;
        }
        throw file.grid.error("an edge is read from the first two columns; move " + Words.quoted(top.key(start))
                + " and " + Words.quoted(top.key(end)) + " there, in that order");
    }

    private static int column(Line line, Set<String> names) {
        return IntStream.range(0, line.cells().size())
                .filter(column -> names.contains(Words.lower(line.key(column))))
                .findFirst()
                .orElse(-1);
    }

    /** R and pandas write them in a first column without a name. */
    private static boolean hasRowNumbers(List<Line> lines) {
        return !lines.get(0).has(0) && lines.get(0).has(1) && lines.get(0).has(2);
    }

    private static boolean wordsOverNumbers(List<Line> lines) {
        return lines.size() > 1
                && lines.get(0).cells().stream().limit(2).noneMatch(PlainGrid::isNumber)
                && lines.stream()
                        .skip(1)
                        .allMatch(line -> line.cells().stream().limit(2).allMatch(PlainGrid::isNumber));
    }

    /** Its first two columns would make a graph that nobody meant. */
    private static void refuseMatrix(PlainGrid file, int first) {
        List<Line> lines = file.lines;
        int size = lines.size();
        boolean square =
                size > 3 && lines.stream().allMatch(line -> line.cells().size() == size);
        if (square
                && lines.stream()
                        .skip(1)
                        .allMatch(line -> line.cells().stream()
                                .skip(1)
                                .allMatch(cell -> cell.key().matches("[01]?")))
                && (first == 1
                        || lines.get(1).key(0).equals(lines.get(0).key(1))
                        || lines.get(0).key(0).matches("[01]"))) {
            throw file.grid.error("this is a square of 0s and 1s, not a row for each edge; read it with 'matrix'");
        }
    }
}
