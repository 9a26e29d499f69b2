package effectledger.server.kafka;

import effectledger.archive.Archive;
import effectledger.replay.Fight;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Event;
import java.util.Map;
import java.util.stream.Stream;

/**
 * Verifies a match that has files in the archive. As far as they go they are its record, held to the manifest: the topic may
 * have been trimmed, or may still hold what was erased.
 */
record ArchivedVerification(Archive archive, ArchivedMatch archived, TopicVerification topic) {
    Verdict verify(Fight history, Map<String, String> meta, Verification verification) {
        if (archived.getEnded() || archived.getCutShort()) {
            return archive.verify(archived, verification).ofMatch();
        }
        return topic.verify(history, meta, verification, this::partsAndThenTopic);
    }

    private Stream<Event> partsAndThenTopic() {
        Stream<Event> parts = archive.fight(archived).events(1);
        Stream<Event> records = topic.events(archived.getMatch());
        return Stream.concat(parts, records.dropWhile(event -> event.getSeq() <= archived.getLastSeq()));
    }
}
