package effectledger.processor.output;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.codec.TopicCodec;
import effectledger.processor.store.MatchWriter;
import effectledger.projections.api.ProjectedMatch;
import effectledger.projections.api.Projection;
import effectledger.projections.api.ProjectionOutput;
import effectledger.projections.api.Projector;
import effectledger.schemas.Event;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.jspecify.annotations.Nullable;

/** Connects every projection to one partition of its topic, for the processor and for a rebuild alike. */
public final class ProjectionWriter {
    /** Says whether a topic still needs a record. */
    public interface Filter {
        Filter EVERYTHING = (match, seq, timestamp) -> true;

        boolean lacks(String match, long seq, long timestamp);
    }

    private final int partition;
    private final MatchWriter matchWriter;
    private final Consumer<ProducerRecord<byte[], byte[]>> out;
    private final List<TopicOutput<?>> outputs = new ArrayList<>();

    public ProjectionWriter(
            TopicCodecs codecs,
            int partition,
            MatchWriter matchWriter,
            Function<ProjectionTopic<?>, Filter> filters,
            Consumer<ProducerRecord<byte[], byte[]>> out) {
        this.partition = partition;
        this.matchWriter = matchWriter;
        this.out = out;
        for (ProjectionTopic<?> topic : codecs.projections()) {
            outputs.add(new TopicOutput<>(topic, filters.apply(topic)));
        }
    }

    /** The projectors of a match that has come into memory, as one. */
    public Projector follow(ProjectedMatch match) {
        Projector[] all = outputs.stream().map(output -> output.follow(match)).toArray(Projector[]::new);
        return new Projector() {
            @Override
            public void event(Event event, long arrivedAt) {
                for (Projector projector : all) {
                    projector.event(event, arrivedAt);
                }
            }

            @Override
            public void commit(long at) {
                for (Projector projector : all) {
                    projector.commit(at);
                }
            }

            @Override
            public void commitWhatCannotWait(long at) {
                for (Projector projector : all) {
                    projector.commitWhatCannotWait(at);
                }
            }

            @Override
            public void owe(Event event) {
                for (Projector projector : all) {
                    projector.owe(event);
                }
            }

            @Override
            public void publishEarly() {
                for (Projector projector : all) {
                    projector.publishEarly();
                }
            }
        };
    }

    public void clearingDue(String match, String actor) {
        outputs.forEach(output -> output.clearingDue(match, actor));
    }

    private final class TopicOutput<T extends SpecificRecord> implements ProjectionOutput<T> {
        private final Projection<T> projection;
        private final TopicCodec<T> codec;
        private final Filter filter;

        TopicOutput(ProjectionTopic<T> topic, Filter filter) {
            projection = topic.projection();
            codec = topic.codec();
            this.filter = filter;
        }

        Projector follow(ProjectedMatch match) {
            return projection.follow(match, this);
        }

        void clearingDue(String match, String actor) {
            projection.clearingDue(match, actor, this);
        }

        @Override
        public void send(String key, T record, long timestamp) {
            if (filter.lacks(projection.matchOf(record), projection.seqOf(record), timestamp)) {
                write(key, codec.write(record), timestamp);
            }
        }

        @Override
        public void clear(String key) {
            write(key, null, System.currentTimeMillis());
        }

        @Override
        public boolean bookClearing(String match, String actor, long leftAt) {
            return matchWriter.bookClearing(match, actor, leftAt);
        }

        private void write(String key, byte @Nullable [] value, long timestamp) {
            out.accept(new ProducerRecord<>(codec.topic(), partition, timestamp, key.getBytes(UTF_8), value));
        }
    }
}
