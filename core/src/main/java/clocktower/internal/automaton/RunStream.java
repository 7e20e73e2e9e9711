package clocktower.internal.automaton;

import clocktower.internal.model.KindClasses;
import clocktower.internal.model.RunTable;
import java.util.stream.IntStream;

/** Follows the runs of a path. A ring's first run stays open until the end, where the last may join it. */
public final class RunStream implements ValueStream {
    private final RunTable table;
    private final Path path;
    private final int lengthBits;

    /** By the path's length: the length of its last run. */
    private final int[] current;

    /** Likewise for a ring's first run; 0 while that is also the last. */
    private final int[] first;

    private final int[] closed = new int[3];
    private int count;

    public RunStream(RunTable table, Path path) {
        this.table = table;
        this.path = path;
        current = new int[path.size + 1];
        first = new int[path.size + 1];
        int longest = 0;
        for (int kind = 0; kind < path.left.length; kind++) {
            longest = Math.max(longest, table.essential(kind, path.size));
        }
        lengthBits = KindClasses.bitsFor(longest);
    }

    @Override
    public int advance() {
        int place = path.length - 1;
        int kind = path.last();
        count = 0;
        boolean ended = place > 0 && !table.joins(kind, path.kindAt[place - 1]);
        current[place + 1] = ended ? 1 : current[place] + 1;
        first[place + 1] = first[place];
        if (ended && path.ring && first[place] == 0) {
            first[place + 1] = place;
        } else if (ended) {
            close(path.kindAt[place - 1], current[place]);
        }
        if (path.length == path.size) {
            int head = first[path.size];
            boolean joined = table.joins(kind, path.kindAt[0]);
            close(kind, current[path.size] + (joined ? head : 0));
            if (head > 0 && !joined) {
                close(path.kindAt[0], head);
            }
        }
        return count;
    }

    private void close(int kind, int length) {
        closed[count++] = table.id(table.classes.of[kind], length);
    }

    public int currentLength() {
        return current[path.length];
    }

    @Override
    public int id(int index) {
        return closed[index];
    }

    @Override
    public void save(StateWriter out) {
        if (path.length > 0) {
            out.place(table.classes, path.length - 1);
            out.put(table.essential(path.last(), current[path.length]), lengthBits);
            if (path.ring) {
                out.place(table.classes, 0);
                out.put(table.essential(path.kindAt[0], first[path.length]), lengthBits);
            }
        }
    }

    @Override
    public void load(StateReader in) {
        if (path.length > 0) {
            in.place(table.classes, path.length - 1);
            current[path.length] = (int) in.get(lengthBits);
            if (path.ring) {
                in.place(table.classes, 0);
                first[path.length] = (int) in.get(lengthBits);
            }
        }
    }

    @Override
    public int[] placesGiving(int id) {
        IntStream.Builder places = IntStream.builder();
        for (int end = 1; end <= path.length; end++) {
            boolean ended = end == path.size || (end < path.length && current[end + 1] == 1);
            if (ended && table.id(table.classes.of[path.kindAt[end - 1]], current[end]) == id) {
                IntStream.range(end - current[end], end).forEach(places);
            }
        }
        return places.build().toArray();
    }

    @Override
    public boolean readsUsed() {
        return false;
    }

    @Override
    public long fewestOpen() {
        return path.length == path.size ? 0 : 1;
    }

    @Override
    public long mostOpen() {
        return path.length == path.size ? 0 : path.size - path.length + 2L;
    }
}
