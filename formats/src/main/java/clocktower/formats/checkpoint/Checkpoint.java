package clocktower.formats.checkpoint;

import clocktower.common.BadInputException;
import clocktower.common.Budget;
import clocktower.common.Snapshots;
import clocktower.problem.Problem;
import clocktower.solve.Distribution;
import clocktower.solve.Ledger;
import clocktower.solve.Split;
import java.io.Closeable;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.commons.numbers.fraction.BigFraction;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the finished parts of one count, or of several that are made in turn, such as the terms of a sequence. The
 * file belongs to the first of them. It is locked while it is open, and whenever it is refused, with a
 * {@link BadInputException}, it is left as it was.
 *
 * <pre>{@code
 * try (Checkpoint checkpoint = Checkpoint.open(Path.of("queens.checkpoint"))) {
 *     Count count = Solver.of(queens).count(checkpoint.ledger(queens));
 * }
 * }</pre>
 */
public final class Checkpoint implements Closeable {
    // The records. Problems are numbered from 0 as they appear.
    //   problem FINGERPRINT
    //   split PROBLEM TEXT
    //   part PROBLEM PART SHARE
    //   values PROBLEM NAME NUMERATOR/DENOMINATOR:COUNT ...
    //   outgrown PROBLEM BYTES    The first of these gives the problem the next number too, for another method.
    private static final String PROBLEM = "problem ";
    private static final String SPLIT = "split ";
    private static final String PART = "part ";
    private static final String VALUES = "values ";
    private static final String OUTGROWN = "outgrown ";

    private final Path path;
    private final Journal journal;
    private final SnapshotFile snapshot;
    private final List<Account> accounts = new ArrayList<>();
    private String cutShort = "";
    private boolean claimed;
    private boolean resumed;
    private @Nullable UncheckedIOException failure;

    private Checkpoint(Path path) {
        this.path = path;
        this.journal = new Journal(path);
        this.snapshot = new SnapshotFile(path);
    }

    /** Opens or creates the file. Refuses one that is no checkpoint, is damaged, or is in use. */
    public static Checkpoint open(Path path) throws IOException {
        Checkpoint checkpoint = new Checkpoint(path);
        try {
            checkpoint.load();
            return checkpoint;
        } catch (IOException | RuntimeException e) {
            checkpoint.close();
            throw e;
        }
    }

    /** The ledger for a problem's count. The first call refuses a file that was begun with another problem. */
    public synchronized Ledger ledger(Problem problem) {
        String fingerprint = problem.fingerprint();
        boolean belongs = accounts.isEmpty()
                ? agree(cutShort, PROBLEM + fingerprint)
                : claimed || accounts.get(0).fingerprint.equals(fingerprint);
        if (!belongs) {
            throw journal.refusal("belongs to another problem; name another file");
        }
        claimed = true;
        for (Account account : accounts) {
            if (account.fingerprint.equals(fingerprint)) {
                return account;
            }
        }
        write(PROBLEM + fingerprint);
        return add(fingerprint);
    }

    /** Whether a count has taken finished work from the file, or from the snapshot beside it. */
    public synchronized boolean resumed() {
        return resumed || snapshot.wasRead();
    }

    @Override
    public synchronized void close() throws IOException {
        try (journal) {
            snapshot.close();
        }
    }

    private void load() throws IOException {
        journal.lock();
        // After a power cut some file systems end a file with zeros.
        cutShort = journal.read(this::replay).replace("\0", "");
        if (Stream.of(PROBLEM, SPLIT, PART, VALUES, OUTGROWN).noneMatch(start -> agree(cutShort, start))) {
            throw journal.damage("at its end");
        }
    }

    private static boolean agree(String one, String other) {
        return one.startsWith(other) || other.startsWith(one);
    }

    private void replay(String record) {
        if (record.startsWith(PROBLEM)) {
            add(record.substring(PROBLEM.length()));
            return;
        }
        String[] fields = record.split(" ", 3);
        require(fields.length == 3);
        int number = Integer.parseInt(fields[1]);
        require(number >= 0 && number < accounts.size());
        Account account = accounts.get(number);
        if (record.startsWith(SPLIT)) {
            require(account.split == null);
            account.split = Split.fromText(fields[2]);
        } else if (record.startsWith(OUTGROWN)) {
            require(account.split != null);
            account.handOver(Long.parseLong(fields[2]));
        } else if (record.startsWith(VALUES)) {
            List<String> words = List.of(fields[2].split(" ", -1));
            Map<BigFraction, BigInteger> counts = new LinkedHashMap<>();
            for (String word : words.subList(1, words.size())) {
                require(word.matches("-?\\d+/-?[1-9]\\d*:\\d+"));
                String[] numbers = word.split("[/:]", -1);
                counts.put(
                        BigFraction.of(new BigInteger(numbers[0]), new BigInteger(numbers[1])),
                        new BigInteger(numbers[2]));
            }
            require(account.distributions.put(words.get(0), new Distribution(counts, true)) == null);
        } else {
            String[] numbers = fields[2].split(" ", -1);
            require(record.startsWith(PART) && numbers.length == 2);
            int part = Integer.parseInt(numbers[0]);
            require(account.split != null && part >= 0 && part < account.split.size());
            require(account.shares.put(part, new BigInteger(numbers[1])) == null);
        }
    }

    private static void require(boolean sound) {
        if (!sound) {
            throw new IllegalArgumentException("a record out of place");
        }
    }

    private Account add(String fingerprint) {
        Account account = new Account(accounts.size(), fingerprint);
        accounts.add(account);
        return account;
    }

    /** A failed write may leave half a line, which is harmless only while it stays the last. */
    private void write(String record) {
        if (failure != null) {
            throw failure;
        }
        try {
            journal.append(record);
        } catch (IOException e) {
            failure = new UncheckedIOException("cannot write the checkpoint " + path + ": " + e.getMessage(), e);
            throw failure;
        }
    }

    /** One problem's records. */
    private final class Account implements Ledger {
        private final int number;
        private final String fingerprint;
        private final Map<Integer, BigInteger> shares = new HashMap<>();
        private final Map<String, Distribution> distributions = new HashMap<>();
        private @Nullable Split split;
        private @Nullable Account successor;

        /** The most memory that the split's method has run out of. */
        private long outgrown;

        Account(int number, String fingerprint) {
            this.number = number;
            this.fingerprint = fingerprint;
        }

        @Override
        public Split split(Supplier<Split> fresh) {
            synchronized (Checkpoint.this) {
                if (split == null) {
                    Split made = fresh.get();
                    write(SPLIT + number + " " + made.toText());
                    split = made;
                }
                return split;
            }
        }

        @Override
        public @Nullable BigInteger share(int part) {
            synchronized (Checkpoint.this) {
                resumed |= shares.containsKey(part);
                return shares.get(part);
            }
        }

        @Override
        public void keep(int part, BigInteger share) {
            synchronized (Checkpoint.this) {
                Objects.checkIndex(part, split == null ? 0 : split.size());
                if (shares.putIfAbsent(part, share) == null) {
                    write(PART + number + " " + part + " " + share);
                    snapshot.finish();
                }
            }
        }

        @Override
        public Ledger outgrow(long memory) {
            synchronized (Checkpoint.this) {
                write(OUTGROWN + number + " " + memory);
                return handOver(memory);
            }
        }

        private Account handOver(long memory) {
            outgrown = Math.max(outgrown, memory);
            successor = successor == null ? add(fingerprint) : successor;
            return successor;
        }

        @Override
        public @Nullable Ledger successor(long memory) {
            synchronized (Checkpoint.this) {
                return !isFinished() && (memory <= outgrown || isAnswered()) ? successor : null;
            }
        }

        private boolean isFinished() {
            return split != null && shares.size() == split.size();
        }

        private boolean isAnswered() {
            return isFinished() || (successor != null && successor.isAnswered());
        }

        @Override
        public Snapshots snapshots(String name, Budget budget) {
            return snapshot.of(name, budget);
        }

        @Override
        public @Nullable Distribution distribution(String name) {
            synchronized (Checkpoint.this) {
                resumed |= distributions.containsKey(name);
                return distributions.get(name);
            }
        }

        @Override
        public void keep(String name, Distribution counts) {
            if (!counts.exact() || !name.matches("\\p{Graph}+")) {
                throw new IllegalArgumentException("only an exact count is kept, and under one word");
            }
            StringBuilder record = new StringBuilder(VALUES + number + " " + name);
            counts.counts()
                    .forEach((value, count) ->
                            record.append(" " + value.getNumerator() + "/" + value.getDenominator() + ":" + count));
            synchronized (Checkpoint.this) {
                if (distributions.putIfAbsent(name, counts) == null) {
                    write(record.toString());
                    snapshot.finish();
                }
            }
        }
    }
}
