package effectledger.processor.rebuild;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElseGet;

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
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.MatchStatus;
import effectledger.schemas.OrderState;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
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

    /** Folds what the topic adds to the matches so far. {@code seen} may object to any event there, by throwing. */
    void readTopic(Consumer<Event> seen) {
        try (var records = cluster.read(codecs.events().topic(), partition)) {
            records.forEach(record -> take(record, seen));
        }
    }

    boolean isOpen(String match) {
        return open.containsKey(match);
    }

    /** Whether a match is open, and has no event after this one. */
    boolean standsAt(String id, long seq) {
        LiveMatch match = open.get(id);
        return match != null && match.state().seq() == seq;
    }

    /** Whether it has come as far in a match as this status says that the ledger once had. */
    boolean reaches(MatchStatus status) {
        LiveMatch match = open.get(status.getMatch());
        return match == null
                ? lastSeqOfEnded.containsKey(status.getMatch())
                : match.state().seq() >= status.getSeq();
    }

    /** Seals a match of which only the manifest's entry is left, and drops whatever was folded of it. */
    void sealWithoutEvents(ArchivedMatch match) {
        OrderState order = requireNonNullElseGet(match.getOrder(), () -> OrderState.newBuilder()
                .setFirstSeq(1)
                .setLastSeq(match.getCommandSeq())
                .setChecksums(ByteBuffer.allocate(0))
                .build());
        OrderState sealed = OrderState.newBuilder(order).setSealed(true).build();
        ofCommand.clear();
        open.remove(match.getMatch());
        seal(match.getMatch(), Sequencer.restore(sealed, List.of()));
    }

    /** Seals an open match with no event: any event would take a place in the chain that a lost one had. */
    void cutShort(String id) {
        LiveMatch match = requireNonNull(open.remove(id));
        match.seal();
        match.projector().commit(System.currentTimeMillis());
        match.state().actors().forEach(actor -> projections.clearingDue(id, actor.id()));
        seal(id, match.order());
    }

    /** Saves the matches that are still open. */
    Rebuild.Counts finish() {
        long now = System.currentTimeMillis();
        for (LiveMatch match : open.values()) {
            match.heard(now);
            match.projector().commit(now);
            match.save(writer);
        }
        return new Rebuild.Counts(open.size() + lastSeqOfEnded.size(), open.size(), events, 0);
    }

    /** Whether a command lies beyond what the events hold of its match. */
    boolean lacks(Command command) {
        LiveMatch match = open.get(command.getMatch());
        Long lastSeq = match != null ? (Long) match.order().lastSeq() : lastSeqOfEnded.get(command.getMatch());
        Long seq = command.getSeq();
        return lastSeq == null || (seq == null ? match != null : seq > lastSeq);
    }

    /** Takes a match's next event. One task writes a partition, a command at a time, so a command's events lie together. */
    void take(Event event, @Nullable String nonce, long arrivedAt) {
        if (event.getType() == EventType.MatchStarted) {
            nonceOfStart = nonce;
        }
        ofCommand.add(event);
        events++;
        if (event.getLastOfCommand()) {
            replay(event.getMatch(), arrivedAt);
            ofCommand.clear();
        }
    }

    private void seal(String id, Sequencer order) {
        writer.seal(id, order);
        lastSeqOfEnded.put(id, order.lastSeq());
    }

    private void take(ConsumerRecord<byte[], byte[]> record, Consumer<Event> seen) {
        try {
            Event event = codecs.events().readIfSound(record.value()).orElse(null);
            if (event == null) {
                return;
            }
            seen.accept(event);
            if (!isStray(event, record.key())) {
                take(event, NonceHeader.in(record.headers()), record.timestamp());
            }
        } catch (BrokenHistory | SerializationException e) {
            throw new BadSetup(
                    "The topic %s is damaged at offset %d of partition %d: %s. Restore it from a backup or, if it has been trimmed, check that archive.url names the whole archive."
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
