package effectledger.server;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.plumbing.failures.BadSetup;
import effectledger.server.access.Origins;
import effectledger.server.access.Tokens;
import effectledger.server.call.Quotas;
import effectledger.testkit.Caller;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.net.InetAddress;
import java.net.Socket;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class LoopbackGuardTest {
    private static final String WHAT_IF = "/v1/matches/duel/what-if";

    private static LedgerServer server;
    private static Caller caller;

    @BeforeAll
    static void start() {
        server = LedgerServer.overFights(List.of(Arena.fight("duel")), 0);
        caller = new Caller(server.url());
    }

    @AfterAll
    static void stop() {
        server.close();
    }

    /** For what the JDK's client will not send. */
    private static String asTyped(String head) throws IOException {
        try (Socket socket = new Socket(server.url().getHost(), server.url().getPort())) {
            socket.getOutputStream().write((head + "\r\nConnection: close\r\n\r\n").getBytes(US_ASCII));
            return new String(socket.getInputStream().readAllBytes(), US_ASCII);
        }
    }

    @ParameterizedTest
    @CsvSource({
        "localhost:9000, 200",
        "127.0.0.1, 200",
        "'[::1]:80', 200",
        "site.example, 403",
        "127.0.0.1.example, 403"
    })
    void itAnswersOnlyUnderALoopbackName(String host, int status) throws IOException {
        assertThat(asTyped("GET /v1/matches HTTP/1.1\r\nHost: " + host)).startsWith("HTTP/1.1 " + status);
    }

    @ParameterizedTest
    @ValueSource(strings = {"https://site.example", "null", "http://127.0.0.1:1"})
    void anotherSitesPageCanNeitherReadNorPost(String origin) {
        Caller page = caller.with("Origin", origin);
        assertThat(page.get("/v1/matches").problem(403)).contains("another site");
        assertThat(page.post(WHAT_IF, "application/yaml", "name: x").problem(403))
                .contains("another site");
        assertThat(page.call("OPTIONS", WHAT_IF, BodyPublishers.noBody()).header("Access-Control-Allow-Origin"))
                .isEmpty();
    }

    @Test
    void itsOwnPageAndAFollowedLinkAreWelcomeButNotAnImageOnAnotherSite() {
        assertThat(caller.with("Origin", server.url().toString())
                        .get("/v1/matches")
                        .status())
                .isEqualTo(200);
        Caller elsewhere = caller.with("Sec-Fetch-Site", "cross-site");
        assertThat(elsewhere.with("Sec-Fetch-Dest", "document").get("/").status())
                .isEqualTo(200);
        assertThat(elsewhere.with("Sec-Fetch-Dest", "image").get("/v1/matches").status())
                .isEqualTo(403);
    }

    @ParameterizedTest
    @ValueSource(strings = {"text/plain", "Text/Plain; charset=utf-8", "application/x-www-form-urlencoded"})
    void whatAFormCanPostIsRefused(String type) {
        assertThat(caller.post(WHAT_IF, type, "name: x").problem(415)).contains("Content-Type: application/yaml");
    }

    @Test
    void aBodyPastTheLimitIsRefusedWhetherOrNotItsLengthIsDeclared() throws IOException {
        assertThat(asTyped("POST " + WHAT_IF + " HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/yaml\r\n"
                        + "Expect: 100-continue\r\nContent-Length: " + ((16 << 20) + 1)))
                .startsWith("HTTP/1.1 413");
        var chunked = BodyPublishers.ofInputStream(() -> new ByteArrayInputStream(new byte[(16 << 20) + 1]));
        assertThat(caller.with("Content-Type", "application/yaml")
                        .call("POST", WHAT_IF, chunked)
                        .problem(413))
                .contains("16 MiB");
    }

    @ParameterizedTest
    @ValueSource(strings = {"50%", "%zz", "%ff"})
    void aFilterThatCannotBeDecodedIsRefusedRatherThanDropped(String player) throws IOException {
        assertThat(asTyped("GET /v1/matches?player=" + player + " HTTP/1.1\r\nHost: localhost"))
                .startsWith("HTTP/1.1 400")
                .contains("%25");
    }

    @Test
    void theViewerComesWithAPolicyThatAllowsOnlyItsOwnFiles() {
        Caller.Reply page = caller.get("/");
        assertThat(page.header("Content-Type")).startsWith("text/html");
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'", "script-src 'self'", "frame-ancestors 'none'")
                .doesNotContain("unsafe");
    }

    @ParameterizedTest
    @ValueSource(strings = {"/..%2F", "/%2E%2E/", "/x/..%2F..%2F", "/..%5C", "/webjars/..%2F..%2F..%2F"})
    void theRestOfTheClassPathIsNotServed(String way) {
        assertThat(caller.get(way + "effectledger/server/routes/openapi.yaml").status())
                .isIn(400, 404);
    }

    @Test
    void itWillNotListenBeyondLoopbackWithoutTokens() throws IOException {
        InetAddress everywhere = InetAddress.getByAddress(new byte[4]);
        assertThatThrownBy(() -> new Listener(
                        everywhere, 0, Tokens.NONE, Origins.NONE, Listener.USUAL_IDLE_TIMEOUT, Quotas.USUAL))
                .isInstanceOf(BadSetup.class)
                .hasMessageContaining("tokens.read");
    }

    @Test
    void aTakenPortIsOneClearLine() {
        int taken = server.url().getPort();
        assertThatThrownBy(() -> LedgerServer.bind(Listener.loopback(taken)))
                .isInstanceOf(BadSetup.class)
                .hasMessageStartingWith("Cannot listen on port " + taken);
    }
}
