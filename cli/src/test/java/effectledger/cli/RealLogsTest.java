package effectledger.cli;

import static effectledger.cli.Run.ledger;
import static effectledger.cli.SharedLedger.online;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import effectledger.engine.MatchState;
import effectledger.plumbing.reading.LedgerReader;
import effectledger.projections.attributes.ActorRecords;
import effectledger.schemas.Presence;
import effectledger.testkit.RealData;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Real combat logs, from the import through Kafka to the topic that live services read. */
@Tag("broker")
class RealLogsTest {
    @ParameterizedTest
    @ValueSource(strings = {"v09-classic-arenas", "v17-arena", "v17-dungeon", "v21-arena", "v22-raid"})
    void kafkaHoldsWhatRunGives(String name, @TempDir Path folder) {
        Path log = RealData.combatLog(name);
        assumeTrue(
                !name.endsWith("raid") || Boolean.getBoolean("raid"), "The raid takes a minute: run it with -Draid.");
        Printed imported =
                ledger("import", "wow", log, "--out", folder, "--json").json();
        String rules = imported.text("rules");
        List<Printed> matches = imported.list("matches");

        List<Object> send = new ArrayList<>(List.of("send", "--rules", rules));
        matches.forEach(match -> send.add(match.text("file")));
        online(send.toArray()).exits(0);

        assertThat(matches).isNotEmpty();
        for (Printed match : matches) {
            Path fight = folder.resolve("match.fight");
            ledger("run", match.text("file"), "--rules", rules, "--out", fight, "--quiet")
                    .exits(0);
            // A state holds its hash, so this compares the last hash too.
            MatchState last = SameEverywhere.checkStates(match.text("match"), fight);
            checkAttributes(match.text("match"), last);
        }
    }

    private static void checkAttributes(String match, MatchState last) {
        try (LedgerReader reader = new LedgerReader(SharedLedger.outside().settings())) {
            assertThat(reader.attributes(match).values())
                    .isNotEmpty()
                    .containsExactlyInAnyOrderElementsOf(last.actors().stream()
                            .map(actor -> ActorRecords.of(match, last.header().getMeta(), actor, Presence.matchEnded))
                            .toList());
        }
    }
}
