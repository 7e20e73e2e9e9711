package clocktower.bench.optima;

import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** A kind of ordering that people optimise, as Clocktower's rules. They read the matrix m.csv and the table items.csv. */
enum Shape {
    TOUR(
            "ring of file \"items.csv\"; up to rotation, mirror;"
                    + " minimize total(every 2: round(sqrt((a.x - b.x)^2 + (a.y - b.y)^2)))",
            40,
            100,
            300),
    DIRECTED_TOUR(Shape.MATRIX + "ring of file \"items.csv\"; up to rotation; " + Shape.ARCS, 30, 70, 150),
    PRECEDENCES(Shape.MATRIX + Shape.LINE + "pairs: m(a, b) != -1; " + Shape.ARCS, 20, 40, 80),
    TIME_WINDOWS(
            Shape.MATRIX + Shape.LINE + "at 1: id == 1;"
                    + " column t = if(pos == 1, 0, max(previous(t) + m(previous(id), id), open));"
                    + " every 1: t <= close; minimize total(at last: t + m(id, 1))",
            20,
            40,
            60),
    TARDINESS(Shape.LINE + "minimize total(every 1: w * max(0, before(sum(p)) + p - due))", 12, 40, 100),
    TALENT(
            Shape.LINE + "let hired(x) = before(sum(x)) + x > 0 and after(sum(x)) + x > 0;"
                    + " minimize total(every 1: days * (10 * hired(x0) + 4 * hired(x1) + 5 * hired(x2) + 5 * hired(x3)"
                    + " + 8 * hired(x4) + 30 * hired(x5) + 4 * hired(x6) + 20 * hired(x7)))",
            12,
            20,
            30),
    RANKING(Shape.MATRIX + Shape.LINE + "maximize total(pairs: m(a, b))", 20, 50, 120),
    ARRANGEMENT(Shape.MATRIX + Shape.LINE + "up to mirror; minimize total(pairs: m(a, b) * gap)", 10, 18, 50),
    CARS(
            Shape.LINE + "minimize total(every 2: sum(o0) > 1) + total(every 3: sum(o1) > 2)"
                    + " + total(every 3: sum(o2) > 1) + total(every 5: sum(o3) > 2) + total(every 5: sum(o4) > 1)",
            40,
            100,
            200),
    PLAYLIST(
            Shape.LINE + "minimize total(every 2: abs(a.bpm - b.bpm)"
                    + " + 4 * (min((a.key - b.key) % 12, (b.key - a.key) % 12) + (a.mode != b.mode)))",
            30,
            70,
            200);

    /** The pay of each actor for a day, and how many cars with each option may come among how many. */
    static final List<Integer> WAGES = List.of(10, 4, 5, 5, 8, 30, 4, 20);

    static final List<Integer> MOST = List.of(1, 2, 1, 2, 1);
    static final List<Integer> AMONG = List.of(2, 3, 3, 5, 5);

    private static final String MATRIX = "let m = matrix \"m.csv\"; ";
    private static final String LINE = "line of file \"items.csv\"; ";
    private static final String ARCS = "minimize total(every 2: m(a, b))";

    final String rules;

    @SuppressWarnings("ImmutableEnumChecker") // List.of
    final List<Integer> sizes;

    Shape(String rules, Integer... sizes) {
        this.rules = rules;
        this.sizes = List.of(sizes);
    }

    /** Null stands for no order. */
    boolean isBetter(@Nullable Long value, @Nullable Long other) {
        return value != null && (other == null || (maximizes() ? value > other : value < other));
    }

    boolean maximizes() {
        return this == RANKING;
    }

    String title() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
