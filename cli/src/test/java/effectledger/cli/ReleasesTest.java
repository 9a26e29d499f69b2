package effectledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.cli.stack.Stack;
import effectledger.formats.json.Json;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.testkit.Caller;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** What each release stored must open whole in this one. {@code fixtures/README.md} says what is kept. */
@Tag("broker")
class ReleasesTest {
    static final Path FIXTURES = Checkout.ROOT.resolve("fixtures");

    private static final List<String> RAIDERS_FINDINGS = List.of("early-expiry", "wrong-magnitude", "wrong-magnitude");

    @TempDir
    Path folder;

    static List<Path> releases() throws IOException {
        try (Stream<Path> entries = Files.list(FIXTURES)) {
            return entries.filter(Files::isDirectory).sorted().toList();
        }
    }

    static List<Path> releasesAfterTheFirst() throws IOException {
        return releases().stream().filter(release -> !isFirst(release)).toList();
    }

    private static boolean isFirst(Path release) {
        return release.endsWith("0.1.0");
    }

    @ParameterizedTest
    @MethodSource("releases")
    void itsFightFileVerifiesAndGivesTheSameState(Path release) throws IOException {
        Path fight = release.resolve("ended.fight");
        assertSameState(Run.ledger("state", fight, "--json"), release.resolve("ended.json"));
        assertThat(Run.ledger("verify", fight).text()).contains("intact");
    }

    @ParameterizedTest
    @MethodSource("releases")
    void itsDataFolderOpensAndItsOpenMatchPlaysOnToTheSameHash(Path release) throws IOException {
        try (Stack up = Stack.up(Zips.unpack(release.resolve("data.zip"), folder.resolve("data")), 0, 0)) {
            String url = up.url().toString();
            Caller server = new Caller(up.url());
            assertSameState(Run.at(url, "state", "m3", "--json"), release.resolve("ended.json"));
            if (!isFirst(release)) {
                assertSameAnswers(server, release.resolve("data.json"));
                assertRaiderIsSuspected(url);
            }
            Settings outside = new Outside(up).settings();
            assertThat(Scorebook.check(outside).values())
                    .filteredOn(totals -> totals.getPlayer().startsWith("player-"))
                    .isNotEmpty()
                    .allMatch(totals -> totals.getLastMatch().equals("m3"));
            Run.at(url, "send", release.resolve("rest.jsonl")).exits(0);
            assertThat(Scorebook.check(outside).get("player-a").getMatches()).isEqualTo(2);
            assertThat(server.get("/v1/players/player-a").text()).contains("\"matches\":2,");
            assertSameState(Run.at(url, "state", "m4", "--json"), release.resolve("finished.json"));
            assertThat(Run.at(url, "findings", "--match", "m3", "--kind", "illegal-ability", "--json")
                            .jsonLines())
                    .isNotEmpty()
                    .allMatch(finding -> finding.text("actor").equals(finding.text("suspect")));
            // It reads the release's own bytes in the events topic, and holds history against them.
            for (String match : List.of("m3", "m4")) {
                assertThat(Run.at(url, "verify", match).text()).contains("intact");
            }
            assertThat(server.get("/metrics").text()).contains("ledger_feature_level " + FeatureLevel.LATEST.number());
        }
    }

    @ParameterizedTest
    @MethodSource("releasesAfterTheFirst")
    void itsSignedFightAndItsCaseVerify(Path release) throws IOException {
        Path fight = release.resolve("signed.fight");
        Path key = release.resolve("public.pem");
        assertThat(Run.ledger("verify", fight, "--key", key).rows()).contains("signature valid");
        assertSameState(Run.ledger("state", fight, "--json"), release.resolve("signed.json"));
        assertThat(Run.ledger("findings", fight, "--suspect", "p-4004", "--json")
                        .jsonLines())
                .map(finding -> finding.text("kind"))
                .isEqualTo(RAIDERS_FINDINGS);

        Printed verdict = Run.ledger("verify", release.resolve("player.case"), "--key", key, "--json")
                .json();
        assertThat(verdict.text("player")).isEqualTo("p-4004");
        assertThat(verdict.list("fights")).map(each -> each.text("outcome")).containsExactly("intact");
    }

    @ParameterizedTest
    @MethodSource("releasesAfterTheFirst")
    void itsTablesAreReadAndExtended(Path release) throws IOException {
        Path tables = Zips.unpack(release.resolve("tables.zip"), folder.resolve("tables"));
        Path duel = folder.resolve("duel.fight");
        Run.ledger("run", Checkout.ARENA.resolve("duel.jsonl"), "--rules", Run.RULES, "--out", duel)
                .exits(0);

        Run.ledger("export", "--parquet", tables, release.resolve("signed.fight"), duel)
                .exits(0);

        assertThat(rowsOf("select match from matches order by match", tables))
                .containsExactly("duel", "m3", "shootout");
        assertThat(rowsOf("select kind from findings where match = 'shootout' order by seq", tables))
                .isEqualTo(RAIDERS_FINDINGS);
        assertThat(rowsOf("select sum(amount)::int from hits where match = 'shootout' and effect = 'Rifle'", tables))
                .containsExactly("210");
    }

    @ParameterizedTest
    @MethodSource("releasesAfterTheFirst")
    void itsArchiveHoldsAgainstItsCheckpointAndAnswersForItsTrimmedLedger(Path release) throws IOException {
        Path archive = Zips.unpack(release.resolve("archive.zip"), folder.resolve("archive"));
        Path checkpoint = release.resolve("archive.checkpoint");
        Path key = release.resolve("public.pem");
        Printed verdict = Run.ledger(
                        "verify", "--all", "--archive", archive, "--checkpoint", checkpoint, "--key", key, "--json")
                .json();
        assertThat(List.of(verdict.text("checkpoint"), verdict.text("signatures")))
                .containsExactly("holds", "valid");

        Path data = Zips.unpack(release.resolve("trimmed.zip"), folder.resolve("data"));
        Map<String, String> archiving = Map.of("LEDGER_ARCHIVE_URL", archive.toString());
        try (Stack up = Stack.up(data, 0, 0, List.of(), archiving, notice -> {})) {
            String url = up.url().toString();
            Caller server = new Caller(up.url());
            assertSameAnswers(server, release.resolve("trimmed.json"));
            assertRaiderIsSuspected(url);
            assertThat(Run.at(url, "erase", "--player", "p-4004", "--dry-run")
                            .exits(1)
                            .out())
                    .contains("hold");
            assertThat(Run.at(url, "verify", "redacted", "--json").json().count("erasedActors"))
                    .isEqualTo(1);
            server.get("/v1/players/p-6006").problem(404);
            server.get("/v1/matches/deleted").problem(410);

            Run.at(url, "send", release.resolve("unfinished.jsonl")).exits(0);
            assertSameState(Run.at(url, "state", "unfinished", "--json"), release.resolve("unfinished.json"));
            assertThat(Run.at(url, "verify", "unfinished").text()).contains("intact");
        }
    }

    /** The client's own tests send it. */
    @ParameterizedTest
    @MethodSource("releasesAfterTheFirst")
    void theCommandsInItsSpoolAreTaken(Path release) throws IOException {
        try (Stream<Path> files = Files.list(release.resolve("spool"))) {
            Path segment = files.filter(file -> file.toString().endsWith(".1.jsonl"))
                    .findAny()
                    .orElseThrow();
            assertThat(Run.ledger("run", segment, "--quiet").text())
                    .contains(Files.readAllLines(segment).size() + " commands", " 0 refused");
        }
    }

    private static void assertRaiderIsSuspected(String url) {
        assertThat(Run.at(url, "findings", "--suspect", "p-4004", "--json").jsonLines())
                .map(finding -> finding.text("kind"))
                .containsExactlyInAnyOrderElementsOf(RAIDERS_FINDINGS);
        assertThat(Run.at(url, "verify", "shootout").text()).contains("intact");
    }

    private static List<String> rowsOf(String query, Path tables) {
        return Run.ledger("sql", query, tables, "--csv").text().lines().skip(1).toList();
    }

    /** The file has the release's answers, by route. */
    private static void assertSameAnswers(Caller server, Path stored) throws IOException {
        JsonNode answers = Json.MAPPER.readTree(Files.readString(stored));
        assertThat(answers).isNotEmpty();
        answers.forEachEntry(
                (route, then) -> assertHolds(route, server.get(route).json(200), then));
    }

    private static void assertSameState(Run state, Path stored) throws IOException {
        assertHolds("state", Json.MAPPER.readTree(state.text()), Json.MAPPER.readTree(Files.readString(stored)));
    }

    /** A later version may say more, and never less or otherwise. */
    private static void assertHolds(String where, JsonNode now, JsonNode then) {
        if (then.isObject()) {
            then.forEachEntry((field, value) -> assertHolds(where + " " + field, now.path(field), value));
        } else if (then.isArray()) {
            assertThat(now.size()).as(where).isEqualTo(then.size());
            for (int i = 0; i < then.size(); i++) {
                assertHolds(where + " " + i, now.get(i), then.get(i));
            }
        } else {
            assertThat(now).as(where).isEqualTo(then);
        }
    }
}
