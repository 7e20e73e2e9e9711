package clocktower.formats.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.Numbers;
import clocktower.common.StoppedException;
import clocktower.formats.Input;
import clocktower.problem.Cell;
import java.nio.charset.Charset;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class TableTest {
    private static final Header WITH = new Header(Header.Presence.WITH, List.of());

    /** A slash stands for a line end. */
    private static Table read(String text) {
        return read(text, Header.UNKNOWN);
    }

    private static Table read(String text, Header header) {
        return Table.read(
                Input.of("t.csv", text.replace('/', '\n').getBytes(UTF_8)),
                header,
                Integer.MAX_VALUE,
                Budget.untimed());
    }

    /** The names, and then each row, with numbers by their value. */
    static String meaning(Table table) {
        return table.columns()
                + table.rows().stream()
                        .map(row -> row.stream()
                                .map(cell -> cell.number() == null ? cell.key() : Numbers.text(cell.number()))
                                .toList()
                                .toString())
                        .collect(Collectors.joining());
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "id,mass/007,1.5/x y,2000/z,-3/",
                "\uFEFFid;mass\r/007;1,5\r/x y;2000\r/z;\u22123",
                "id\tmass\r007\t1,5\rx y\t2.000\rz\t-3\r",
                "sep=;/id;mass/007;1,5/x y;2\u00A0000/z;-3/",
                "Rotor masses//id;mass/007;1,5/x y;2000/z;-3/",
                "Rotor 4, masses//id;mass/007;1,5/x y;2000/z;-3/",
                "Rotor 4, masses/id;mass/007;1.5/x y;2000/z;-3/",
                "Bob's masses,/,/id,mass/007,1.5/x y,2000/z,-3/,/,/",
                "# Exported: today, noon/# Source: lab/id,mass/007,1.5/x y,2000/z,-3/",
                "/,id,mass,//,007,1.5,/,x y,2000,/  /,z,-3,",
                " id , mass /007, \"1.5\" / \"x y\",\"2,000\"/z\u00A0,-3/",
                "```csv/id,mass/007,1.5/x y,2000/z,-3/```/",
                "id,mass/,(g)/007,1.5/x y,2000/z,-3/",
                "id,mass/007,1.5/id,mass/x y,2000/z,-3/",
                "id,mass/007,1.5/x y,2000/z,-3/Total,1998.5/"
            })
    void aTableAsItIsSavedMeansTheCleanOne(String text) {
        Table table = read(text);
        assertThat(meaning(table)).isEqualTo("[id, mass][7, 1.5][x y, 2000][z, -3]");
        assertThat(table.rows().get(0).get(0).text()).isEqualTo("007");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            name,avoid/P,R;S;T/Q,P;S;T        | [name, avoid][P, R;S;T][Q, P;S;T]
            name,avoid/P,R;S/Q,/R             | [name, avoid][P, R;S][Q, ][R, ]
            name;cast/x;a, b, c/y;a, d, e     | [name, cast][x, a, b, c][y, a, d, e]
            name/'80s hits/"Smith, J"/total   | [name]['80s hits][Smith, J][total]
            #,word/1,#tag/2,12" single        | [#, word][1, #tag][2, 12" single]
            ,word/0,x/1,y                     | [, word][0, x][1, y]
            a,b/"say ""hi"" now",1            | [a, b][say "hi" now, 1]
            a;b/x;1,250/y;2,500               | [a, b][x, 1.25][y, 2.5]
            h, cm;m, kg/1,5;6,25/2,5;7,5      | [h, cm, m, kg][1.5, 6.25][2.5, 7.5]
            mass/101,2/99,7/98,1              | [mass][101.2][99.7][98.1]
            word/apple/pear, ripe/plum        | [word][apple][pear, ripe][plum]
            sep=;/word/a,b/c                  | [word][a,b][c]
            a,b/x,"1,250"/y,"2,500"           | [a, b][x, 1,250][y, 2,500]
            """)
    void punctuationInCellsStaysThere(String text, String meaning) {
        assertThat(meaning(read(text, WITH))).isEqualTo(meaning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            /,,/                         | empty
            a,b/                         | no items
            1,2/3,4                      | add a row of names
            a,A/1,2                      | two columns are named 'A'
            a,b/1,2/3,4,5/6,7            | row 3 has '5' in column 3
            a,b/x,y/x,z/"Hi" I said,w     | row 4 has a stray quote
            %PDF-1.4/1 0 obj             | not a table
            Study/name,2019,2020/x,1,2/y,3,4 | may be a title or the only column name
            a,b/1,2/"3,4/5,6             | opens in row 3 is never closed
            a,b/"x" y,2                  | stray quote
            My words//word/apple/pear    | may be a title
            a,b/1,2/3,4//Source: lab     | 'Source: lab' in row 5 may be a note
            a,b,c/x,1,2/y,3,4//Source: Lee, 2019 | 'Source: Lee' in row 5 may be a note
            a,b,c/x,1,2/y,3,4//Times,in ms | 'Times' in row 5 may be a note
            a,b/x,1/y,2//Checked,by the lab/Saved,in May | 'Checked' in row 5 may be a note
            a,b,c/x,p,q/y,r,s//Made,by the lab in May | 'Made' in row 5 may be a note
            a,b,c/x,1,2/y,3,4/Note:,rounded | 'Note:' in row 4 may be a note
            id,mass/a,101,2/b,99,7       | needs quotes
            """)
    void aDoubtfulTableIsRefusedWithTheCause(String text, String cause) {
        assertThatThrownBy(() -> read(text))
                .isInstanceOf(BadInputException.class)
                .hasMessageContaining(cause);
    }

    @Test
    void readingStopsWithItsBudget() {
        Input table = Input.of("t.csv", "a,b\nx,1\ny,2\n".getBytes(UTF_8));
        Budget spent = Budget.untimed().withCancellation(() -> true);
        assertThatThrownBy(() -> Table.read(table, WITH, 9, spent)).isInstanceOf(StoppedException.class);
        assertThatThrownBy(() -> EdgeList.read(table, Header.Presence.WITH, "g", false, warning -> {}, spent))
                .isInstanceOf(StoppedException.class);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            Title/a,b/1,2/3,4            | names are read from row 2
            a,b/w,g/x,1/y,2/z,3          | 'g' in row 2 is not a number
            a,b/,g/x,1/y,2/z,3           | row 2 is taken for the columns' units
            a,b/x,"1,250"/y,7            | decimals or thousands
            a,b/x,1/a,b/y,2              | row 3 repeats the column names
            a,b,c/x,1,2/y,3,4/Draft      | 'Draft' in row 4 stands alone
            a,b,c/x,1,2/y,3,4//filler,5  | 'filler' in row 5 has fewer cells
            a,b/x,1/y,2/Total,3          | row 4 holds the totals
            a,b/x,4/y,2/Total,3          | row 4 is read as an item
            a,,b/x,1,2/y,3,4             | column B has no name in row 1, and is called c2
            a,b,,/x,1,,/y,2,,check       | 'check' in D3 is taken for a note
            """)
    void whatIsLeftOutOrDoubtfulGetsAWarning(String text, String warning) {
        assertThat(read(text).warnings()).singleElement().asString().contains(warning);
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "UTF-16", "x-UTF-16LE-BOM", "windows-1252"})
    void accentsSurviveEachEncoding(String encoding) {
        for (String name : List.of(
                "Jos\u00E9",
                "M\u00FCller",
                "Gr\u00F6\u00DFe",
                "\u00C5sa",
                "Fran\u00E7ois",
                "\u00E9t\u00E9",
                "O\u2019Neil",
                "5 \u20AC",
                "Zo\u00EB \u2013 S\u00F8ren",
                "\u00C9milie",
                "cora\u00E7\u00E3o",
                "20\u00B0",
                "\u00B5m",
                "Bj\u00F6rk M\u00E4\u00E4tt\u00E4")) {
            byte[] saved = ("name,n\n" + name + ",1\nAnn,2\n").getBytes(Charset.forName(encoding));
            assertThat(Table.read(Input.of("t.csv", saved)).rows().get(0).get(0))
                    .isEqualTo(Cell.of(name));
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"UTF-8", "windows-1252"})
    void anAccentInTheLastByteOfALongFileCounts(String encoding) {
        String text = "x\n".repeat(50_000) + "\u00E9";
        assertThat(Input.of("t", text.getBytes(Charset.forName(encoding))).text())
                .isEqualTo(text);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            id,op/1,minus/2,times/3,sum               | [id, op][1, minus][2, times][3, sum]
            word,id/cat,1/dog,2/total,3               | [word, id][cat, 1][dog, 2][total, 3]
            s,m/A,3.33/B,3.33/C,3.33/Total,10.00      | [s, m][A, 3.33][B, 3.33][C, 3.33]
            s,m/A,3:25/B,3:40/Total,7:05              | [s, m][A, 3:25][B, 3:40]
            s,m/A,33%/B,33%/C,33%/Total,100%          | [s, m][A, 33%][B, 33%][C, 33%]
            ,word,,note/1,oak,1.5,x/2,elm,2.5,y       | [, word, c3, note][1, oak, 1.5, x][2, elm, 2.5, y]
            word,/cat,1/dog,2/owl,3                   | [word, c2][cat, 1][dog, 2][owl, 3]
            a,b,/x,1,/y,2,check/z,3,                  | [a, b][x, 1][y, 2][z, 3]
            a,b,,Notes/x,1,,/y,2,,                    | [a, b][x, 1][y, 2]
            a,b,,/x,1,,see/y,2,,the/,,,manual         | [a, b][x, 1][y, 2]
            ,,a,b/check,,x,1/,,y,2                    | [a, b][x, 1][y, 2]
            Made,by,/on,Monday,/a,b,c/x,1,2/y,3,4     | [a, b, c][x, 1, 2][y, 3, 4]
            a,,b/x,,1/y,,                             | [a, b][x, 1][y, ]
            """)
    void itemsAreToldFromTotalsAndNotes(String text, String meaning) {
        assertThat(meaning(read(text))).isEqualTo(meaning);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '~', textBlock = """
            TRUE/False/NA       | [TRUTH, TRUTH, TEXT]
            cat/true/dog        | [TEXT, TEXT, TEXT]
            RED/TRUE            | [TEXT, TEXT]
            abc/TRUE/1          | [TEXT, TRUTH, NUMBER]
            0.50//007/+44/-2    | [NUMBER, EMPTY, TEXT, TEXT, NUMBER]
            " 1"/" "/ 1         | [TEXT, TEXT, NUMBER]
            """)
    void eachCellHasItsOwnType(String cells, String types) {
        Table table = read("id,x/a," + cells.replace("/", "/a,"));
        assertThat(table.rows().stream().map(row -> row.get(1).type()).toList()).hasToString(types);
    }

    @Test
    void aPictureIsNotATable() {
        assertThatThrownBy(() -> read("\u0089PNG/\0\0")).hasMessageContaining("not a table");
    }

    @Test
    void theSeparatorIsRemembered() {
        assertThat(List.of("a;b/1;2", "a\tb/1\t2", "a,b/1,2", "a/x"))
                .map(text -> read(text, WITH).separator())
                .containsExactly(';', '\t', ',', ',');
    }

    @Test
    void aTablePastALimitIsRefused() {
        assertThatThrownBy(() -> read("x,".repeat(Table.MAX_COLUMNS + 1))).hasMessageContaining("too many columns");
        assertThatThrownBy(() -> read("x,".repeat(20_000))).hasMessageContaining("too many columns");
        assertThatThrownBy(() -> read("x,".repeat(1000) + "/x,x".repeat(2001))).hasMessageContaining("too many cells");
        assertThatThrownBy(() -> Table.read(Input.of("t", "x\n".repeat(9).getBytes(UTF_8)), WITH, 5, Budget.untimed()))
                .hasMessageContaining("too many items; the limit is 5");
        assertThatThrownBy(() -> Input.of("t", new byte[Input.MAX_BYTES + 1])).hasMessageContaining("too large");
    }
}
