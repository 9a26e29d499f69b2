package effectledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Commands;
import effectledger.engine.Rulebook;
import effectledger.formats.json.Json;
import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.upgrade.FeatureLevel;
import effectledger.randomfights.RandomFight;
import effectledger.replay.answers.RulesAvro;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Rules;
import effectledger.testkit.Caller;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** What each release stored must open whole in this one. {@code fixtures/README.md} says what is kept. */
@Tag("broker")
class ReleasesTest {
    private static final Path FIXTURES = Checkout.ROOT.resolve("fixtures");
    private static final RandomFight ENDED = RandomFight.of(3, 250);
    private static final RandomFight OPEN = RandomFight.of(4, 250);
    private static final int GIANTS = 40;
    private static final int SAVED_OF_OPEN = 120;
    private static final int SENT_OF_OPEN = 150;

    @TempDir
    Path folder;

    static List<Path> releases() throws IOException {
        try (Stream<Path> entries = Files.list(FIXTURES)) {
            return entries.filter(Files::isDirectory).sorted().toList();
        }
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
    void itsDataFolderOpensAndItsOpenMatchPlaysOnToTheSameHash(Path release) throws Exception {
        Path data = folder.resolve("data");
        try (FileSystem zip = FileSystems.newFileSystem(release.resolve("data.zip"))) {
            copy(zip.getPath("/"), data);
        }
        try (LedgerProcess up = LedgerProcess.up(folder, data)) {
            String url = up.awaitUrl();
            assertSameState(Run.at(url, "state", "m3", "--json"), release.resolve("ended.json"));
            Settings outside = Outside.settingsOf(up.readyLine());
            assertThat(Scorebook.check(outside).values())
                    .allMatch(totals -> totals.getLastMatch().equals("m3"));
            Run.at(url, "send", release.resolve("rest.jsonl")).exits(0);
            assertThat(Scorebook.check(outside).get("player-a").getMatches()).isEqualTo(2);
            assertThat(new Caller(URI.create(url)).get("/v1/players/player-a").text())
                    .contains("\"matches\":2,");
            assertSameState(Run.at(url, "state", "m4", "--json"), release.resolve("finished.json"));
            assertThat(Run.at(url, "findings", "--match", "m3", "--kind", "illegal-ability", "--json")
                            .jsonLines())
                    .isNotEmpty()
                    .allMatch(finding -> finding.text("actor").equals(finding.text("suspect")));
            // It reads the release's own bytes in the events topic, and holds history against them.
            for (String match : List.of("m3", "m4")) {
                assertThat(Run.at(url, "verify", match).text()).contains("intact");
            }
            assertThat(new Caller(URI.create(url)).get("/metrics").text())
                    .contains("ledger_feature_level " + FeatureLevel.LATEST.number());
        }
    }

    @Test
    @EnabledIfSystemProperty(named = "fixtures.release", matches = ".+", disabledReason = "Only a release makes them.")
    void makeTheFixturesOfThisRelease() throws Exception {
        Path release = Files.createDirectories(FIXTURES.resolve(System.getProperty("fixtures.release")));
        Path data = folder.resolve("data");
        List<Command> open = OPEN.commands();
        // One command is held back and two later ones are sent, so that the store has commands behind a gap.
        List<Command> first = new ArrayList<>(open.subList(0, SAVED_OF_OPEN));
        first.addAll(open.subList(SENT_OF_OPEN + 1, SENT_OF_OPEN + 3));
        write(release.resolve("rest.jsonl"), open.subList(SENT_OF_OPEN, open.size()));
        try (LedgerProcess up = LedgerProcess.up(folder, data)) {
            String url = up.awaitUrl();
            Caller server = new Caller(URI.create(url));
            publish(server, ENDED.rules());
            publish(server, OPEN.rules());
            post(server, first);
            Run.at(url, "send", write(folder.resolve("ended.jsonl"), ENDED.commands()))
                    .exits(0);
            Run.at(url, "export", "m3", "--out", release.resolve("ended.fight")).exits(0);
            Files.writeString(
                    release.resolve("ended.json"),
                    Run.at(url, "state", "m3", "--json").text());
            post(server, ballast().subList(0, 1 + GIANTS));
            post(server, ballast().subList(1 + GIANTS, 1 + 2 * GIANTS));
            post(server, open.subList(SAVED_OF_OPEN, SENT_OF_OPEN));
            up.stop();
        }
        Files.deleteIfExists(release.resolve("data.zip"));
        try (FileSystem zip = FileSystems.newFileSystem(release.resolve("data.zip"), Map.of("create", "true"))) {
            copy(data, zip.getPath("/"));
        }
        try (LedgerProcess up = LedgerProcess.up(folder, data)) {
            String url = up.awaitUrl();
            Run.at(url, "send", release.resolve("rest.jsonl")).exits(0);
            Files.writeString(
                    release.resolve("finished.json"),
                    Run.at(url, "state", "m4", "--json").text());
        }
    }

    /** A later version may say more of a state, and never less or otherwise. */
    private static void assertSameState(Run state, Path stored) throws IOException {
        var mapper = Json.MAPPER;
        assertHolds(mapper.readTree(state.text()), mapper.readTree(Files.readString(stored)));
    }

    private static void assertHolds(JsonNode now, JsonNode then) {
        if (then.isObject()) {
            then.properties().forEach(field -> assertHolds(now.path(field.getKey()), field.getValue()));
        } else if (then.isArray()) {
            assertThat(now.size()).isEqualTo(then.size());
            for (int i = 0; i < then.size(); i++) {
                assertHolds(now.get(i), then.get(i));
            }
        } else {
            assertThat(now).isEqualTo(then);
        }
    }

    /** A match on the open one's partition that costs so much to save that the open one's next events stay in the tail. */
    private static List<Command> ballast() {
        Partitions partitions = new Partitions(4);
        String match = Stream.iterate("ballast", id -> id + "+")
                .filter(id -> partitions.of(id) == partitions.of(OPEN.match()))
                .findFirst()
                .orElseThrow();
        List<Command> commands = new ArrayList<>();
        commands.add(Commands.of(match, CommandType.start));
        commands.get(0).setRules(Rulebook.hashOf(OPEN.rules()));
        for (CommandType type : List.of(CommandType.spawn, CommandType.tag)) {
            for (int giant = 0; giant < GIANTS; giant++) {
                Command command = Commands.of(match, type);
                command.setActor("giant-" + giant);
                command.setMeta(type == CommandType.spawn ? Map.of("ballast", "x".repeat(60_000)) : Map.of());
                commands.add(command);
            }
        }
        IntStream.range(0, commands.size()).forEach(i -> commands.get(i).setSeq(i + 1L));
        return commands;
    }

    private static void post(Caller server, List<Command> commands) {
        Posting.awaitDecided(server, Posting.send(server, commands));
    }

    private static void publish(Caller server, Rules rules) {
        server.with("Content-Type", RulesAvro.CONTENT_TYPE)
                .call("POST", "/v1/rules", BodyPublishers.ofByteArray(RulesAvro.encode(rules)))
                .json(201);
    }

    private static Path write(Path file, List<Command> commands) throws IOException {
        return Files.writeString(file, Posting.lines(commands) + "\n");
    }

    /** Without the ledger's log and RocksDB's, which tell of the machine and are no part of the data. */
    static void copy(Path from, Path to) throws IOException {
        try (Stream<Path> files = Files.walk(from)) {
            for (Path file : files.filter(Files::isRegularFile).toList()) {
                String name = from.relativize(file).toString();
                if (!name.matches("(logs/.*|[^/]*\\.log|.*/LOG(\\.old.*)?)")) {
                    Files.createDirectories(to.resolve(name).getParent());
                    Files.copy(file, to.resolve(name));
                }
            }
        }
    }
}
