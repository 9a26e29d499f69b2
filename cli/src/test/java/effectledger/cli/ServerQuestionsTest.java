package effectledger.cli;

import static effectledger.cli.Run.RULES;
import static effectledger.cli.Run.ledger;
import static effectledger.cli.SharedLedger.online;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.cli.remote.Server;
import effectledger.replay.answers.Parameters;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Tag("broker")
class ServerQuestionsTest {
    @TempDir
    static Path folder;

    private static Path cheating;

    @BeforeAll
    static void play() {
        Path commands = Checkout.ARENA.resolve("cheating.jsonl");
        cheating = folder.resolve("cheating.fight");
        ledger("run", commands, "--rules", RULES, "--out", cheating).exits(0);
        online("send", commands, Checkout.ARENA.resolve("honest.jsonl"), "--rules", RULES)
                .exits(0);
    }

    @ParameterizedTest
    @ValueSource(longs = {1, 2})
    void theStateOfARandomFightIsTheSameFromTheServerAFileAndAFold(long seed) throws IOException {
        String match = "random-" + seed;
        Path commands = Fights.write(folder, Fights.brawl(match, seed, 4000));
        Path fight = folder.resolve(match + ".fight");
        ledger("run", commands, "--rules", RULES, "--out", fight, "--quiet").exits(0);
        online("send", commands, "--rules", RULES).exits(0);
        assertThat(SameEverywhere.checkStates(match, fight).ended()).isTrue();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "state --at 3 --actor mage",
                "events --from 2 --to 9 --type Finding",
                "events --timeline --after 10 --limit 20",
                "explain --actor mage --attribute Health --at 12",
                "explain --seq 12",
                "report --from 1 --to 13",
                "what-if --without 4 5"
            })
    void aMatchAndItsFileReadAlike(String question) {
        List<Object> line = new ArrayList<>(List.of(question.split(" ")));
        line.add(1, cheating);
        String fromFile = ledger(line.toArray()).text();
        line.set(1, "cheating");
        assertThat(online(line.toArray()).text()).isNotBlank().isEqualTo(fromFile);
    }

    @Test
    void aPlayersIdLeadsToTheMatchAndItsFindings() {
        assertThat(online("matches", "--player", "p-2002", "--json").jsonLines())
                .map(match -> match.text("match"))
                .containsExactlyInAnyOrder("honest", "cheating");
        assertThat(online("matches", "--player", "p-2002").rows())
                .anyMatch(row -> row.matches("cheating .* arena 1.0 ended 14.000 58 1 7 p-1001, p-2002"));
        assertThat(online("matches", "--player", "p-1001").rows())
                .as("the victim has none of the findings")
                .anyMatch(row -> row.matches("cheating .* 58 1 0 p-1001, p-2002"));
        assertThat(online("findings", "--player", "p-2002").rows())
                .anyMatch(row ->
                        row.matches("cheating \\d+ 11.000 mismatch mage p-2002 mage .p-2002. yes 270 350 Health.*"))
                .noneMatch(row -> row.startsWith("honest"));
        assertThat(online("findings", "--suspect", "p-2002", "--kind", "early-tick", "--json")
                        .jsonLines())
                .map(finding -> finding.text("kind") + " " + finding.text("suspect"))
                .containsExactly("early-tick mage", "early-tick mage");
        assertThat(online("findings", "--suspect", "p-1001").err()).contains("No findings.");
        assertThat(online("matches", "--player", "p-2002", "--limit", 1)
                        .exits(0)
                        .err())
                .contains("more than 1");
        assertThat(online("matches", "--rules-version", "9.9").exits(0).err()).contains("No matches.");
    }

    @Test
    void aPatchIsTriedOnMatchesWithoutBeingPublished() {
        Path patch = Checkout.ARENA.resolve("patch.yaml");
        assertThat(online("what-if", "cheating", "--rules", patch).text())
                .isEqualTo(ledger("what-if", cheating, "--rules", patch).text());
        Server server = new Server(SharedLedger.url(), null, LedgerProcess.PATIENCE);
        assertThat(Printed.parse(server.get("/v1/rules/arena", Parameters.none(), Object.class)
                                .json())
                        .text("version"))
                .isEqualTo("1.0");
    }

    @Test
    void anExportedMatchVerifiesWithNoServer() {
        Path copy = folder.resolve("copy.fight");
        String hash =
                online("export", "cheating", "--out", copy, "--json").json().text("hash");
        assertThat(hash).isEqualTo(online("verify", "cheating", "--json").json().text("hash"));
        assertThat(ledger("verify", copy, "--expect-hash", hash).text())
                .startsWith("OK")
                .contains("mismatch");
    }

    @Test
    void tablesTakeTheServersMatchesOnce() {
        Path tables = folder.resolve("tables");
        Object[] export = {"export", "--parquet", tables, "--player", "p-2002", "--json"};
        assertThat(online(export).json().count("fightsAdded")).isEqualTo(2);
        assertThat(online(export).json().count("fightsAdded")).isZero();
        String query = "select match, count(*) as n from findings group by all";
        assertThat(ledger("sql", query, tables, "--csv").text())
                .isEqualTo(online("sql", query, "--player", "p-2002", "--csv").text())
                .isEqualTo("match,n\ncheating,7\n");
    }

    @Test
    void publishingGivesTheHashThatCheckGives() {
        assertThat(online("publish", RULES, "--json").json().text("hash"))
                .isEqualTo(ledger("check", RULES, "--json").json().text("hash"));
    }
}
