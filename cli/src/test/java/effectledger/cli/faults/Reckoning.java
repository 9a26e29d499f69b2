package effectledger.cli.faults;

import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.cli.Scorebook;
import effectledger.engine.Actor;
import effectledger.engine.Chain;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.settings.Settings;
import effectledger.projections.attributes.ActorRecords;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.MatchStatus;
import effectledger.schemas.Presence;
import effectledger.schemas.Reject;
import effectledger.schemas.SignalNotice;
import effectledger.testkit.Played;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.consumer.ConsumerRecord;

/** Holds all that a ledger wrote, and all that its readers were shown, against runs with no server. */
record Reckoning(Settings settings, Function<String, Stream<ConsumerRecord<byte[], byte[]>>> records, Readers readers) {
    /** For a ledger whose topics hold all that they ever had. */
    Reckoning(Settings settings, Cluster cluster, Readers readers) {
        this(
                settings,
                topic -> cluster.ends(topic).keySet().stream().flatMap(partition -> cluster.read(topic, partition)),
                readers);
    }

    /** Stops the readers. {@code rejects} are the reasons of those that the test caused on purpose. */
    void check(Map<String, Played> expected, List<String> rejects) {
        Map<String, Long> lastCommands = new HashMap<>();
        expected.forEach((match, run) -> lastCommands.put(match, run.state().commandSeq()));
        Studio.patiently("every match to end").until(() -> readers.topicShows(lastCommands));
        Map<String, List<String>> seenLive = readers.stop();

        var topics = settings.topics();
        var events = byMatch(topics.events(), Event.class, Event::getMatch);
        var findings = byMatch(topics.findings(), FindingNotice.class, FindingNotice::getMatch);
        var signals = byMatch(topics.signals(), SignalNotice.class, SignalNotice::getMatch);
        var attributes = byMatch(topics.attributes(), ActorAttributes.class, ActorAttributes::getMatch);
        var statuses = byMatch(topics.matches(), MatchStatus.class, MatchStatus::getMatch);
        assertThat(events.keySet()).isEqualTo(expected.keySet());
        expected.forEach((match, run) -> {
            List<String> hashes = hashes(run.events());
            assertThat(events.get(match).size()).as("events of " + match).isEqualTo(hashes.size());
            assertThat(hashes(events.get(match))).as("the ledger of " + match).isEqualTo(hashes);
            assertThat(seenLive.get(match)).as("what was seen live of " + match).isEqualTo(hashes);
            assertThat(findings.getOrDefault(match, List.of()).stream().map(FindingNotice::getSeq))
                    .isEqualTo(seqs(run, EventType.Finding));
            assertThat(signals.getOrDefault(match, List.of()).stream().map(SignalNotice::getSeq))
                    .isEqualTo(seqs(run, EventType.Signal));
            assertThat(statuses.get(match))
                    .last()
                    .extracting(MatchStatus::getHash)
                    .isEqualTo(run.state().hash());
            for (Actor actor : run.state().actors()) {
                assertThat(attributes.get(match))
                        .filteredOn(published -> published.getActor().equals(actor.id()))
                        .last()
                        .isEqualTo(ActorRecords.of(match, run.state().header().getMeta(), actor, Presence.matchEnded));
            }
        });

        Studio.patiently("history to have every match").until(() -> readers.httpShows(lastCommands));
        for (Readers.Sighting seen : readers.overHttp) {
            Event event = expected.get(seen.match()).events().get((int) seen.seq() - 1);
            assertThat(seen.hash()).isEqualTo(Chain.hex(event.getHash()));
        }
        int players = new Scorebook(settings, records).check().size();
        assertThat(values(topics.rejects(), Reject.class).map(Reject::getReason))
                .containsExactlyInAnyOrderElementsOf(rejects);
        System.out.printf(
                "%d commands in %d matches gave %d events, each once, and the totals of %d players%n",
                lastCommands.values().stream().mapToLong(Long::longValue).sum(),
                expected.size(),
                events.values().stream().mapToInt(List::size).sum(),
                players);
    }

    private <T extends SpecificRecord> Map<String, List<T>> byMatch(
            String topic, Class<T> type, Function<T, String> match) {
        return values(topic, type).collect(groupingBy(match));
    }

    private <T extends SpecificRecord> Stream<T> values(String topic, Class<T> type) {
        var values = settings.serde(type).deserializer();
        return records.apply(topic).map(record -> values.deserialize(topic, record.value()));
    }

    private static List<String> hashes(List<Event> events) {
        return events.stream().map(event -> Chain.hex(event.getHash())).toList();
    }

    private static List<Long> seqs(Played run, EventType type) {
        return run.events().stream()
                .filter(event -> event.getType() == type)
                .map(Event::getSeq)
                .toList();
    }
}
