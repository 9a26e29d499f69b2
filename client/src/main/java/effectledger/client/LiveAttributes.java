package effectledger.client;

import effectledger.schemas.ActorAttributes;
import effectledger.schemas.kafka.ActorKey;
import effectledger.schemas.kafka.AvroSerde;
import effectledger.schemas.kafka.Topics;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/**
 * The latest committed state of every actor, held in memory and kept current from the {@code attributes} topic.
 * Thread-safe. It waits out an outage of Kafka or the registry, showing what it last read. If it meets a record that it
 * cannot read, or its listener throws, it stops, and every query throws rather than show values that no longer move.
 */
public final class LiveAttributes implements AutoCloseable {
    /** Told of each change, in order within a match, on the view's thread. The view already shows it. */
    @FunctionalInterface
    public interface Listener {
        /** The state is null once the actor is cleared from the topic, some time after it left play. */
        void changed(ActorKey actor, @Nullable ActorAttributes state);
    }

    private final Map<String, Map<String, ActorAttributes>> matches = new ConcurrentHashMap<>();
    private final Listener listener;
    private final TopicFollower<ActorAttributes> follower;

    /** A view that is only queried. */
    public LiveAttributes(Map<String, ?> settings, Topics topics) {
        this(settings, topics, (actor, state) -> {});
    }

    /**
     * Starts reading from the beginning of the topic. It joins no consumer group.
     *
     * @param settings those of a Kafka consumer and of the serde: at least {@code bootstrap.servers} and
     *     {@code schema.registry.url}. The isolation level is always {@code read_committed}.
     * @throws KafkaException if Kafka cannot be reached, or the topic does not exist
     */
    public LiveAttributes(Map<String, ?> settings, Topics topics, Listener listener) {
        this.listener = listener;
        follower = new TopicFollower<>(
                settings,
                topics.attributes(),
                AvroSerde.of(ActorAttributes.class, settings).deserializer(),
                this::update);
        follower.start();
    }

    /** Completes once the view shows all that a committed reader could see at this call; fails if the view stops first. */
    public CompletableFuture<Void> caughtUp() {
        return follower.caughtUp();
    }

    /** Empty for an actor that is unknown, or not read yet. */
    public Optional<ActorAttributes> actor(String match, String actor) {
        follower.checkRunning();
        return Optional.ofNullable(matches.getOrDefault(match, Map.of()).get(actor));
    }

    /** A copy of the match's actors by id. Each is as of its own {@code seq}; one may be a commit ahead of another. */
    public Map<String, ActorAttributes> actors(String match) {
        follower.checkRunning();
        return Map.copyOf(matches.getOrDefault(match, Map.of()));
    }

    @Override
    public void close() {
        follower.close();
    }

    private void update(String encodedKey, @Nullable ActorAttributes state) {
        ActorKey key = ActorKey.parse(encodedKey);
        if (state != null) {
            matches.computeIfAbsent(key.match(), match -> new ConcurrentHashMap<>())
                    .put(key.actor(), state);
        } else {
            matches.computeIfPresent(key.match(), (match, actors) -> {
                actors.remove(key.actor());
                return actors.isEmpty() ? null : actors;
            });
        }
        listener.changed(key, state);
    }
}
