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
import effectledger.schemas.CommandType;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.kafka.Topics;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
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
    }

    @Test
    void theManualsMatchPrintsWhatTheManualShows() throws IOException {
        String[] blocks = Checkout.text("docs/recording.md").split("```\\w*\n", -1);
        Path commands = Files.writeString(folder.resolve("first.jsonl"), blocks[1]);
        List<String> shown = blocks[3]
                .lines()
                .filter(line -> !line.startsWith("$"))
                .map(line -> line.strip().replaceAll(" +", " "))
                .toList();
        assertThat(ledger("run", commands).rows()).containsSequence(shown);
    }

    @Test
    void aMatchThatIsNotRecordedStillNeedsRules() throws IOException {
        assertThat(ledger("run", Fights.write(folder, Fights.duel("m1")))
                        .exits(2)
                        .err())
                .contains(".jsonl:1:", "--rules", "\"authority\":\"game\"");
    }
}
