package effectledger.processor.output;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import effectledger.plumbing.codec.NonceHeader;
import effectledger.processor.intake.CommandIntake;
import effectledger.processor.intake.OriginHeader;
import effectledger.processor.intake.ReceivedCommand;
import effectledger.processor.intake.RejectRecords;
import effectledger.schemas.Arrival;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Reject;
import java.util.function.Consumer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.header.internals.RecordHeaders;
import org.apache.kafka.common.utils.Utils;

/** Addresses one partition's events, rejects and commands. All that belongs to a match goes to that match's partition of each topic. */
public final class TaskOutput {
    private final TopicCodecs codecs;
    private final RejectRecords rejects;
    private final int partition;
    private final ProcessorMeters meters;
    private final Consumer<ProducerRecord<byte[], byte[]>> out;

    public TaskOutput(
            TopicCodecs codecs, int partition, ProcessorMeters meters, Consumer<ProducerRecord<byte[], byte[]>> out) {
        this.codecs = codecs;
        this.rejects = new RejectRecords(codecs.commands().topic());
        this.partition = partition;
        this.meters = meters;
        this.out = out;
    }

    /**
     * An event is stamped with its command's arrival, which is how history and a rebuild learn when a match began.
     *
     * @return its value on the topic
     */
    public byte[] event(Event event, ReceivedCommand cause) {
        byte[] value = codecs.events().write(event);
        String nonce =
                event.getType() == EventType.MatchStarted ? cause.command().getNonce() : null;
        out.accept(new ProducerRecord<>(
                codecs.events().topic(),
                partition,
                cause.arrivedAt(),
                event.getMatch().getBytes(UTF_8),
                value,
                nonce == null ? null : NonceHeader.of(nonce)));
        if (event.getType() == EventType.Finding) {
            meters.found(requireNonNullElse(event.getKind(), ""));
        }
        return value;
    }

    /** A command of the ledger's own, which takes its turn in the log like any other. */
    public void command(Command command) {
        out.accept(new ProducerRecord<>(
                codecs.commands().topic(),
                partition,
                System.currentTimeMillis(),
                command.getMatch().getBytes(UTF_8),
                codecs.commands().write(command)));
    }

    /** A record that means nothing, for this partition's own task to read. */
    public void nudge() {
        out.accept(new ProducerRecord<>(
                codecs.commands().topic(),
                partition,
                System.currentTimeMillis(),
                null,
                null,
                new RecordHeaders().add(CommandIntake.NUDGE_HEADER, new byte[0])));
    }

    public void forward(ReceivedCommand received, int toPartition) {
        Arrival arrival = received.arrival();
        out.accept(new ProducerRecord<>(
                codecs.commands().topic(),
                toPartition,
                arrival.getTakenAt(),
                received.match().getBytes(UTF_8),
                Utils.toArray(arrival.getValue()),
                OriginHeader.of(arrival.getOrigin())));
        meters.forwarded();
    }

    public void reject(String reason, String detail, ReceivedCommand received) {
        reject(rejects.of(reason, detail, received));
    }

    public void reject(Reject reject) {
        byte[] key = Utils.toNullableArray(reject.getKey());
        out.accept(new ProducerRecord<>(
                codecs.rejects().topic(),
                partition,
                System.currentTimeMillis(),
                key,
                codecs.rejects().write(reject)));
        meters.rejected(reject.getReason());
    }
}
