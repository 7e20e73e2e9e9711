package clocktower.formats.tables;

import clocktower.common.Budget;
import clocktower.formats.Input;
import clocktower.formats.internal.Words;
import clocktower.formats.internal.xlsx.Address;
import clocktower.problem.Cell;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** A file's rows for a matrix or a graph: without titles and the left margin, and with numbers read in one way. */
final class PlainGrid {
    final Grid grid;

    /** Never empty. */
    final List<Line> lines;

    /** How many empty columns stood on the left. */
    final int margin;

    PlainGrid(Input input, Header.Presence presence, Budget budget) {
        grid = new Grid(input.name(), budget);
        Dialect dialect = Table.fill(grid, input, new Header(presence, List.of()));
        List<Line> all = grid.lines().stream().allMatch(line -> line.filled() == 1)
                ? grid.lines().stream().map(this::splitAtSpaces).toList()
                : grid.lines();
        List<Line> body = all.stream().dropWhile(PlainGrid::isNote).toList();
        if (body.isEmpty()) {
            throw grid.error(all.isEmpty() ? "the file is empty" : "no row has two cells; put commas between them");
        } else if (body.size() < all.size()) {
            grid.warn("what stands above row " + body.get(0).number() + " is left out");
        }
        for (Map.Entry<Address, String> fault : grid.faults.entrySet()) {
            if (fault.getKey().row() >= body.get(0).number()) {
                throw grid.error(fault.getValue());
            }
        }
        margin = body.stream().mapToInt(PlainGrid::firstFilled).min().orElseThrow();
        Map<Cell, Cell> numbers = numbers(body, dialect, input.isZip());
        lines = body.stream()
                .map(line -> new Line(
                        line.number(),
                        line.cells().stream()
                                .skip(margin)
                                .map(cell -> numbers.getOrDefault(cell, cell))
                                .toList(),
                        line.span(),
                        line.continued()))
                .toList();
    }

    /** Whether the row holds one text, and nothing else. */
    static boolean isNote(Line line) {
        return line.filled() == 1 && !isNumber(line.cell(firstFilled(line)));
    }

    static boolean isNumber(Cell cell) {
        return cell.number() != null || Numerals.isNumber(cell.key());
    }

    static int firstFilled(Line line) {
        return IntStream.range(0, line.cells().size())
                .filter(line::has)
                .findFirst()
                .orElseThrow();
    }

    /** Programs write matrices and lists of edges as numbers with spaces between them. */
    private Line splitAtSpaces(Line line) {
        grid.budget.check();
        List<String> words = Arrays.asList(line.keys().get(0).split("\\s+"));
        if (words.size() == 1 || !words.stream().allMatch(Numerals::isNumber)) {
            return line;
        }
        grid.requireRoom(line.number(), words.size(), grid.lines().size());
        return new Line(line.number(), words.stream().map(Words::text).toList(), words.size(), false);
    }

    /** The texts that are numbers, read as if they stood in one column. */
    private Map<Cell, Cell> numbers(List<Line> body, Dialect dialect, boolean typed) {
        Map<Cell, Cell> numbers = new HashMap<>();
        List<Line> column = new ArrayList<>();
        for (Line line : body) {
            grid.budget.check();
            for (Cell cell : line.cells()) {
                if (cell.type() == Cell.Type.TEXT && numbers.putIfAbsent(cell, cell) == null && isNumber(cell)) {
                    column.add(new Line(line.number(), List.of(cell), 1, false));
                }
            }
        }
        List<Cell> read = Numerals.read(grid, column, new Column(0, "cells"), dialect, typed);
        for (int i = 0; i < read.size(); i++) {
            numbers.put(column.get(i).cell(0), read.get(i));
        }
        return numbers;
    }
}
