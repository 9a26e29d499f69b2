package effectledger.server;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.plugin.Inputs;
import effectledger.engine.plugin.MagnitudeCalculation;
import effectledger.engine.plugin.Reading;
import effectledger.formats.json.CommandJson;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.catalogue.FileCatalogue;
import effectledger.schemas.Command;
import effectledger.schemas.Rules;
import effectledger.server.access.Origins;
import effectledger.server.access.Tokens;
import effectledger.server.backend.Backend;
import effectledger.server.call.Quotas;
import effectledger.testkit.Caller;
import effectledger.testkit.Played;
import java.net.InetAddress;
import java.nio.charset.StandardCharsets;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.locks.LockSupport;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@Timeout(120)
public class StuckPluginTest {
    private static final CountDownLatch TEST_IS_OVER = new CountDownLatch(1);

    /** Installed for every test of this module, so that all of their questions pass through the watchdog. */
    public static final class Stuck implements MagnitudeCalculation {
        @Override
        public String name() {
            return "Stuck";
        }

        @Override
        public String version() {
            return "1";
        }

        @Override
        public List<Reading> reads() {
            return List.of();
        }

        @Override
        public float magnitude(Inputs inputs) {
            while (TEST_IS_OVER.getCount() > 0) {
                Thread.interrupted();
                LockSupport.parkNanos(10_000_000);
            }
            return 0;
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"what-if", "timeline"})
    void aPluginThatNeverReturnsCostsOnlyItsOwnQuestion(String question) {
        String rules = """
                aggregation: unreal
                attributes: {Health: {base: 100}}
                effects: {Hit: {modifiers: [{attribute: Health, op: AddBase, magnitude: %s}]}}
                """;
        Rules plain = RulesReader.readText("rules", rules.formatted(1).getBytes(StandardCharsets.UTF_8))
                .rules();
        List<Command> commands = """
                {"match":"m","seq":1,"type":"start","rules":"rules"}
                {"match":"m","seq":2,"type":"spawn","actor":"a"}
                {"match":"m","seq":3,"type":"apply","effect":"Hit","target":"a"}
                """.lines().map(CommandJson::parse).toList();
        Fight fight = new MemoryFight(plain, Played.of(plain, commands).events());
        Listener listener = new Listener(
                InetAddress.getLoopbackAddress(),
                0,
                Tokens.NONE,
                Origins.NONE,
                Listener.USUAL_IDLE_TIMEOUT,
                Quotas.USUAL.withPluginTime(Duration.ofMillis(200)));
        try (LedgerServer server =
                LedgerServer.bind(listener).serve(Backend.readOnly(new FileCatalogue(List.of(fight))))) {
            Caller caller = new Caller(server.url());
            for (int attempt = 0; attempt < 2; attempt++) {
                assertThat(caller.post(
                                        "/v1/matches/m/" + question,
                                        "application/yaml",
                                        rules.formatted("{calculation: Stuck}"))
                                .problem(422))
                        .contains("the plug-in Stuck did not return");
            }
            caller.get("/v1/matches/m/" + question + "?without=3").json(200);
        }
    }

    @AfterAll
    static void release() {
        TEST_IS_OVER.countDown();
    }
}
