package clocktower.formats.rules;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.formats.internal.Words;
import clocktower.formats.internal.grammar.RulesParser;
import clocktower.formats.internal.grammar.RulesParser.FurtherContext;
import clocktower.formats.internal.grammar.RulesParser.ItemsContext;
import clocktower.formats.internal.grammar.RulesParser.LetContext;
import clocktower.formats.internal.grammar.RulesParser.ObjectiveContext;
import clocktower.formats.internal.grammar.RulesParser.StatementContext;
import clocktower.formats.internal.grammar.RulesParser.SymmetryContext;
import clocktower.formats.internal.grammar.RulesParser.UpToContext;
import clocktower.problem.Expr;
import clocktower.problem.Items;
import clocktower.problem.Objective;
import clocktower.problem.PlaceColumn;
import clocktower.problem.Problem;
import clocktower.problem.Rule;
import clocktower.problem.RuleException;
import clocktower.problem.Scope;
import clocktower.problem.SetRule;
import clocktower.problem.Study;
import clocktower.problem.Symmetry;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.antlr.v4.runtime.Token;
import org.jspecify.annotations.Nullable;

/** Makes one problem of parsed statements. Values come first and items next, wherever they were written. */
final class Assembler {
    private record Statement<T extends StatementContext>(Script script, T node) {
        Place place() {
            return script.at(node);
        }
    }

    private final List<Statement<StatementContext>> statements = new ArrayList<>();
    private final List<String> texts;
    private final Reading reading;

    /** A value that takes the objective's place. */
    private final @Nullable Script measured;

    Assembler(List<Script> scripts, @Nullable Script measured, @Nullable GivenItems given, Budget budget) {
        this.measured = measured;
        reading = new Reading(budget);
        texts = scripts.stream().map(Script::text).toList();
        scripts.forEach(this::add);
        reading.given = given;
        if (given != null && all(ItemsContext.class).isEmpty()) {
            add(new Script(GivenItems.NAME, GivenItems.STATEMENT, unused -> {
                throw new AssertionError("it names no file");
            }));
        }
    }

    private void add(Script script) {
        for (StatementContext node : script.parse(RulesParser::script).statement()) {
            statements.add(new Statement<>(script, node));
        }
    }

    /**
     * Builds the problem.
     *
     * @param definitions texts by name, as {@code -D} gives them
     * @param files the rules files that were read
     */
    Model assemble(Map<String, String> definitions, List<Path> files) {
        definitions.forEach(this::define);
        declare(Set.copyOf(reading.constants.keySet()));
        Statement<ItemsContext> first =
                atMostOne(ItemsContext.class, "items are given once; put commas between sources");
        if (first == null) {
            throw new BadInputException(
                    "there are no items; give them as in 'line of 1..8' or 'ring of file \"people.csv\"'");
        }
        reading.columnsNamed =
                ColumnNames.in(statements.stream().map(Statement::node).toList(), reading.constants.keySet());
        Sources sources = new Sources(first.script(), reading, first.node());
        Items items = sources.items(first.node());
        reading.items = items;
        boolean isRing = first.node().RING() != null;
        List<PlaceColumn> columns =
                Stream.concat(places(items).stream(), columns().stream()).toList();
        if (reading.given != null && !reading.givenAreUsed) {
            throw first.place().error("this leaves out the items that were given; name them as in 'ring of items'");
        }
        reading.bare = new Problem(items, isRing, Symmetry.NONE, List.of(), null, columns);
        Problem problem = new Problem(items, isRing, symmetry(isRing), rules(), objective(), columns);
        for (String name : definitions.keySet()) {
            if (!reading.mentioned.contains(Words.lower(name))) {
                List<String> others = reading.constants.keySet().stream()
                        .filter(reading.mentioned::contains)
                        .toList();
                reading.warnings.add("-D " + name + " is not used by any statement" + Words.suggestion(name, others));
            }
        }
        List<Path> inputs = Stream.concat(
                        files.stream(), reading.tables.values().stream().flatMap(table -> table.path().stream()))
                .toList();
        return new Model(
                study(problem, first.node().FROM() != null),
                sources.format(items).withColumnsOf(problem),
                inputs,
                new Model.Origin(texts, definitions, reading.tables),
                reading);
    }

    /** A value that begins as a number or a quoted text does is an expression; anything else is a word. */
    private void define(String name, String value) {
        String origin = "-D " + Words.shortened(name);
        if (!name.matches("[\\p{L}_][\\p{L}\\p{M}\\d_]*") || Vocabulary.slot(name) >= 0) {
            throw new BadInputException(origin + ": a name is a plain word, and not one of a to h, which are items");
        }
        if (value.isBlank()) {
            throw new BadInputException(origin + " has no value; write -D " + name + "=12");
        }
        Expr meaning = Expr.text(Words.tidy(value));
        if (value.matches("(?s)\\s*(?:[\"'].*|[-+\u2212(]*\\.?\\d(?!.*\\.\\p{L}+$).*)")) {
            Script script = new Script(origin, value, unused -> {
                throw new AssertionError("an expression names no file");
            });
            meaning = new Constants(script, reading)
                    .value(script.parse(RulesParser::definition).expr());
        }
        reading.constants.put(Words.lower(name), meaning);
    }

    private void declare(Set<String> overridden) {
        all(LetContext.class).stream()
                .filter(let -> let.node().parameters() != null)
                .forEach(let -> reading.definitions.addFormula(let.script(), let.node()));
        reading.definitions.requireNoRecursion();
        Set<String> declared = new HashSet<>();
        for (Statement<LetContext> let : all(LetContext.class)) {
            Place place = let.script().at(let.node().name());
            String name = Words.lower(place.text());
            if (Vocabulary.slot(name) >= 0 || place.first().getType() == RulesParser.QUOTED_NAME) {
                throw place.error("'let' needs a plain word, and not one of a to h, which are a window's items");
            }
            if (!declared.add(name)) {
                throw place.error(Words.quoted(place.text()) + " already has a value; to override it, use -D");
            }
            reading.mentioned.add(name);
            if (let.node().parameters() != null || let.node().lookup() != null) {
                if (overridden.contains(name)) {
                    throw place.error("-D gives values, so it cannot override " + Words.quoted(place.text())
                            + "; give the value or the file's name a 'let' of its own");
                } else if (let.node().lookup() != null) {
                    reading.definitions.addLookup(let.script(), let.node(), reading);
                }
            } else if (!overridden.contains(name)) {
                reading.constants.put(
                        name,
                        new Constants(let.script(), reading).value(let.node().expr()));
            }
        }
    }

    private Symmetry symmetry(boolean isRing) {
        boolean rotates = false;
        boolean mirrors = false;
        for (Statement<UpToContext> upTo : all(UpToContext.class)) {
            for (SymmetryContext word : upTo.node().symmetry()) {
                rotates |= word.ROTATION() != null;
                mirrors |= word.MIRROR() != null;
                if (rotates && !isRing) {
                    throw upTo.script().at(word).error("rotation needs a ring; write 'ring of' in place of 'line of'");
                }
            }
        }
        if (rotates) {
            return mirrors ? Symmetry.ROTATION_AND_MIRROR : Symmetry.ROTATION;
        }
        return mirrors ? Symmetry.MIRROR : Symmetry.NONE;
    }

    private List<Rule> rules() {
        List<Rule> rules = new ArrayList<>();
        for (Statement<StatementContext> statement : statements) {
            Rule rule = new RuleBuilder(statement.script(), reading).rule(statement.node());
            if (rule != null) {
                rules.add(rule);
            }
        }
        return rules;
    }

    private List<PlaceColumn> places(Items items) {
        Statement<RulesParser.PlacesContext> given =
                atMostOne(RulesParser.PlacesContext.class, "places are given once; put commas between sources");
        if (given == null) {
            return List.of();
        }
        reading.columnsNamed = reading.columnsNamed.stream()
                .map(name -> name.replaceFirst("(?i)^" + PlaceColumn.PREFIX, ""))
                .toList();
        Items table =
                new Sources(given.script(), reading, given.node(), given.node().source()).all();
        try {
            List<PlaceColumn> columns = PlaceColumn.ofPlaces(table, items.places(), text(given));
            columns.forEach(column -> reading.further.add(column.name()));
            return columns;
        } catch (BadInputException misfit) {
            throw given.place().error(String.valueOf(misfit.getMessage()));
        }
    }

    /** All names are known first, so that a column which reads a later one is told so. */
    private List<PlaceColumn> columns() {
        List<Statement<FurtherContext>> all = all(FurtherContext.class);
        int first = reading.further.size();
        for (Statement<FurtherContext> each : all) {
            Token token = each.node().column().start;
            String name = Words.tidy(Script.unquote(token));
            Place place = each.script().at(token);
            boolean taken = Vocabulary.slot(name) >= 0
                    || name.equalsIgnoreCase("pos")
                    || reading.constants.containsKey(Words.lower(name));
            if (name.isEmpty() || (taken && token.getType() != RulesParser.QUOTED_NAME)) {
                throw place.error(Words.quoted(name) + " has another meaning; choose another name for the column");
            } else if (Items.column(reading.columns(), name) >= 0) {
                throw place.error("there is already a column " + Words.quoted(name) + "; choose another name");
            }
            reading.further.add(name);
        }
        List<PlaceColumn> columns = new ArrayList<>();
        for (Statement<FurtherContext> each : all) {
            Expr value = new Expressions(each.script(), reading, Vocabulary.InRule.of(Scope.every(1)))
                    .expr(each.node().expr());
            columns.add(new PlaceColumn(reading.further.get(first + columns.size()), value, text(each)));
        }
        return columns;
    }

    private Study study(Problem problem, boolean chooses) {
        Study study = Study.of(problem);
        for (Statement<StatementContext> statement : statements) {
            SetRule rule =
                    new SetRuleBuilder(statement.script(), reading).rule(statement.node(), problem.items(), chooses);
            try {
                study = rule == null ? study : study.with(rule);
            } catch (RuleException fault) {
                throw statement.place().error(fault.reason());
            }
        }
        return study;
    }

    private @Nullable Objective objective() {
        Statement<ObjectiveContext> goal = atMostOne(ObjectiveContext.class, "a problem has at most one objective");
        if (measured != null) {
            RulesParser.ExprContext node =
                    measured.parse(RulesParser::definition).expr();
            Place place = measured.at(node);
            reading.statements.putIfAbsent(place.text(), place);
            return new Objective(
                    false, new Expressions(measured, reading, Vocabulary.InRule.NO_SCOPE).expr(node), place.text());
        }
        if (goal == null) {
            return null;
        }
        Expr value = new Expressions(goal.script(), reading, Vocabulary.InRule.NO_SCOPE)
                .expr(goal.node().expr());
        return new Objective(goal.node().MAXIMIZE() != null, value, text(goal));
    }

    private String text(Statement<?> statement) {
        Place place = statement.place();
        reading.statements.putIfAbsent(place.text(), place);
        return place.text();
    }

    private <T extends StatementContext> @Nullable Statement<T> atMostOne(Class<T> kind, String otherwise) {
        List<Statement<T>> found = all(kind);
        if (found.size() > 1) {
            throw found.get(1).place().error(otherwise);
        }
        return found.isEmpty() ? null : found.get(0);
    }

    private <T extends StatementContext> List<Statement<T>> all(Class<T> kind) {
        List<Statement<T>> found = new ArrayList<>();
        for (Statement<StatementContext> statement : statements) {
            if (kind.isInstance(statement.node())) {
                found.add(new Statement<>(statement.script(), kind.cast(statement.node())));
            }
        }
        return found;
    }
}
