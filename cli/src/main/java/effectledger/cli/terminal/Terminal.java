package effectledger.cli.terminal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.util.stream.Stream;

/**
 * Results go to standard output, and notes and progress to standard error: always UTF-8, and always made
 * {@link Printable}. A reader that leaves early, as {@code head} does, is no error. What follows is dropped, so a check
 * still ends with its true status and a file is still written whole.
 */
public final class Terminal {
    private static final String ERASE_LINE = "\r\033[K";

    private final Writer out;
    private final PrintStream err;
    private final boolean interactive;
    private boolean statusShown;
    private volatile boolean readerLeft;

    /** @param interactive whether standard error is a terminal, on which a line can be drawn again */
    public Terminal(OutputStream out, OutputStream err, boolean interactive) {
        this.out = new BufferedWriter(new OutputStreamWriter(out, UTF_8), 1 << 16);
        this.err = new PrintStream(err, true, UTF_8);
        this.interactive = interactive;
    }

    /** One line of a result: text, or a JSON document. */
    public void line(String text) {
        verbatim(Printable.of(text) + '\n');
    }

    public void blank() {
        line("");
    }

    /** Writes text as it is. The caller vouches that it cannot steer a terminal. */
    public synchronized void verbatim(String text) {
        eraseStatus();
        toReader(() -> out.write(text));
    }

    /** The items, for as long as anyone reads the output. */
    public <T> Stream<T> whileRead(Stream<T> items) {
        return items.takeWhile(item -> isRead());
    }

    /** Whether anyone still reads the output. */
    public boolean isRead() {
        return !readerLeft;
    }

    /** One line beside the result: a warning, an error or a hint. */
    public synchronized void note(String text) {
        eraseStatus();
        flush();
        err.print(Printable.of(text) + '\n');
    }

    public synchronized void flush() {
        toReader(out::flush);
    }

    boolean isInteractive() {
        return interactive;
    }

    /** Shows how far work has come: in place on a terminal, and as a line of its own in a log. */
    synchronized void status(String text) {
        if (interactive) {
            eraseStatus();
            flush();
            err.print(Printable.of(text));
            statusShown = true;
        } else {
            err.print(Printable.of(text.strip()) + '\n');
        }
    }

    synchronized void eraseStatus() {
        if (statusShown) {
            err.print(ERASE_LINE);
            statusShown = false;
        }
    }

    private void toReader(Output output) {
        if (readerLeft) {
            return;
        }
        try {
            output.run();
        } catch (IOException e) {
            readerLeft = true;
            // Java has no type for EPIPE. Any other cause, such as a full disk, loses output that someone wants.
            if (!String.valueOf(e.getMessage()).contains("pipe")) {
                throw new UncheckedIOException(new IOException("cannot write the output: " + e.getMessage(), e));
            }
        }
    }

    private interface Output {
        void run() throws IOException;
    }
}
