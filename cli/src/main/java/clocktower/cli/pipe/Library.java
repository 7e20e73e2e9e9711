package clocktower.cli.pipe;

import clocktower.service.Operation;
import java.util.Map;

/** The library's operations, by name. */
final class Library {
    private Library() {}

    static Map<String, Operation> operations() {
        TowerOperations tower = new TowerOperations();
        return Map.ofEntries(
                Map.entry("count", OrderOperations::count),
                Map.entry("countBy", OrderOperations::countBy),
                Map.entry("list", OrderOperations::list),
                Map.entry("best", OrderOperations::best),
                Map.entry("check", OrderOperations::check),
                Map.entry("estimate", OrderOperations::estimate),
                Map.entry("shuffle", new ShuffleOperation()),
                Map.entry("hanoi.solve", (request, budget, items) -> tower.solve(request, budget)),
                Map.entry("hanoi.move", (request, budget, items) -> tower.move(request, budget)),
                Map.entry("hanoi.state", (request, budget, items) -> tower.state(request, budget)),
                Map.entry("hanoi.moves", tower::moves),
                Map.entry("hanoi.distance", (request, budget, items) -> TowerOperations.distance(request, budget)),
                Map.entry("hanoi.check", (request, budget, items) -> TowerOperations.check(request, budget)),
                Map.entry("hanoi.puzzles", (request, budget, items) -> TowerOperations.puzzles(request, budget)));
    }
}
