package effectledger.schemas.kafka;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.ObjectNode;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Event;
import effectledger.schemas.GeneratedTypes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledIfSystemProperty;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Holds the IDL to the released schemas. {@code -Dschemas.release=N} records the IDL as release N instead. */
class ReleasedSchemasTest {
    private static final String RELEASE = "schemas.release";

    private static final List<Schema> CURRENT = new ArrayList<>();

    @BeforeAll
    static void findGeneratedTypes() throws Exception {
        for (Class<?> type : GeneratedTypes.all()) {
            CURRENT.add((Schema) type.getField("SCHEMA$").get(null));
        }
        assertThat(CURRENT).contains(Event.getClassSchema());
        if (System.getProperty(RELEASE) != null) {
            record(Integer.parseInt(System.getProperty(RELEASE)));
        }
    }

    @Test
    @DisabledIfSystemProperty(named = RELEASE, matches = ".+")
    void everyTypeIsFullyCompatibleWithEachOfItsReleases() {
        List<Schema> released = ReleasedSchemas.all();
        assertThat(released).extracting(Schema::getName).contains("Command", "Event");
        assertThat(released.stream().flatMap(earlier -> problems(earlier, CURRENT)))
                .isEmpty();
    }

    @Test
    void aFieldAddedWithoutADefaultOrATypeRemovedIsAProblem() {
        Schema earlier = SchemaBuilder.record(AttributeValue.class.getName())
                .fields()
                .requiredString("attribute")
                .requiredFloat("base")
                .endRecord();
        assertThat(problems(earlier, CURRENT)).singleElement().asString().contains("current");
        assertThat(problems(earlier, List.of())).singleElement().asString().contains("is gone");
    }

    @Test
    void everyRecordAndFieldHasADoc() {
        List<String> undocumented = new ArrayList<>();
        for (Schema record : records()) {
            if (record.getDoc() == null) {
                undocumented.add(record.getName());
            }
            record.getFields().stream()
                    .filter(field -> field.doc() == null)
                    .forEach(field -> undocumented.add(record.getName() + "." + field.name()));
        }
        assertThat(undocumented).isEmpty();
    }

    @Test
    void leavingOutJavasHintsChangesNoRecordsEncoding() {
        for (Schema record : records()) {
            String json = PortableSchema.json(record);
            assertThat(json).doesNotContain("avro.java.string");
            assertThat(StoreCodec.version(new Schema.Parser().parse(json))).isEqualTo(StoreCodec.version(record));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "Command",
                "Event",
                "ActorAttributes",
                "MatchStatus",
                "SignalNotice",
                "FindingNotice",
                "Reject",
                "RulesChunk"
            })
    void whatTravelsOnATopicIsWithinTheSerdesBounds(String name) {
        assertThat(records())
                .filteredOn(record -> record.getName().equals(name))
                .singleElement()
                .satisfies(SchemaBounds::check);
    }

    private static List<Schema> records() {
        return CURRENT.stream()
                .filter(schema -> schema.getType() == Schema.Type.RECORD)
                .toList();
    }

    private static Stream<String> problems(Schema earlier, List<Schema> current) {
        return current.stream()
                .filter(schema -> schema.getFullName().equals(earlier.getFullName()))
                .findFirst()
                .map(schema -> FullCompatibility.problems(earlier, schema))
                .orElse(List.of("it is gone"))
                .stream()
                .map(problem -> earlier.getName() + ": " + problem);
    }

    /** One field a line and no docs, so that the difference between two releases can be read. */
    private static void record(int release) throws IOException {
        JsonNode types = RegistryJson.parse(PortableSchema.json(Schema.createUnion(CURRENT)));
        dropDocs(types);
        Path folder = GeneratedTypes.MODULE.resolve("src/main/resources/effectledger/schemas/kafka/released");
        Files.writeString(
                Files.createDirectories(folder).resolve(release + ".avsc"),
                types.toString().replace("{\"name\"", "\n{\"name\"") + "\n");
    }

    private static void dropDocs(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.remove("doc");
        }
        node.forEach(ReleasedSchemasTest::dropDocs);
    }
}
