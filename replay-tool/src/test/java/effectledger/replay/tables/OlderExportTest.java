package effectledger.replay.tables;

import static effectledger.replay.report.Fights.arena;
import static effectledger.replay.tables.Queries.everything;
import static effectledger.replay.tables.Queries.export;
import static effectledger.replay.tables.Queries.lines;
import static effectledger.replay.tables.Queries.session;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.engine.Rulebook;
import effectledger.replay.Fight;
import effectledger.replay.Skirmish;
import effectledger.replay.file.FightFile;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.apache.commons.io.file.PathUtils;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Release 0.1.0 wrote the archive: two fight files, and tables of all of "cheating" and 23 events of "duel". */
class OlderExportTest {
    private static final String FINDINGS = "SELECT match, count(*), count(suspect) FROM findings GROUP BY 1 ORDER BY 1";

    private Path tables;
    private Fight cheating;
    private Fight duel;

    @BeforeEach
    void unpack(@TempDir Path scratch) throws IOException {
        Path folder = scratch.resolve("it's [old]");
        try (FileSystem zip =
                FileSystems.newFileSystem(Checkout.ROOT.resolve("replay-tool/src/test/resources/export-0.1.0.zip"))) {
            for (Path entry : Staging.filesIn(zip.getPath("/"))) {
                Path file = folder.resolve(entry.toString().substring(1));
                PathUtils.createParentDirectories(file);
                Files.copy(entry, file);
            }
        }
        tables = folder.resolve("tables");
        cheating = FightFile.open(folder.resolve("cheating.fight"));
        duel = FightFile.open(folder.resolve("duel.fight"));
    }

    @Test
    void itOpensWholeAndSaysWhatItLacks() throws IOException {
        assertThat(lines(tables, "SELECT match, count(*) FROM events GROUP BY 1 ORDER BY 1"))
                .containsExactly("cheating|58", "duel|23");
        assertThat(lines(tables, FINDINGS)).containsExactly("cheating|7|0");
        assertThat(lines(tables, "SELECT player, kills FROM results")).isEmpty();
        assertThat(SqlSession.caveat(tables, "FROM Results")).get().asString().contains("2 of the matches", "Results");
        assertThat(SqlSession.caveat(tables, "FROM hits")).isEmpty();
    }

    @Test
    void anotherMatchJoinsItAndLeavesItsFiles() throws IOException {
        List<Path> before = ExportPaths.files(tables);

        export(tables, arena("cheating", "rules", "new"));

        assertThat(ExportPaths.files(tables)).containsAll(before);
        assertThat(lines(tables, FINDINGS)).containsExactly("cheating|7|0", "new|7|7");
        assertThat(lines(tables, "SELECT DISTINCT match FROM results")).containsExactly("new");
        String files = ExportPaths.list(ExportPaths.files(tables.resolve("findings")));
        assertThat(lines(
                        tables,
                        "SELECT DISTINCT string_agg(name || coalesce(type, ''), ' ') FROM parquet_schema(" + files
                                + ") GROUP BY file_name"))
                .as("every file has the same columns, for readers that look at only one")
                .hasSize(1);
    }

    @Test
    void itsMatchesExportedAgainGainWhatTheyLackedAndShareFiles() throws IOException {
        try (ParquetFolder out = ParquetFolder.open(tables)) {
            assertThat(out.exportedSeq("cheating")).isZero();
            assertThat(out.add(cheating, Instant.EPOCH, seq -> {})).isZero();
            assertThat(out.add(duel, Instant.EPOCH, seq -> {})).isEqualTo(32 - 23);
            assertThat(out.add(duel, Instant.EPOCH, seq -> {})).isZero();
            assertThat(out.renewedMatches()).isEqualTo(2);
            assertThat(out.exportedSeq("cheating")).isEqualTo(58);
        }

        assertThat(everything(SqlSession.overExport(tables))).isEqualTo(everything(session(cheating, duel)));
        assertThat(ExportPaths.files(tables)).hasSameSizeAs(Tables.ALL);
        assertThat(SqlSession.caveat(tables, "FROM results")).isEmpty();
    }

    @Test
    void anotherFightCannotTakeThePlaceOfOneOfItsMatches() {
        assertThatThrownBy(() -> export(tables, arena("duel", "patch", "duel")))
                .hasMessageContaining("a different fight under the match id \"duel\"");
        assertThat(lines(tables, "SELECT count(*) FROM events")).containsExactly("81");
    }

    @Test
    void aRecordedMatchJoinsItWithNullForWhatItsGameDidNotSay() {
        String olderHits = "FROM hits WHERE match <> 'm1' ORDER BY match, seq";
        List<String> before = lines(tables, olderHits);
        Queries.export(tables, Skirmish.play(Rulebook.EMPTY, """
                {'match':'m1','t':0,'type':'start','authority':'game'}
                {'type':'spawn','actor':'orc','attributes':{'Health':100}}
                {'type':'apply','target':'orc','effect':'Bare','changes':[{'attribute':'Health','base':60}]}
                {'type':'apply','target':'orc','effect':'Mend','changes':[{'attribute':'Health','base':70}]}
                {'type':'apply','target':'orc','effect':'Cure','healing':40,'changes':[{'attribute':'Health','base':100}]}
                {'type':'apply','target':'orc','effect':'Told','damage':10,'absorbed':0,'changes':[{'attribute':'Health','base':90}]}
                {'type':'apply','target':'orc','effect':'Last','meta':{'excess':'7'},'changes':[{'attribute':'Health','base':0}]}
                """));

        assertThat(
                        lines(
                                tables,
                                "SELECT effect, amount, absorbed, overkill, overheal FROM hits WHERE match = 'm1' ORDER BY seq"))
                .containsExactly("Bare|40|||0", "Mend|10||0|", "Cure|40||0|10", "Told|10|0|0|0", "Last|90||7|0");
        assertThat(lines(tables, olderHits)).isNotEmpty().isEqualTo(before);
    }
}
