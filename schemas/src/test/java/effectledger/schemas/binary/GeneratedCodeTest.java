package effectledger.schemas.binary;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.schemas.GeneratedTypes;
import effectledger.schemas.Query;
import effectledger.schemas.Spec;
import effectledger.schemas.TagCount;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.Arrays;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.SchemaBuilder;
import org.apache.avro.generic.GenericData;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.generic.GenericEnumSymbol;
import org.apache.avro.generic.GenericFixed;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.DecoderFactory;
import org.apache.avro.io.EncoderFactory;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.avro.util.RandomData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Holds the generated readers and writers to Avro's own, and the canonical ones to the manual's table. */
class GeneratedCodeTest {
    static Stream<Class<?>> records() throws Exception {
        return GeneratedTypes.all().stream().filter(BinaryRecord.class::isAssignableFrom);
    }

    @ParameterizedTest
    @MethodSource("records")
    void aRecordIsReadAndWrittenAsAvroDoesAndHashedAsTheManualSays(Class<? extends BinaryRecord> type)
            throws Exception {
        BinaryRecord blank = type.getConstructor().newInstance();
        Schema schema = blank.getSchema();
        Random random = new Random(1);
        for (int i = 0; i < 25; i++) {
            Object generic = anyValue(schema, random, 0);
            byte[] bytes = byAvro(schema, generic);

            BinaryRecord ours = read(blank.another(), bytes, Vintage.CURRENT);
            Output binary = new Output();
            ours.writeTo(binary);
            Output canonical = new Output();
            ours.writeCanonical(canonical, ours.fieldsSet());

            assertThat(binary.toByteArray()).isEqualTo(bytes);
            assertThat(ours)
                    .isEqualTo(new SpecificDatumReader<>(schema)
                            .read(null, DecoderFactory.get().binaryDecoder(bytes, null)));
            ByteArrayOutputStream expected = new ByteArrayOutputStream();
            byTheManual(generic, EncoderFactory.get().directBinaryEncoder(expected, null));
            assertThat(canonical.toByteArray()).isEqualTo(expected.toByteArray());
        }
    }

    @Test
    void fieldsThatAnEarlierSchemaLackedGetTheirDefaults() throws IOException {
        Schema earlier = SchemaBuilder.record(Spec.class.getName())
                .fields()
                .requiredString("effect")
                .endRecord();
        GenericData.Record written = new GenericData.Record(earlier);
        written.put(0, "Burn");

        Spec spec = read(
                new Spec(),
                byAvro(earlier, written),
                Vintage.of(earlier, Spec.getClassSchema()).orElseThrow());

        assertThat(spec).isEqualTo(Spec.newBuilder().setEffect("Burn").build());
    }

    @Test
    void aSchemaThatIsNoBeginningOfOursIsNoVintage() {
        String name = TagCount.class.getName();
        assertThat(Stream.of(
                        SchemaBuilder.record(name)
                                .fields()
                                .requiredString("tag")
                                .endRecord(),
                        SchemaBuilder.record(name)
                                .fields()
                                .requiredInt("count")
                                .requiredString("tag")
                                .endRecord(),
                        SchemaBuilder.record(name)
                                .fields()
                                .requiredString("tag")
                                .requiredLong("count")
                                .endRecord(),
                        SchemaBuilder.record(name)
                                .fields()
                                .requiredString("tag")
                                .requiredInt("count")
                                .requiredInt("later")
                                .endRecord()))
                .allSatisfy(written -> assertThat(Vintage.of(written, TagCount.getClassSchema()))
                        .isEmpty());
    }

    @Test
    void aLimitedInputStopsARecordThatUnpacksToTooMuch() {
        Query wide = Query.newBuilder().build();
        wide.setAny(Collections.nCopies(50_000, Query.newBuilder().build()));
        Output out = new Output();
        wide.writeTo(out);
        Input in = new Input().limitedTo(1 << 20).over(out.buffer(), 0, out.size());

        assertThatThrownBy(() -> in.read(new Query(), Vintage.CURRENT))
                .isInstanceOf(Malformed.class)
                .hasMessageContaining("more than 1 MiB");
    }

    private static <T extends BinaryRecord> T read(T record, byte[] bytes, Vintage vintage) {
        Input in = new Input().over(bytes, 0, bytes.length);
        in.read(record, vintage);
        assertThat(in.atEnd()).isTrue();
        return record;
    }

    private static byte[] byAvro(Schema schema, Object value) throws IOException {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        new GenericDatumWriter<>(schema).write(value, EncoderFactory.get().directBinaryEncoder(bytes, null));
        return bytes.toByteArray();
    }

    private static void byTheManual(Object value, BinaryEncoder out) throws IOException {
        if (value instanceof GenericData.Record record) {
            for (Schema.Field field : record.getSchema().getFields()) {
                Object held = record.get(field.pos());
                if (held != null
                        && !(field.hasDefaultValue()
                                && held.equals(GenericData.get().getDefaultValue(field)))) {
                    out.writeLong(field.pos() + 1L);
                    byTheManual(held, out);
                }
            }
            out.writeLong(0);
        } else if (value instanceof List<?> items) {
            out.writeLong(items.size());
            for (Object item : items) {
                byTheManual(item, out);
            }
        } else if (value instanceof Map<?, ?> map) {
            out.writeLong(map.size());
            for (String key : map.keySet().stream()
                    .map(Object::toString)
                    .sorted(Comparator.comparing(text -> text.codePoints().toArray(), Arrays::compare))
                    .toList()) {
                out.writeString(key);
                byTheManual(map.get(key), out);
            }
        } else if (value instanceof GenericEnumSymbol<?> symbol) {
            out.writeString(symbol.toString());
        } else {
            new GenericDatumWriter<>(
                            value instanceof GenericFixed fixed
                                    ? fixed.getSchema()
                                    : GenericData.get().induce(value))
                    .write(value, out);
        }
    }

    /** Often a default, and at the edges of what the encodings treat differently. */
    private static Object anyValue(Schema schema, Random random, int depth) {
        int size = depth > 5 ? 0 : random.nextInt(3);
        return switch (schema.getType()) {
            case RECORD -> {
                GenericData.Record record = new GenericData.Record(schema);
                for (Schema.Field field : schema.getFields()) {
                    record.put(
                            field.pos(),
                            field.hasDefaultValue() && random.nextBoolean()
                                    ? GenericData.get().getDefaultValue(field)
                                    : anyValue(field.schema(), random, depth + 1));
                }
                yield record;
            }
            case UNION -> anyValue(schema.getTypes().get(Math.min(size, 1)), random, depth);
            case ARRAY ->
                Stream.generate(() -> anyValue(schema.getElementType(), random, depth + 1))
                        .limit(size)
                        .toList();
            case MAP -> {
                Map<String, Object> map = new LinkedHashMap<>();
                IntStream.range(0, size)
                        .forEach(i -> map.put(anyText(random), anyValue(schema.getValueType(), random, depth + 1)));
                yield map;
            }
            case STRING -> anyText(random);
            case LONG -> random.nextLong() >> random.nextInt(Long.SIZE);
            case FLOAT -> List.of(0f, -0f, 1f, random.nextFloat()).get(random.nextInt(4));
            default -> new RandomData(schema, 1, random.nextLong()).iterator().next();
        };
    }

    private static String anyText(Random random) {
        return List.of("", "Health", "é", "😀", "\uFFFD", "a".repeat(63), "a".repeat(64), "é".repeat(40))
                .get(random.nextInt(8));
    }
}
