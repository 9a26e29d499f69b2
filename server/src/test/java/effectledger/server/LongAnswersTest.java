package effectledger.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.plumbing.failures.Unavailable;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.schemas.Event;
import effectledger.server.access.Origins;
import effectledger.server.access.Tokens;
import effectledger.server.backend.Backend;
import effectledger.server.call.Quotas;
import effectledger.testkit.Caller;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.Iterator;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(120)
class LongAnswersTest {
    private static final MemoryFight DUEL = Arena.fight("duel");

    private static Stream<Event> endless(long from) {
        return Stream.generate(() -> DUEL.all().get(1));
    }

    private static Fight failingAfter(long events) {
        return new ScriptedFight("m", () -> Long.MAX_VALUE, from -> LongStream.rangeClosed(0, events)
                .mapToObj(read -> {
                    if (read == events) {
                        throw new Unavailable("The store has moved.");
                    }
                    return DUEL.all().get(1);
                }));
    }

    private static List<String> ids(Stream<String> feed) {
        return feed.filter(line -> line.startsWith("id: "))
                .map(line -> line.substring(4))
                .toList();
    }

    @Test
    void aListenerGetsWhatHappensNextAndThenTheEnd() {
        AtomicLong length = new AtomicLong(3);
        try (var server = LedgerServer.overFights(List.of(new ScriptedFight("duel", length::get, DUEL::events)), 0);
                Stream<String> feed = new Caller(server.url()).lines("/v1/matches/duel/live")) {
            length.set(DUEL.lastSeq());
            List<String> lines = feed.toList();
            assertThat(ids(lines.stream()))
                    .isEqualTo(LongStream.rangeClosed(4, DUEL.lastSeq())
                            .mapToObj(Long::toString)
                            .toList());
            assertThat(lines).endsWith("event: end", "data: {}", "");
        }
    }

    @Test
    void aListenerResumesAfterItsLastEventIdWhateverItsQuerySaid() {
        try (var server = LedgerServer.overFights(List.of(DUEL), 0)) {
            Caller back = new Caller(server.url()).with("Last-Event-ID", "7");
            assertThat(ids(back.lines("/v1/matches/duel/live?after=0"))).startsWith("8", "9");
        }
    }

    @Test
    void aListenerThatIsAheadOfHistoryWaitsForIt() {
        AtomicLong length = new AtomicLong(3);
        try (var server = LedgerServer.overFights(List.of(new ScriptedFight("duel", length::get, DUEL::events)), 0);
                Stream<String> feed = new Caller(server.url()).lines("/v1/matches/duel/live?after=7")) {
            length.set(DUEL.lastSeq());
            assertThat(ids(feed)).startsWith("8", "9");
        }
    }

    @Test
    void aStopEndsAFeedWithoutSayingThatTheMatchEnded() {
        Iterator<String> feed;
        try (var server = LedgerServer.overFights(List.of(new ScriptedFight("duel", () -> 3, DUEL::events)), 0)) {
            feed = new Caller(server.url()).lines("/v1/matches/duel/live").iterator();
        }
        assertThat(feed).toIterable().isNotEmpty().doesNotContain("event: end");
    }

    @Test
    void aListenerThatStopsReadingIsDroppedAndNothingIsQueuedForIt() throws IOException, InterruptedException {
        AtomicLong read = new AtomicLong();
        CountDownLatch dropped = new CountDownLatch(1);
        Fight fight = new ScriptedFight("m", () -> Long.MAX_VALUE, from -> endless(from)
                .peek(event -> read.incrementAndGet())
                .onClose(dropped::countDown));
        Listener impatient = new Listener(
                InetAddress.getLoopbackAddress(), 0, Tokens.NONE, Origins.NONE, Duration.ofSeconds(2), Quotas.USUAL);
        try (var server = LedgerServer.bind(impatient).serve(Backend.readOnly(new FileCatalogue(List.of(fight))));
                Socket listener =
                        new Socket(server.url().getHost(), server.url().getPort())) {
            listener.getOutputStream()
                    .write("GET /v1/matches/m/live?after=0 HTTP/1.1\r\nHost: localhost\r\n\r\n".getBytes(US_ASCII));
            dropped.await();
            assertThat(read.get())
                    .as("events read: no more than the sockets' buffers hold")
                    .isBetween(1L, 100_000L);
        }
    }

    @Test
    void aListIsStreamedAsItIsRead() {
        Fight fight = new ScriptedFight("m", () -> Long.MAX_VALUE, LongAnswersTest::endless);
        try (var server = LedgerServer.overFights(List.of(fight), 0);
                Stream<String> events = new Caller(server.url()).lines("/v1/matches/m/events")) {
            assertThat(events.limit(1000).count()).isEqualTo(1000);
        }
    }

    @Test
    void anAnswerThatFailsAtOnceAsksForARetry() {
        try (var server = LedgerServer.overFights(List.of(failingAfter(3)), 0)) {
            Caller.Reply reply = new Caller(server.url()).get("/v1/matches/m/events");
            assertThat(reply.problem(503)).isEqualTo("The store has moved.");
            assertThat(reply.header("Retry-After")).isEqualTo("1");
        }
    }

    @Test
    void anAnswerThatFailsMidwayCannotBeTakenForWhole() {
        try (var server = LedgerServer.overFights(List.of(failingAfter(1000)), 0)) {
            Caller caller = new Caller(server.url()).with("Accept", "application/x-ndjson");
            assertThatThrownBy(() -> caller.get("/v1/matches/m/events")).isInstanceOf(UncheckedIOException.class);
        }
    }
}
