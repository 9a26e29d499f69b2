package effectledger.cli;

import static effectledger.cli.Run.ledger;
import static effectledger.cli.SharedLedger.online;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import effectledger.client.CommandProducer;
import effectledger.client.LiveAttributes;
import effectledger.client.MatchProducer;
import effectledger.randomfights.RandomRecording;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.kafka.Topics;
import effectledger.testkit.Caller;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Matches with no rules, on the command line and through a real stack. */
@Tag("broker")
class RecordedMatchesTest {
    @TempDir
    Path folder;

    @Test
    void throughKafkaAMatchIsWhatRunMakesOfIt() throws IOException {
        Path commands = Fights.write(folder, List.of(Posting.lines(RandomRecording.of("careless", 1, 1500))));
        Path fight = folder.resolve("run.fight");
        String hash = ledger("run", commands, "--out", fight, "--quiet", "--json")
                .json()
                .text("hash");

        assertThat(online("send", commands, "--json").json().text("hash")).isEqualTo(hash);
        SameEverywhere.checkStates("careless", fight);
        assertThat(online("verify", "careless").text()).contains("intact");
        Path exported = folder.resolve("exported.fight");
        online("export", "careless", "--out", exported).exits(0);
        assertThat(ledger("verify", exported).text()).contains("intact", hash);
        assertThat(online("events", "careless", "--json").text())
                .isEqualTo(ledger("events", fight, "--json").text());
    }

    @Test
    void badInputIsRefusedByNameAndTheMatchGoesOnToTheSameHash() throws IOException {
        List<Command> honest = RandomRecording.of("spoiled", 2, 40);
        Caller game = new Caller(URI.create(SharedLedger.url()));
        Posting.send(game, honest.subList(0, 20));

        assertThat(refusalOf(game, "'type':'set','changes':[{'attribute':'Health','base':NaN}]"))
                .contains("changes[0].base", "NaN");
        assertThat(refusalOf(game, "'type':'spawn','attributes':{" + flood("'A%d':1") + "}"))
                .contains("64 KiB");
        assertThat(refusalOf(game, "'type':'sync','effects':[" + flood("{'effect':'E','handle':'%d'}") + "]"))
                .contains("64 KiB", "\"more\": true");

        Path commands = Fights.write(folder, List.of(Posting.lines(honest)));
        assertThat(online("send", commands, "--json").json().text("hash"))
                .isEqualTo(ledger("run", commands, "--quiet", "--json").json().text("hash"));
    }

    @Test
    void whatTheGameDidNotSayIsNotMadeUp() throws IOException {
        Path fight = folder.resolve("lava.fight");
        String commands = """
                {'t':0,'type':'start','authority':'game'}
                {'type':'spawn','actor':'orc','changes':[{'attribute':'Health','base':9},{'attribute':'Speed','base':5,'current':6}]}
                {'type':'apply','effect':'Axe','target':'orc','changes':[{'attribute':'Health','base':5}]}
                {'type':'apply','effect':'Axe','target':'orc','damage':1,'changes':[{'attribute':'Health','base':4}]}
                {'type':'set','actor':'orc','source':'elf','changes':[{'attribute':'Health','base':0}]}
                """;
        ledger("run", Fights.write(folder, List.of(commands.replace('\'', '"'))), "--out", fight)
                .exits(0);

        assertThat(ledger("explain", fight, "--seq", 3).rows()).contains("overkill unknown");
        assertThat(ledger("explain", fight, "--seq", 4).rows()).contains("overkill 0");
        assertThat(ledger("explain", fight, "--actor", "orc", "--attribute", "speed")
                        .rows())
                .contains("Modifiers none reported");
        assertThat(ledger("report", fight).rows()).contains("orc died at 0 s (event 6), to elf");
    }

    @Test
    void aJavaGameNeedsNoRulesAndItsValuesReachTheAttributesTopic() {
        Outside outside = SharedLedger.outside();
        Map<String, String> settings =
                Map.of("bootstrap.servers", outside.kafka(), "schema.registry.url", outside.registry());
        try (CommandProducer producer = new CommandProducer(settings, Topics.DEFAULT, (command, cause) -> {});
                LiveAttributes view = new LiveAttributes(settings, Topics.DEFAULT)) {
            MatchProducer match = producer.record("java-game", () -> 0);
            match.send(CommandProducer.command(CommandType.spawn).setActor("orc"))
                    .join();
            match.send(CommandProducer.command(CommandType.sync)
                            .setActor("orc")
                            .setPlayer("late-player")
                            .setChanges(List.of(new ReportedChange("Speed", 600f, 300f, null))))
                    .join();
            await().atMost(LedgerProcess.PATIENCE).untilAsserted(() -> assertThat(
                            view.actor("java-game", "orc").map(ActorAttributes::getAttributes))
                    .contains(List.of(new AttributeValue("Speed", 600f, 300f))));
            match.end().join();
        }
        await().atMost(LedgerProcess.PATIENCE).untilAsserted(() -> assertThat(
                        online("matches", "--player", "late-player").out())
                .contains("java-game"));

        Path file = folder.resolve("late.case");
        assertThat(online("export", "--player", "late-player", "--out", file).text())
                .contains("1 fight,");
        assertThat(ledger("verify", file).text()).contains("OK (intact): fights/001-java-game.fight");
    }

    @Test
    void aMatchThatIsNotRecordedStillNeedsRules() throws IOException {
        assertThat(ledger("run", Fights.write(folder, Fights.duel("m1")))
                        .exits(2)
                        .err())
                .contains(".jsonl:1:", "--rules", "\"authority\":\"game\"");
    }

    private static String refusalOf(Caller game, String fields) {
        String command = "{'match':'spoiled','seq':21,'actor':'orc'," + fields + "}";
        return game.post("/v1/commands", "application/x-ndjson", command.replace('\'', '"'))
                .json(400)
                .path("detail")
                .asString();
    }

    private static String flood(String item) {
        return IntStream.range(0, 100_000).mapToObj(item::formatted).collect(Collectors.joining(","));
    }
}
