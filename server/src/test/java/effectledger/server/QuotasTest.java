package effectledger.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.engine.Plugins;
import effectledger.formats.json.CommandJson;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.Budget;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.answers.RulesAvro;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.replay.whatif.Change;
import effectledger.replay.whatif.WhatIf;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import effectledger.server.access.Origins;
import effectledger.server.access.Tokens;
import effectledger.server.backend.Backend;
import effectledger.server.backend.LedgerInput;
import effectledger.server.backend.Peers;
import effectledger.server.backend.Receipt;
import effectledger.server.call.Quotas;
import effectledger.testkit.Caller;
import effectledger.testkit.Played;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.lang.reflect.Proxy;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** One caller must not take what the others need. */
@Timeout(120)
class QuotasTest {
    private static final MemoryFight DUEL = Arena.fight("duel");
    private static final Duration NEVER = Duration.ofHours(1);
    private static final int HEAP_BYTES = 32 << 20;
    private static final String LINES = "application/x-ndjson";
    private static final String ADVANCE = "{\"match\":\"m\",\"seq\":2,\"type\":\"advance\"}\n";
    private static final String RULES = """
            name: ticking
            aggregation: unreal
            attributes: {Health: {base: 1000}}
            effects:
              Dot: {duration: infinite, period: %s, modifiers: [{attribute: Health, op: AddBase, magnitude: -1}]}
            """;

    /** Over half of the room, at three bytes of heap for each. */
    private static final String LARGE = ADVANCE + " ".repeat(6 << 20);

    private final Deque<AutoCloseable> opened = new ArrayDeque<>();
    private final Semaphore begun = new Semaphore(0);
    private final Semaphore stopped = new Semaphore(0);
    private final List<Command> sent = new CopyOnWriteArrayList<>();

    /** The duel's start, and then an event that carries no command, slowly and for ever. */
    private final Fight endless = new ScriptedFight("duel", () -> Long.MAX_VALUE, from -> {
        Event tick = DUEL.all().stream()
                .filter(event -> event.getCommand() == null)
                .findFirst()
                .orElseThrow();
        Semaphore mine = new Semaphore(0);
        return LongStream.iterate(from, seq -> seq + 1)
                .mapToObj(seq -> {
                    if (seq == from + 2) {
                        mine.release();
                        begun.release();
                    }
                    LockSupport.parkNanos(10_000_000);
                    return seq == 1 ? DUEL.all().get(0) : tick;
                })
                .onClose(() -> stopped.release(mine.drainPermits()));
    });

    @AfterEach
    void closeAll() throws Exception {
        for (AutoCloseable last : opened) {
            last.close();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "what-if?without=3",
                "timeline?without=3",
                "timeline",
                "verify",
                "report",
                "digest",
                "events?type=MatchEnded"
            })
    void theWorkStopsWithItsClient(String question) throws Exception {
        LedgerServer server = serve(NEVER, NEVER, Peers.NONE, endless);
        Socket client = ask(server, "GET /v1/matches/duel/" + question, "");
        begun.acquire();
        client.close();
        stopped.acquire();
    }

    @ParameterizedTest
    @CsvSource({"GET, what-if?without=3", "POST, what-if"})
    void theWorkStopsWithTheClientOfTheInstanceThatForwardedIt(String method, String question) throws Exception {
        String holder = serve(NEVER, NEVER, Peers.NONE, endless).url().getAuthority();
        LedgerServer front = serve(NEVER, NEVER, new OnePeer(holder, false));
        String body = method.equals("POST") ? RULES.formatted(1) : "";
        Socket client =
                ask(front, method + " /v1/matches/duel/" + question, "Content-Length: " + body.length() + "\r\n");
        client.getOutputStream().write(body.getBytes(UTF_8));
        begun.acquire();
        client.close();
        stopped.acquire();
    }

    @Test
    void aWhatIfUnderAMistypedPeriodEndsWithItsTimeAndSaysWhatToDo() {
        Caller caller = new Caller(serve(NEVER, Duration.ofSeconds(1), Peers.NONE, ticking(2_000, 40))
                .url());
        assertThat(caller.post("/v1/matches/m/what-if", "application/yaml", RULES.formatted("0.001"))
                        .problem(422))
                .contains("1 s", "ledger export", "http.answer.seconds");
    }

    @Test
    void aBudgetStopsARerunInTheMiddleOfOneCommand() {
        Fight fight = ticking(1, 40);
        AtomicLong checks = new AtomicLong();
        Budget budget = () -> {
            if (checks.incrementAndGet() > 10 * fight.lastSeq()) {
                throw new IllegalStateException("spent");
            }
        };
        Change faster = new Change(Set.of(), rules("0.001"));
        assertThatThrownBy(() -> WhatIf.run(budget.over(fight), Plugins.none(), faster))
                .hasMessage("spent");
    }

    @Test
    void whatIfsKeepNobodyFromVerifyingOrPublishing() throws Exception {
        LedgerServer server = serve(NEVER, NEVER, Peers.NONE, endless, ticking(1, 1));
        int cores = Math.min(32, Runtime.getRuntime().availableProcessors());
        for (int i = 0; i <= cores; i++) {
            ask(server, "GET /v1/matches/duel/what-if?without=3", "");
        }
        begun.acquire(cores);
        Caller caller = new Caller(server.url());
        assertThat(caller.get("/v1/matches/m/verify").json(200).path("ok").asBoolean())
                .isTrue();
        caller.post("/v1/rules", "application/yaml", RULES.formatted(1)).json(201);
    }

    @Test
    void downloadsKeepNobodyFromTheRejects() throws Exception {
        LedgerServer server = serve(NEVER, NEVER, Peers.NONE, endless);
        for (int i = 0; i < 32; i++) {
            ask(server, "GET /v1/matches/duel/events", "");
        }
        begun.acquire(32);
        assertThat(new Caller(server.url()).get("/v1/rejects").json(200)).isEmpty();
    }

    @Test
    void aDownloadThatIsNotReadIsDropped() throws Exception {
        Fight fast = new ScriptedFight("m", () -> Long.MAX_VALUE, from -> Stream.generate(
                        () -> DUEL.all().get(1))
                .onClose(stopped::release));
        ask(serve(Duration.ofSeconds(1), NEVER, Peers.NONE, fast), "GET /v1/matches/m/events", "");
        stopped.acquire();
    }

    @Test
    void anUploadWithNoRoomIsAskedToComeBackWhileSmallOnesPass() throws Exception {
        LedgerServer server = serve(NEVER, NEVER, Peers.NONE, DUEL);
        Caller caller = new Caller(server.url());
        Socket first = holdRoom(server);

        Caller.Reply refused = caller.post("/v1/commands", LINES, LARGE);
        assertThat(refused.problem(503)).contains("no memory free");
        assertThat(refused.header("Retry-After")).isEqualTo("1");
        chunked(caller, LARGE).problem(503);
        caller.post("/v1/matches/duel/what-if", "application/yaml", RULES.formatted(1) + " ".repeat(1 << 19))
                .problem(503);
        assertThat(sent).isEmpty();
        chunked(caller, ADVANCE).json(202);

        first.getOutputStream().write(LARGE.getBytes(UTF_8));
        assertThat(status(first)).contains("202");
        caller.post("/v1/commands", LINES, LARGE).json(202);
    }

    @Test
    void aBodyTooLargeToHoldAsObjectsIsStillTakenWholeOrNotAtAll() {
        Caller caller = new Caller(serve(NEVER, NEVER, Peers.NONE).url());
        String more = LARGE + ADVANCE.replace("2", "3");
        assertThat(caller.post("/v1/commands", LINES, more + "{}").problem(400)).contains("body:3");
        assertThat(sent).isEmpty();
        assertThat(chunked(caller, more).json(202).path("accepted").asInt()).isEqualTo(2);
        assertThat(sent).extracting(Command::getSeq).containsExactly(2L, 3L);
    }

    @Test
    void aVersionThatHistoryCouldNotStoreIsNotPublished() {
        Rules rules = rules("1");
        rules.setVersion("v".repeat(20_000));

        assertThat(new Caller(serve(NEVER, NEVER, Peers.NONE).url())
                        .with("Content-Type", RulesAvro.CONTENT_TYPE)
                        .call("POST", "/v1/rules", BodyPublishers.ofByteArray(RulesAvro.encode(rules)))
                        .problem(400))
                .contains("16 KiB");
    }

    @Test
    void rulesThatCouldNeverFitAreRefusedForGood() {
        assertThat(new Caller(serve(NEVER, NEVER, Peers.NONE).url())
                        .post("/v1/rules", "application/yaml", RULES.formatted(1) + " ".repeat(2 << 20))
                        .problem(413))
                .contains("larger heap");
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void anUploadThatStallsOrTricklesLosesItsRoom(boolean trickles) throws Exception {
        LedgerServer server = serve(Duration.ofSeconds(2), NEVER, Peers.NONE);
        Socket slow = holdRoom(server);
        while (trickles && slow.getInputStream().available() == 0) {
            slow.getOutputStream().write(' ');
            LockSupport.parkNanos(200_000_000);
        }
        assertThat(status(slow)).contains("408");
        holdRoom(server);
    }

    /** Begins a large upload. The server asks for the body only once it has taken room for it. */
    private Socket holdRoom(LedgerServer server) throws IOException {
        Socket socket =
                ask(server, "POST /v1/commands", "Expect: 100-continue\r\nContent-Length: " + LARGE.length() + "\r\n");
        assertThat(status(socket)).contains("100");
        return socket;
    }

    private static String status(Socket socket) throws IOException {
        StringBuilder head = new StringBuilder();
        for (int next;
                head.indexOf("\r\n\r\n") < 0 && (next = socket.getInputStream().read()) >= 0; ) {
            head.append((char) next);
        }
        return head.toString().lines().findFirst().orElse("");
    }

    private static Caller.Reply chunked(Caller caller, String body) {
        var ofNoLength = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(body.getBytes(UTF_8)));
        return caller.with("Content-Type", LINES).call("POST", "/v1/commands", ofNoLength);
    }

    private Socket ask(LedgerServer server, String request, String headers) throws IOException {
        Socket socket = new Socket(server.url().getHost(), server.url().getPort());
        opened.push(socket);
        String head = request + " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n" + headers + "\r\n";
        socket.getOutputStream().write(head.getBytes(US_ASCII));
        return socket;
    }

    private LedgerServer serve(Duration idleTimeout, Duration answerTime, Peers peers, Fight... fights) {
        Listener listener = new Listener(
                InetAddress.getLoopbackAddress(),
                0,
                Tokens.NONE,
                Origins.NONE,
                idleTimeout,
                new Quotas(answerTime, NEVER, HEAP_BYTES));
        Backend backend = new Backend(
                Backend.Scope.ALL,
                new FileCatalogue(List.of(fights)),
                input(),
                peers,
                List::of,
                new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
                null,
                null);
        LedgerServer server = LedgerServer.bind(listener).serve(backend);
        opened.push(server);
        return server;
    }

    private LedgerInput input() {
        return (LedgerInput) Proxy.newProxyInstance(
                LedgerInput.class.getClassLoader(),
                new Class<?>[] {LedgerInput.class},
                (proxy, method, arguments) -> switch (method.getName()) {
                    case "publish" -> "a hash";
                    case "rejectsSince" -> Stream.empty();
                    case "rejectsKeptSince" -> Optional.empty();
                    case "send" -> {
                        ((Iterable<?>) arguments[0]).forEach(command -> sent.add((Command) command));
                        yield Receipt.parse("0");
                    }
                    default -> throw new AssertionError(method);
                });
    }

    private static Rules rules(String period) {
        return RulesReader.readText("rules", RULES.formatted(period).getBytes(UTF_8))
                .rules();
    }

    /** One effect, with a period of ten seconds, and a clock that moves in leaps. */
    private static Fight ticking(int leaps, int seconds) {
        List<String> fields = new ArrayList<>(List.of(
                "'type':'start','rules':'ticking'",
                "'type':'spawn','actor':'a'",
                "'type':'apply','effect':'Dot','target':'a'"));
        IntStream.rangeClosed(1, leaps).forEach(leap -> fields.add("'type':'advance','t':" + leap * seconds));
        List<Command> commands = IntStream.range(0, fields.size())
                .mapToObj(i -> "{'match':'m','seq':%d,%s}".formatted(i + 1, fields.get(i)))
                .map(line -> CommandJson.parse(line.replace('\'', '"')))
                .toList();
        Rules rules = rules("10");
        return new MemoryFight(rules, Played.of(rules, commands).events());
    }
}
