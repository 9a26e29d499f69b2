package effectledger.processor.rebuild;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.engine.BrokenHistory;
import effectledger.engine.MatchState;
import effectledger.engine.Sequencer;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.codec.NonceHeader;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.rules.PublishedRules;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.processor.decide.LiveMatch;
import effectledger.processor.output.ProjectionWriter;
import effectledger.processor.output.TopicCodecs;
import effectledger.processor.store.MatchWriter;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.common.errors.SerializationException;
import org.jspecify.annotations.Nullable;

/** One partition's events, folded and saved by the code that the processor saves with. It holds only open matches. */
final class PartitionFold {
    private final Cluster cluster;
    private final TopicCodecs codecs;
    private final int partition;
    private final ProjectionWriter projections;
    private final MatchWriter writer;
    private final RulesTopic rules;
    private final Map<String, LiveMatch> open = new HashMap<>();
    private final Map<String, Long> lastSeqOfEnded = new HashMap<>();
    private final List<Event> ofCommand = new ArrayList<>();
    private @Nullable String nonceOfStart;
    private long events;

    PartitionFold(
            Cluster cluster,
            TopicCodecs codecs,
            int partition,
            ProjectionWriter projections,
            MatchWriter writer,
            RulesTopic rules) {
        this.cluster = cluster;
        this.codecs = codecs;
        this.partition = partition;
        this.projections = projections;
        this.writer = writer;
        this.rules = rules;
    }

    Rebuild.Result run() {
        try (var records = cluster.read(codecs.events().topic(), partition)) {
            records.forEach(this::take);
        }
        long now = System.currentTimeMillis();
        for (LiveMatch match : open.values()) {
            match.heard(now);
            match.projector().commit(now);
            match.save(writer);
        }
        return new Rebuild.Result(open.size() + lastSeqOfEnded.size(), open.size(), events, 0);
    }

    /** Whether a command lies beyond what the events hold of its match. */
    boolean lacks(Command command) {
        LiveMatch match = open.get(command.getMatch());
        Long lastSeq = match != null ? (Long) match.order().lastSeq() : lastSeqOfEnded.get(command.getMatch());
        Long seq = command.getSeq();
        return lastSeq == null || (seq == null ? match != null : seq > lastSeq);
    }

    private void take(ConsumerRecord<byte[], byte[]> record) {
        try {
            // One task writes a partition, a command at a time, so a command's events lie together.
            Event event = codecs.events().readIfSound(record.value()).orElse(null);
            if (event == null || isStray(event, record.key())) {
                return;
            }
            if (event.getType() == EventType.MatchStarted) {
                nonceOfStart = NonceHeader.in(record.headers());
            }
            ofCommand.add(event);
            events++;
            if (event.getLastOfCommand()) {
                replay(event.getMatch(), record.timestamp());
                ofCommand.clear();
            }
        } catch (BrokenHistory | SerializationException e) {
            throw new BadSetup(
                    "The topic %s is damaged at offset %d of partition %d: %s. Restore it from a backup."
                            .formatted(record.topic(), record.offset(), partition, e.getMessage()),
                    e);
        }
    }

    /** History passes over these too. An event that is missing still breaks the fold at the next. */
    private boolean isStray(Event event, byte @Nullable [] key) {
        String id = event.getMatch();
        LiveMatch match = open.get(id);
        long lastSeq = (match == null ? 0 : match.state().seq()) + ofCommand.size();
        return !Arrays.equals(key, id.getBytes(UTF_8)) || lastSeqOfEnded.containsKey(id) || event.getSeq() <= lastSeq;
    }

    private void replay(String id, long arrivedAt) {
        Command command = ofCommand.stream()
                .map(Event::getCommand)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> new SerializationException("no event carries its command"));
        if (!open.containsKey(id) && command.getSeq() == null) {
            throw new SerializationException("an event comes before its match's start");
        }
        LiveMatch match = open.computeIfAbsent(id, unused -> {
            Command asSent = Command.newBuilder(command).setNonce(nonceOfStart).build();
            MatchState state = new MatchState();
            LiveMatch started = new LiveMatch(id, state, Sequencer.before(asSent), arrivedAt, null, null, projections);
            started.readRulesFrom(() -> rules.find(state.terms().getRulesHash()).map(PublishedRules::rules));
            return started;
        });
        match.replay(command, ofCommand, arrivedAt);
        if (match.state().ended()) {
            match.seal();
            match.projector().commit(arrivedAt);
            match.save(writer);
            open.remove(id);
            lastSeqOfEnded.put(id, match.order().lastSeq());
        }
    }
}
