package effectledger.client;

import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.kafka.AvroSerde;
import effectledger.schemas.kafka.Topics;
import java.security.SecureRandom;
import java.time.Duration;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import java.util.function.LongSupplier;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.Serializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A game server's connection to the ledger, for any number of matches. Thread-safe; one is enough for a process. */
public final class CommandProducer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(CommandProducer.class);
    private static final Duration DEFAULT_HEARTBEAT = Duration.ofMillis(250);
    private static final SecureRandom RANDOM = new SecureRandom();

    private final String topic;
    private final Serializer<Command> serializer;
    private final Producer<String, byte[]> kafka;
    private final FailureListener failures;
    private final Set<MatchProducer> open = ConcurrentHashMap.newKeySet();
    private final ScheduledExecutorService timer =
            Executors.newSingleThreadScheduledExecutor(CommandProducer::heartbeatThread);
    private final Future<?> heartbeats;

    /** Connects with a heartbeat of 250 ms. */
    public CommandProducer(Map<String, ?> settings, Topics topics, FailureListener failures) {
        this(settings, topics, DEFAULT_HEARTBEAT, failures);
    }

    /**
     * Connects, and waits for Kafka and the registry now, so that no command has to wait for them to be found.
     *
     * @param settings those of a Kafka producer and of the serde: at least {@code bootstrap.servers} and
     *     {@code schema.registry.url}
     * @param heartbeat how often to look for matches that have sent nothing, and send {@code advance} for them
     * @throws KafkaException if either cannot be reached, or the topic does not exist
     */
    public CommandProducer(Map<String, ?> settings, Topics topics, Duration heartbeat, FailureListener failures) {
        long heartbeatMillis = heartbeat.toMillis();
        if (heartbeatMillis < 1) {
            throw new IllegalArgumentException("The heartbeat is " + heartbeat + ". Make it at least 1 ms.");
        }
        this.topic = topics.commands();
        this.failures = failures;
        serializer = AvroSerde.of(Command.class, settings).serializer();
        serializer.serialize(topic, command(CommandType.advance).setMatch("").build());
        kafka = connect(settings, topic);
        heartbeats = timer.scheduleWithFixedDelay(this::beat, heartbeatMillis, heartbeatMillis, TimeUnit.MILLISECONDS);
    }

    /** A command to fill in and give to {@link MatchProducer#send}. */
    public static Command.Builder command(CommandType type) {
        return Command.newBuilder().setType(type);
    }

    /** Starts a match under the named rules, with the defaults of {@code start}. */
    public MatchProducer start(String match, String rules, LongSupplier clockMicros) {
        return start(match, command(CommandType.start).setRules(rules), clockMicros);
    }

    /** Starts a recorded match, in which the game says what came of each command. It needs no rules. */
    public MatchProducer record(String match, LongSupplier clockMicros) {
        return start(match, command(CommandType.start).setAuthority(Authority.game), clockMicros);
    }

    /**
     * Sends the {@code start} of a match, as command 1. Unless it has a {@code nonce} it gets a random one, so starting
     * the same id twice is a conflict. To go on with a match, {@link #resume} it.
     *
     * @param clockMicros the game's time since the match began. It is read from the heartbeat's thread too. Give it the
     *     time of the current frame, so that a heartbeat never runs ahead of that frame's commands.
     */
    public MatchProducer start(String match, Command.Builder start, LongSupplier clockMicros) {
        if (start.getType() != CommandType.start) {
            throw new IllegalArgumentException("A match begins with start, not " + start.getType() + ".");
        }
        String nonce =
                start.getNonce() != null ? start.getNonce() : HexFormat.of().toHexDigits(RANDOM.nextLong());
        MatchProducer producer = new MatchProducer(this, match, 0, nonce, clockMicros);
        producer.post(start, new CompletableFuture<>());
        open.add(producer);
        return producer;
    }

    /** Takes over an open match whose last command was {@code lastSeq}, as after a handover between game servers. */
    public MatchProducer resume(String match, long lastSeq, LongSupplier clockMicros) {
        return resume(match, lastSeq, null, clockMicros);
    }

    /**
     * The same, with the first producer's {@link MatchProducer#nonce}. The ledger then rejects these commands if the id
     * belongs to another match. With null they carry none, and are taken on trust.
     */
    public MatchProducer resume(String match, long lastSeq, @Nullable String nonce, LongSupplier clockMicros) {
        MatchProducer producer = new MatchProducer(this, match, lastSeq, nonce, clockMicros);
        open.add(producer);
        return producer;
    }

    /** Sends a numbered command again, unchanged. The ledger ignores it if the first one arrived. */
    public void resend(Command command) {
        send(command, new CompletableFuture<>());
    }

    /** Waits until every command so far is confirmed or has been reported to the {@link FailureListener}. */
    public void flush() {
        kafka.flush();
    }

    /** Stops the heartbeats, flushes and disconnects. Open matches stay open in the ledger. */
    @Override
    public void close() {
        heartbeats.cancel(false);
        timer.shutdown();
        open.forEach(MatchProducer::close);
        kafka.close();
        serializer.close();
    }

    /** Throws only if the command has certainly not been sent. */
    void send(Command command, CompletableFuture<Command> confirmed) {
        byte[] value = serializer.serialize(topic, command);
        Future<?> unused = kafka.send(new ProducerRecord<>(topic, command.getMatch(), value), (stored, failure) -> {
            if (failure == null) {
                confirmed.complete(command);
                return;
            }
            try {
                failures.failed(command, failure);
            } finally {
                confirmed.completeExceptionally(failure);
            }
        });
    }

    /** 128 bits, in hex. */
    static String randomSalt() {
        return HexFormat.of().toHexDigits(RANDOM.nextLong()) + HexFormat.of().toHexDigits(RANDOM.nextLong());
    }

    void forget(MatchProducer match) {
        open.remove(match);
    }

    private void beat() {
        for (MatchProducer match : open) {
            try {
                match.beat();
            } catch (RuntimeException e) {
                // It took no seq, so nothing is lost, and one game's broken clock must not silence the other matches.
                LOG.error("No heartbeat could be made for match {}", match.id(), e);
            }
        }
    }

    private static Thread heartbeatThread(Runnable task) {
        Thread thread = new Thread(task, "ledger-heartbeats");
        thread.setDaemon(true);
        return thread;
    }

    private static Producer<String, byte[]> connect(Map<String, ?> settings, String topic) {
        Map<String, Object> config = new HashMap<>(settings);
        config.putIfAbsent(ProducerConfig.ENABLE_IDEMPOTENCE_CONFIG, true);
        Producer<String, byte[]> kafka = new KafkaProducer<>(config, new StringSerializer(), new ByteArraySerializer());
        try {
            kafka.partitionsFor(topic);
            return kafka;
        } catch (KafkaException e) {
            kafka.close(Duration.ZERO);
            throw new KafkaException(
                    "Cannot reach the topic " + topic
                            + ". Check bootstrap.servers and the prefix, and that the ledger has started.",
                    e);
        }
    }
}
