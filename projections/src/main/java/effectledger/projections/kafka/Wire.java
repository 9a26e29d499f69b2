package effectledger.projections.kafka;

import java.net.SocketException;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;
import java.util.Optional;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.RetriableException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One topic's values to and from bytes, telling a bad record from a registry that is away. Thread-safe. */
public final class Wire<T extends SpecificRecord> {
    private static final Logger LOG = LoggerFactory.getLogger(Wire.class);

    private final String topic;
    private final Class<T> type;
    private final Serde<T> serde;
    private final Patience patience;

    /** {@code patience} says how long a call waits for the registry before it throws {@link Unavailable}. */
    public Wire(Settings settings, String topic, Class<T> type, Patience patience) {
        this.topic = topic;
        this.type = type;
        this.serde = settings.serde(type);
        this.patience = patience;
    }

    public String topic() {
        return topic;
    }

    public byte[] write(T record) {
        return patiently(() -> serde.serializer().serialize(topic, record));
    }

    /**
     * Makes sure that the registry has the topic's schema. Writing a record is the one way to ask that of any serde.
     *
     * @throws BadSetup if the registry will not have it
     */
    public void register() {
        Schema schema = SpecificData.get().getSchema(type);
        try {
            write(type.cast(Blank.of(schema)));
        } catch (SerializationException e) {
            throw new BadSetup("The schema of " + topic + " is not in the registry. " + e.getMessage(), e);
        }
    }

    /**
     * The record in the bytes.
     *
     * @throws SerializationException if there is none
     */
    public T read(byte @Nullable [] bytes) {
        if (bytes == null || bytes.length == 0) {
            throw new SerializationException("The record has no value.");
        }
        return patiently(() -> serde.deserializer().deserialize(topic, bytes));
    }

    /** The record in the bytes, or none for what a stranger wrote to one of the ledger's own topics. */
    public Optional<T> readIfSound(byte @Nullable [] bytes) {
        try {
            return Optional.of(read(bytes));
        } catch (SerializationException e) {
            LOG.warn("Passing over a record of {} that the ledger did not write: {}", topic, e.getMessage());
            return Optional.empty();
        }
    }

    private <R> R patiently(Supplier<R> call) {
        return patience.until(() -> {
            try {
                return call.get();
            } catch (KafkaException e) {
                if (Causes.of(e).anyMatch(Wire::isOutage)) {
                    throw new Unavailable(String.valueOf(e.getMessage()), e);
                }
                throw e;
            }
        });
    }

    // Confluent's serde reports an outage as a SerializationException with a network failure for its cause.
    private static boolean isOutage(Throwable cause) {
        return cause instanceof RetriableException
                || cause instanceof SocketException
                || cause instanceof SocketTimeoutException
                || cause instanceof UnknownHostException;
    }
}
