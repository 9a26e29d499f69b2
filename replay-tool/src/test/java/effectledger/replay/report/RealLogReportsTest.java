package effectledger.replay.report;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.formats.wow.WowImport;
import effectledger.replay.MemoryFight;
import effectledger.replay.tables.Rows;
import effectledger.replay.tables.SqlSession;
import effectledger.testkit.RealData;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds every unit's totals in the reports on real logs to sums made straight from their lines. */
class RealLogReportsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource({
        "v09-classic-arenas, 16,",
        "v17-arena, 17, won",
        "v17-dungeon, 17,",
        "v21-arena, 17, won",
        "v22-raid, 19, won"
    })
    void theReportsAddUpToTheLog(String name, int blockFields, String outcome) throws IOException {
        Path log = RealData.combatLog(name);
        LogSums expected = new LogSums(log, blockFields);

        List<Report> reports = fights(log).stream().map(Fights::report).toList();

        Map<String, Double> totals = new TreeMap<>();
        for (Report report : reports) {
            report.damage()
                    .bySource()
                    .forEach(line -> add(totals, "damage", line.source(), line.amount() - line.absorbed()));
            report.healing().bySource().forEach(line -> add(totals, "healing", line.source(), line.amount()));
            report.healing().bySource().forEach(line -> add(totals, "overheal", line.source(), line.overheal()));
            report.damage().byTarget().forEach(line -> add(totals, "absorbed on", line.target(), line.absorbed()));
            report.absorbs().forEach(absorb -> add(totals, "absorbed by", absorb.source(), absorb.amount()));
            report.playerDeaths().forEach(death -> add(totals, "deaths", death.actor(), 1));
            assertThat(report.actors())
                    .filteredOn(actor -> expected.summoners.containsKey(actor.actor()))
                    .allSatisfy(pet -> assertThat(pet.owner()).isNotNull());
        }
        assertThat(totals).hasSizeGreaterThan(10).containsExactlyEntriesOf(expected.totals);
        assertThat(reports.stream().map(Report::outcome).filter(Objects::nonNull))
                .isEqualTo(outcome == null ? List.of() : List.of(outcome));
    }

    @Test
    void sqlAgreesWithTheReport() {
        MemoryFight fight = fights(RealData.combatLog("v17-arena")).get(0);
        Report report = Fights.report(fight);
        Map<String, Double> reported = new TreeMap<>();
        Map<String, Double> queried = new TreeMap<>();
        report.damage().bySource().forEach(line -> add(reported, "damage", line.source(), line.effective()));
        report.healing().bySource().forEach(line -> add(reported, "healing", line.source(), line.effective()));

        try (SqlSession sql = SqlSession.open()) {
            sql.add(fight, null, seq -> {});
            try (Rows rows = sql.query("SELECT kind, source, sum(effective) FROM hits GROUP BY ALL")) {
                rows.forEachRemaining(
                        row -> add(queried, (String) row.get(0), (String) row.get(1), (Double) row.get(2)));
            }
        }

        assertThat(queried).hasSizeGreaterThan(10).isEqualTo(reported);
    }

    private List<MemoryFight> fights(Path log) {
        return CombatLogs.fights(WowImport.run(log, folder, bytes -> {})).toList();
    }

    private static void add(Map<String, Double> totals, String what, String whose, double amount) {
        if (amount > 0) {
            totals.merge(what + " " + whose, amount, Double::sum);
        }
    }
}
