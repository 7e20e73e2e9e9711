package clocktower.bench;

import clocktower.bench.peers.Peer;
import clocktower.bench.peers.Work;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Random;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Every race. */
record Rows(Programs programs) {
    /** A program that was written for one job runs to its end, unless it takes so many times as long as we do. */
    private static final double WIDE_LEAD = 10;

    // Designs at the sizes of real studies: 256, 240, 240 and 1,440 trials.
    private static final String TRANSITIONS = "line of 1..4 times 64; balance every 2: a, b";
    private static final String RUNS = "line of cross(ink in 1..4, kind in 1..2) times 30;"
            + " runs of kind: length <= 3; runs of ink: length <= 2";
    private static final String BLOCKS = "line of cross(block in 1..5, side in 1..2, kind in 1..2) times 12;"
            + " within block: runs of kind: length <= 3; within block: runs of side: length <= 3";
    private static final String TWO_BACK = "line of 1..10 times 24; require total(every 3: a == c) == 72";
    private static final String LAGS = "line of 1..720 times 2; keep 10..50 between same value";

    List<Row> all() {
        return Stream.concat(ofTheCommand().stream(), pythonGrading().stream()).toList();
    }

    private List<Row> ofTheCommand() {
        return List.of(
                new Row("clock-19", "clock 19/32", clock(19, 32), peers(Work.CLOCK, 19, 32, Peer.values()), 200),
                count(Work.COSTAS, 13, 20, Peer.values()),
                count(Work.LANGFORD, 12, 20, Peer.values()),
                count(Work.GRACEFUL, 16, 20, Peer.values()),
                againstOneIdea(Work.QUEENS, 16, programs.baselineInC("queens_baseline", 16)),
                againstOneIdea(Work.PRIME_CIRCLES, 34, programs.baselineInC("circles_baseline", 17)),
                againstOneIdea(Work.LANGFORD, 15, programs.baselineInC("langford_baseline", 15)),
                againstOneIdea(Work.SQUARE_SUMS, 60, programs.baselineInC("square_sums_baseline", 60)),
                clockBaseline("bound", 17, 29),
                clockBaseline("tuned", 21, 35),
                clockBaseline("tuned", 24, 39),
                new Row("clock-27", "clock 27/44", clock(27, 44), List.of(), 0),
                new Row("clock-29", "clock 29/47", clock(29, 47), List.of(), 0),
                leastSums(),
                face(31, 50),
                face(38, 60),
                new Row(
                        "hanoi-20",
                        "`hanoi 20` to a file",
                        programs.ours("hanoi", 20),
                        programs.baselineInC("hanoi_baseline", 20),
                        0),
                printing(28),
                printing(30),
                fourRods("four-rods", "four-rod distance, 16 disks", "2324424311133211", "2441444423212334"),
                randomPair(16, 1),
                randomPair(16, 2),
                randomPair(16, 3),
                randomPair(20, 1),
                randomPair(21, 1),
                new Row(
                        "start-up",
                        "`hanoi 4`",
                        programs.ours("hanoi", 4).answering(null),
                        List.of(programs.emptyJava()),
                        0),
                new Row(
                        "start-up-count",
                        "a count of four items",
                        programs.ours("count", "-e", "line of 1..4").answering(null),
                        List.of(programs.emptyJava()),
                        0),
                grading(),
                study("transitions", 40, TRANSITIONS),
                study("transitions", 400, TRANSITIONS),
                study("runs", 40, RUNS),
                study("runs", 400, RUNS),
                study("blocks", 40, BLOCKS),
                study("blocks", 400, BLOCKS),
                study("two-back", 40, TWO_BACK),
                study("two-back", 400, TWO_BACK),
                study("lags", 24, LAGS),
                study("lags", 240, LAGS),
                new Row(
                        "million-disks",
                        "`hanoi 1000000 --count`",
                        programs.ours("hanoi", 1_000_000, "--count"),
                        List.of(),
                        0));
    }

    private Row count(Work work, int n, double lead, Peer... peers) {
        String name = work.name().toLowerCase(Locale.ROOT).replace('_', '-');
        Entrant ours = programs.ours("count", "-e", work.rules(), "-D", "n=" + n);
        return new Row(name + "-" + n, name.replace('-', ' ') + " " + n, ours, peers(work, n, 0, peers), lead);
    }

    /** A count against a program that was written for it alone. */
    private Row againstOneIdea(Work work, int n, List<Entrant> baseline) {
        Row alone = count(work, n, 0);
        return new Row(alone.name(), alone.work(), alone.ours(), baseline, WIDE_LEAD);
    }

    private Row study(String name, int participants, String rules) {
        Entrant ours = programs.ours("shuffle", "-e", rules, "-n", participants, "--seed", 1);
        return new Row(
                "study-" + name + "-" + participants,
                participants + " orders with " + name,
                ours.answering(null),
                List.of(),
                0);
    }

    private Row clockBaseline(String mode, int n, int maxSum) {
        return new Row(
                "clock-" + n,
                "clock " + n + "/" + maxSum,
                clock(n, maxSum),
                programs.clockBaseline(mode, n, maxSum),
                WIDE_LEAD);
    }

    private Row leastSums() {
        Entrant ours = programs.ours("clock", "--table", "3..38", "--least").answering(null);
        return new Row(
                "least-sums",
                "least sums for 3..38, against 33/52 alone",
                ours,
                programs.clockBaseline("tuned", 33, 52),
                WIDE_LEAD);
    }

    /** Any face will do, so the answer is whether it is one. */
    private Row face(int n, int maxSum) {
        UnaryOperator<String> judge = output -> isFace(output, n, maxSum) ? "a valid face" : "not a face: " + output;
        Entrant ours = programs.ours("clock", n, "--max-sum", maxSum, "--list", "--limit", 1);
        Entrant rival = programs.peer(Peer.CP_SAT, Work.FACE, n, maxSum);
        return new Row(
                "face-" + n,
                "one face at " + n + "/" + maxSum,
                ours.answering(judge),
                List.of(rival.answering(judge)),
                WIDE_LEAD);
    }

    private Row printing(int disks) {
        List<Entrant> rivals = programs.baselineInC("hanoi_baseline", disks).stream()
                .map(rival -> rival.writingTo(null))
                .toList();
        return new Row(
                "hanoi-" + disks,
                "`hanoi " + disks + " >/dev/null`",
                programs.ours("hanoi", disks).writingTo(null),
                rivals,
                WIDE_LEAD);
    }

    /** The largest disk is away from its goal, or the pair would be one of fewer disks. */
    private Row randomPair(int disks, int seed) {
        var random = new Random(seed);
        return fourRods(
                "four-rods-" + disks + "-" + seed,
                "four-rod distance, random pair " + seed + " of " + disks + " disks",
                "1" + randomRods(disks - 1, random),
                "4" + randomRods(disks - 1, random));
    }

    private static String randomRods(int disks, Random random) {
        return random.ints(disks, 1, 5).mapToObj(Integer::toString).collect(Collectors.joining());
    }

    /** The baseline ends at 16 disks. */
    private Row fourRods(String name, String work, String start, String goal) {
        Entrant ours = programs.ours("hanoi", "--rods", 4, "--start", start, "--goal", goal, "--count");
        return start.length() > 16
                ? new Row(name, work, ours, List.of(), 0)
                : new Row(name, work, ours, programs.baselineInC("four_rods_baseline", start, goal), WIDE_LEAD);
    }

    private Row grading() {
        Path list = programs.scratch().resolve("moves");
        Entrant printer = new Entrant(
                "printing them to a file", programs.ours("hanoi", 24).command(), list, null);
        Entrant ours = programs.ours("hanoi", "check", 24, list);
        return new Row("grading", "grading the moves of `hanoi 24`", ours, List.of(printer), 0).after(printer);
    }

    private List<Row> pythonGrading() {
        Path batch = programs.scratch().resolve("answers.jsonl");
        Entrant command = new Entrant(
                "`hanoi check --batch`",
                programs.ours("hanoi", "check", "--batch", batch).command(),
                null,
                null);
        String work = "10,000 answers graded from Python, one call each";
        return programs.python("grading.py", batch).stream()
                .map(ours -> new Row("python-grading", work, ours.answering(null), List.of(command), 0)
                        .after(programs.python("grading.py").get(0).writingTo(batch)))
                .toList();
    }

    private Entrant clock(int n, int maxSum) {
        return programs.ours("clock", n, "--max-sum", maxSum, "--json")
                .answering(json -> json.replaceFirst("(?s).*\"count\":\"(\\d+)\".*", "$1"));
    }

    private List<Entrant> peers(Work work, int n, int maxSum, Peer... peers) {
        return Stream.of(peers)
                .map(peer -> programs.peer(peer, work, n, maxSum))
                .toList();
    }

    static boolean isFace(String text, int n, int maxSum) {
        int[] x = Stream.of(text.strip().split("\\D+"))
                .mapToInt(Integer::parseInt)
                .toArray();
        return Arrays.equals(
                        IntStream.of(x).sorted().toArray(),
                        IntStream.rangeClosed(1, n).toArray())
                && IntStream.range(0, n).allMatch(i -> x[i] + x[(i + 1) % n] + x[(i + 2) % n] <= maxSum);
    }
}
