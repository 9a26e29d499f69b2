package effectledger.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import com.sun.net.httpserver.HttpServer;
import effectledger.cli.remote.CommandBatches;
import effectledger.cli.remote.RemoteMatch;
import effectledger.cli.remote.Server;
import effectledger.engine.Commands;
import effectledger.schemas.CommandType;
import effectledger.server.backend.RejectRow;
import java.io.IOException;
import java.io.OutputStream;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What a real server does only when it is in trouble, played by one that does it on cue. */
class RemoteFailureTest {
    private static final String MATCH = "{\"match\":\"m1\"}\n";
    private static final String PROBLEM = "application/problem+json";

    private HttpServer server;

    @AfterEach
    void stop() {
        server.stop(0);
    }

    @Test
    void aBusyServerIsAskedAgain() throws IOException {
        AtomicInteger asked = new AtomicInteger();
        String url = serve(call -> {
            boolean busy = asked.incrementAndGet() == 1;
            reply(call, busy ? 503 : 200, busy ? PROBLEM : "application/x-ndjson", busy ? "{}" : MATCH);
        });
        assertThat(Run.ledger("matches", "--url", url, "--json").text()).isEqualTo(MATCH);
        assertThat(asked).hasValue(2);
    }

    @Test
    void aBatchThatFindsNoRoomIsSentAgainWhole() throws IOException {
        List<String> bodies = new CopyOnWriteArrayList<>();
        String url = serve(call -> {
            bodies.add(new String(call.getRequestBody().readAllBytes(), UTF_8));
            boolean busy = bodies.size() == 1;
            reply(
                    call,
                    busy ? 503 : 202,
                    busy ? PROBLEM : "application/json",
                    busy ? "{}" : "{\"receipt\":\"1_0.0-0\"}");
        });
        CommandBatches batches = new CommandBatches(new Server(url, null, LedgerProcess.PATIENCE));
        batches.add(Commands.of("ours", CommandType.advance));
        batches.flush();
        assertThat(bodies).hasSize(2).allMatch(body -> body.contains("\"ours\""));
        assertThat(batches.records()).isOne();
    }

    @Test
    void aNewerServersFieldsAreKeptInJsonAndPassedOverInText() throws IOException {
        String newer = "{\"match\":\"m1\",\"status\":\"open\",\"t\":1.50,\"region\":{\"name\":\"eu\"}}\n";
        String url = serve(call -> reply(call, 200, "application/x-ndjson", newer));
        assertThat(Run.ledger("matches", "--url", url, "--json").text()).isEqualTo(newer);
        assertThat(Run.ledger("matches", "--url", url).text()).contains("m1", "open", "1.500");
    }

    @Test
    void anAnswerOfAnotherShapeIsNotPrintedAsEmpty() throws IOException {
        String url = serve(call -> reply(call, 200, "application/x-ndjson", "{\"match\":\"m1\",\"seq\":{}}"));
        assertThat(Run.ledger("matches", "--url", url).exits(3).err()).contains("this version cannot read");
    }

    @Test
    void aServerThatStaysBusyIsGivenUpWithItsReason() throws IOException {
        String url = serve(call -> reply(call, 503, PROBLEM, "{\"detail\":\"Kafka is away.\"}"));
        assertThat(Run.ledger("matches", "--url", url, "--timeout", 3).exits(3).err())
                .contains("cannot answer: Kafka is away.")
                .containsOnlyOnce("Trying again for up to 3 s: Kafka is away.");
    }

    @Test
    void theTokenIsSentAndNeverShown() throws IOException {
        String url = serve(call -> {
            boolean known = "Bearer s3cret".equals(call.getRequestHeaders().getFirst("Authorization"));
            reply(call, known ? 200 : 401, known ? "application/x-ndjson" : PROBLEM, known ? MATCH : "{}");
        });
        Run.with(Map.of("LEDGER_URL", url, "LEDGER_TOKEN", "s3cret\n"), "matches")
                .exits(0);
        for (String token : List.of("guess", "guess\nX: y")) {
            Run refused = Run.with(Map.of("LEDGER_URL", url, "LEDGER_TOKEN", token), "matches");
            assertThat(refused.exits(2).err()).contains("LEDGER_TOKEN").doesNotContain("guess");
        }
    }

    @Test
    void anAnswerThatBreaksOffIsNotTakenForAShortOne() throws IOException {
        String url = serve(call -> {
            call.sendResponseHeaders(200, 0);
            call.getResponseBody().write(MATCH.getBytes(UTF_8));
            call.getResponseBody().flush();
            throw new IOException("hangs up");
        });
        assertThat(Run.ledger("matches", "--url", url).exits(3).err()).contains("broke off");
    }

    @Test
    void anotherKindOfServerOrNoneExitsWithThree() throws IOException {
        String url = serve(call -> reply(call, 404, "text/html", "<h1>Not here</h1>"));
        assertThat(Run.ledger("state", "m1", "--url", url).exits(3).err()).contains("not as a ledger server does");
        server.stop(0);
        assertThat(Run.ledger("state", "m1", "--url", url).exits(3).err()).contains("No server answers at " + url);
    }

    @Test
    void aSendIsNotFailedByAnotherSendersReject() throws IOException {
        String url = serve(call -> {
            String path = call.getRequestURI().getPath();
            String answer = "{\"receipt\":\"1_0.0-9\"}";
            if (path.equals("/v1/rejects")) {
                answer = "{\"match\":\"theirs\"}\n".repeat(9) + "{\"match\":\"ours\"}";
            }
            reply(call, 200, "application/x-ndjson", answer);
        });
        CommandBatches batches = new CommandBatches(new Server(url, null, LedgerProcess.PATIENCE));
        batches.add(Commands.of("ours", CommandType.advance));
        batches.flush();
        assertThat(batches.firstRejects(5)).map(RejectRow::match).containsExactly("ours");
    }

    @Test
    void aSendWaitsForAsLongAsAnyOfItsCommandsAreBeingDecided(@TempDir Path folder) throws IOException {
        AtomicInteger remaining = new AtomicInteger(12);
        String url = serve(call -> {
            String path = call.getRequestURI().getPath();
            if (path.endsWith("/status")) {
                reply(call, 404, PROBLEM, "{}");
            } else if (path.startsWith("/v1/receipts/")) {
                int left = remaining.decrementAndGet();
                reply(call, 200, "application/json", Printed.write(Map.of("decided", left == 0, "remaining", left)));
            } else {
                // A reject ends the send as soon as the wait is over.
                reply(call, 200, "application/json", "{\"receipt\":\"1_0.0-11\",\"match\":\"slow\"}");
            }
        });
        Run.ledger("send", Fights.write(folder, Fights.duel("slow")), "--url", url, "--timeout", 1)
                .exits(1);
        assertThat(remaining).hasValue(0);
    }

    @Test
    void questionsInARowShareOneConnection() throws IOException {
        Set<InetSocketAddress> callers = ConcurrentHashMap.newKeySet();
        String url = serve(call -> {
            callers.add(call.getRemoteAddress());
            boolean known = call.getRequestURI().getQuery().equals("match=m1");
            reply(call, known ? 200 : 404, known ? "application/json" : PROBLEM, known ? MATCH : "{}");
        });
        Server ledger = new Server(url, null, LedgerProcess.PATIENCE);
        assertThat(List.of("m1", "m2", "m1"))
                .map(match -> new RemoteMatch(ledger, match).status().isPresent())
                .containsExactly(true, false, true);
        assertThat(callers).hasSize(1);
    }

    private String serve(HttpHandler handler) throws IOException {
        server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        server.createContext("/", handler);
        server.start();
        return "http://localhost:" + server.getAddress().getPort();
    }

    private static void reply(HttpExchange call, int status, String type, String body) throws IOException {
        call.getResponseHeaders().set("Content-Type", type);
        call.sendResponseHeaders(status, 0);
        try (OutputStream out = call.getResponseBody()) {
            out.write(body.getBytes(UTF_8));
        }
    }
}
