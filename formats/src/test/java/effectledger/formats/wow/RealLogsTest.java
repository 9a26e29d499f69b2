package effectledger.formats.wow;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.formats.FightsOnDisk;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.testkit.Played;
import effectledger.testkit.RealData;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Real servers' reports of health, as an outside check on the fold. */
class RealLogsTest {
    @TempDir
    Path folder;

    /** {@code plainSums} is the share of players' reports that the log's own amounts, added up, account for. */
    @ParameterizedTest
    @CsvSource({"v09-classic-arenas,", "v17-arena, 97.6", "v17-dungeon, 90.1", "v21-arena, 96.5", "v22-raid, 99.0"})
    void theLedgerAgreesWithTheServerAsOftenAsTheLogAllows(String name, Double plainSums) {
        Path log = RealData.combatLog(name);

        ImportSummary summary = WowImport.run(log, folder, bytes -> {});

        assertThat(summary.warnings()).isEmpty();
        long checks = 0;
        long mismatches = 0;
        long deaths = 0;
        for (ImportedMatch match : summary.matches()) {
            Played fight = FightsOnDisk.play(match.file(), summary.rules());
            List<Event> findings = fight.events(EventType.Finding);
            assertThat(fight.events(EventType.Refused)).isEmpty();
            assertThat(findings).allMatch(finding -> finding.getKind().equals("mismatch"));
            assertEveryDeathIsSignalled(fight);
            checks += fight.events(EventType.Observed).stream()
                    .filter(RealLogsTest::checksAPlayer)
                    .count();
            mismatches += findings.stream().filter(RealLogsTest::isOfAPlayer).count();
            deaths += fight.deaths().size();
        }
        if (plainSums == null) {
            assertThat(checks).as("checks where health is a percentage").isZero();
            assertThat(deaths).as("one for each UNIT_DIED").isEqualTo(12);
            return;
        }
        double share = 100.0 * (checks - mismatches) / checks;
        System.out.printf(
                "%s: %d matches, %.1f%% of %d checks agree%n",
                name, summary.matches().size(), share, checks);
        assertThat(share).isGreaterThanOrEqualTo(plainSums - 1);
    }

    private static void assertEveryDeathIsSignalled(Played fight) {
        assertThat(fight.events(EventType.Signal))
                .map(Event::getActor)
                .containsAll(fight.events(EventType.EffectApplied).stream()
                        .filter(event -> event.getEffect().equals(WowRules.DIED))
                        .map(Event::getActor)
                        .toList());
    }

    private static boolean checksAPlayer(Event observed) {
        Command command = observed.getCommand();
        return isOfAPlayer(observed) && command != null && command.getTolerance() < HealthChecks.UNCHECKED;
    }

    private static boolean isOfAPlayer(Event event) {
        return event.getActor().startsWith("Player-");
    }
}
