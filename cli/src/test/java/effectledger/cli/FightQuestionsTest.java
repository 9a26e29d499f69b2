package effectledger.cli;

import static effectledger.cli.Run.RULES;
import static effectledger.cli.Run.ledger;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.Checkout;
import effectledger.testkit.Pem;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.Arrays;
import java.util.List;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The questions, put to the duel's fight file. The figures can be worked out by hand from the arena's rules. */
class FightQuestionsTest {
    @TempDir
    static Path folder;

    private static Path duel;

    @BeforeAll
    static void play() throws IOException {
        duel = fight("duel", Fights.duel("duel"));
    }

    @Test
    void stateShowsValuesAndEffectsAtATime() {
        assertThat(ledger("state", duel, "--at", 5.5, "--actor", "Longshot").rows())
                .startsWith("duel at 5.5 s, after event 18")
                .contains("Longshot (ranger), Ranger, player p-1001", "Speed 610 305", "Slow Cinder 1 3.500 s 17")
                .noneMatch(row -> row.contains("Mage"));
    }

    @Test
    void pagesOfEventsAddUpToAllOfThem() {
        Run first = ledger("events", duel, "--limit", 20, "--json");
        Run second = ledger("events", duel, "--limit", 12, "--after", 20, "--json");
        assertThat(first.err()).contains("--after 20");
        assertThat(second.err()).isEmpty();
        assertThat(first.text() + second.text())
                .isEqualTo(ledger("events", duel, "--json").text());
    }

    @Test
    void findingsListsThoseOfFiles() {
        Path cheating = folder.resolve("found.fight");
        ledger("run", Checkout.ARENA.resolve("cheating.jsonl"), "--rules", RULES, "--out", cheating)
                .exits(0);

        assertThat(ledger("findings", duel, cheating, "--json").exits(0).jsonLines())
                .hasSize(7);
        assertThat(ledger("findings", cheating, "--suspect", "p-2002", "--kind", "mismatch")
                        .rows())
                .anyMatch(row -> row.contains("11.000 mismatch mage p-2002 mage (p-2002) yes 270 350"))
                .noneMatch(row -> row.contains("early-tick"));
        assertThat(ledger("findings", cheating, "--limit", 2).err()).contains("more than 2");
        assertThat(ledger("findings", cheating, "--suspect", "p-1001").err()).contains("No findings.");
        assertThat(ledger("findings", cheating, "--match", "duel").exits(2).err())
                .contains("not both");
    }

    @Test
    void eventsShowNamesOrIds() {
        assertThat(ledger("events", duel, "--from", 9.5, "--to", 9.5).rows())
                .endsWith("23 9.500 8 EffectApplied Cinder Shot from Longshot: 190 Damage (Shield 50, Health 140)"
                        + " -> Health 210, Shield 0");
        assertThat(ledger("events", duel, "--ids").text())
                .contains("Shot from ranger")
                .doesNotContain("Longshot");
    }

    @Test
    void aNameCannotSteerTheTerminalOrPassForAnotherActor() throws IOException {
        Path fight = fight(
                "names", List.of(spawn("a", "\\u001b[2J"), spawn("b", "Orc"), spawn("c", "Orc"), spawn("d", "b")));
        assertThat(ledger("events", fight).rows())
                .map(row -> row.replaceAll(".*ActorSpawned | spawns.*", ""))
                .endsWith("\\u001b[2J", "Orc", "Orc (c)", "b (d)");
        assertThat(ledger("state", fight, "--actor", "Orc").exits(2).err()).contains("2 actors", "b or c");
    }

    @Test
    void aValueIsExplainedByItsFormula() {
        assertThat(ledger("explain", duel, "--actor", "ranger", "--attribute", "speed", "--at", 5.5)
                        .rows())
                .containsSubsequence(
                        "Speed of Longshot (ranger) is 305 at 5.5 s, after event 18.",
                        "Base 610",
                        "Channel 0 610 x 0.5 = 305",
                        "Current 305",
                        "18 5.500 600 610 PeriodExecuted WindZone");
    }

    @Test
    void aHitIsExplainedFromItsInputsToWhoTookIt() {
        assertThat(ledger("explain", duel, "--seq", 29).rows())
                .containsSubsequence(
                        "It answers command 11:",
                        "read source.AttackPower 45",
                        "step dealt 300 max(0, raw - target.Armor)",
                        "Health 290",
                        "overkill 10");
    }

    @Test
    void whatIfSaysWhoLives() {
        assertThat(ledger("what-if", duel, "--without", 10).rows())
                .contains("Cinder (mage) survives, instead of dying at 13 s.", "Cinder attribute Health 0 20");
    }

    @Test
    void whatIfSumsUpManyFights() throws IOException {
        Path patch = Checkout.ARENA.resolve("patch.yaml");
        Path other = fight("other", Fights.duel("other"));
        Printed summary = ledger("what-if", duel, other, "--rules", patch, "--json")
                .jsonLines()
                .get(2)
                .get("summary");
        assertThat(summary.count("survive")).isEqualTo(2);
        assertThat(ledger("what-if", duel, other, "--rules", patch).text()).contains("2 of 2 matches");
    }

    @Test
    void aReportCoversItsWindow() throws IOException {
        assertThat(ledger("report", duel).rows())
                .contains("600 damage, 80 healing, 2 actors, 1 death, 0 findings")
                .contains("Cinder died at 13 s (event 30), to Shot from Longshot");
        assertThat(ledger("report", duel, "--from", 2, "--to", 4).text()).contains("30 damage, 0 healing");
        Path page = folder.resolve("report.html");
        ledger("report", duel, "--html", page).exits(0);
        assertThat(Files.readString(page)).contains("<html", "Longshot");
    }

    @Test
    void onlyTheSignersKeyPassesASignedFile() throws Exception {
        Path signed = folder.resolve("signed.fight");
        makeKeys("studio");
        makeKeys("stranger");
        ledger("export", duel, "--out", signed, "--sign", folder.resolve("studio.key"))
                .exits(0);
        assertThat(ledger("verify", signed, "--key", folder.resolve("studio.pub"))
                        .rows())
                .contains("signature valid");
        assertThat(ledger("verify", signed, "--key", folder.resolve("stranger.pub"))
                        .exits(1)
                        .out())
                .startsWith("FAILED");
        ledger("verify", duel, "--key", folder.resolve("studio.pub")).exits(1);
    }

    @Test
    void anotherHashOrACutOffFileFailsVerify() throws IOException {
        assertThat(ledger("verify", duel, "--expect-hash", "0".repeat(64))
                        .exits(1)
                        .out())
                .contains("0".repeat(64));
        byte[] whole = Files.readAllBytes(duel);
        Path cut = Files.write(folder.resolve("cut.fight"), Arrays.copyOf(whole, whole.length - 40));
        assertThat(ledger("verify", cut).exits(1).out()).startsWith("FAILED");
        ledger("state", cut).exits(2);
    }

    @Test
    void sqlPrintsATableJsonOrCsv() {
        String query = "select count(*) as n, '=1+1' as note, chr(27) as n from events";
        assertThat(ledger("sql", query, duel).rows()).containsExactly("n note n", "32 =1+1 \\u001b");
        assertThat(ledger("sql", query, duel, "--json").text())
                .isEqualToIgnoringCase("{\"n\":32,\"note\":\"=1+1\",\"n_3\":\"\\u001b\"}\n");
        assertThat(ledger("sql", query, duel, "--csv").text())
                .startsWith("n,note,n\n32,'=1+1,")
                .doesNotContain("\033");
        assertThat(ledger("sql", "select * from hitz", duel).exits(2).err()).contains("hitz");
    }

    private static Path fight(String name, List<String> commands) throws IOException {
        Path fight = folder.resolve(name + ".fight");
        ledger("run", Fights.write(folder, commands), "--rules", RULES, "--out", fight)
                .exits(0);
        return fight;
    }

    private static String spawn(String actor, String name) {
        return "{\"type\":\"spawn\",\"actor\":\"%s\",\"meta\":{\"name\":\"%s\"}}".formatted(actor, name);
    }

    private static void makeKeys(String name) throws GeneralSecurityException, IOException {
        Pem.writePair(folder.resolve(name + ".key"), folder.resolve(name + ".pub"));
    }
}
