package clocktower.internal.constraint.balance;

import clocktower.internal.automaton.Automaton;
import clocktower.internal.automaton.Path;
import clocktower.internal.automaton.StateReader;
import clocktower.internal.automaton.StateWriter;
import clocktower.internal.automaton.ValueStream;
import clocktower.internal.model.KindClasses;
import java.util.Arrays;

/** Counts each combination, and cuts once the open members cannot bring the rarest within one of the commonest. */
final class BalanceAutomaton extends Automaton {
    private final ValueStream stream;

    /** By id: its combination, or -1 if it is not counted. */
    private final int[] numberOfId;

    private final boolean allCount;
    private final int bits;

    /** By length and combination. */
    private final int[][] counts;

    BalanceAutomaton(Path path, String rule, ValueStream stream, int[] numberOfId, int combinations, long members) {
        super(path, rule);
        this.stream = stream;
        this.numberOfId = numberOfId;
        allCount = Arrays.stream(numberOfId).allMatch(number -> number >= 0);
        bits = KindClasses.bitsFor(members / combinations + 2);
        counts = new int[path.size + 1][combinations];
    }

    @Override
    public boolean checks(int place) {
        return true;
    }

    @Override
    public boolean admits() {
        int[] now = counts[path.length];
        System.arraycopy(counts[path.length - 1], 0, now, 0, now.length);
        for (int closed = stream.advance() - 1; closed >= 0; closed--) {
            int number = numberOfId[stream.id(closed)];
            if (number >= 0) {
                now[number]++;
            }
        }
        return spare() >= 0;
    }

    /** The open members that are not needed to raise the rare combinations to the least count that all must reach. */
    private long spare() {
        int[] now = counts[path.length];
        boolean whole = path.length == path.size;
        long total = allCount && !whole ? stream.fewestOpen() : 0;
        int most = 0;
        for (int count : now) {
            total += count;
            most = Math.max(most, count);
        }
        long floor = Math.max(most - 1, total / now.length);
        long spare = whole ? 0 : stream.mostOpen();
        for (int count : now) {
            spare -= Math.max(0, floor - count);
        }
        return spare;
    }

    @Override
    public boolean readsUsed() {
        return stream.readsUsed();
    }

    @Override
    public void save(StateWriter out) {
        stream.save(out);
        for (int count : counts[path.length]) {
            out.put(count, bits);
        }
    }

    @Override
    public void load(StateReader in) {
        stream.load(in);
        Arrays.setAll(counts[path.length], number -> (int) in.get(bits));
    }

    @Override
    public String explain() {
        int[] now = counts[path.length];
        return "one combination has come " + Arrays.stream(now).max().orElseThrow() + " times and another "
                + Arrays.stream(now).min().orElseThrow() + ", and the open places cannot even them out";
    }
}
