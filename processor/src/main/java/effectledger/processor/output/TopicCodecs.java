package effectledger.processor.output;

import effectledger.plumbing.codec.TopicCodec;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.settings.Settings;
import effectledger.projections.Projections;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerTotals;
import effectledger.schemas.Reject;
import effectledger.schemas.kafka.Topics;
import java.util.List;
import java.util.function.Consumer;

/**
 * The codecs of the topics that the processor reads and writes.
 *
 * @param downstream those of the topics that the other applications write, which it only registers
 */
public record TopicCodecs(
        TopicCodec<Command> commands,
        TopicCodec<Event> events,
        List<ProjectionTopic<?>> projections,
        TopicCodec<Reject> rejects,
        List<TopicCodec<?>> downstream) {

    public static TopicCodecs of(Settings settings, Retries retries) {
        return of(settings, retries, command -> {});
    }

    /** {@code afterRead} sees each command that is read, from the topic or from a store, and may change it. */
    public static TopicCodecs of(Settings settings, Retries retries, Consumer<Command> afterRead) {
        Topics topics = settings.topics();
        return new TopicCodecs(
                new TopicCodec<>(settings, topics.commands(), Command.class, retries, afterRead),
                new TopicCodec<>(settings, topics.events(), Event.class, retries),
                Projections.ALL.stream()
                        .<ProjectionTopic<?>>map(projection -> ProjectionTopic.of(projection, settings, retries))
                        .toList(),
                new TopicCodec<>(settings, topics.rejects(), Reject.class, retries),
                List.of(
                        new TopicCodec<>(settings, topics.results(), MatchResult.class, retries),
                        new TopicCodec<>(settings, topics.players(), PlayerTotals.class, retries)));
    }

    /** Puts every topic's schema in the registry, where clients in other languages look for theirs. */
    public void register() {
        commands.register();
        events.register();
        projections.forEach(topic -> topic.codec().register());
        rejects.register();
        downstream.forEach(TopicCodec::register);
    }
}
