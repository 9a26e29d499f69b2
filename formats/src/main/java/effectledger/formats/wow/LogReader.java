package effectledger.formats.wow;

import effectledger.formats.json.Seconds;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.Problem;
import effectledger.formats.source.TextFile;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.Reader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import java.util.zip.GZIPInputStream;
import org.apache.commons.io.IOUtils;
import org.apache.commons.io.input.BoundedInputStream;
import org.jspecify.annotations.Nullable;

/** Streams the readable lines of a log. A name that ends in {@code .gz} is unzipped. */
final class LogReader implements AutoCloseable {
    private static final int LONGEST_LINE = 1 << 20;
    /** The client writes neighbouring lines a little out of order. */
    private static final long JITTER_MILLIS = 1000;

    private final String name;
    private final Consumer<Problem> onUnreadable;
    private final Consumer<Problem> onEarly;
    private final LineParser parser = new LineParser();
    private final BoundedInputStream bytes;
    private final Reader text;
    private final char[] buffer = new char[1 << 14];
    private int position;
    private int filled;
    private boolean afterReturn;
    private long lines;
    private @Nullable Line previous;

    LogReader(Path log, Consumer<Problem> onUnreadable, Consumer<Problem> onEarly) {
        this.name = log.toString();
        this.onUnreadable = onUnreadable;
        this.onEarly = onEarly;
        InputStream file = null;
        try {
            file = Files.newInputStream(log);
            this.bytes = BoundedInputStream.builder().setInputStream(file).get();
            boolean zipped = name.toLowerCase(Locale.ROOT).endsWith(".gz");
            this.text = TextFile.open(zipped ? new GZIPInputStream(bytes, buffer.length) : bytes);
        } catch (IOException e) {
            IOUtils.closeQuietly(file);
            throw unreadable(e);
        }
    }

    /** The next readable line; null at the end. */
    @Nullable
    Line next() {
        for (String written = readLine(); written != null; written = readLine()) {
            lines++;
            try {
                if (!written.isBlank()) {
                    return inOrder(parser.parse(lines, written.strip()));
                }
            } catch (UnreadableLine e) {
                onUnreadable.accept(new Problem(place(lines), "this line is left out: " + e.getMessage() + "."));
            }
        }
        return null;
    }

    Place place(long line) {
        return new Place(name, line);
    }

    long linesRead() {
        return lines;
    }

    long bytesRead() {
        return bytes.getCount();
    }

    @Override
    public void close() {
        IOUtils.closeQuietly(text);
    }

    private Line inOrder(Line line) {
        long backMillis =
                previous == null ? 0 : previous.stamp().millis() - line.stamp().millis();
        if (backMillis > JITTER_MILLIS) {
            onEarly.accept(new Problem(
                    place(line.number()),
                    "time goes back by " + Seconds.text(backMillis * 1000)
                            + " s here, so durations and rates around this"
                            + " line are wrong. The clock was changed, or logs were joined out of order."));
        }
        previous = line;
        return line;
    }

    /** As {@code BufferedReader.readLine}, which would hold a line of any length. */
    private @Nullable String readLine() {
        StringBuilder line = new StringBuilder();
        while (position < filled || refill()) {
            if (afterReturn && buffer[position] == '\n') {
                position++;
            }
            afterReturn = false;
            int start = position;
            while (position < filled && buffer[position] != '\n' && buffer[position] != '\r') {
                position++;
            }
            line.append(buffer, start, position - start);
            if (line.length() > LONGEST_LINE) {
                throw new BadInput(place(lines + 1), "this line is longer than 1 MiB, so this is no combat log.");
            }
            if (position < filled) {
                afterReturn = buffer[position++] == '\r';
                return line.toString();
            }
        }
        return line.isEmpty() ? null : line.toString();
    }

    private boolean refill() {
        try {
            position = 0;
            filled = text.read(buffer);
            return filled > 0;
        } catch (IOException e) {
            throw unreadable(e);
        }
    }

    private BadInput unreadable(IOException cause) {
        return cause instanceof EOFException
                ? new BadInput(Place.of(name), "this gzip file is cut off. Copy or compress the log again.")
                : TextFile.unreadable(name, cause);
    }
}
