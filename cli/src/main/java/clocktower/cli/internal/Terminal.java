package clocktower.cli.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.FilterOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PrintStream;
import java.time.Duration;
import java.util.Timer;
import java.util.TimerTask;
import org.jspecify.annotations.Nullable;

/** One run's three streams, and whether the user has asked it to stop. Commands use no other. */
public final class Terminal {
    private final InputStream in;
    private final Output out;
    private final PrintStream err;
    private final boolean interactive;
    private volatile boolean cancelled;
    private volatile Duration grace = Duration.ofMillis(800);

    private @Nullable Timer timer;
    private int statusWidth;
    private boolean midLine;
    private boolean closed;

    /** Streams that no person is watching. */
    public Terminal(InputStream in, OutputStream out, OutputStream err) {
        this(in, out, err, false, false);
    }

    Terminal(InputStream in, OutputStream out, OutputStream err, boolean outOnScreen, boolean errOnScreen) {
        this.in = in;
        this.out = new Output(outOnScreen && errOnScreen ? new SharedScreen(out) : out);
        this.err = new PrintStream(err, true, UTF_8);
        this.interactive = errOnScreen;
    }

    /** The process's own streams. The Unix start script says which of them are terminals. */
    @SuppressWarnings("SystemConsoleNull") // only Java 22 to 24 mistake a file for a console, and then show a bar
    static Terminal system() {
        String terminals = System.getProperty("clocktower.terminals");
        if (terminals == null) {
            terminals = System.console() == null ? "" : "out,err";
        }
        return new Terminal(
                System.in,
                new FileOutputStream(FileDescriptor.out),
                new FileOutputStream(FileDescriptor.err),
                terminals.contains("out"),
                terminals.contains("err"));
    }

    public InputStream in() {
        return in;
    }

    /** For answers. */
    public Output out() {
        return out;
    }

    /** A line on standard error, after all that was printed so far: a note, a warning or an error. */
    public void note(String line) {
        out.flushQuietly();
        synchronized (this) {
            eraseStatus();
            err.print(line + "\n");
        }
    }

    /** From now on no answer waits in the buffer for more than a moment, however slowly the lines come. */
    public void keepFlushing() {
        every(50, out::flushQuietly);
    }

    public void cancel() {
        cancelled = true;
    }

    /** For a command that holds an answer which would be lost if a busy machine were slow to print it after a signal. */
    public void extendGrace() {
        grace = Duration.ofSeconds(10);
    }

    /** How long after a signal a command has to print what it knows. */
    Duration grace() {
        return grace;
    }

    /** Whether to stop: there was a signal, or the output can no longer be written. */
    public boolean isCancelled() {
        return cancelled || out.hasFailed();
    }

    /** Whether standard error is a terminal. */
    public boolean isInteractive() {
        return interactive;
    }

    /** Shows a line that the next one replaces. In a log, each stays. */
    synchronized void status(String line) {
        if (closed || midLine) {
            return;
        }
        if (interactive) {
            err.print("\r" + line + " ".repeat(Math.max(0, statusWidth - line.length())));
            statusWidth = line.length();
        } else {
            err.print(line + "\n");
        }
    }

    /** Repeats a task in the background until the run ends. */
    synchronized void every(long millis, Runnable task) {
        if (timer == null) {
            timer = new Timer("terminal", true);
        }
        TimerTask repeated = new TimerTask() {
            @Override
            public void run() {
                task.run();
            }
        };
        timer.schedule(repeated, millis, millis);
    }

    synchronized void close() {
        closed = true;
        eraseStatus();
        if (timer != null) {
            timer.cancel();
        }
    }

    private void eraseStatus() {
        if (statusWidth > 0) {
            int echo = cancelled ? "^C".length() : 0;
            err.print("\r" + " ".repeat(statusWidth + echo) + "\r");
            statusWidth = 0;
        }
    }

    /** Answers and the status line are on one screen, so the status gives way. */
    private final class SharedScreen extends FilterOutputStream {
        SharedScreen(OutputStream screen) {
            super(screen);
        }

        @Override
        public void write(byte[] bytes, int from, int length) throws IOException {
            synchronized (Terminal.this) {
                eraseStatus();
                super.out.write(bytes, from, length);
                midLine = bytes[from + length - 1] != '\n';
            }
        }
    }
}
