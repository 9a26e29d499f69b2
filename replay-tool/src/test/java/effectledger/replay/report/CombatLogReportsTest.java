package effectledger.replay.report;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.formats.wow.ImportSummary;
import effectledger.formats.wow.WowImport;
import effectledger.replay.report.Breakdown.Line;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What a player reads in the report on an imported log. */
class CombatLogReportsTest {
    private static final String ALPHA = "Player-1-00000001,\"Alpha\",0x511,0x0,";
    private static final String BRAVO = "Player-1-00000002,\"Bravo\",0x512,0x0,";
    private static final String BOSS = "Creature-1,\"Boss\",0xa48,0x0,";
    private static final String IMP = "Creature-2,\"Imp\",0xa28,0x0,";
    private static final String NOBODY = "0000000000000000,nil,0x80000000,0x80000000,";
    private static final String BOLT = "100,\"Bolt\",0x4,";
    private static final String HASTE = "300,\"Haste\",0x1,BUFF";
    private static final String PULL = "ENCOUNTER_START,1,\"Pull\",16,20,1";
    private static final String WIPE = "ENCOUNTER_END,1,\"Pull\",16,20,0";

    @TempDir
    Path folder;

    private static String sample(String name) {
        return Checkout.text("replay-tool/src/test/resources/wow/" + name + ".txt");
    }

    private static String at(double seconds, String line) {
        return "11/6/2025 20:00:%02d.%03d0  %s\n".formatted((int) seconds, Math.round(seconds % 1 * 1000), line);
    }

    /** The end of a damage line without advanced logging. */
    private static String dealing(int amount, int overkill, int absorbed) {
        return amount + "," + amount + "," + overkill + ",1,0,0," + absorbed + ",nil,nil,nil";
    }

    private ImportSummary imported(String log) throws IOException {
        Path file = Files.writeString(folder.resolve("log.txt"), log);
        return WowImport.run(file, Files.createTempDirectory(folder, "out"), bytes -> {});
    }

    private Report report(String... lines) throws IOException {
        List<Report> reports = CombatLogs.fights(imported(String.join("", lines)))
                .map(Fights::report)
                .toList();
        assertThat(reports).hasSize(1);
        assertThat(reports.get(0).refusals()).isEmpty();
        return reports.get(0);
    }

    @ParameterizedTest
    @CsvSource({
        "plain-melee, 500, 0, 9",
        "swing-never-landed, 500, 0, 9",
        "held-at-one, 569, 0, 9",
        "dead-at-first-sight, 0, 1, 9",
        "new-year, 200, 0, 40",
        "absorbed, 100, 0, 9"
    })
    void damageDeathsAndLengthAreTheLogs(String name, double damage, long deaths, long seconds) throws IOException {
        Report report = report(sample(name));

        assertThat(report.damage().total().amount()).isEqualTo(damage);
        assertThat(report.deathCount()).isEqualTo(deaths);
        assertThat(report.toMicros()).isEqualTo(seconds * 1_000_000);
        assertThat(report.outcome()).isEqualTo("won");
    }

    @ParameterizedTest
    @CsvSource({"2/28, 3/1", "2/28, 2/29", "2/29, 3/1"})
    void aFightGoesOnOverTheEndOfFebruary(String evening, String morning) throws IOException {
        String log = sample("new-year").replace("12/31", evening).replace("1/1 ", morning + " ");

        assertThat(report(log).toMicros()).isEqualTo(40_000_000);
    }

    @Test
    void timeThatGoesBackIsNamed() throws IOException {
        assertThat(imported(sample("time-backwards")).warnings())
                .singleElement()
                .asString()
                .contains("log.txt:2: time goes back by 49 s");
    }

    @Test
    void aSwingCountsOnceWhicheverOfItsLinesThereAreAndInWhicheverOrder() throws IOException {
        String swing = "SWING_DAMAGE," + ALPHA + BOSS;
        String landed = "SWING_DAMAGE_LANDED," + ALPHA + BOSS;
        Report report = report(
                at(1, swing + dealing(1, -1, 0)),
                at(1.1, swing + dealing(10, -1, 0)),
                at(1.11, landed + dealing(10, -1, 0)),
                at(3, landed + dealing(100, -1, 0)),
                at(3.01, swing + dealing(100, -1, 0)),
                at(5, swing + dealing(999, -1, 0)),
                at(5.01, landed + dealing(1000, -1, 0)),
                at(7, landed + dealing(10_000, -1, 0)));

        assertThat(report.damage().total().amount()).isEqualTo(11_111);
    }

    @Test
    void anAbsorbIsPartOfItsHitAndCreditedToTheShieldsCaster() throws IOException {
        Report report = report(sample("absorbed"));

        assertThat(report.damage().bySource())
                .extracting(Line::hits, Line::amount, Line::effective, Line::absorbed)
                .containsExactly(tuple(1L, 100.0, 40.0, 60.0));
        assertThat(report.absorbs())
                .extracting(Report.Absorb::source, Report.Absorb::effect, Report.Absorb::amount)
                .containsExactly(tuple("Player-1-00000002", "Shield", 60.0));
        assertThat(report.findings()).isEmpty();
    }

    @Test
    void aSwingThatTwoShieldsTakeWholeIsOneHit() throws IOException {
        Report report = report(
                at(1, "SPELL_ABSORBED," + BOSS + ALPHA + BRAVO + "17,\"Shield\",0x2,60,100,nil"),
                at(1, "SPELL_ABSORBED," + BOSS + ALPHA + ALPHA + "18,\"Ward\",0x2,40,100,nil"),
                at(1, "SWING_DAMAGE_LANDED," + BOSS + ALPHA + dealing(0, -1, 100)),
                at(1.02, "SWING_MISSED," + BOSS + ALPHA + "ABSORB,nil,100,100,nil"));

        assertThat(report.damage().total())
                .extracting(Line::hits, Line::absorbed)
                .containsExactly(1L, 100.0);
        assertThat(report.absorbs()).extracting(Report.Absorb::effect).containsExactly("Shield", "Ward");
    }

    @Test
    void aLogThatNamesNoShieldsStillHasAbsorbs() throws IOException {
        Report report = report(
                at(1, "SPELL_DAMAGE," + BOSS + ALPHA + BOLT + dealing(40, -1, 60)),
                at(2, "SPELL_MISSED," + BOSS + ALPHA + BOLT + "ABSORB,nil,7"));

        assertThat(report.absorbs()).containsExactly(new Report.Absorb(null, null, 2, 67, 67.0));
    }

    @Test
    void aBuffCountsFromThePullIfItWasUpByThen() throws IOException {
        String seenApplied = sample("buff-before-pull");
        String neverSeenApplied = seenApplied.substring(seenApplied.indexOf('\n') + 1);

        for (String log : List.of(seenApplied, neverSeenApplied)) {
            assertThat(report(log).uptimes())
                    .extracting(Uptime::activeMicros, Uptime::fraction)
                    .containsExactly(tuple(10_000_000L, 0.5));
        }
    }

    @Test
    void aBuffThatMayHaveEndedUnseenIsNotCarriedIn() throws IOException {
        Report report = report(
                at(0, "SPELL_AURA_APPLIED," + ALPHA + ALPHA + HASTE),
                at(1, "ZONE_CHANGE,1,\"Lair\",0"),
                at(2, PULL),
                at(3, "SWING_DAMAGE," + ALPHA + BOSS + dealing(5, -1, 0)));

        assertThat(report.uptimes()).isEmpty();
    }

    @Test
    void aWipeWithAPetSummonedBeforeThePull() throws IOException {
        Report report = report(
                at(0, "SPELL_SUMMON," + BRAVO + IMP + "5,\"Summon Imp\",0x1"),
                at(1, PULL),
                at(2, "SPELL_AURA_APPLIED," + ALPHA + ALPHA + HASTE),
                at(2, "SPELL_CAST_SUCCESS," + IMP + BOSS + "100,\"Bolt\",0x4"),
                at(3, "SPELL_DAMAGE," + IMP + BOSS + BOLT + dealing(50, -1, 0)),
                at(3, "SPELL_HEAL," + ALPHA + ALPHA + "7,\"Mend\",0x2,90,90,60,0,nil"),
                at(4, "UNIT_DIED," + NOBODY + IMP + "0"),
                at(5, "SPELL_DAMAGE," + BOSS + ALPHA + BOLT + dealing(500, 20, 0)),
                at(5.001, "SPELL_AURA_REMOVED," + ALPHA + ALPHA + HASTE),
                at(5.2, "UNIT_DIED," + NOBODY + ALPHA + "0"),
                at(6, WIPE));

        assertThat(report.outcome()).isEqualTo("lost");
        assertThat(report.names()).containsEntry("Player-1-00000002", "Bravo");
        assertThat(report.damage().byOwner()).extracting(Line::source).contains("Player-1-00000002");
        assertThat(report.casts()).containsExactly(new Report.Casts("Creature-2", "Bolt", 1));
        assertThat(report.healing().total().effective())
                .as("though the log gives no health")
                .isEqualTo(30);
        assertThat(report.otherDeaths()).containsExactly(new Report.DeathCount("Imp", "Player-1-00000002", 1));
        assertThat(report.playerDeaths()).singleElement().satisfies(death -> {
            assertThat(List.of(death.source(), death.effect())).containsExactly("Creature-1", "Bolt");
            assertThat(death.lastHits().get(1).overkill()).isEqualTo(20);
            assertThat(death.endedWithIt()).extracting(Death.Ended::effect).containsExactly("Haste (buff)");
        });
    }

    @Test
    void aPercentageThatRoundsToNothingIsNoKillingBlow() throws IOException {
        String noPercent = "Player-1-00000001,0000000000000000,0,100,0,0,0,0,0,0,0,1.00,2.00,0,0.0000,9,";
        Report report = report(
                at(1, "SPELL_DAMAGE," + IMP + ALPHA + BOLT + noPercent + dealing(116, -1, 0)),
                at(2, "SPELL_DAMAGE," + BOSS + ALPHA + BOLT + noPercent + dealing(142, 123, 0)),
                at(2, "SPELL_DAMAGE," + IMP + ALPHA + BOLT + noPercent + dealing(50, 50, 0)),
                at(2, "UNIT_DIED," + NOBODY + ALPHA + "0"));

        assertThat(report.playerDeaths()).extracting(Death::source).containsExactly("Creature-1");
    }

    @ParameterizedTest
    @CsvSource({"2v2, 1, won", "2v2, 0, lost", "2v2, -1,", "Rated Solo Shuffle, 1,"})
    void anArenaIsWonByTheTeamOfWhoeverWroteTheLog(String kind, int winner, String outcome) throws IOException {
        Report report = report(
                at(0, "ARENA_MATCH_START,1505,30," + kind + ",0"),
                at(0, "COMBATANT_INFO,Player-1-00000002,0,194"),
                at(0, "COMBATANT_INFO,Player-1-00000001,1,194"),
                at(1, "SWING_DAMAGE," + BRAVO + ALPHA + dealing(5, -1, 0)),
                at(2, "ARENA_MATCH_END," + winner + ",59,0,0"));

        assertThat(report.outcome()).isEqualTo(outcome);
    }
}
