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

import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.report.Fights;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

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
    void matchesShareAFileForEachTableAndDay() throws IOException {
        try (ParquetFolder out = ParquetFolder.open(folder)) {
            for (int i = 0; i < 20; i++) {
                out.add(arena("cheating", "rules", "m" + i), ARRIVAL.plusSeconds(i % 2), seq -> {});
            }
        }

        assertThat(ExportPaths.files(folder.resolve("events"))).hasSize(2);
        assertThat(ExportPaths.files(folder)).hasSizeLessThanOrEqualTo(2 * Tables.ALL.size());
        assertThat(lines(folder, "SELECT day, count(DISTINCT match), count(*) FROM findings GROUP BY 1 ORDER BY 1"))
                .containsExactly("2031-05-06|10|70", "2031-05-07|10|70");
    }

    @Test
    void frequentExportsLeaveFewFiles() throws IOException {
        List<Fight> fights = new ArrayList<>(List.of(early));
        while (fights.size() < SharedFiles.MERGED_AT_FILES) {
            fights.add(arena("duel", "rules", "duel " + fights.size()));
        }
        fights.forEach(fight -> export(folder, fight));
        assertThat(ExportPaths.files(folder.resolve("events"))).hasSize(1);

        export(folder, grown);

        fights.add(grown);
        assertThat(everything(SqlSession.overExport(folder)))
                .as("the grown match's rows were among the merged")
                .isEqualTo(everything(session(fights.toArray(Fight[]::new))));
    }

    @Test
    void aMatchGivenInPartsToOneExportIsThereOnce() {
        MemoryFight first = play(apply(1, "knight", "Burn", "orc"));
        try (ParquetFolder out = ParquetFolder.open(folder)) {
            assertThat(Stream.of(first, early, early, first, grown).map(fight -> out.add(fight, null, seq -> {})))
                    .containsExactly(
                            first.lastSeq(),
                            early.lastSeq() - first.lastSeq(),
                            0L,
                            0L,
                            grown.lastSeq() - early.lastSeq());
        }

        assertThat(everything(SqlSession.overExport(folder))).isEqualTo(everything(session(grown)));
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
    void anotherFightUnderTheSameIdIsRefusedAndThoseBeforeItAreKept() {
        MemoryFight shorter = play(apply(1, "bard", "Mark", "orc"));
        MemoryFight longer = play(apply(1, "bard", "Mark", "orc"), advance(2), advance(3), advance(4), advance(5));
        try (ParquetFolder out = ParquetFolder.open(folder)) {
            out.add(early, null, seq -> {});

            assertThat(List.of(longer, shorter))
                    .allSatisfy(other -> assertThatThrownBy(() -> out.add(other, null, seq -> {}))
                            .isInstanceOf(TableError.class)
                            .hasMessageContaining("a different fight under the match id \"m1\""));
        }

        assertThat(everything(SqlSession.overExport(folder))).isEqualTo(everything(session(early)));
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
    void aMatchStoppedHalfwayLeavesNoRowsAmongThoseOfOthers() {
        MemoryFight before = arena("duel", "rules", "before");
        MemoryFight after = arena("cheating", "rules", "after");
        try (ParquetFolder out = ParquetFolder.open(folder)) {
            out.add(before, null, seq -> {});
            assertThatThrownBy(() -> out.add(Skirmish.play(Skirmish.brawl(1, 5000)), null, seq -> {
                        throw new CancellationException();
                    }))
                    .isInstanceOf(CancellationException.class);
            out.add(after, null, seq -> {});
        }

        assertThat(everything(SqlSession.overExport(folder))).isEqualTo(everything(session(before, after)));
    }

    @Test
    void anExportStoppedWhileWritingIsClearedAway() throws IOException {
        export(folder, early);
        new Staging(folder).remove(ExportPaths.files(folder));
        Files.writeString(new Staging(folder).stage(folder.resolve("hits/day=2020-01-01/half.parquet")), "PAR1");

        export(folder, grown);

        assertThat(everything(SqlSession.overExport(folder))).isEqualTo(everything(session(grown)));
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void anExportStoppedWhileMovingItsFilesIsFinishedByTheNextExportOrQuery(boolean exportsAgain) throws IOException {
        MemoryFight other = arena("duel", "rules", "other");
        export(folder, early);
        Path blocked = Files.createFile(folder.resolve("events/day=2031-05-06"));
        assertThatThrownBy(() -> {
                    try (ParquetFolder out = ParquetFolder.open(folder)) {
                        out.add(grown, null, seq -> {});
                        out.add(other, ARRIVAL, seq -> {});
                    }
                })
                .isInstanceOf(TableError.class);
        assertThat(new Staging(folder).isUnsettled()).isTrue();
        Files.delete(blocked);

        if (exportsAgain) {
            assertThat(export(folder, grown)).isZero();
        }

        SqlSession expected = session(grown);
        expected.add(other, ARRIVAL, seq -> {});
        assertThat(everything(SqlSession.overExport(folder))).isEqualTo(everything(expected));
    }

    @Test
    void settlingAFolderRemovesNothingOutsideIt() throws IOException {
        Path mine = Files.createFile(folder.resolve("mine.parquet"));
        Staging staging = new Staging(Files.createDirectory(folder.resolve("tables")));

        staging.remove(List.of(mine));
        staging.commit();

        assertThat(mine).exists();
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
    void aDamagedFileOfMatchesIsNamed() throws IOException {
        export(folder, early);
        Path file =
                Files.writeString(ExportPaths.files(folder.resolve("matches")).get(0), "PAR1");

        assertThatThrownBy(() -> export(folder, grown))
                .hasMessageContainingAll(file.toString(), "Restore that file")
                .hasMessageNotContaining("read_parquet");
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
