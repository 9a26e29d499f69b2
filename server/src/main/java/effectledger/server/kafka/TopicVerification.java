package effectledger.server.kafka;

import effectledger.engine.Actor;
import effectledger.plumbing.reading.LedgerReader;
import effectledger.plumbing.settings.Settings;
import effectledger.projections.attributes.ActorRecords;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.verify.DerivedCopy;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.Event;
import effectledger.schemas.MatchStatus;
import effectledger.schemas.Presence;
import java.util.Iterator;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** Verifies a match from the events topic itself, and holds history and the attributes topic against it. */
record TopicVerification(LedgerReader reader, Settings settings) {
    Verdict verify(Fight history, Map<String, String> meta, Verification verification) {
        return verify(history, meta, verification, () -> events(history.match()));
    }

    /** The same, for a match whose events the topic may have only in part. */
    Verdict verify(Fight history, Map<String, String> meta, Verification verification, Supplier<Stream<Event>> events) {
        String match = history.match();
        // An open match is checked as far as a commit that is already whole, so the attributes read next are no older.
        // An ended one is read to the end of the topic, where anything added since would be.
        Optional<MatchStatus> status = reader.status(match);
        long known = Math.max(history.lastSeq(), status.map(MatchStatus::getSeq).orElse(0L));
        boolean ended = status.map(MatchStatus::getEnded).orElse(true);
        long count = ended ? Long.MAX_VALUE : known;
        verification.atLeast(known).against(DerivedCopy.ofEvents("history", history));
        // With an interval, the attributes of an open match may rightly be behind its events.
        if (ended || settings.attributesInterval().isZero()) {
            verification.against(attributes(match, meta, events));
        }
        return verification.of(
                match, history.rules(), from -> events.get().limit(count).skip(from - 1));
    }

    private DerivedCopy attributes(String match, Map<String, String> meta, Supplier<Stream<Event>> events) {
        Map<String, ActorAttributes> published = new TreeMap<>(reader.attributes(match));
        published.values().removeIf(record -> record.getPresence() == Presence.despawned);
        return DerivedCopy.ofAttributes(
                settings.topics().attributes(),
                published,
                ActorAttributes::getSeq,
                actor -> expected(match, meta, actor, Objects.requireNonNull(published.get(actor.id()))),
                from -> events.get().skip(from - 1));
    }

    private static ActorAttributes expected(
            String match, Map<String, String> matchMeta, Actor actor, ActorAttributes published) {
        ActorAttributes expected = ActorRecords.of(match, matchMeta, actor, published.getPresence());
        if (published.getName() == null && published.getTeam() == null && published.getMap() == null) {
            // Release 0.1.0 published none of the three.
            expected.setName(null);
            expected.setTeam(null);
            expected.setMap(null);
        }
        return expected;
    }

    Stream<Event> events(String match) {
        Stream<Event> records = reader.events(match);
        Iterator<Event> each = records.iterator();
        return Stream.generate(() -> next(each)).takeWhile(Objects::nonNull).onClose(records::close);
    }

    private @Nullable Event next(Iterator<Event> each) {
        try {
            return each.hasNext() ? each.next() : null;
        } catch (SerializationException e) {
            throw new DamagedFight(
                    "A record of the match in " + settings.topics().events() + " is no event: " + e.getMessage());
        }
    }
}
