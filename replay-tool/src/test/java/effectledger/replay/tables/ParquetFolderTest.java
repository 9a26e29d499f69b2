package effectledger.replay.tables;

import static effectledger.replay.report.Fights.advance;
import static effectledger.replay.report.Fights.apply;
import static effectledger.replay.report.Fights.arena;
import static effectledger.replay.report.Fights.play;
import static effectledger.replay.tables.Queries.everything;
import static effectledger.replay.tables.Queries.export;
import static effectledger.replay.tables.Queries.lines;
import static effectledger.replay.tables.Queries.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.report.Fights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ParquetFolderTest {
    private static final Instant ARRIVAL = Instant.parse("2031-05-06T23:59:59Z");

    private final MemoryFight early = play(apply(1, "knight", "Burn", "orc"), advance(2));
    private final MemoryFight grown = play(apply(1, "knight", "Burn", "orc"), advance(2), "{'t':9,'type':'end'}");

    @TempDir
    Path folder;

    @Test
    void theFilesHoldTheTablesThatSqlSees() {
        MemoryFight cheating = arena("cheating", "rules", "cheating");
        export(folder, cheating);
        export(folder, early);

        assertThat(everything(SqlSession.overExport(folder)))
                .isNotEmpty()
                .isEqualTo(everything(session(cheating, early)));
    }

    @Test
    void anExportFromBeforeSuspectsOpensAndIsExtended() throws IOException {
        Path older = folder.resolve("it's [old]");
        export(older, arena("cheating", "rules", "old"));
        Path file = Staging.filesIn(older.resolve("findings")).get(0);
        Path narrow = folder.resolve("narrow.parquet");
        try (Database database = Database.open("256MB", 1)) {
            database.execute(
                    "COPY (SELECT * EXCLUDE (suspect, suspect_player, favours) FROM read_parquet(%s, hive_partitioning = false)) TO %s"
                            .formatted(ExportPaths.literally(file), Database.literal(narrow.toString())));
            Files.move(narrow, file, StandardCopyOption.REPLACE_EXISTING);
            String query = "SELECT match, count(*), count(suspect) FROM findings GROUP BY 1 ORDER BY 1";
            assertThat(lines(older, query)).containsExactly("old|7|0");

            export(older, arena("cheating", "rules", "new"));

            assertThat(lines(older, query)).containsExactly("new|7|7", "old|7|0");
            assertThat(database.texts(
                            "SELECT DISTINCT string_agg(name || coalesce(type, ''), ' ') FROM parquet_schema(%s) GROUP BY file_name"
                                    .formatted(ExportPaths.glob(older, Tables.FINDINGS, "*/*"))))
                    .as("every file has the same columns, for readers that look at only one")
                    .hasSize(1);
        }
    }

    @Test
    void aMatchLiesInTheDayOfItsStartOrElseOfItsArrival() {
        MemoryFight dated = Skirmish.play(
                Fights.BUFFS, "{'match':'dated','type':'start','rules':'buffs','startedAt':'2030-01-02T03:04:05Z'}");
        try (ParquetFolder out = ParquetFolder.open(folder)) {
            out.add(dated, ARRIVAL, seq -> {});
            out.add(early, ARRIVAL, seq -> {});
            out.add(arena("duel", "rules", "undated"), null, seq -> {});
        }

        assertThat(lines(folder, "SELECT match, started_at, day FROM matches ORDER BY 1"))
                .containsExactly(
                        "dated|2030-01-02T03:04:05Z|2030-01-02", "m1|2031-05-06T23:59:59Z|2031-05-06", "undated||");
        assertThat(folder.resolve("hits/day=2031-05-06")).isNotEmptyDirectory();
    }

    @Test
    void aSecondExportOfTheSameFightTouchesNothing() throws IOException {
        assertThat(export(folder, grown)).isEqualTo(grown.lastSeq());
        Map<Path, Object> before = files(folder);

        assertThat(export(folder, grown)).isZero();
        assertThat(export(folder, early)).isZero();
        assertThat(files(folder)).isEqualTo(before);
    }

    @Test
    void aMatchThatHasGrownAddsItsNewEventsInTheDayItFirstHad() throws IOException {
        export(folder, early);
        Map<Path, Object> eventsBefore = files(folder.resolve("events"));

        try (ParquetFolder out = ParquetFolder.open(folder)) {
            assertThat(out.exportedSeq("m1")).isEqualTo(early.lastSeq());
            assertThat(out.add(grown, ARRIVAL, seq -> {})).isEqualTo(grown.lastSeq() - early.lastSeq());
            assertThat(out.exportedSeq("m1")).isEqualTo(grown.lastSeq());
        }

        assertThat(files(folder.resolve("events"))).hasSize(2).containsAllEntriesOf(eventsBefore);
        assertThat(everything(SqlSession.overExport(folder))).isEqualTo(everything(session(grown)));
    }

    @Test
    void anotherFightUnderTheSameIdIsRefused() {
        export(folder, early);

        assertThatThrownBy(() -> export(folder, play(apply(1, "bard", "Mark", "orc"))))
                .isInstanceOf(TableError.class)
                .hasMessageContaining("a different fight under the match id \"m1\"");
    }

    @Test
    void anExportStoppedWhileReadingLeavesNothingAndCanBeDoneAgain() throws IOException {
        MemoryFight brawl = Skirmish.play(Skirmish.brawl(1, 5000));
        List<Long> progress = new ArrayList<>();
        try (ParquetFolder out = ParquetFolder.open(folder)) {
            assertThatThrownBy(() -> out.add(brawl, null, seq -> {
                        throw new CancellationException();
                    }))
                    .isInstanceOf(CancellationException.class);
            assertThat(files(folder)).containsOnlyKeys(folder.resolve(".lock"));

            out.add(brawl, null, progress::add);
        }

        assertThat(progress).hasSizeGreaterThan(1).isSorted().endsWith(brawl.lastSeq());
        assertThat(lines(folder, "SELECT count(*) FROM events")).containsExactly(Long.toString(brawl.lastSeq()));
    }

    @Test
    void anExportStoppedWhileWritingIsClearedAway() throws IOException {
        Files.writeString(new Staging(folder).stage(Path.of("hits/day=2020-01-01/half.parquet")), "PAR1");

        export(folder, grown);

        assertThat(everything(SqlSession.overExport(folder))).isEqualTo(everything(session(grown)));
    }

    @Test
    void anExportStoppedWhileMovingItsFilesIsFinishedByTheNext() throws IOException {
        export(folder, early);
        Path blocked =
                folder.resolve(ExportPaths.file(Tables.HITS, ExportPaths.partition(null), "m1", early.lastSeq() + 1));
        Files.createDirectories(blocked);
        assertThatThrownBy(() -> export(folder, grown)).isInstanceOf(TableError.class);
        Files.delete(blocked);

        assertThat(export(folder, grown)).isZero();
        assertThat(everything(SqlSession.overExport(folder))).isEqualTo(everything(session(grown)));
    }

    @Test
    void matchIdsAndFoldersMayHoldAnyCharacter() {
        Path odd = folder.resolve("it's [a] day=1 folder");
        List<String> ids = List.of("../../up", "a'b\"c*?", "Raid", "raid", "é".repeat(128), "line\nbreak");
        try (ParquetFolder out = ParquetFolder.open(odd)) {
            ids.forEach(id -> out.add(arena("duel", "rules", id), ARRIVAL, seq -> {}));
            assertThat(ids).allMatch(id -> out.exportedSeq(id) > 0);
        }

        assertThat(lines(odd, "SELECT match FROM matches WHERE day = '2031-05-06'"))
                .containsExactlyInAnyOrderElementsOf(ids);
        assertThat(folder.toFile().list()).hasSize(1);
    }

    @Test
    void aFolderInUseOrAFileIsRefusedPlainly() throws IOException {
        try (ParquetFolder first = ParquetFolder.open(folder)) {
            assertThatThrownBy(() -> ParquetFolder.open(folder)).hasMessageContaining("another export");
            assertThat(first.exportedSeq("m1")).isZero();
        }
        Path file = Files.createFile(folder.resolve("file"));
        assertThatThrownBy(() -> ParquetFolder.open(file))
                .isInstanceOf(TableError.class)
                .hasMessageContaining("not a file");
        assertThatThrownBy(() -> SqlSession.overExport(folder)).hasMessageContaining("no tables were exported");
    }

    private static Map<Path, Object> files(Path tree) throws IOException {
        Map<Path, Object> files = new HashMap<>();
        for (Path file : Staging.filesIn(tree)) {
            files.put(
                    file, Files.readAttributes(file, BasicFileAttributes.class).lastModifiedTime());
        }
        return files;
    }
}
