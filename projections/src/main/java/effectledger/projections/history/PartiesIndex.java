package effectledger.projections.history;

import effectledger.engine.summary.Suspects;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.projections.api.StoredNotes;
import effectledger.projections.history.blocks.Block.Hashes;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FindingParties;
import effectledger.schemas.MatchSummary;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.LongFunction;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Who had a hand in each finding. That takes a match's notes, which would cost reads at every commit. So a match is
 * followed only when it gets a checkpoint or a finding, from where it was left.
 */
final class PartiesIndex {
    private final Store store;
    private final EventBlocks blocks;

    PartiesIndex(Store store, EventBlocks blocks) {
        this.store = store;
        this.blocks = blocks;
    }

    /** For the writer: goes on through a match, which has been followed as far as {@code seq} when this returns. */
    Pass passAfter(MatchSummary summary, long seq) {
        Pass pass = new Pass(summary);
        if (pass.followedSeq < seq) {
            blocks.events(summary.getMatch(), pass.followedSeq + 1, seq, Hashes.LAST)
                    .forEachOrdered(pass::follow);
        }
        return pass;
    }

    /** For the writer, once a match has ended. */
    void discardNotes(String match) {
        new StoredNotes(store, HistoryKeys.NOTES.and(match)).discard();
        store.delete(HistoryKeys.FOLLOWED.and(match));
    }

    /** For a reader: the parties to a match's findings, by their seqs in rising order. */
    LongFunction<FindingParties> reader(String match, long lastSeq) {
        Rereading rereading = new Rereading(match, lastSeq);
        // Its events may be dropped while they are read again. The parties have been stored by then.
        return seq -> stored(match, seq)
                .or(() -> rereading.partiesTo(seq))
                .or(() -> stored(match, seq))
                .orElseGet(() -> new FindingParties(null, null, null));
    }

    /** For the writer, where a match has no result to say which party is the suspect. */
    void suspectBoth(MatchSummary match, FindingParties parties) {
        playersIn(parties).forEach(player -> HistoryKeys.enter(store, HistoryKeys.BY_SUSPECT.and(player), match));
    }

    private Optional<FindingParties> stored(String match, long seq) {
        return store.get(HistoryKeys.PARTIES.and(match).and(seq)).map(HistoryKeys.FINDING_PARTIES::decode);
    }

    private static Stream<String> playersIn(FindingParties parties) {
        return Stream.of(parties.getPlayer(), parties.getOtherPlayer()).filter(Objects::nonNull);
    }

    /** Follows whole commands, and is then saved. */
    final class Pass {
        private final MatchSummary summary;
        private final Set<String> involved = new TreeSet<>();
        private final String match;
        private final StoreKey followed;
        private final StoredNotes notes;
        private final Suspects suspects;
        private long followedSeq;

        private Pass(MatchSummary summary) {
            this.summary = summary;
            match = summary.getMatch();
            followed = HistoryKeys.FOLLOWED.and(match);
            notes = new StoredNotes(store, HistoryKeys.NOTES.and(match));
            suspects = new Suspects(notes);
            followedSeq = store.get(followed)
                    .map(seq -> ByteBuffer.wrap(seq).getLong())
                    .orElse(0L);
        }

        /** Passes over an event that it has had. */
        void follow(Event event) {
            if (event.getSeq() <= followedSeq) {
                return;
            }
            followedSeq = event.getSeq();
            suspects.follow(event);
            if (event.getType() == EventType.Finding) {
                FindingParties parties = suspects.partiesTo(event);
                store.put(HistoryKeys.PARTIES.and(match).and(followedSeq), HistoryKeys.FINDING_PARTIES.encode(parties));
                playersIn(parties).forEach(involved::add);
            }
        }

        void save() {
            notes.save(store);
            // Either party may be the suspect. Once the match has ended, its result says which.
            if (!summary.getEnded()) {
                involved.forEach(player -> HistoryKeys.enter(store, HistoryKeys.BY_SUSPECT.and(player), summary));
            }
            store.put(
                    followed,
                    ByteBuffer.allocate(Long.BYTES).putLong(followedSeq).array());
        }
    }

    /** Release 0.1.0 stored no parties, so its matches are read from their start. */
    private final class Rereading {
        private final String match;
        private final long lastSeq;
        private final Suspects suspects = Suspects.inMemory();
        private @Nullable Iterator<Event> events;

        Rereading(String match, long lastSeq) {
            this.match = match;
            this.lastSeq = lastSeq;
        }

        Optional<FindingParties> partiesTo(long seq) {
            if (events == null) {
                events = blocks.events(match, 1, lastSeq).iterator();
            }
            while (events.hasNext()) {
                Event event = events.next();
                suspects.follow(event);
                if (event.getSeq() == seq) {
                    return Optional.of(suspects.partiesTo(event));
                }
            }
            return Optional.empty();
        }
    }
}
