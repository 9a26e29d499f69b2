package effectledger.formats.wow;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.engine.Actor;
import effectledger.formats.FightsOnDisk;
import effectledger.formats.json.Json;
import effectledger.formats.source.BadInput;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.testkit.Checkout;
import effectledger.testkit.Played;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class WowImportTest {
    private static final Path LAIR = Checkout.ROOT.resolve("formats/src/test/resources/wow/lair.txt");
    private static final String BOSS = "Creature-0-1-2-3-400-01";
    private static final String WOLF = "Pet-0-1-2-3-500-02";
    private static final String A_ON_B = "Player-1-A,\"A\",0x0,0x0,Player-1-B,\"B\",0x0,0x0,";

    @TempDir
    Path folder;

    private ImportSummary imported(Path log) throws IOException {
        return WowImport.run(log, Files.createTempDirectory(folder, "out"), bytes -> {});
    }

    private ImportSummary imported(String text) throws IOException {
        return imported(Files.writeString(folder.resolve("log.txt"), text));
    }

    private static Played firstFight(ImportSummary summary) {
        return FightsOnDisk.play(summary.matches().get(0).file(), summary.rules());
    }

    private static List<String> hits(Played fight) {
        return fight.events().stream()
                .flatMap(event -> event.getWrites().stream()
                        .filter(write -> write.getFlow() != null)
                        .map(write -> event.getEffect() + " " + Json.text(write.getAmount()) + " over "
                                + Json.text(write.getExcess())))
                .toList();
    }

    /** A hit on B in the layout of log version 17. */
    private static String bolt(String time, long amount, long health, long maxHealth) {
        return "%s  SPELL_DAMAGE,%s1,\"Bolt\",0x1,Player-1-B,0000000000000000,%d,%d,0,0,0,0,0,0,0,0,1.00,2.00,0,0.0000,1,"
                        .formatted(time, A_ON_B, health, maxHealth)
                + amount + ",0,-1,1,0,0,0,nil,nil,nil\n";
    }

    @Test
    void theLedgerWorksOutHealthOverkillAndOverhealFromTheHits() throws IOException {
        Played fight = firstFight(imported(LAIR));

        assertThat(hits(fight))
                .containsExactly(
                        "Melee 350 over 0",
                        "Rend (debuff) 90 over 0",
                        "Mend (heal) 400 over 100",
                        "Rend 60 over 0",
                        "Falling 100 over 0",
                        "Execute 5000 over 150");
        assertThat(fight.events(EventType.Refused)).isEmpty();
        assertThat(fight.events(EventType.Finding))
                .as("only the 25 health that no line accounts for")
                .map(finding -> finding.getExpected() + " " + finding.getClaimed())
                .containsExactly("900.0 925.0");
    }

    @Test
    void aurasFollowTheirDoses() throws IOException {
        assertThat(firstFight(imported(LAIR)).events())
                .filteredOn(event -> "Rend (debuff)".equals(event.getEffect()))
                .filteredOn(event -> event.getType() != EventType.PeriodExecuted)
                .map(event -> event.getStatus() == null ? 0 : event.getStatus().getStacks())
                .containsExactly(1, 3, 2, 0);
    }

    @Test
    void whoeverDiesIsSignalledOnceAndTheUnconsciousAreNot() throws IOException {
        assertThat(firstFight(imported(LAIR)).deaths())
                .containsExactly(WOLF + " by null with null", BOSS + " by Player-7-0A with Execute");
    }

    @Test
    void unitsKeepTheirIdsNamesAndOwners() throws IOException {
        Played fight = firstFight(imported(LAIR));
        Actor healer = fight.state().actor("Player-7-0B");

        assertThat(healer.player()).isEqualTo("Player-7-0B");
        assertThat(healer.meta()).containsEntry("name", "Mossé-Realm");
        assertThat(fight.state().actor(BOSS).meta()).containsEntry("name", "Grask, the \"Red\"");
        assertThat(fight.state().actor(WOLF).meta()).containsEntry("owner", "Player-7-0B");
        assertThat(fight.state().actor(WOLF).player()).isNull();
        assertThat(Instant.ofEpochMilli(fight.state().header().getStartedAt())).isEqualTo("2025-03-02T01:00:10Z");
    }

    @Test
    void combatOutsideAFightIsAMatchAndUnusedLinesAreCounted() throws IOException {
        AtomicLong progress = new AtomicLong();
        ImportSummary summary = WowImport.run(LAIR, folder, progress::set);

        assertThat(summary.matches())
                .map(match -> match.match().replaceAll("[0-9a-f]{8}$", ""))
                .containsExactly("grasks-lair-20250301-200010-", "combat-20250301-200030-");
        assertThat(summary.unused())
                .isEqualTo(Map.of(
                        "COMBAT_LOG_VERSION", 1L,
                        "COMBATANT_INFO", 1L,
                        "SPELL_AURA_APPLIED", 1L,
                        "SPELL_AURA_REFRESH", 1L,
                        "UNIT_DIED", 1L));
        assertThat(summary.lines()).isEqualTo(24);
        assertThat(progress).hasValue(Files.size(LAIR));
    }

    @Test
    void aLogGivesTheSameMatchHoweverItWasSavedAndAnotherLogDoesNot() throws IOException {
        String text = Files.readString(LAIR);
        Path zipped = folder.resolve("log.txt.gz");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(zipped))) {
            out.write(("\uFEFF" + text.replace("\n", "\r\n\r\n").strip()).getBytes(UTF_8));
        }
        ImportedMatch clean = imported(LAIR).matches().get(0);

        assertThat(imported(zipped).matches().get(0).file()).hasSameBinaryContentAs(clean.file());
        assertThat(imported(text.replace("\n", "\r")).matches().get(0).file()).hasSameBinaryContentAs(clean.file());
        assertThat(imported(text.replace("\n", "\r\n")).lines()).isEqualTo(24);
        assertThat(imported(text.replace("0x511", "0x512")).matches().get(0).match())
                .isNotEqualTo(clean.match());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            4  | SWING_DAMAGE_LANDED | Player-1-B,0000000000000000,50,500,0,0,0,0,0,0,1.00,2.00,9,70,-1,1,0,0,5,nil,nil,nil
            9  | SWING_DAMAGE_LANDED | Player-1-B,0000000000000000,1,100,0,0,0,0,0,0,0,1.00,2.00,0,0.0000,9,70,75,-1,1,0,0,5,nil,nil,nil
            22 | SWING_DAMAGE_LANDED | Player-1-B,0000000000000000,50,500,0,0,0,0,0,0,0,0,0,0,1.00,2.00,0,0.0000,9,70,75,-1,1,0,0,5,nil,nil,nil
            22 | SWING_DAMAGE        | 70,75,-1,1,0,0,5,nil,nil,nil
            4  | SWING_DAMAGE        | 70,-1,1,0,0,5,nil,nil,nil
            """)
    void everyLayoutGivesTheSameHit(int version, String kind, String rest) throws IOException {
        Played fight = firstFight(imported(
                "2/6 00:00:00.000 COMBAT_LOG_VERSION," + version + "\n2/6 00:00:01.000 " + kind + "," + A_ON_B + rest));

        assertThat(hits(fight)).containsExactly("Melee 75 over 0");
        assertThat(fight.events(EventType.EffectApplied).get(0).getCommand().getMeta())
                .isEqualTo(Map.of("absorbed", "5", "excess", "0"));
        assertThat(fight.deaths()).isEmpty();
        assertThat(fight.state().header().getStartedAt()).isNull();
    }

    @Test
    void floatRoundingOfAHugeHealthIsNoMismatch() throws IOException {
        long max = 1_735_175_401;
        Played fight = firstFight(imported(bolt("2/6 00:00:01.000", 63, max - 63, max)
                + bolt("2/6 00:00:02.000", 63, max - 126, max)
                + bolt("2/6 00:00:03.000", 63, max - 189, max)
                + bolt("2/6 00:00:04.000", 63, max - 5000, max)));

        assertThat(fight.events(EventType.Finding)).map(Event::getTMicros).containsExactly(3_000_000L);
    }

    @Test
    void aFightWithNoEndStopsAtTheNextStartOrALongSilence() throws IOException {
        ImportSummary summary = imported("2/6 00:00:00.000  ARENA_MATCH_START,1,2,2v2,0\n"
                + bolt("2/6 00:00:01.000", 1, 9, 10)
                + "2/6 00:00:02.000  ENCOUNTER_START,1,\"../Кель\",1,5,3\n"
                + bolt("2/6 00:00:03.000", 1, 8, 10)
                + bolt("2/6 00:05:04.000", 1, 7, 10));

        assertThat(summary.matches())
                .map(match -> match.match().replaceAll("-[0-9a-f]{8}$", ""))
                .containsExactly("arena-2v2-0206-000000", "encounter-0206-000002", "combat-0206-000504");
    }

    @Test
    void aDamagedLineIsNamedAndTheRestIsKept() throws IOException {
        String whole = bolt("2/6 00:00:01.000", 1, 9, 10);
        ImportSummary summary = imported(whole.substring(0, 70) + "\n" + whole);

        assertThat(summary.warnings()).singleElement().asString().contains("log.txt:1: this line is left out");
        assertThat(summary.unused()).isEqualTo(Map.of("unreadable", 1L));
        assertThat(hits(firstFight(summary))).containsExactly("Bolt 1 over 0");
    }

    @Test
    void whatIsNoCombatLogIsAnError() {
        assertThatThrownBy(() -> imported("time,damage\n")).hasMessageContainingAll(":1: ", "found no damage");
        assertThatThrownBy(() -> imported("x".repeat(2 << 20))).hasMessageContaining("longer than 1 MiB");
    }

    @Test
    void anotherLogsRulesAreNeverOverwritten() throws IOException {
        WowImport.run(LAIR, folder, bytes -> {});
        String rules = Files.readString(WowImport.run(LAIR, folder, bytes -> {}).rules());
        Path other = Files.writeString(folder.resolve("other.txt"), bolt("2/6 00:00:01.000", 1, 9, 10));

        assertThatThrownBy(() -> WowImport.run(other, folder, bytes -> {}))
                .isInstanceOf(BadInput.class)
                .hasMessageContaining("a folder of its own");
        assertThat(folder.resolve("rules.yaml")).content(UTF_8).isEqualTo(rules);
    }
}
