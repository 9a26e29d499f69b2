package effectledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.json.CommandJson;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.server.LedgerServer;
import effectledger.testkit.Checkout;
import effectledger.testkit.Pem;
import effectledger.testkit.Played;
import java.io.IOException;
import java.nio.file.Path;
import java.security.NoSuchAlgorithmException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/guides/disputes.md, on a server that already holds its two matches. */
class DisputesPageTest {
    private static final Rulebook BOOK =
            Rulebook.compile(RulesReader.read(Run.RULES).rules(), Plugins.none());

    @Test
    void eachCommandPrintsWhatThePageShows(@TempDir Path folder) throws IOException, NoSuchAlgorithmException {
        Pem.writePair(folder.resolve("private.pem"), folder.resolve("public.pem"));
        List<Transcript> steps = Transcript.allIn(Checkout.text("docs/guides/disputes.md"));

        try (LedgerServer server = LedgerServer.overFights(List.of(fight("cheating"), fight("honest")), 0)) {
            String url = server.url().toString();
            Transcript matches = steps.get(1);
            // Only its headings, since the dates are those of the day on which the matches are sent.
            assertThat(Run.at(url, matches.arguments(folder)).rows())
                    .hasSameSizeAs(matches.lines())
                    .startsWith(matches.lines().get(0).replaceAll(" +", " "));
            assertThat(steps.subList(2, steps.size())).hasSize(6).allSatisfy(step -> {
                String printed = Run.at(url, step.arguments(folder)).text();
                step.assertShows(printed, folder);
            });
        }
    }

    private static Fight fight(String match) {
        String commands = Checkout.text("examples/arena/" + match + ".jsonl");
        return new MemoryFight(
                BOOK.model(),
                Played.of(BOOK, commands.lines().map(CommandJson::parse).toList())
                        .events());
    }
}
