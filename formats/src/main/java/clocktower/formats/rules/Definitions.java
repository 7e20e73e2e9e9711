package clocktower.formats.rules;

import clocktower.formats.internal.Words;
import clocktower.formats.internal.grammar.RulesParser;
import clocktower.formats.internal.grammar.RulesParser.ExprContext;
import clocktower.formats.internal.grammar.RulesParser.LetContext;
import clocktower.formats.internal.grammar.RulesParser.LookupContext;
import clocktower.formats.internal.grammar.RulesParser.NameContext;
import clocktower.formats.internal.grammar.RulesParser.NamedContext;
import clocktower.formats.tables.EdgeList;
import clocktower.formats.tables.MatrixReader;
import clocktower.problem.Expr;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.ParserRuleContext;
import org.jspecify.annotations.Nullable;

/** What {@code let} makes that can be called: formulas, matrices and graphs. All go by their names in lower case. */
final class Definitions {
    /** The parser nests so many of its rules in each bracket or call, and one more is counted for entering a formula. */
    private static final int LEVELS_PER_CALL = 9;

    /** @param parameters in lower case */
    record Macro(Script script, List<String> parameters, ExprContext body) {}

    private final Map<String, Macro> formulas = new LinkedHashMap<>();
    private final Map<String, Expr.Lookup> lookups = new HashMap<>();

    @Nullable
    Macro formula(String name) {
        return formulas.get(Words.lower(name));
    }

    Expr.@Nullable Lookup lookup(String name) {
        return lookups.get(Words.lower(name));
    }

    List<String> names() {
        return Stream.concat(formulas.keySet().stream(), lookups.keySet().stream())
                .toList();
    }

    void addFormula(Script script, LetContext let) {
        if (let.lookup() != null) {
            throw script.at(let.parameters())
                    .error("a table takes no parameters; write 'let NAME = "
                            + let.lookup().kind.getText() + " ...', and call it with two names");
        }
        List<String> parameters = new ArrayList<>();
        for (NameContext parameter : let.parameters().name()) {
            String name = Words.lower(parameter.getText());
            if (parameters.contains(name) || parameter.start.getType() == RulesParser.QUOTED_NAME) {
                throw script.at(parameter).error("each parameter needs a plain word of its own");
            }
            parameters.add(name);
        }
        formulas.put(freeName(script, let), new Macro(script, parameters, let.expr()));
    }

    void addLookup(Script script, LetContext let, Reading reading) {
        LookupContext node = let.lookup();
        String name = let.name().getText();
        int kind = node.kind.getType();
        lookups.put(
                freeName(script, let),
                TableFiles.read(
                        script,
                        node.table(),
                        reading,
                        (input, header) -> kind == RulesParser.MATRIX
                                ? MatrixReader.read(
                                        input, header.presence(), name, reading.warnings::add, reading.budget)
                                : EdgeList.read(
                                        input,
                                        header.presence(),
                                        name,
                                        kind == RulesParser.ARCS,
                                        reading.warnings::add,
                                        reading.budget)));
    }

    private static String freeName(Script script, LetContext let) {
        String name = Words.lower(let.name().getText());
        if (Functions.isKnown(name)) {
            throw script.at(let.name()).error(Words.quoted(name) + " is a function already; choose another name");
        }
        return name;
    }

    /** Refuses a formula that calls itself, directly or through others, whether or not a rule uses it. */
    void requireNoRecursion() {
        Set<String> cleared = new HashSet<>();
        formulas.forEach((name, formula) -> visit(formula, formula.body(), new ArrayList<>(List.of(name)), cleared, 0));
    }

    private void visit(Macro within, ParserRuleContext node, List<String> callers, Set<String> cleared, int depth) {
        if (node instanceof NamedContext named && named.call != null) {
            String name = Words.lower(named.name().getText());
            Macro called = formulas.get(name);
            Place place = within.script().at(named);
            if (callers.contains(name)) {
                List<String> between = callers.subList(callers.indexOf(name) + 1, callers.size());
                throw place.error(
                        Words.quoted(name) + " calls itself"
                                + (between.isEmpty() ? "" : " through " + Words.listed(between))
                                + ", and a formula cannot; for a value that runs along the order, use a 'column' with 'previous'");
            } else if (called != null && !cleared.contains(name)) {
                if (depth > LEVELS_PER_CALL * RuleReader.MAX_NESTING) {
                    throw place.error(Expressions.TOO_DEEP);
                }
                callers.add(name);
                visit(called, called.body(), callers, cleared, depth + 1);
                cleared.add(callers.remove(callers.size() - 1));
            }
        }
        for (ParserRuleContext child : node.getRuleContexts(ParserRuleContext.class)) {
            visit(within, child, callers, cleared, depth + 1);
        }
    }
}
