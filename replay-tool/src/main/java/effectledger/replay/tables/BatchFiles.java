package effectledger.replay.tables;

import static java.util.Objects.requireNonNull;

import effectledger.replay.parquet.Field;
import effectledger.replay.parquet.ParquetWriter;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import org.jspecify.annotations.Nullable;

/** A batch's rows on their way into Parquet files in a scratch folder: one for each table and day. */
final class BatchFiles {
    private static final long MOST_GATHERED_BYTES = 24L << 20;
    private static final int ROWS_IN_A_HANDFUL = 4096;

    /** A command's {@code meta} can take 64 KB, so the number of rows alone would not bound the memory. */
    private static final int CHARS_IN_A_HANDFUL = 1 << 20;

    private static final int ENTRY_CHARS = 64;

    /** Enough for the rows to keep coming while a row group is compressed. */
    private static final int MOST_HANDFULS_WAITING = 6;

    private final Path scratch;
    private final Map<@Nullable LocalDate, Map<String, ParquetWriter>> byDay = new HashMap<>();
    private boolean broken;

    BatchFiles(Path scratch) {
        this.scratch = scratch;
    }

    /** Takes a match's rows. They are all in the files once it is closed. */
    MatchRows of(MatchColumns match) {
        return new MatchRows(match);
    }

    /** Whether a file failed to take a row, which leaves them all of no use. */
    boolean isBroken() {
        return broken;
    }

    boolean hasRows(Table<?> table, @Nullable LocalDate day) {
        return writersOf(day).containsKey(table.name());
    }

    /** The file with the table's rows of that day, if only with none. Ask once for each. */
    Path finish(Table<?> table, @Nullable LocalDate day) throws IOException {
        return writer(writersOf(day), table).finish();
    }

    private Map<String, ParquetWriter> writersOf(@Nullable LocalDate day) {
        return byDay.computeIfAbsent(day, unused -> new HashMap<>());
    }

    private ParquetWriter writer(Map<String, ParquetWriter> writers, Table<?> table) throws IOException {
        ParquetWriter writer = writers.get(table.name());
        if (writer == null) {
            // The last column is the day, which the name of a file's folder gives.
            List<Field> fields = table.columns()
                    .takeWhile(column -> column.type() != Column.Type.DATE)
                    .map(BatchFiles::field)
                    .toList();
            writer = new ParquetWriter(ExportPaths.newFile(Files.createDirectories(scratch)), fields);
            writers.put(table.name(), writer);
        }
        return writer;
    }

    private void keepWithinMemory() throws IOException {
        List<ParquetWriter> all = byDay.values().stream()
                .flatMap(writers -> writers.values().stream())
                .toList();
        while (all.stream().mapToLong(ParquetWriter::gatheredBytes).sum() > MOST_GATHERED_BYTES) {
            Collections.max(all, Comparator.comparingLong(ParquetWriter::gatheredBytes))
                    .endRowGroup();
        }
    }

    @SuppressWarnings("ArrayRecordComponent") // It is only handed on, never compared.
    private record Cells(Table<?> table, @Nullable Object[] values) {}

    /** Encoding is about two fifths of an export, so another thread takes the rows by the handful while more are made. */
    final class MatchRows implements RowSink, AutoCloseable {
        private final Map<String, ParquetWriter> writers;
        private final @Nullable Object[] shared;
        private final Queue<CompletableFuture<Void>> waiting = new ArrayDeque<>();
        private List<Cells> handful = new ArrayList<>();
        private int chars;
        private CompletableFuture<Void> encoding = CompletableFuture.completedFuture(null);

        private MatchRows(MatchColumns match) {
            writers = writersOf(match.day());
            shared = match.cells();
        }

        @Override
        public <R> void add(Table<R> table, R row) {
            @Nullable Object[] cells = table.cells(shared, row);
            handful.add(new Cells(table, cells));
            for (int i = 0; i < cells.length; i++) {
                chars += charsOf(table.typeAt(i), cells[i]);
            }
            if (handful.size() == ROWS_IN_A_HANDFUL || chars >= CHARS_IN_A_HANDFUL) {
                chars = 0;
                List<Cells> full = handful;
                handful = new ArrayList<>();
                encoding = encoding.thenRunAsync(() -> encode(full));
                waiting.add(encoding);
                if (waiting.size() > MOST_HANDFULS_WAITING) {
                    await(waiting.remove());
                }
            }
        }

        @Override
        public void close() {
            await(encoding);
            encode(handful);
        }

        private static void await(CompletableFuture<Void> encoded) {
            try {
                encoded.join();
            } catch (CompletionException e) {
                if (e.getCause() instanceof Error error) {
                    throw error;
                }
                throw new TableError(String.valueOf(requireNonNull(e.getCause()).getMessage()), e);
            }
        }

        private void encode(List<Cells> rows) {
            broken = true;
            try {
                for (Cells row : rows) {
                    writer(writers, row.table()).add(row.values());
                }
                keepWithinMemory();
            } catch (IOException e) {
                throw new TableError(
                        "Cannot write to the temporary folder: " + e.getMessage()
                                + ". Make room there, or set java.io.tmpdir.",
                        e);
            }
            broken = false;
        }
    }

    /** Only lists and maps count, since a name is short. Each entry is taken to cost some more than its text. */
    private static int charsOf(Column.Type type, @Nullable Object cell) {
        int chars = 0;
        if (type == Column.Type.PAIRS && cell instanceof Map<?, ?> pairs && !pairs.isEmpty()) {
            for (Map.Entry<?, ?> pair : pairs.entrySet()) {
                chars += pair.getKey().toString().length()
                        + pair.getValue().toString().length()
                        + ENTRY_CHARS;
            }
        } else if (type == Column.Type.TEXTS && cell instanceof List<?> texts) {
            for (Object text : texts) {
                chars += text.toString().length() + ENTRY_CHARS;
            }
        }
        return chars;
    }

    private static Field field(Column<?> column) {
        String name = column.name();
        return switch (column.type()) {
            case TEXT -> Field.text(name);
            case FLAG -> Field.flag(name);
            case WHOLE -> Field.whole(name);
            case AMOUNT -> Field.amount(name);
            case REAL -> Field.real(name);
            case INSTANT -> Field.instant(name);
            case TEXTS -> Field.texts(name);
            case PAIRS -> Field.pairs(name);
            case DATE -> throw new IllegalArgumentException("No file holds the day");
        };
    }
}
