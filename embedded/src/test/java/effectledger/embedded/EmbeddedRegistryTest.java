package effectledger.embedded;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.schemas.kafka.RegistryApi.Response;
import effectledger.schemas.kafka.RegistryClient;
import java.nio.file.Files;
import java.nio.file.Path;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.kafka.common.errors.SerializationException;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class EmbeddedRegistryTest {
    private static final Schema FIRST = hit().endRecord();
    private static final Schema SECOND = hit().optionalInt("crit").endRecord();

    @TempDir
    Path data;

    private EmbeddedRegistry registry;

    @BeforeEach
    void open() {
        registry = EmbeddedRegistry.open(data);
    }

    @AfterEach
    void close() {
        registry.close();
    }

    @Test
    void aSchemaKeepsItsIdAcrossSubjectsAndRestarts() {
        int first = client().register("a b/c+", FIRST);
        int second = client().register("a b/c+", SECOND);
        close();
        open();
        assertThat(client().lookUp("a b/c+", FIRST)).isEqualTo(first);
        assertThat(client().register("other", SECOND)).isEqualTo(second).isNotEqualTo(first);
        assertThat(client().schema(second)).isEqualTo(SECOND);
        assertThat(registry.handle("GET", "/subjects", "").body()).isEqualTo("[\"a b/c+\",\"other\"]");
    }

    @Test
    void aVersionMustBeCompatibleBothWaysWithEveryEarlierOne() {
        client().register("hits", SECOND);
        client().register("hits", FIRST);
        assertRefused(hit().requiredInt("more").endRecord(), "old records cannot be read");
        assertRefused(SchemaBuilder.record("Hit").fields().endRecord(), "old readers cannot read it");
        assertRefused(hit().optionalString("crit").endRecord(), "against version 1");
        assertThat(registry.handle("GET", "/subjects/hits/versions", "").body()).isEqualTo("[1,2]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            GET    | /subjects/hits/versions/latest?x=1 |                    | 200 | "version":2
            GET    | /subjects/hits/versions/1          |                    | 200 | "id":1
            GET    | /subjects/hits/versions/1/schema   |                    | 200 | {"type":"record"
            GET    | /subjects/hits/versions/3          |                    | 404 | 40402
            GET    | /subjects/none/versions/latest     |                    | 404 | 40401
            GET    | /subjects/%zz/versions             |                    | 404 | 40401
            GET    | /schemas/ids/9999999999            |                    | 404 | 40403
            GET    | /associations/resources/x          |                    | 404 | "error_code":404
            DELETE | /subjects/hits                     |                    | 404 | "error_code":404
            POST   | /subjects/hits                     | {"schema":"\\"int\\""} | 404 | 40403
            POST   | /compatibility/subjects/hits/versions | {"schema":"\\"int\\""} | 200 | "is_compatible":false
            POST   | /subjects/hits/versions            | {"schema":"{"}     | 422 | 42201
            POST   | /subjects/hits/versions            | [                  | 422 | not JSON
            POST   | /subjects/hits/versions            |                    | 422 | the body must be
            POST   | /subjects/p/versions | {"schema":"","schemaType":"PROTOBUF"} | 422 | only Avro
            """)
    void routesAnswerAsConfluentsClientsExpect(String method, String path, String body, int status, String part) {
        client().register("hits", FIRST);
        client().register("hits", SECOND);
        Response response = registry.handle(method, path, body == null ? "" : body);
        assertThat(response.status()).isEqualTo(status);
        assertThat(response.body()).contains(part);
    }

    @Test
    void aDamagedFileIsNeverTakenForAnEmptyRegistry() throws Exception {
        client().register("hits", FIRST);
        close();
        Files.writeString(data.resolve("subjects.json"), "[{");
        assertThatThrownBy(this::open).isInstanceOf(StartupException.class).hasMessageContaining("subjects.json");
    }

    private void assertRefused(Schema schema, String why) {
        assertThatThrownBy(() -> client().register("hits", schema))
                .isInstanceOf(SerializationException.class)
                .hasMessageContaining(why);
    }

    private RegistryClient client() {
        return new RegistryClient(registry);
    }

    private static SchemaBuilder.FieldAssembler<Schema> hit() {
        return SchemaBuilder.record("Hit").fields().requiredFloat("amount");
    }
}
