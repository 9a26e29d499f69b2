package effectledger.replay.file;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.engine.Plugins;
import effectledger.replay.AvroTool;
import effectledger.replay.DamagedFight;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import effectledger.schemas.Event;
import effectledger.schemas.FightEntry;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.function.Supplier;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.generic.GenericDatumWriter;
import org.apache.avro.io.BinaryEncoder;
import org.apache.avro.io.EncoderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DamagedFileTest {
    private static final MemoryFight DUEL = Skirmish.play(Skirmish.DUEL);

    @TempDir
    Path folder;

    @Test
    void aCutOffFileIsNeverWhole() throws IOException {
        Path path = Skirmish.save(DUEL, folder);
        byte[] whole = Files.readAllBytes(path);
        Random random = new Random(1);
        for (int i = 0; i < 150; i++) {
            Files.write(path, Arrays.copyOf(whole, whole.length - 1 - (i < 50 ? i : place(random, whole))));

            assertThatThrownBy(() -> FightFile.open(path)).isInstanceOf(DamagedFight.class);
            assertThat(attempt(() -> verify(path)).filter(Verdict::ok)).isEmpty();
        }
    }

    @Test
    void aFileCutBetweenBlocksIsCutOffAndSaysHowFarItIsSound() throws IOException {
        Path path = Skirmish.save(DUEL, folder);
        try (Blocks blocks = new Blocks(Container.of(FightBytes.of(path)))) {
            Files.write(path, Arrays.copyOf(Files.readAllBytes(path), (int) blocks.lastOffset()));
        }

        assertThatThrownBy(() -> FightFile.open(path)).hasMessageContaining("cut off");
        Verdict verdict = verify(path);
        assertThat(verdict.outcome()).isEqualTo("damaged");
        assertThat(verdict.events()).isEqualTo(DUEL.lastSeq());
    }

    @Test
    void aChangedByteGivesAClearErrorOrTheSameEvents() throws IOException {
        Path path = Skirmish.save(DUEL, folder);
        byte[] whole = Files.readAllBytes(path);
        Random random = new Random(2);
        int noticed = 0;
        for (int i = 0; i < 400; i++) {
            Files.write(path, mutated(whole, random));

            Optional<List<Event>> read = attempt(() -> FightFileTest.read(FightFile.open(path), 1));
            read.ifPresent(events -> assertThat(events).isEqualTo(DUEL.all()));
            assertThat(attempt(() -> verify(path).ok()).orElse(false)).isEqualTo(read.isPresent());
            noticed += read.isEmpty() ? 1 : 0;
        }
        assertThat(noticed).isGreaterThan(380);
    }

    /** With no packing and no checksums, the changed bytes reach the decoder, the rules' compiler and the engine. */
    @Test
    void aChangedByteInAPlainCopyNeverVerifiesAsAnotherFight() throws IOException {
        Path path = AvroTool.rewrite(Skirmish.save(DUEL, folder), entries -> {});
        byte[] whole = Files.readAllBytes(path);
        Random random = new Random(3);
        for (int i = 0; i < 600; i++) {
            Files.write(path, mutated(whole, random));

            Optional<List<Event>> read = attempt(() -> FightFileTest.read(FightFile.open(path), 1));
            if (attempt(() -> verify(path).ok()).orElse(false)) {
                assertThat(read).contains(DUEL.all());
            }
        }
    }

    @Test
    void aClosingHiddenInTheLastBlockIsFound() throws IOException {
        Path path = Skirmish.save(DUEL, folder);
        ByteArrayOutputStream forged = new ByteArrayOutputStream();
        try (Blocks blocks = new Blocks(Container.of(FightBytes.of(path)))) {
            Blocks.Block last = blocks.at(blocks.lastOffset());
            byte[] bytes = last.bytes();
            int rest = bytes.length - last.payloadStart();
            forged.write(Files.readAllBytes(path), 0, (int) last.offset());
            BinaryEncoder out = EncoderFactory.get().directBinaryEncoder(forged, null);
            out.writeLong(1);
            out.writeLong(rest + bytes.length - 16L);
            forged.write(bytes, last.payloadStart(), rest);
            forged.write(bytes);
        }
        Files.write(path, forged.toByteArray());

        assertThat(verify(path).faults().get(0).message()).contains("holds another block");
    }

    @Test
    void foreignFilesAreNamedAsSuch() throws IOException {
        Path text = Files.writeString(folder.resolve("notes.fight"), "{\"type\":\"start\"}");
        Path empty = Files.createFile(folder.resolve("empty.fight"));

        assertThatThrownBy(() -> FightFile.open(text)).hasMessageContaining("notes.fight: this is not a fight file");
        assertThatThrownBy(() -> verify(empty)).hasMessageContaining("not a fight file");
        assertThatThrownBy(() -> FightFile.open(folder.resolve("none"))).hasMessageContaining("no such file");
        assertThatThrownBy(() -> FightFile.open(container(Event.getClassSchema(), new byte[1])))
                .hasMessageContaining("other records");
    }

    @Test
    void aSchemaWithFieldsThatThisVersionLacksAsksForANewerOne() throws IOException {
        Schema newer = new Schema.Parser()
                .parse(FightEntry.getClassSchema()
                        .toString()
                        .replaceFirst("]}$", ",{\"name\":\"later\",\"type\":\"int\"}]}"));

        assertThatThrownBy(() -> FightFile.open(container(newer, new byte[1]))).hasMessageContaining("newer version");
    }

    @Test
    void aBlockThatUnpacksWithoutEndIsStopped() throws IOException {
        Path bomb = container(FightEntry.getClassSchema(), new byte[Container.LARGEST_BLOCK + 1]);

        assertThatThrownBy(() -> FightFile.open(bomb)).hasMessageContaining("unpacks to more than 32 MiB");
    }

    @Test
    void aClaimedLengthIsNotBelieved() throws IOException {
        ByteArrayOutputStream entry = new ByteArrayOutputStream();
        BinaryEncoder out = EncoderFactory.get().directBinaryEncoder(entry, null);
        out.writeIndex(1);
        out.writeLong(2_000_000_000L);

        assertThatThrownBy(() -> FightFile.open(container(FightEntry.getClassSchema(), entry.toByteArray())))
                .hasMessageContaining("runs past the end");
    }

    private Path container(Schema schema, byte[] entry) throws IOException {
        Path path = folder.resolve("made.fight");
        try (var writer = new DataFileWriter<>(new GenericDatumWriter<>(schema))) {
            writer.setCodec(CodecFactory.deflateCodec(1)).create(schema, path.toFile());
            writer.appendEncoded(ByteBuffer.wrap(entry));
        }
        return path;
    }

    private static byte[] mutated(byte[] whole, Random random) {
        byte[] bytes = whole.clone();
        bytes[bytes.length - 1 - place(random, whole)] ^= (byte) (1 + random.nextInt(255));
        return bytes;
    }

    /** A distance from the end. Most of a small file is its schema, so most places are taken from what follows that. */
    private static int place(Random random, byte[] whole) {
        return random.nextInt(random.nextInt(8) == 0 ? whole.length : 4_000);
    }

    private static Verdict verify(Path path) {
        return new Verification(Plugins.none()).of(path);
    }

    private static <T> Optional<T> attempt(Supplier<T> question) {
        try {
            return Optional.of(question.get());
        } catch (DamagedFight clear) {
            return Optional.empty();
        }
    }
}
