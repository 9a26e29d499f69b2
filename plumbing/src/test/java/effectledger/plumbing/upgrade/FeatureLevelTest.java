package effectledger.plumbing.upgrade;

import static effectledger.plumbing.ArenaRules.arena;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Commands;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.schemas.Authority;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Rules;
import effectledger.schemas.kafka.ReleasedSchemas;
import effectledger.schemas.kafka.StoreCodec;
import effectledger.testkit.Played;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.apache.avro.Schema;
import org.apache.avro.SchemaNormalization;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.apache.avro.io.BinaryDecoder;
import org.apache.avro.io.DecoderFactory;
import org.junit.jupiter.api.Test;

/** Against a release made up by cutting today's schemas short, so that it holds whatever has been appended. */
class FeatureLevelTest {
    private static final FeatureLevel FIRST = FeatureLevel.of(1);

    @Test
    void aLaterFieldIsNamedOnlyIfItIsSet() {
        FeatureLevel level = levelOf(before(Command.getClassSchema(), "adopt"));
        Command observe = Commands.of("m", CommandType.observe);
        observe.setValue(1f);
        assertThat(level.objection(observe)).isEmpty();

        observe.setAdopt(true);
        assertThat(level.allows(observe)).isFalse();
        assertThat(level.objection(observe).orElseThrow())
                .startsWith("\"adopt\" is new")
                .contains("ledger upgrade");
        assertThat(FeatureLevel.LATEST.objection(observe)).isEmpty();
    }

    @Test
    void soIsALaterSymbol() {
        FeatureLevel level = levelOf(before(CommandType.getClassSchema(), "advance"));

        assertThat(level.objection(Commands.of("m", CommandType.observe))).isEmpty();
        assertThat(level.objection(Commands.of("m", CommandType.advance)).orElseThrow())
                .startsWith("\"type: advance\" is new");
    }

    @Test
    void theFirstLevelKeepsOutTheGamesWord() {
        Command start = Commands.of("m", CommandType.start);
        start.setAuthority(Authority.game);
        Command expire = Commands.of("m", CommandType.expire);
        expire.setRemaining(1.0);

        assertThat(FIRST.objection(start).orElseThrow()).startsWith("\"authority\" is new");
        assertThat(FIRST.objection(Commands.of("m", CommandType.sync)).orElseThrow())
                .startsWith("\"type: sync\" is new");
        assertThat(FIRST.objection(expire).orElseThrow()).startsWith("\"remaining\" is new");
        assertThat(FeatureLevel.LATEST.objection(expire)).isEmpty();
    }

    @Test
    void soIsALaterFieldDeepInTheRules() {
        FeatureLevel level = levelOf(before(arena().getAbilities().get(0).getSchema(), "tags"));

        assertThat(FIRST.objection(arena())).isEmpty();
        assertThat(level.objection(arena()).orElseThrow()).startsWith("\"abilities.");
    }

    @Test
    void soIsALaterPartOfAFormula() {
        for (String later :
                List.of("exp(1)", "log(1)", "7 % 2", "stacksOf(target, 'Burn')", "passedIn('A')", "variable('A')")) {
            Rules rules = Rules.newBuilder(arena()).build();
            rules.getExecutions().get(0).getOutputs().get(0).setFormula("1 + max(0, " + later + ")");

            assertThat(FIRST.allows(rules)).as(later).isFalse();
            assertThat(FIRST.objection(rules).orElseThrow()).contains("is new");
            assertThat(FeatureLevel.LATEST.objection(rules)).isEmpty();
        }
    }

    @Test
    void aStoredValueTakesTheReleasesSchemaAndLosesOnlyLaterFields() throws IOException {
        Schema earlier = before(Command.getClassSchema(), "adopt");
        Command observe = Commands.of("m", CommandType.observe);
        observe.setValue(7f);
        observe.setAdopt(true);

        GenericRecord read = readAs(earlier, levelOf(earlier).stored(new StoreCodec<>(Command.class).encode(observe)));

        assertThat(read.get("value")).isEqualTo(7f);
        assertThat(read.hasField("adopt")).isFalse();
    }

    @Test
    void theFirstReleaseCanReadAWholeMatch() throws IOException {
        Command start = Commands.of("m", CommandType.start);
        start.setSeq(1L);
        start.setRules("arena");
        Command spawn = Commands.of("m", CommandType.spawn);
        spawn.setSeq(2L);
        spawn.setActor("orc");
        Checkpoint state = Played.of(Rulebook.compile(arena(), Plugins.none()), List.of(start, spawn))
                .state()
                .checkpoint();
        StoreCodec<Checkpoint> codec = new StoreCodec<>(Checkpoint.class);
        Schema released = ReleasedSchemas.of(1).stream()
                .filter(type -> type.getName().equals("Checkpoint"))
                .findFirst()
                .orElseThrow();

        byte[] stored = FIRST.stored(codec.encode(state));

        assertThat((List<?>) readAs(released, stored).get("actors")).isNotEmpty();
        assertThat(codec.decode(stored).getHeader().getHash())
                .isEqualTo(state.getHeader().getHash());
    }

    @Test
    void otherBytesAreStoredAsTheyAre() {
        FeatureLevel level = levelOf(before(Command.getClassSchema(), "adopt"));
        byte[] whole = new StoreCodec<>(Command.class).encode(Commands.of("m", CommandType.end));

        for (byte[] value : List.of(new byte[] {0}, new byte[9], Arrays.copyOf(whole, 6))) {
            assertThat(level.stored(value)).isSameAs(value);
        }
        assertThat(FeatureLevel.LATEST.stored(whole)).isSameAs(whole);
    }

    @Test
    void schemasDoNotChangeAtALevelThatWasReleased() throws ReflectiveOperationException {
        int latest = FeatureLevel.LATEST.number();
        assertThat(ReleasedSchemas.of(latest - 1)).isNotEmpty();
        for (Schema released : ReleasedSchemas.of(latest)) {
            Schema now = (Schema)
                    Class.forName(released.getFullName()).getField("SCHEMA$").get(null);
            assertThat(SchemaNormalization.toParsingForm(now))
                    .as("Add the last release's semantics version to FeatureLevel")
                    .isEqualTo(SchemaNormalization.toParsingForm(released));
        }
    }

    /** As the release's StoreCodec does: by the schema's fingerprint, and with no byte left over. */
    private static GenericRecord readAs(Schema schema, byte[] stored) throws IOException {
        assertThat(ByteBuffer.wrap(stored).getInt()).isEqualTo((int) SchemaNormalization.parsingFingerprint64(schema));
        BinaryDecoder in = DecoderFactory.get().binaryDecoder(stored, 4, stored.length - 4, null);
        GenericRecord record = new GenericDatumReader<GenericRecord>(schema).read(null, in);
        assertThat(in.isEnd()).isTrue();
        return record;
    }

    private static FeatureLevel levelOf(Schema shorter) {
        return FeatureLevel.earlier(
                1,
                ReleasedSchemas.of(1).stream()
                        .map(type -> type.getName().equals(shorter.getName()) ? shorter : type)
                        .toList());
    }

    private static Schema before(Schema type, String appended) {
        if (type.getType() == Schema.Type.ENUM) {
            List<String> symbols = type.getEnumSymbols().subList(0, type.getEnumOrdinal(appended));
            return Schema.createEnum(type.getName(), null, type.getNamespace(), symbols);
        }
        List<Schema.Field> fields = type.getFields().stream()
                .limit(type.getField(appended).pos())
                .map(field -> new Schema.Field(field, field.schema()))
                .toList();
        return Schema.createRecord(type.getName(), null, type.getNamespace(), false, fields);
    }
}
