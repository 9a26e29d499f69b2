package effectledger.cli;

import static effectledger.cli.Run.ledger;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.json.CommandJson;
import effectledger.formats.rules.RulesReader;
import effectledger.randomfights.season.Season;
import effectledger.randomfights.shooter.Player;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.file.FightWriter;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.server.LedgerServer;
import effectledger.testkit.Checkout;
import effectledger.testkit.Pem;
import effectledger.testkit.Played;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/guides/anti-cheat.md on a server that holds its season, and tries {@code suspects} in other forms. */
class AntiCheatPageTest {
    private static final Rulebook BOOK =
            Rulebook.compile(RulesReader.read(Run.RULES).rules(), Plugins.none());
    private static final Player HEAVY = Player.honest("p-57").inflatingDamage(0.06);

    @TempDir
    static Path folder;

    private static LedgerServer server;
    private static List<Fight> playtest;
    private static List<Path> playtestFiles;

    @BeforeAll
    static void playTheSeason() throws IOException, NoSuchAlgorithmException {
        Pem.writePair(folder.resolve("private.pem"), folder.resolve("public.pem"));
        Map<String, List<Command>> season = Checkout.text("examples/season/season.jsonl")
                .lines()
                .map(CommandJson::parse)
                .collect(groupingBy(Command::getMatch, TreeMap::new, toList()));
        server = LedgerServer.overFights(fights(season.values().stream(), BOOK), 0);
        playtest = fights(playtest().play(), Rulebook.EMPTY);
        playtestFiles = playtest.stream().map(AntiCheatPageTest::save).toList();
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    @Test
    void eachCommandPrintsWhatThePageShows() {
        assertThat(Transcript.allIn(Checkout.text("docs/guides/anti-cheat.md")))
                .hasSize(6)
                .allSatisfy(step -> step.assertShows(run(step.arguments(folder)).text(), folder));
    }

    @Test
    void recordedMatchesAreAuditedAlikeOnAServerInFightFilesAndAsCommands() throws IOException {
        Path commands = Files.write(
                folder.resolve("playtest.jsonl"),
                playtest().play().flatMap(List::stream).map(CommandJson::text).toList());
        Run ofCommands = ledger("suspects", commands, "--rules", Run.RULES, "--json");

        assertThat(ofCommands.jsonLines().stream().filter(row -> row.is("flagged")))
                .singleElement()
                .satisfies(row -> assertThat(row.text("player")).isEqualTo("p-57"))
                .satisfies(row -> assertThat(row.text("reasons")).contains("wrong-magnitude of their Shot"));
        assertThat(ledger(Stream.concat(Stream.of("suspects", "--json", "--rules", Run.RULES), playtestFiles.stream())
                        .toArray()))
                .isEqualTo(ofCommands);
        try (LedgerServer recorded = LedgerServer.overFights(playtest, 0)) {
            String url = recorded.url().toString();
            assertThat(Run.at(url, "suspects", "--rules", Run.RULES, "--json")).isEqualTo(ofCommands);

            Run blind = Run.at(url, "suspects");
            assertThat(blind.text()).startsWith("Flagged for review: 0 of 10 players.");
            assertThat(blind.err()).contains("recorded with no rules", "--rules");
        }
        assertThat(ledger("suspects", commands).exits(2).err()).contains("hold no rules");
    }

    @Test
    void aCaseSaysWhyAPlayerWithNoFindingIsFlagged() throws IOException {
        Path file = folder.resolve("dice.case");
        List<Player> players = Season.players(
                60,
                Player.honest("p-58").shavingCooldowns(0.06),
                HEAVY,
                Player.honest("p-59").loadingDice(1),
                Player.honest("p-60").lagging(0.6));
        Season season = new Season(1, 300, players, Authority.ledger);
        try (LedgerServer longer = LedgerServer.overFights(fights(season.play(), BOOK), 0)) {
            Run.at(longer.url().toString(), "export", "--player", "p-59", "--out", file)
                    .exits(0);
        }

        try (FileSystem parts = FileSystems.newFileSystem(file)) {
            assertThat(parts.getPath("summary.txt"))
                    .content()
                    .contains("flagged for review", "Data.Damage of Shot is high");
        }
    }

    @Test
    void aListThatIsCutOrEmptySaysSo() {
        Run cut = run("suspects", "--limit", "2", "--json");

        assertThat(cut.jsonLines()).hasSize(2);
        assertThat(cut.err()).contains("There are more than 2.");
        assertThat(run("suspects", "--meta", "map=Moon").exits(0).err()).contains("No players to compare.");
        assertThat(run("suspects", "--status", "open").exits(2).err()).contains("matches that have ended");
    }

    private static Season playtest() {
        return new Season(1, 40, Season.players(10, HEAVY), Authority.game);
    }

    private static List<Fight> fights(Stream<List<Command>> matches, Rulebook book) {
        return matches.<Fight>map(commands ->
                        new MemoryFight(book.model(), Played.of(book, commands).events()))
                .toList();
    }

    private static Path save(Fight fight) {
        Path file = folder.resolve(fight.match() + ".fight");
        FightWriter.copy(fight, file, null);
        return file;
    }

    private static Run run(Object... arguments) {
        return Run.at(server.url().toString(), arguments);
    }
}
