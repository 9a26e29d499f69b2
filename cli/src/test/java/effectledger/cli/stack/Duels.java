package effectledger.cli.stack;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import effectledger.engine.Chain;
import effectledger.engine.LocalRun;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.json.CommandJson;
import effectledger.formats.rules.RulesReader;
import effectledger.schemas.Command;
import effectledger.testkit.Caller;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;

/** The arena's fights, under any id, and the steps of playing them over HTTP. */
final class Duels {
    private static final Path ARENA = Path.of(System.getProperty("effectledger.root"), "examples", "arena");

    private Duels() {}

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(4)).pollInSameThread();
    }

    static String rules(String file) {
        try {
            return Files.readString(ARENA.resolve(file));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    static List<Command> commands(String example, String match) {
        List<Command> commands = CommandReader.readAll(ARENA.resolve(example + ".jsonl"), null);
        commands.forEach(command -> command.setMatch(match));
        return commands;
    }

    /** The last hash that the engine gives with no server. */
    static String hashOf(List<Command> commands) {
        Rulebook book =
                Rulebook.compile(RulesReader.read(ARENA.resolve("rules.yaml")).rules(), Plugins.none());
        LocalRun run = new LocalRun(book, event -> {}, (command, why) -> {
            throw new AssertionError(why);
        });
        commands.forEach(run::accept);
        run.finish();
        return Chain.hex(run.state().hash());
    }

    static void publish(Caller server) {
        server.post("/v1/rules", "application/yaml", rules("rules.yaml")).json(201);
    }

    static String lines(List<Command> commands) {
        return commands.stream().map(CommandJson::text).collect(joining("\n"));
    }

    /** Returns the receipt. */
    static String send(Caller server, List<Command> commands) {
        return server.post("/v1/commands", "application/x-ndjson", lines(commands))
                .json(202)
                .path("receipt")
                .asString();
    }

    static String path(String match) {
        return "/v1/matches/" + Caller.encoded(match);
    }

    static JsonNode awaitStatus(Caller server, String match, Predicate<JsonNode> wanted) {
        return eventually()
                .until(() -> server.get(path(match)), reply -> reply.status() == 200 && wanted.test(reply.json(200)))
                .json(200);
    }

    /** Returns the last hash. */
    static String awaitEnd(Caller server, String match) {
        return awaitStatus(server, match, status -> status.path("status")
                        .asString()
                        .equals("ended"))
                .path("hash")
                .asString();
    }

    static void awaitReady(Caller server) {
        eventually().until(() -> server.get("/health/ready").status() == 200);
    }
}
