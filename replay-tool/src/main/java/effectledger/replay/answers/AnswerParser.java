package effectledger.replay.answers;

import com.fasterxml.jackson.annotation.JsonSetter;
import com.fasterxml.jackson.annotation.Nulls;
import effectledger.formats.json.RecordParser;
import effectledger.formats.json.Seconds;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.PlayerEvidence;
import effectledger.schemas.Terms;
import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import org.apache.avro.specific.SpecificRecord;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.databind.DeserializationContext;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.ValueDeserializer;
import tools.jackson.databind.cfg.MapperConfig;
import tools.jackson.databind.introspect.Annotated;
import tools.jackson.databind.introspect.AnnotatedParameter;
import tools.jackson.databind.introspect.JacksonAnnotationIntrospector;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.module.SimpleModule;

/**
 * Reads what {@link AnswerJson} wrote back into its type. The writer may be of another version: a field that is not
 * known here is passed over, and one that is missing is null, zero or empty.
 */
public final class AnswerParser {
    private static final JsonMapper MAPPER = JsonMapper.builder()
            .disable(
                    DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES,
                    DeserializationFeature.FAIL_ON_NULL_FOR_PRIMITIVES)
            .withConfigOverride(
                    List.class, lists -> lists.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .withConfigOverride(Map.class, maps -> maps.setNullHandling(JsonSetter.Value.forValueNulls(Nulls.AS_EMPTY)))
            .propertyNamingStrategy(new WithoutMicros())
            .annotationIntrospector(new MicrosFromSeconds())
            .addModule(new SimpleModule()
                    .addDeserializer(Event.class, avro(Event.class))
                    .addDeserializer(Command.class, avro(Command.class))
                    .addDeserializer(Terms.class, avro(Terms.class))
                    .addDeserializer(FindingNotice.class, avro(FindingNotice.class))
                    .addDeserializer(PlayerEvidence.class, avro(PlayerEvidence.class))
                    .addDeserializer(FindingRow.class, by(FindingRow::fromJson)))
            .build();

    private AnswerParser() {}

    /** Throws a {@link JacksonException} if the text is not of that type. */
    public static <T> T parse(String json, Class<T> type) {
        return MAPPER.readValue(json, type);
    }

    private static <T extends SpecificRecord> ValueDeserializer<T> avro(Class<T> type) {
        return by((json, context) -> RecordParser.read(json, type));
    }

    private static <T> ValueDeserializer<T> by(BiFunction<JsonParser, DeserializationContext, T> reader) {
        return new ValueDeserializer<>() {
            @Override
            public T deserialize(JsonParser json, DeserializationContext context) {
                return reader.apply(json, context);
            }
        };
    }

    private static final class WithoutMicros extends PropertyNamingStrategies.NamingBase {
        private static final long serialVersionUID = 1;

        @Override
        public String translate(String name) {
            return name.replaceFirst(AnswerJson.MICROS + "$", "");
        }
    }

    private static final class MicrosFromSeconds extends JacksonAnnotationIntrospector {
        private static final long serialVersionUID = 1;

        @Override
        public Object findDeserializer(MapperConfig<?> config, Annotated member) {
            if (member instanceof AnnotatedParameter component && isMicros(component)) {
                return new Micros(component.getRawType().isPrimitive() ? 0L : null);
            }
            return super.findDeserializer(config, member);
        }

        private static boolean isMicros(AnnotatedParameter component) {
            Class<?> owner = component.getDeclaringClass();
            return owner.isRecord()
                    && owner.getRecordComponents()[component.getIndex()]
                            .getName()
                            .endsWith(AnswerJson.MICROS);
        }
    }

    private static final class Micros extends ValueDeserializer<Long> {
        private final @Nullable Long absent;

        Micros(@Nullable Long absent) {
            this.absent = absent;
        }

        @Override
        public Long deserialize(JsonParser json, DeserializationContext context) {
            return Seconds.toMicros(json.getString());
        }

        @Override
        public @Nullable Object getNullValue(DeserializationContext context) {
            return absent;
        }
    }
}
