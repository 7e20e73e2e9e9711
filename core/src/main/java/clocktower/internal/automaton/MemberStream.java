package clocktower.internal.automaton;

import clocktower.internal.model.MemberFunction;
import clocktower.internal.model.MemberLayout;
import clocktower.internal.model.MemberPlaces;
import clocktower.internal.model.MemberTable;
import clocktower.internal.semantics.Values;
import java.util.Arrays;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The values of members with fixed places. */
public final class MemberStream implements ValueStream {
    public final MemberHistory history;
    private final MemberFunction function;
    private final MemberLayout layout;
    private final int @Nullable [] ids;
    private final MemberFunction.Reader reader;
    private final Path path;
    private MemberPlaces[] closed = {};

    public MemberStream(MemberTable table, Path path) {
        this.path = path;
        function = table.function;
        layout = function.layout();
        ids = table.ids();
        reader = function.new Reader();
        history = new MemberHistory(path, function);
    }

    @Override
    public int advance() {
        history.advance();
        closed = layout.closing(path.length - 1);
        return closed.length;
    }

    @Override
    public int id(int index) {
        return id(closed[index]);
    }

    private int id(MemberPlaces member) {
        if (ids == null) {
            return Values.holds(reader.value(member, history.kindAt)) ? 1 : 0;
        }
        return ids[(int) function.code(member, history.kindAt)];
    }

    @Override
    public void save(StateWriter out) {
        history.save(out);
    }

    @Override
    public void load(StateReader in) {
        history.load(in);
    }

    @Override
    public boolean readsUsed() {
        return history.readsUsed();
    }

    @Override
    public long fewestOpen() {
        return layout.open(path.length);
    }

    @Override
    public long mostOpen() {
        return fewestOpen();
    }

    @Override
    public int[] placesGiving(int id) {
        return IntStream.range(0, path.length)
                .boxed()
                .flatMap(place -> Arrays.stream(layout.closing(place)))
                .filter(member -> id(member) == id)
                .flatMapToInt(member -> Arrays.stream(member.all()))
                .distinct()
                .sorted()
                .toArray();
    }
}
