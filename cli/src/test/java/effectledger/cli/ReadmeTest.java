package effectledger.cli;

import static effectledger.cli.Run.ledger;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs the commands of the README and the tutorial as they are written there. ProcessTest runs the demo. */
class ReadmeTest {
    private static final String TUTORIAL = Checkout.text("docs/tutorial.md");
    private static final int SERVER_STEP = TUTORIAL.indexOf("## 5. Send it to a server");
    private static final Path SHOOTOUT = Checkout.ROOT.resolve("examples/shootout");

    /** Stands for the checkout, so that what the commands write stays out of it. */
    @TempDir
    Path folder;

    @BeforeEach
    void linkTheExamples() throws IOException {
        Files.createSymbolicLink(folder.resolve("examples"), SHOOTOUT.getParent());
    }

    @Test
    void theTutorialFindsTheCheatWithNoServer() throws Exception {
        assertThat(follow(TUTORIAL.substring(0, SERVER_STEP), Run::ledger)).isEqualTo(5);
    }

    @Test
    @Tag("broker")
    void theTutorialEndsOnAServerAndTheReadmeAsksIt() throws Exception {
        Function<Object[], Run> withServer = words -> Run.with(Map.of("LEDGER_URL", SharedLedger.url()), words);

        assertThat(follow(TUTORIAL.substring(SERVER_STEP), withServer)).isEqualTo(5);
        assertThat(follow(Checkout.text("README.md"), withServer)).isEqualTo(1);
    }

    @Test
    void whatTheTutorialQuotesIsInTheExample() {
        assertThat(SHOOTOUT.resolve("shootout.jsonl"))
                .content()
                .startsWith(blocks(TUTORIAL, "json").get(0));
        assertThat(SHOOTOUT.resolve("rules.yaml"))
                .content()
                .contains(blocks(TUTORIAL, "yaml").get(0));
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

    /** Runs each command of the console blocks, and holds it to the lines under it. Returns how many there were. */
    private int follow(String page, Function<Object[], Run> ledger) throws IOException, InterruptedException {
        List<Transcript> steps = Transcript.allIn(page);
        for (Transcript step : steps) {
            String command = step.command();
            if (!command.startsWith("./ledger ")) {
                Process shell = new ProcessBuilder("sh", "-c", command)
                        .directory(folder.toFile())
                        .start();
                assertThat(shell.waitFor()).as(command).isZero();
                continue;
            }
            boolean checkFails =
                    command.contains(" audit ") || step.lines().get(0).startsWith("FAILED");
            String printed = ledger.apply(step.arguments(folder))
                    .exits(checkFails ? 1 : 0)
                    .out();
            step.assertShows(printed, folder);
        }
        return steps.size();
    }

    private static List<String> blocks(String page, String language) {
        return Pattern.compile("(?s)```" + language + "\n(.*?)```")
                .matcher(page)
                .results()
                .map(block -> block.group(1))
                .toList();
    }
}
