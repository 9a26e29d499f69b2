package effectledger.cli;

import static java.util.stream.Collectors.joining;
import static org.awaitility.Awaitility.await;

import effectledger.formats.json.CommandJson;
import effectledger.schemas.Command;
import effectledger.testkit.Caller;
import java.util.List;

/** Sends commands over HTTP, as a game would. */
public final class Posting {
    private Posting() {}

    public static String lines(List<Command> commands) {
        return commands.stream().map(CommandJson::text).collect(joining("\n"));
    }

    /** Returns the receipt. */
    public static String send(Caller server, List<Command> commands) {
        return server.post("/v1/commands", "application/x-ndjson", lines(commands))
                .json(202)
                .path("receipt")
                .asString();
    }

    public static void awaitDecided(Caller server, String receipt) {
        await().atMost(LedgerProcess.PATIENCE).until(() -> server.get("/v1/receipts/" + receipt)
                .json(200)
                .path("decided")
                .asBoolean());
    }
}
