package effectledger.server;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.replay.catalogue.FileCatalogue;
import effectledger.server.access.Origins;
import effectledger.server.access.Right;
import effectledger.server.access.Tokens;
import effectledger.server.backend.Backend;
import effectledger.server.call.Quotas;
import effectledger.testkit.Caller;
import java.net.InetAddress;
import java.net.http.HttpRequest.BodyPublishers;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class OriginsTest {
    private static final String ALLOWED = "Access-Control-Allow-Origin";
    private static final String HUD = "https://hud.example";
    private static final String TOKEN = "a-token-that-may-read";

    private static LedgerServer open;
    private static LedgerServer guarded;

    @BeforeAll
    static void start() {
        open = serve(Tokens.NONE);
        guarded = serve(new Tokens(Map.of(Right.READ, List.of(TOKEN))));
    }

    @AfterAll
    static void stop() {
        open.close();
        guarded.close();
    }

    private static LedgerServer serve(Tokens tokens) {
        Listener listener = new Listener(
                InetAddress.getLoopbackAddress(),
                0,
                tokens,
                Origins.of("http.origins", List.of("HTTPS://Hud.Example:443/", "http://localhost:5173")),
                Listener.USUAL_IDLE_TIMEOUT,
                Quotas.USUAL);
        return LedgerServer.bind(listener).serve(Backend.readOnly(new FileCatalogue(List.of(Arena.fight("duel")))));
    }

    private static Caller pageOf(String origin, LedgerServer server) {
        return new Caller(server.url()).with("Origin", origin).with("Sec-Fetch-Site", "cross-site");
    }

    private static Caller.Reply askFirst(Caller page, String method, String target) {
        return page.with("Access-Control-Request-Method", method).call("OPTIONS", target, BodyPublishers.noBody());
    }

    @ParameterizedTest
    @CsvSource({
        "https://hud.example, /v1/players/p-1001, 200, true",
        "https://hud.example, /v1/matches/duel/live, 200, true",
        "https://hud.example, /v1/players/nobody, 404, true",
        "http://localhost:5173, /v1/matches, 200, true",
        "https://hud.example, /metrics, 403, false",
        "http://hud.example, /v1/matches, 403, false",
        "http://localhost:5174, /v1/matches, 403, false"
    })
    void onlyAListedPageReads(String origin, String target, int status, boolean readable) {
        Caller.Reply reply = pageOf(origin, open).get(target);
        assertThat(reply.status()).isEqualTo(status);
        assertThat(reply.header(ALLOWED)).isEqualTo(readable ? origin : "");
    }

    @Test
    void aListedPageCannotPost() {
        String whatIf = "/v1/matches/duel/what-if";
        assertThat(pageOf(HUD, open).post(whatIf, "application/yaml", "name: x").problem(403))
                .contains("http.origins");
        assertThat(askFirst(pageOf(HUD, guarded), "POST", whatIf).header(ALLOWED))
                .isEmpty();
    }

    @Test
    void whereThereAreTokensItMaySendOneAndMust() {
        Caller page = pageOf(HUD, guarded);
        Caller.Reply leave = askFirst(page, "GET", "/v1/matches");
        assertThat(leave.status()).isEqualTo(204);
        assertThat(leave.header(ALLOWED)).isEqualTo(HUD);
        assertThat(leave.header("Access-Control-Allow-Headers")).contains("Authorization");

        assertThat(page.get("/v1/matches").status()).isEqualTo(401);
        Caller.Reply read = page.with("Authorization", "Bearer " + TOKEN).get("/v1/matches");
        assertThat(read.each("match")).containsExactly("duel");
        assertThat(read.header(ALLOWED)).isEqualTo(HUD);
    }
}
