package effectledger.archive.objects;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.archive.Archive;
import effectledger.archive.Samples;
import effectledger.archive.manifest.ManifestEntries;
import effectledger.replay.MemoryFight;
import effectledger.schemas.ArchivedMatch;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What the archive needs of any store. */
abstract class StoreContract {
    private static final byte[] TEXT = "0123456789".getBytes(UTF_8);

    @TempDir
    Path scratch;

    ObjectStore store;

    /** An empty store that no other test has. */
    abstract ObjectStore fresh() throws IOException;

    @BeforeEach
    void open() throws IOException {
        store = fresh();
        store.checkWritable();
    }

    @AfterEach
    void close() {
        store.close();
    }

    @Test
    void whatIsPutIsReadWholeOrInRangesUntilItIsDeleted() {
        store.put("a/b.txt", new byte[3]);
        store.put("a/b.txt", TEXT);

        assertThat(store.get("a/b.txt")).hasValue(TEXT);
        assertThat(store.size("a/b.txt")).hasValue(10);
        assertThat(store.read("a/b.txt", 2, 3)).asString().isEqualTo("234");
        assertThat(store.read("a/b.txt", 8, 5)).asString().isEqualTo("89");
        assertThat(store.read("a/b.txt", 11, 5)).isEmpty();

        store.delete("a/b.txt");
        store.delete("a/b.txt");
        assertThat(store.get("a/b.txt")).isEmpty();
        assertThat(store.size("a/b.txt")).isEmpty();
        assertThat(store.read("a/b.txt", 0, 5)).isEmpty();
        assertThat(store.list("a/", "")).isEmpty();
    }

    @Test
    void aLargeFileComesBackWhole() throws IOException {
        byte[] large = new byte[S3Store.PIECE_BYTES + 1234];
        new Random(1).nextBytes(large);

        store.put("fights/large", Files.write(scratch.resolve("large"), large));
        store.dropUnfinished(Instant.now());

        assertThat(Arrays.mismatch(store.get("fights/large").orElseThrow(), large))
                .isEqualTo(-1);
    }

    @Test
    void ofWritersThatRaceForANameOneWins() {
        ExecutorService threads = Executors.newCachedThreadPool();
        // Many small races at once, because a server may keep each further loser waiting for seconds.
        Map<String, List<CompletableFuture<Boolean>>> races = IntStream.range(0, 20)
                .mapToObj(race -> "race/" + race)
                .collect(Collectors.toMap(name -> name, name -> raceFor(name, threads)));
        threads.shutdown();

        races.forEach((name, writers) -> {
            List<Boolean> won = writers.stream().map(CompletableFuture::join).toList();
            assertThat(won).containsOnlyOnce(true);
            assertThat(store.get(name)).hasValue(new byte[] {(byte) won.indexOf(true)});
        });
    }

    private List<CompletableFuture<Boolean>> raceFor(String name, ExecutorService threads) {
        return IntStream.range(0, 3)
                .mapToObj(writer ->
                        CompletableFuture.supplyAsync(() -> store.create(name, new byte[] {(byte) writer}), threads))
                .toList();
    }

    @Test
    void aListingIsInOrderAndGoesOnFromAnyName() {
        List<String> names =
                List.of("m/000/001.avro", "m/000/999.avro", "m/001/1000.avro", "m/001/1001.avro", "m/002/2000.avro");
        Stream.concat(names.stream(), Stream.of("l/x", "mm/x", "n")).forEach(name -> store.put(name, TEXT));

        assertThat(store.list("m/", "")).isEqualTo(names);
        assertThat(store.list("m/", "m/000/000.avro")).isEqualTo(names);
        for (int i = 0; i < names.size(); i++) {
            assertThat(store.list("m/", names.get(i))).isEqualTo(names.subList(i + 1, names.size()));
        }
        assertThat(store.list("none/", "none/000/000.avro")).isEmpty();
    }

    @Test
    void aNameCannotLeadOutOfTheArchive() {
        for (String name : List.of("../x", "/etc/passwd", "a/../../x", "a//b", "A", "")) {
            assertThatThrownBy(() -> store.get(name)).isInstanceOf(DamagedArchive.class);
        }
    }

    @Test
    void aFightIsArchivedReadAndDeleted() {
        Archive archive = Archive.over(store, null, scratch);
        MemoryFight fight = Samples.fight("a/B", 1, 50);

        ArchivedMatch match = Samples.archive(archive, fight, Samples.archive(archive, Samples.upTo(fight, 20), null));
        assertThat(archive.fight(match).events(1)).isEqualTo(fight.all());

        Samples.enter(archive, ManifestEntries.deleted(match, "expired"));
        archive.sweep(Duration.ZERO);
        assertThat(store.list("fights/", "")).isEmpty();
        assertThat(Archive.over(store, null, scratch).manifest().head().number())
                .isEqualTo(3);
    }
}
