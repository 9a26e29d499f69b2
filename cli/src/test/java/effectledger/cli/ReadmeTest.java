package effectledger.cli;

import static effectledger.cli.Run.ledger;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the README's commands as they are written there. ProcessTest runs the demo. */
class ReadmeTest {
    private static final String README = Checkout.text("README.md");
    private static final Path SHOOTOUT = Checkout.ROOT.resolve("examples/shootout");

    @TempDir
    Path folder;

    @Test
    void eachCommandPrintsWhatIsShownUnderIt() {
        assertThat(blocks(README, "console")).hasSize(3).allSatisfy(block -> {
            String command = block.lines().findFirst().orElseThrow();
            Run run = ledger(arguments(command)).exits(command.contains(" audit ") ? 1 : 0);
            assertThat(run.out().lines())
                    .containsSubsequence(block.lines()
                            .skip(1)
                            .filter(line -> !line.equals("..."))
                            .toList());
        });
    }

    @Test
    void whatItQuotesIsInTheExample() {
        assertThat(SHOOTOUT.resolve("shootout.jsonl"))
                .content()
                .contains(blocks(README, "json").get(0));
        assertThat(SHOOTOUT.resolve("rules.yaml"))
                .content()
                .contains(blocks(README, "yaml").get(0));
    }

    @Test
    void theExamplesFurtherRulesCoverTheWholeFight() throws IOException {
        String more =
                blocks(Files.readString(SHOOTOUT.resolve("README.md")), "yaml").get(0);
        Path rules = Files.writeString(
                folder.resolve("rules.yaml"), Files.readString(SHOOTOUT.resolve("rules.yaml")) + more);

        assertThat(ledger("audit", SHOOTOUT.resolve("shootout.jsonl"), "--rules", rules)
                        .exits(1)
                        .out())
                .contains("(100%)", "3 findings");
    }

    @Test
    @Tag("broker")
    void theDisputeIsSettledOnAServer() {
        SharedLedger.online("send", Checkout.ARENA.resolve("cheating.jsonl"), "--rules", Run.RULES)
                .exits(0);
        String dispute = blocks(README.substring(README.indexOf("While the demo runs")), "sh")
                .get(0);

        assertThat(dispute.lines()).hasSize(4).allSatisfy(command -> assertThat(
                        SharedLedger.online(arguments(command)).text())
                .isNotBlank());
    }

    private static List<String> blocks(String page, String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .toList();
    }

    /** Examples are read from the checkout, and fight files kept out of it. */
    private Object[] arguments(String command) {
        return Stream.of(command.replaceAll("^(\\$ )?\\./ledger | *#.*", "").split(" +"))
                .map(word -> word.startsWith("examples/")
                        ? Checkout.ROOT.resolve(word)
                        : word.endsWith(".fight") ? folder.resolve(word) : word)
                .toArray();
    }
}
