package effectledger.plumbing.codec;

import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.Settings;
import effectledger.schemas.kafka.SerdeFailure;
import effectledger.schemas.kafka.WireFormat;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.errors.SerializationException;
import org.apache.kafka.common.serialization.Deserializer;
import org.apache.kafka.common.serialization.Serde;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One topic's values to and from bytes, telling a bad record from a registry that is away. Thread-safe. */
public final class TopicCodec<T extends SpecificRecord> {
    private static final Logger LOG = LoggerFactory.getLogger(TopicCodec.class);

    private final String topic;
    private final Class<T> type;
    private final Serde<T> serde;
    private final Retries retries;
    private final Set<String> skippedIds;
    private final RegistryLag lag;
    private final Supplier<Serde<T>> ownSerde;
    private final Consumer<T> afterRead;

    /** {@code retries} say how long a call waits for the registry before it throws {@link Unavailable}. */
    public TopicCodec(Settings settings, String topic, Class<T> type, Retries retries) {
        this(settings, topic, type, retries, record -> {});
    }

    /** {@code afterRead} may change each record before the caller gets it. */
    public TopicCodec(Settings settings, String topic, Class<T> type, Retries retries, Consumer<T> afterRead) {
        this.afterRead = afterRead;
        this.topic = topic;
        this.type = type;
        this.serde = settings.serde(type);
        this.retries = retries;
        this.skippedIds = settings.skippedSchemaIds();
        this.lag = new RegistryLag(settings.registryLag());
        this.ownSerde = () -> settings.ownSerde(type);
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
            write(type.cast(EmptyRecord.of(schema)));
        } catch (SerializationException e) {
            throw new BadSetup("The schema of " + topic + " is not in the registry. " + e.getMessage(), e);
        }
    }

    /**
     * The record in bytes that anyone may have written.
     *
     * @throws SerializationException if there is none
     */
    public T read(byte @Nullable [] bytes) {
        return read(bytes, Long.MAX_VALUE);
    }

    /** As {@link #read(byte[])}. Knowing when they were written spares a wait for a schema that is long overdue. */
    public T read(byte @Nullable [] bytes, long writtenAt) {
        if (bytes == null || bytes.length == 0) {
            throw new SerializationException("The record has no value.");
        }
        while (true) {
            try {
                return decode(bytes);
            } catch (SerializationException e) {
                // The message names the schema, whichever serde wrote it.
                if (SerdeFailure.of(e) != SerdeFailure.UNKNOWN_SCHEMA
                        || !lag.pauseFor(String.valueOf(e.getMessage()), writtenAt)) {
                    throw e;
                }
            }
        }
    }

    private T decode(byte[] bytes) {
        Deserializer<?> deserializer = serde.deserializer();
        Object record = patiently(() -> {
            try {
                return deserializer.deserialize(topic, bytes);
            } catch (KafkaException e) {
                if (SerdeFailure.of(e) != SerdeFailure.FORBIDDEN) {
                    throw e;
                }
                // Another serde cannot tell a missing right from Redpanda's way of saying that an id does not exist.
                try (Serde<T> own = ownSerde.get()) {
                    return own.deserializer().deserialize(topic, bytes);
                } catch (BadSetup credentialsThatOnlyTheOtherKnows) {
                    throw e;
                }
            }
        });
        // Another serde may give whatever class the id names.
        if (!type.isInstance(record)) {
            throw new SerializationException("The record is no " + type.getSimpleName() + ".");
        }
        T typed = type.cast(record);
        afterRead.accept(typed);
        return typed;
    }

    /**
     * The record in bytes that the ledger is taken to have written, or to have read before.
     *
     * @throws UnknownSchema if they name a schema id, and the registry gives nothing that reads them
     * @throws SerializationException if they are a stranger's: they name no id, or one that is set to be skipped
     */
    public T readOwn(byte @Nullable [] bytes) {
        try {
            return read(bytes);
        } catch (SerializationException e) {
            Optional<String> id = Optional.ofNullable(bytes).flatMap(WireFormat::schemaNamedIn);
            if (id.isPresent() && !skippedIds.contains(id.get())) {
                throw new UnknownSchema(topic, id.get(), e);
            }
            throw e;
        }
    }

    /** As {@link #readOwn}, with none for a stranger's record. */
    public Optional<T> readIfSound(byte @Nullable [] bytes) {
        try {
            return Optional.of(readOwn(bytes));
        } catch (SerializationException e) {
            LOG.warn("Passing over a record of {} that the ledger did not write: {}", topic, e.getMessage());
            return Optional.empty();
        }
    }

    private <R> R patiently(Supplier<R> call) {
        return retries.until(() -> {
            try {
                return call.get();
            } catch (KafkaException e) {
                SerdeFailure failure = SerdeFailure.of(e);
                if (failure == SerdeFailure.OUTAGE || failure == SerdeFailure.FORBIDDEN) {
                    throw new Unavailable(String.valueOf(e.getMessage()), e);
                }
                throw e;
            }
        });
    }
}
