package effectledger.archive.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.archive.WatchedStore;
import effectledger.archive.objects.FolderStore;
import effectledger.archive.objects.ObjectStore;
import effectledger.archive.objects.RecordFile;
import effectledger.engine.Chain;
import effectledger.plumbing.failures.BadSetup;
import effectledger.schemas.ManifestEntry;
import effectledger.schemas.ManifestPart;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.generic.GenericDatumReader;
import org.apache.avro.generic.GenericRecord;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ManifestTest {
    @TempDir
    Path folder;

    private ObjectStore objects;
    private Manifest manifest;

    @BeforeEach
    void open() {
        objects = new FolderStore(folder);
        manifest = new Manifest(objects, null);
    }

    @Test
    void writersThatRaceMakeOneChainWithEveryEntryOnce() {
        ExecutorService threads = Executors.newCachedThreadPool();
        IntStream.range(0, 4)
                .mapToObj(writer -> CompletableFuture.runAsync(
                        () -> {
                            Manifest own = new Manifest(objects, null);
                            IntStream.range(0, 10).forEach(i -> own.append(note(writer + "-" + i)));
                        },
                        threads))
                .toList()
                .forEach(CompletableFuture::join);
        threads.shutdown();

        assertThat(manifest.after(0).map(part -> part.getEntries().get(0).getReason()))
                .hasSize(40)
                .doesNotHaveDuplicates();
    }

    @Test
    void aWriteThatTheClientRepeatedCountsOnce() {
        FolderStore real = new FolderStore(folder);
        ObjectStore repeating = (ObjectStore) java.lang.reflect.Proxy.newProxyInstance(
                getClass().getClassLoader(), new Class<?>[] {ObjectStore.class}, (proxy, method, arguments) -> {
                    method.invoke(real, arguments);
                    return method.invoke(real, arguments);
                });

        assertThat(new Manifest(repeating, null).append(note("once")).number()).isEqualTo(1);
    }

    @Test
    void theHeadOfALongManifestIsFoundInAFewCalls() throws IOException {
        // Only the head is read, so the others may be empty.
        for (long number = 1; number < 5_432; number++) {
            Path file = folder.resolve(PartFiles.name(number));
            Files.createDirectories(file.getParent());
            Files.createFile(file);
        }
        objects.put(
                PartFiles.name(5_432),
                RecordFile.write(new ManifestPart(5_432L, Chain.ORIGIN, 0L, "", 0, List.of(), 0L), null));
        WatchedStore watched = new WatchedStore(objects);
        List<String> calls = new ArrayList<>();
        watched.before = (method, name) -> calls.add(method);

        assertThat(new Manifest(watched.store, null).head().number()).isEqualTo(5_432);
        assertThat(calls).hasSizeLessThan(12);
    }

    @Test
    void aGapIsNeverFilledAndALostHeadIsNeverWrittenAgain() {
        Stream.of("a", "b", "c").forEach(reason -> manifest.append(note(reason)));

        objects.delete(PartFiles.name(2));
        assertThatThrownBy(() -> new Manifest(objects, null).append(1, new UnlessOutdated(note("d"))))
                .hasMessageContaining("Part 2 of the archive's manifest is missing");

        objects.delete(PartFiles.name(3));
        assertThatThrownBy(() -> manifest.append(note("d"))).hasMessageContaining("Part 3");
    }

    @Test
    void anotherLedgerMustTakeOverBeforeItWrites() {
        manifest.writeAs("first", 2, time -> 0);
        manifest.append(note("a"));
        Manifest second = new Manifest(objects, null);
        second.writeAs("second", 2, time -> 0);

        assertThatThrownBy(() -> second.append(note("b"))).isInstanceOf(BadSetup.class);
        assertThat(second.takeOver(List.of()).ledger()).isEqualTo("second");
        assertThatThrownBy(() -> manifest.append(note("c"))).hasMessageContaining("belongs to another ledger");
    }

    @Test
    void aPartOpensInAvrosOwnReader() throws IOException {
        manifest.append(note("plain"));

        try (DataFileReader<GenericRecord> reader =
                new DataFileReader<>(folder.resolve(PartFiles.name(1)).toFile(), new GenericDatumReader<>())) {
            assertThat(reader.next().toString()).contains("plain");
        }
    }

    @Test
    void theTableKeepsEachMatchsNumbersAsItGrows() {
        MatchTable table = new MatchTable(2);
        IntStream.range(0, 5_000).forEach(i -> table.put("m" + i, 0, 0));
        IntStream.range(0, 5_000).forEach(i -> table.put("m" + i, i, -i));

        assertThat(IntStream.range(0, 5_000)).allMatch(i -> Arrays.equals(table.get("m" + i), new long[] {i, -i}));
        assertThat(table.get("M1")).containsExactly(0, 0);
    }

    private static List<ManifestEntry> note(String reason) {
        return List.of(ManifestEntries.erasure(reason));
    }
}
