package effectledger.cli;

import static effectledger.cli.Run.ledger;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.cli.terminal.Session;
import effectledger.cli.terminal.Terminal;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class UsageTest {
    private static final Pattern WORD = Pattern.compile("'[^']*'|\"[^\"]*\"|\\S+");

    static Set<String> commands() {
        return parser().getSubcommands().keySet();
    }

    @ParameterizedTest
    @MethodSource("commands")
    void everyCommandHasExamplesThatParseAndIsInTheManual(String command) throws IOException {
        String help = ledger(command, "--help").text();
        assertThat(help.lines()).allMatch(line -> line.length() <= 80);
        List<String> examples =
                help.substring(help.indexOf("Examples:")).lines().skip(1).toList();
        assertThat(examples).isNotEmpty().allMatch(example -> example.contains("ledger "));
        examples.stream().filter(example -> example.startsWith("  ledger ")).forEach(example -> {
            String line = example.replaceFirst("^  ledger ", "").replaceFirst(" {2}.*", "");
            parser().parseArgs(WORD.matcher(line)
                    .results()
                    .map(word -> word.group())
                    .toArray(String[]::new));
        });
        assertThat(Files.readString(Checkout.ROOT.resolve("docs/cli.md"))).contains("| `" + command);
    }

    @Test
    void noArgumentsShowTheCommandsAndFail() {
        assertThat(ledger().exits(2).err()).contains(commands());
    }

    @Test
    void aMisspeltCommandOrOptionGetsASuggestion() {
        assertThat(ledger("verfy", "m1").exits(2).err()).contains("Did you mean", "verify");
        assertThat(ledger("state", "m1", "--actr", "orc").exits(2).err()).contains("--actor", "ledger state --help");
    }

    @Test
    void completionKnowsEveryCommandAndItsOptions() {
        assertThat(ledger("completion").text()).contains(commands()).contains("--expect-hash");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            up --port 70000                      | --port must be from 1 to 65535
            matches --url localhost:8080         | must look like http://127.0.0.1:8080
            matches --limit 0                    | --limit must be 1 or more
            what-if duel.fight                   | Say what to change
            export duel.fight                    | Give one FIGHT with --out
            sql select --csv --json              | not both
            state absent.fight                   | absent.fight
            check absent.yaml                    | absent.yaml: there is no such file
            run absent.jsonl                     | absent.jsonl: there is no such file
            verify m1 --key studio.pub           | Only a fight file has a signature
            """)
    void aMistakeIsNamedAndExitsWithTwo(String line, String message) {
        Run run = ledger((Object[]) line.split(" ")).exits(2);
        assertThat(run.err()).contains(message);
        assertThat(run.out()).isEmpty();
    }

    private static CommandLine parser() {
        OutputStream nowhere = OutputStream.nullOutputStream();
        return LedgerCommand.parser(new Session(new Terminal(nowhere, nowhere, false), Map.of()));
    }
}
