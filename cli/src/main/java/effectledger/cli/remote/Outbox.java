package effectledger.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.cli.print.Doc;
import effectledger.formats.json.CommandJson;
import effectledger.schemas.Command;
import effectledger.server.answers.Parameters;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** Posts commands in batches, one after the other so that they keep their order, and keeps the receipts. */
public final class Outbox {
    private static final int BATCH_BYTES = 1 << 20;
    private static final int RECEIPTS_IN_A_QUERY = 10;

    private final Server server;
    private final ByteArrayOutputStream batch = new ByteArrayOutputStream();
    private final List<String> receipts = new ArrayList<>();
    private final Set<String> matches = new HashSet<>();
    private int decided;

    public Outbox(Server server) {
        this.server = server;
    }

    public void add(Command command) {
        matches.add(command.getMatch());
        batch.writeBytes(CommandJson.text(command).getBytes(UTF_8));
        batch.write('\n');
        if (batch.size() >= BATCH_BYTES) {
            flush();
        }
    }

    /** Returns once Kafka has every command that was added. */
    public void flush() {
        if (batch.size() > 0) {
            String answer = server.post("/v1/commands", Parameters.none(), new Server.Body(Server.JSON_LINES, batch));
            receipts.add(Doc.parse(answer).text("receipt"));
            batch.reset();
        }
    }

    public int batches() {
        return receipts.size();
    }

    /** Asks how many of the batches the processor has dealt with by now. */
    public int batchesDecided() {
        while (decided < receipts.size()
                && Doc.parse(server.get("/v1/receipts/" + receipts.get(decided), Parameters.none()))
                        .is("decided")) {
            decided++;
        }
        return decided;
    }

    /** The first of these commands that were rejected, if any were. Ask once all batches are decided. */
    public List<Doc> firstRejects(int most) {
        List<Doc> rejects = new ArrayList<>();
        for (int first = 0; first < receipts.size() && rejects.size() < most; first += RECEIPTS_IN_A_QUERY) {
            Parameters query = Parameters.none();
            for (String receipt : receipts.subList(first, Math.min(receipts.size(), first + RECEIPTS_IN_A_QUERY))) {
                query = query.with("receipt", receipt);
            }
            try (Stream<String> found = server.lines("/v1/rejects", query)) {
                // A receipt spans offsets, among which other senders' records may lie.
                found.map(Doc::parse)
                        .filter(reject -> matches.contains(reject.text("match")))
                        .limit(most - rejects.size())
                        .forEach(rejects::add);
            }
        }
        return rejects;
    }
}
