package effectledger.projections.history;

import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.store.Store;
import effectledger.projections.history.ManifestPosition.Bookmark;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import effectledger.schemas.HistoryHead;
import java.util.Collections;
import java.util.Iterator;
import java.util.Optional;
import java.util.Spliterator;
import java.util.Spliterators;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import org.jspecify.annotations.Nullable;

/**
 * For readers: a match's events and checkpoints, from the store or from the archive, whichever has them. A match's head
 * names its files before its first block is dropped, so a reader that misses a block goes on in the archive.
 */
final class MatchEvents {
    private final Store store;
    private final EventBlocks blocks;
    private final MatchRemoval removal;
    private final @Nullable MatchArchive archive;

    MatchEvents(Store store, EventBlocks blocks, MatchRemoval removal, @Nullable MatchArchive archive) {
        this.store = store;
        this.blocks = blocks;
        this.removal = removal;
        this.archive = archive;
    }

    /** The events between two seqs that the match has, both included. Lazy: close it. */
    Stream<Event> between(String match, long fromSeq, long toSeq) {
        Reading reading = new Reading(match, fromSeq, toSeq);
        return StreamSupport.stream(reading, false).onClose(reading::close);
    }

    Optional<Checkpoint> checkpointBeforeSeq(String match, long seq) {
        return checkpoint(match, () -> blocks.checkpointBeforeSeq(match, seq), files -> files.checkpointBeforeSeq(seq));
    }

    Optional<Checkpoint> checkpointBeforeTime(String match, long tMicros) {
        return checkpoint(
                match, () -> blocks.checkpointBeforeTime(match, tMicros), files -> files.checkpointBeforeTime(tMicros));
    }

    private Optional<Checkpoint> checkpoint(
            String match,
            Supplier<Optional<Checkpoint>> stored,
            Function<MatchArchive.Reader, Optional<Checkpoint>> archived) {
        Optional<Checkpoint> found = isInFiles(match) ? Optional.empty() : stored.get();
        return found.or(() -> entryOf(match).flatMap(entry -> fromFiles(entry, () -> archived.apply(read(entry)))));
    }

    /** Asked before the store, where a scan steps over each of the match's deleted keys until RocksDB compacts them. */
    private boolean isInFiles(String match) {
        return archive != null && entryOf(match).isPresent();
    }

    /** Throws unless an entry is still the manifest's last for its match. The next one's writer deletes its files at once. */
    void requireLatest(ArchivedMatch entry) {
        String match = entry.getMatch();
        // Before the head, so that no entry slips between the two.
        long applied = Bookmark.in(store).orElse(Bookmark.START).part();
        if (!blocks.head(match).map(HistoryHead::getArchived).equals(Optional.of(entry))
                || (archive != null && archive.hasEntryAfter(applied, match))) {
            throw gone(match);
        }
    }

    private <T> T fromFiles(ArchivedMatch entry, Supplier<T> reading) {
        try {
            return reading.get();
        } catch (Unavailable e) {
            throw e;
        } catch (RuntimeException damage) {
            requireLatest(entry);
            throw damage;
        }
    }

    private RuntimeException gone(String match) {
        return removal.absence(match)
                .<RuntimeException>map(absence -> new MatchGone(match, absence))
                .orElseGet(() -> new Unavailable("The match has just changed in the archive. Try again."));
    }

    private Optional<ArchivedMatch> entryOf(String match) {
        return blocks.head(match).flatMap(Heads::archivedWhole);
    }

    private MatchArchive.Reader read(ArchivedMatch match) {
        if (archive == null) {
            throw new Unavailable("The match is in the archive, and this instance has no archive.url.");
        }
        return archive.read(match);
    }

    private final class Reading extends Spliterators.AbstractSpliterator<Event> {
        private final String match;
        private final long toSeq;
        private long nextSeq;
        private Iterator<Event> events;
        private @Nullable Stream<Event> archived;
        private @Nullable ArchivedMatch entry;

        Reading(String match, long fromSeq, long toSeq) {
            super(Long.MAX_VALUE, Spliterator.ORDERED | Spliterator.NONNULL);
            this.match = match;
            this.toSeq = toSeq;
            nextSeq = Math.max(1, fromSeq);
            events = isInFiles(match)
                    ? Collections.emptyIterator()
                    : blocks.events(match, nextSeq, toSeq).iterator();
        }

        @Override
        public boolean tryAdvance(Consumer<? super Event> action) {
            if (nextSeq > toSeq) {
                // Some readers take the iterator and never close the stream.
                close();
                return false;
            }
            if (archived == null && !events.hasNext()) {
                ArchivedMatch found = entryOf(match).orElseThrow(() -> gone(match));
                entry = found;
                archived = fromFiles(found, () -> read(found).events(nextSeq));
                events = archived.iterator();
            }
            nextSeq++;
            action.accept(entry == null ? events.next() : fromFiles(entry, events::next));
            return true;
        }

        void close() {
            if (archived != null) {
                archived.close();
            }
        }
    }
}
