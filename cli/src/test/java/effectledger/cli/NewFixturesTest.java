package effectledger.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import effectledger.cli.stack.Stack;
import effectledger.embedded.EmbeddedKafka;
import effectledger.engine.Commands;
import effectledger.engine.Rulebook;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.json.Json;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.cluster.Partitions;
import effectledger.plumbing.settings.Settings;
import effectledger.plumbing.store.Store;
import effectledger.randomfights.LaterKeys;
import effectledger.randomfights.RandomFight;
import effectledger.randomfights.Salts;
import effectledger.replay.answers.RulesAvro;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Rules;
import effectledger.testkit.Caller;
import effectledger.testkit.Checkout;
import effectledger.testkit.Pem;
import java.io.IOException;
import java.net.http.HttpRequest.BodyPublishers;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledIfSystemProperty;
import org.junit.jupiter.api.io.TempDir;

/** Writes the folder of a new release, for {@link ReleasesTest}. Its private key is thrown away. */
@Tag("broker")
@EnabledIfSystemProperty(named = "fixtures.release", matches = ".+", disabledReason = "Only a release makes them.")
class NewFixturesTest {
    private static final Path SHOOTOUT = Checkout.ROOT.resolve("examples/shootout");
    private static final RandomFight ENDED = LaterKeys.fight(3, 250);
    private static final RandomFight OPEN = LaterKeys.fight(4, 250);
    private static final int GIANTS = 40;
    private static final int SAVED_OF_OPEN = 120;
    private static final int SENT_OF_OPEN = 150;
    private static final int SENT_OF_UNFINISHED = 13;

    @TempDir
    Path folder;

    private Path release;
    private Path privateKey;
    private Stack stack;
    private Caller server;

    @Test
    void makeTheFixturesOfThisRelease() throws Exception {
        // This fails if the folder is there, so nothing that was released is written over.
        release = Files.createDirectory(ReleasesTest.FIXTURES.resolve(System.getProperty("fixtures.release")));
        privateKey = folder.resolve("private.pem");
        Pem.writePair(privateKey, release.resolve("public.pem"));

        makeTheDataFolderAndItsExports();
        makeTheArchiveAndItsTrimmedLedger();
    }

    private void makeTheDataFolderAndItsExports() throws IOException {
        Path data = folder.resolve("data");
        List<Command> open = OPEN.commands();
        // One command is held back and two later ones are sent, so that the store has commands behind a gap.
        List<Command> first = new ArrayList<>(open.subList(0, SAVED_OF_OPEN));
        first.addAll(open.subList(SENT_OF_OPEN + 1, SENT_OF_OPEN + 3));
        write(release.resolve("rest.jsonl"), open.subList(SENT_OF_OPEN, open.size()));
        try (Stack unused = up(data, Map.of())) {
            publish(ENDED.rules());
            publish(OPEN.rules());
            ledger("publish", SHOOTOUT.resolve("rules.yaml"));
            post(first);
            send(ENDED.commands());
            send(Salts.added(shootout("shootout", "p-3003", "p-4004"), 1));
            // It conflicts with the match's own start, and so leaves a reject.
            post(shootout("m3", "p-3003", "p-4004").subList(0, 1));
            assertThat(Scorebook.check(new Outside(stack).settings())).containsKeys("player-a", "p-4004");
            export();
            keepAnswers(
                    "data.json",
                    "/v1/rejects",
                    "/v1/matches?status=ended",
                    "/v1/matches/shootout/state",
                    "/v1/findings?match=shootout",
                    "/v1/players/p-4004");
            post(ballast().subList(0, 1 + GIANTS));
            post(ballast().subList(1 + GIANTS, 1 + 2 * GIANTS));
            post(open.subList(SAVED_OF_OPEN, SENT_OF_OPEN));
            await().until(() ->
                    server.get("/v1/matches/m4").json(200).path("commandSeq").asInt() == SENT_OF_OPEN);
        }
        Zips.pack(data, release.resolve("data.zip"));
        assertWorkIsLeftIn(data);

        try (Stack unused = up(data, Map.of())) {
            ledger("send", release.resolve("rest.jsonl"));
            keep("finished.json", ledger("state", "m4", "--json"));
        }
    }

    private void export() throws IOException {
        ledger("export", "m3", "--out", release.resolve("ended.fight"));
        keep("ended.json", ledger("state", "m3", "--json"));
        ledger("export", "shootout", "--out", release.resolve("signed.fight"), "--sign", privateKey);
        keep("signed.json", ledger("state", "shootout", "--json"));
        ledger("export", "--player", "p-4004", "--out", release.resolve("player.case"), "--sign", privateKey);
        ledger("export", "--parquet", folder.resolve("tables"), "m3", "shootout");
        Zips.pack(folder.resolve("tables"), release.resolve("tables.zip"));
    }

    /** Whether a stop leaves pages of the processor's tail, and events that history has not filed, depends on timing. */
    private static void assertWorkIsLeftIn(Path data) {
        try (EmbeddedKafka kafka = EmbeddedKafka.start(data.resolve("kafka"), 0)) {
            Settings settings = Settings.of(Map.of(
                    "kafka.bootstrap.servers",
                    kafka.bootstrapServers(),
                    "serde.schema.registry.url",
                    "http://unused.invalid"));
            assertThat(tablesOf(settings, settings.processorId())).contains('t', 'w');
            assertThat(tablesOf(settings, settings.historyId())).contains('W');
        }
    }

    /** The letters of a store's tables that hold any bytes on the open match's partition. */
    private static Set<Character> tablesOf(Settings settings, String application) {
        Map<ByteBuffer, byte[]> latest = new HashMap<>();
        try (Cluster cluster = new Cluster(settings);
                var records = cluster.read(Store.changelog(application), new Partitions(4).of(OPEN.match()))) {
            records.forEach(record -> latest.put(ByteBuffer.wrap(record.key()), record.value()));
        }
        latest.values().removeIf(value -> value == null || value.length == 0);
        return latest.keySet().stream().map(key -> (char) key.get(0)).collect(Collectors.toSet());
    }

    private void makeTheArchiveAndItsTrimmedLedger() throws IOException {
        Path data = folder.resolve("trimmed");
        Path archive = folder.resolve("archive");
        Map<String, String> trimming = Map.of(
                "LEDGER_ARCHIVE_URL", archive.toString(),
                "LEDGER_ARCHIVE_KEY", privateKey.toString(),
                "LEDGER_RETAIN_KAFKA", "0s");
        List<Command> unfinished = Salts.added(shootout("unfinished", "p-7007", "p-8008"), 3);
        write(release.resolve("unfinished.jsonl"), unfinished.subList(SENT_OF_UNFINISHED, unfinished.size()));
        try (Stack unused = up(data, trimming);
                Cluster cluster = new Cluster(new Outside(stack).settings())) {
            ledger("publish", SHOOTOUT.resolve("rules.yaml"));
            send(Salts.added(shootout("shootout", "p-3003", "p-4004"), 1));
            send(Salts.added(shootout("redacted", "p-5005", "p-6006"), 2));
            send(shootout("deleted", "p-5005", "p-6006"));
            send(unfinished.subList(0, SENT_OF_UNFINISHED));
            ledger("archive");
            keep("archive.checkpoint", ledger("checkpoint"));
            ledger("hold", "shootout", "--reason", "an appeal");
            ledger("hold", "--player", "p-3003");
            assertThat(ledger("erase", "--player", "p-6006", "--whole-matches"))
                    .startsWith("Erased: 1 match redacted, 1 deleted");
            await().atMost(LedgerProcess.PATIENCE)
                    .until(() -> Stream.of("ledger.commands", "ledger.events", "ledger.results")
                            .noneMatch(cluster::holdsRecords));
            keepAnswers(
                    "trimmed.json",
                    "/v1/holds",
                    "/v1/matches",
                    "/v1/matches/shootout/state",
                    "/v1/matches/redacted/state",
                    "/v1/matches/unfinished/state",
                    "/v1/players/p-4004",
                    "/v1/players/p-5005");
        }
        Zips.pack(data, release.resolve("trimmed.zip"));
        Zips.pack(archive, release.resolve("archive.zip"));

        try (Stack unused = up(data, trimming)) {
            ledger("send", release.resolve("unfinished.jsonl"));
            keep("unfinished.json", ledger("state", "unfinished", "--json"));
        }
    }

    /** The recorded example, checked by its rules as it is played. The second player cheats. */
    private static List<Command> shootout(String match, String scout, String raider) {
        List<Command> commands = CommandReader.readAll(SHOOTOUT.resolve("shootout.jsonl"), null);
        commands.forEach(command -> command.setMatch(match));
        commands.get(0).setRules("shootout");
        commands.get(1).setPlayer(scout);
        commands.get(2).setPlayer(raider);
        return commands;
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

    private void post(List<Command> commands) {
        Posting.awaitDecided(server, Posting.send(server, commands));
    }

    private void publish(Rules rules) {
        server.with("Content-Type", RulesAvro.CONTENT_TYPE)
                .call("POST", "/v1/rules", BodyPublishers.ofByteArray(RulesAvro.encode(rules)))
                .json(201);
    }

    private static Path write(Path file, List<Command> commands) throws IOException {
        return Files.writeString(file, Posting.lines(commands) + "\n");
    }

    private Stack up(Path data, Map<String, String> environment) {
        stack = Stack.up(data, 0, 0, List.of(), environment, notice -> {});
        server = new Caller(stack.url());
        return stack;
    }

    private void send(List<Command> commands) throws IOException {
        ledger("send", write(folder.resolve("sent.jsonl"), commands));
    }

    private String ledger(Object... args) {
        return Run.at(stack.url().toString(), args).text();
    }

    private void keepAnswers(String file, String... routes) throws IOException {
        keep(
                file,
                Stream.of(routes)
                        .map(route -> Printed.write(route) + ":"
                                + Json.text(server.get(route).json(200)))
                        .collect(Collectors.joining(",\n", "{\n", "\n}\n")));
    }

    private void keep(String file, String text) throws IOException {
        Files.writeString(release.resolve(file), text);
    }
}
