package effectledger.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import effectledger.plumbing.failures.BadSetup;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.server.access.Origins;
import effectledger.server.access.Tokens;
import effectledger.server.backend.Backend;
import effectledger.server.backend.Peers;
import effectledger.server.call.Quotas;
import effectledger.server.tls.Tls;
import effectledger.server.tls.TlsMode;
import effectledger.testkit.Authority;
import effectledger.testkit.Authority.Issued;
import effectledger.testkit.Caller;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
class TlsTest {
    private static final String HERE = "127.0.0.1";
    private static final MemoryFight DUEL = Arena.fight("duel");

    @TempDir
    static Path folder;

    private static Authority authority;
    private static Issued issued;

    private final List<LedgerServer> servers = new ArrayList<>();

    @BeforeAll
    static void issue() throws IOException {
        authority = new Authority(folder);
        issued = authority.issue(HERE);
    }

    @AfterEach
    void stop() {
        servers.forEach(LedgerServer::close);
    }

    @ParameterizedTest
    @ValueSource(strings = {"RSA", "Ed25519"})
    void aKeyOfAnyKindServesAlsoFromOneFileSavedOnWindows(String algorithm) throws IOException {
        Issued pair =
                authority.issue(HERE, Authority.keys(algorithm), Instant.now().plus(Duration.ofDays(1)));
        String text = Files.readString(pair.key()) + Files.readString(pair.certificate());
        Path both = Files.writeString(folder.resolve("both.pem"), text.replaceAll("\r?\n", "\r\n"), UTF_16);
        Caller caller = serve(tls(TlsMode.REQUIRE, new Issued(both, both)), Peers.NONE, DUEL);
        assertThat(caller.with("Origin", caller.server().toString())
                        .get("/v1/matches")
                        .each("match"))
                .containsExactly("duel");
    }

    @Test
    void overPlainHttpOnlyHealthIsAnswered() {
        Caller plain = plain(serve(tls(TlsMode.REQUIRE, issued), Peers.NONE, DUEL));
        assertThat(plain.get("/health/ready").status()).isEqualTo(200);
        for (String target :
                List.of("/v1/matches", "/", "/metrics", "/health/../v1/matches", "/health/../index.html")) {
            assertThat(plain.get(target).problem(403)).contains("https://");
        }
    }

    @ParameterizedTest
    @CsvSource({"OFF, ACCEPT", "ACCEPT, USE", "USE, REQUIRE"})
    void instancesThatAreOneStepApartAnswerForEachOther(TlsMode earlier, TlsMode later) {
        assertThat(through(earlier, tls(later, issued)).get("/v1/matches/duel").status())
                .isEqualTo(200);
        assertThat(through(later, tls(earlier, issued)).get("/v1/matches").each("match"))
                .containsExactly("duel");
    }

    @Test
    void aPeerThatCannotBeBelievedIsNamedWithTheRemedy() throws IOException {
        assertThat(refusal(TlsMode.REQUIRE, Tls.OFF)).contains("speaks plain HTTP", "tls.mode=accept");
        assertThat(refusal(TlsMode.ACCEPT, tls(TlsMode.REQUIRE, issued))).contains("requires TLS", "tls.mode");
        assertThat(refusal(TlsMode.USE, tls(TlsMode.USE, authority.issue("ledger.example"))))
                .contains("another host name", "advertised.host");
        assertThat(refusal(TlsMode.USE, tls(TlsMode.USE, new Authority(folder.resolve("other")).issue(HERE))))
                .contains("not from a CA", "tls.ca");

        Authority lapsed = new Authority(folder.resolve("lapsed"), Instant.parse("2020-01-01T00:00:00Z"));
        Tls trustingIt = Tls.of(TlsMode.USE, issued.certificate(), issued.key(), lapsed.file());
        Caller holder = serve(tls(TlsMode.USE, lapsed.issue(HERE)), Peers.NONE, DUEL);
        assertThat(serve(trustingIt, peer(holder)).get("/v1/matches").problem(503))
                .contains("has expired", "Renew");
    }

    @Test
    void filesThatCannotServeAreNamedAtTheStart() throws IOException {
        Issued expired = authority.issue(HERE, Authority.keys("EC"), Instant.parse("2020-01-01T00:00:00Z"));
        Issued early = authority.issue(HERE, Authority.keys("EC"), Instant.now().plus(Duration.ofDays(400)));
        Path cut = Files.writeString(
                folder.resolve("cut.key"), Files.readString(issued.key()).substring(0, 60));
        assertRefused(expired, "expired at 2020-01-01T00:00:00Z");
        assertRefused(early, "is not valid until");
        assertRefused(new Issued(issued.certificate(), expired.key()), "is not the key of the first certificate");
        assertRefused(new Issued(issued.key(), issued.certificate()), "has no BEGIN CERTIFICATE");
        assertRefused(new Issued(issued.certificate(), issued.certificate()), "has no private key");
        assertRefused(new Issued(issued.certificate(), cut), "is cut short");
    }

    @Test
    void aNewCertificateAndCaAreTakenUpWithoutARestart() throws IOException {
        Authority first = new Authority(folder.resolve("first"));
        Issued files = first.issue(HERE);
        Caller holder = serve(tls(TlsMode.REQUIRE, issued), Peers.NONE, DUEL);
        Caller front = serve(Tls.of(TlsMode.REQUIRE, files.certificate(), files.key(), first.file()), peer(holder));
        assertThat(front.trusting(first).get("/v1/matches/duel").problem(503)).contains("not from a CA");

        Instant expiry = Instant.now().plus(Duration.ofDays(7));
        Issued renewed = authority.issue(HERE, Authority.keys("EC"), expiry);
        Files.copy(renewed.certificate(), files.certificate(), REPLACE_EXISTING);
        Files.copy(authority.file(), first.file(), REPLACE_EXISTING);
        // The new CA shows that the files were read. The certificate still lacks its key, so the old one serves.
        await().atMost(Duration.ofMinutes(1))
                .until(() -> front.trusting(first).get("/v1/matches/duel").status() == 200);

        Files.copy(renewed.key(), files.key(), REPLACE_EXISTING);
        await().atMost(Duration.ofMinutes(1)).ignoreExceptions().untilAsserted(() -> assertThat(
                        front.get("/metrics").text())
                .contains("ledger_tls_expiry_timestamp_seconds " + (double) expiry.getEpochSecond()));
    }

    @Test
    void theWorkStopsWithTheClientOfTheInstanceThatForwardedIt() throws Exception {
        Semaphore begun = new Semaphore(0);
        Semaphore stopped = new Semaphore(0);
        Fight endless = new ScriptedFight("duel", () -> Long.MAX_VALUE, from -> Stream.generate(() -> {
                    begun.release();
                    LockSupport.parkNanos(10_000_000);
                    return DUEL.all().get(1);
                })
                .onClose(stopped::release));
        Caller front =
                serve(tls(TlsMode.REQUIRE, issued), peer(serve(tls(TlsMode.REQUIRE, issued), Peers.NONE, endless)));
        Socket client = ask(front, "/v1/matches/duel/events?type=MatchEnded");
        begun.acquire(10);
        stopped.drainPermits();
        client.close();
        stopped.acquire();
    }

    @Test
    void lookingForTheClientDoesNotEatItsNextRequest() throws Exception {
        Semaphore begun = new Semaphore(0);
        Fight slow =
                new ScriptedFight("duel", () -> 20, from -> DUEL.events(from).peek(event -> {
                    begun.release();
                    LockSupport.parkNanos(30_000_000);
                }));
        try (Socket client = ask(serve(tls(TlsMode.REQUIRE, issued), Peers.NONE, slow), "/v1/matches/duel/events")) {
            begun.acquire();
            client.getOutputStream()
                    .write("GET /health/live HTTP/1.1\r\nHost: localhost\r\nConnection: close\r\n\r\n"
                            .getBytes(US_ASCII));
            assertThat(new String(client.getInputStream().readAllBytes(), US_ASCII))
                    .containsSubsequence("\"seq\":20", "{\"status\":\"live\"}");
        }
    }

    private static Socket ask(Caller server, String target) throws IOException {
        Socket socket = authority
                .trust()
                .getSocketFactory()
                .createSocket(HERE, server.server().getPort());
        socket.getOutputStream().write(("GET " + target + " HTTP/1.1\r\nHost: localhost\r\n\r\n").getBytes(US_ASCII));
        return socket;
    }

    private static void assertRefused(Issued files, String why) {
        assertThatThrownBy(() -> tls(TlsMode.REQUIRE, files))
                .isInstanceOf(BadSetup.class)
                .hasMessageContaining(why);
    }

    private String refusal(TlsMode front, Tls holder) {
        return through(front, holder).get("/v1/matches/duel").problem(503);
    }

    private Caller through(TlsMode front, Tls holder) {
        return serve(tls(front, issued), peer(serve(holder, Peers.NONE, DUEL)));
    }

    private static Peers peer(Caller holder) {
        return new OnePeer(holder.server().getAuthority(), false);
    }

    private static Tls tls(TlsMode mode, Issued files) {
        return Tls.of(mode, files.certificate(), files.key(), authority.file());
    }

    private static Caller plain(Caller secure) {
        return new Caller(URI.create("http://" + secure.server().getAuthority()));
    }

    private Caller serve(Tls tls, Peers peers, Fight... fights) {
        Listener listener = new Listener(
                InetAddress.getLoopbackAddress(), 0, Tokens.NONE, Origins.NONE, Duration.ofHours(1), Quotas.USUAL, tls);
        LedgerServer server = LedgerServer.bind(listener)
                .serve(new Backend(
                        Backend.Scope.ALL,
                        new FileCatalogue(List.of(fights)),
                        null,
                        peers,
                        List::of,
                        new PrometheusMeterRegistry(PrometheusConfig.DEFAULT),
                        null,
                        null));
        servers.add(server);
        return new Caller(server.url()).trusting(authority);
    }
}
