package clocktower.service.page;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.formats.Input;
import clocktower.formats.rules.Model;
import clocktower.formats.rules.RuleReader;
import clocktower.service.Request;
import clocktower.solve.Checker;
import clocktower.solve.Method;
import clocktower.solve.Solver;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * A problem as it was typed in the page.
 *
 * @param files the uploads and the examples, by name. The rules can reach nothing else
 */
record Source(String rules, Map<String, byte[]> files) {
    static Source read(Request request, Map<String, byte[]> examples) {
        return new Source(request.text("rules"), files(request, examples));
    }

    static Map<String, byte[]> files(Request request, Map<String, byte[]> examples) {
        Map<String, byte[]> files = new HashMap<>(examples);
        files.putAll(request.map("files", Request::bytes));
        return files;
    }

    Model model(Budget budget) {
        return model(Map.of(), budget);
    }

    /** With other values for some of the names that the rules define. */
    Model model(Map<String, Long> values, Budget budget) {
        RuleReader reader = new RuleReader().statements("rules", rules, this::open);
        values.forEach((name, value) -> reader.define(name, value.toString()));
        return reader.read(budget);
    }

    Input open(String name) {
        return Optional.ofNullable(files.get(name))
                .map(contents -> Input.of(name, contents))
                .orElseThrow(() -> new BadInputException(
                        "the page has not been given a file \"" + name + "\"; choose it, or drop it here"));
    }

    static Solver solver(Model model, Method method, Budget budget) {
        return model.apply(problem -> Solver.of(problem, budget))
                .using(method == Method.AUTO ? Method.DEPTH_FIRST : method);
    }

    /** Likely slips. Refuses rules that have no meaning. */
    static List<String> warnings(Model model) {
        return Stream.concat(model.warnings().stream(), model.apply(Checker::of).warnings().stream())
                .toList();
    }
}
