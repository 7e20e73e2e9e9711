package clocktower.service.page;

import clocktower.formats.rules.Model;
import clocktower.problem.Cell;
import clocktower.problem.Items;
import clocktower.problem.Rule;
import clocktower.service.JsonObject;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/**
 * What the Search view shows of each distinct row: its name if it has one, and the columns that the rules read.
 *
 * @param columns the headings; none for plain numbers and words
 */
record Labels(List<String> columns, List<List<String>> rows) {
    /** A text is matched whole, so that the words in it are not taken for names. */
    private static final Pattern TOKEN = Pattern.compile("\"[^\"]*\"|'[^']*'|`(?:[^`]|``)*`|[\\p{L}\\p{M}\\p{N}_]+");

    JsonObject json() {
        return new JsonObject().put("columns", columns).put("rows", rows);
    }

    static Labels of(Model model) {
        Items items = model.problem().items();
        Set<String> words = model.problem().rules().stream()
                .map(Rule::text)
                .flatMap(text -> TOKEN.matcher(text).results())
                .map(MatchResult::group)
                .map(word -> word.replaceAll("^`|`$", "").replace("``", "`").toLowerCase(Locale.ROOT))
                .collect(Collectors.toSet());
        List<Integer> read = IntStream.range(0, items.columns().size())
                .filter(column -> words.contains(items.columns().get(column).toLowerCase(Locale.ROOT)))
                .boxed()
                .toList();
        List<Cell> first = items.rows().stream().map(row -> row.get(0)).toList();
        boolean named =
                read.isEmpty() || first.stream().map(Cell::text).distinct().count() == first.size();
        List<Integer> shown = IntStream.range(0, items.columns().size())
                .filter(column -> (column == 0 && named) || read.contains(column))
                .boxed()
                .toList();
        return new Labels(
                items.isTable() ? shown.stream().map(items.columns()::get).toList() : List.of(),
                items.rows().stream()
                        .map(row -> shown.stream().map(row::get).map(Cell::text).toList())
                        .toList());
    }
}
