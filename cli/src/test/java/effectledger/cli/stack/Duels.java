package effectledger.cli.stack;

import static org.awaitility.Awaitility.await;

import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.schemas.Command;
import effectledger.testkit.Caller;
import effectledger.testkit.Checkout;
import effectledger.testkit.Played;
import java.time.Duration;
import java.util.List;
import java.util.function.Predicate;
import org.awaitility.core.ConditionFactory;
import tools.jackson.databind.JsonNode;

/** The arena's fights, under any id, and the steps of playing them over HTTP. */
final class Duels {
    private Duels() {}

    static ConditionFactory eventually() {
        return await().atMost(Duration.ofMinutes(4)).pollInSameThread();
    }

    static String rules(String file) {
        return Checkout.text("examples/arena/" + file);
    }

    static List<Command> commands(String example, String match) {
        List<Command> commands = CommandReader.readAll(Checkout.ARENA.resolve(example + ".jsonl"), null);
        commands.forEach(command -> command.setMatch(match));
        return commands;
    }

    /** The last hash that the engine gives with no server. */
    static String hashOf(List<Command> commands) {
        return Played.of(RulesReader.read(Checkout.ARENA.resolve("rules.yaml")).rules(), commands)
                .lastHash();
    }

    static void publish(Caller server) {
        server.post("/v1/rules", "application/yaml", rules("rules.yaml")).json(201);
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
