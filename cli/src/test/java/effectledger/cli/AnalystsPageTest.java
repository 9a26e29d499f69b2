package effectledger.cli;

import static effectledger.cli.SharedLedger.online;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows docs/guides/analysts.md, and then strays from it. */
class AnalystsPageTest {
    private static final Pattern COMMAND =
            Pattern.compile("(?m)^(\\$ )?ledger (?!up )(.*)\n((?:(?!\\$ |```|ledger ).*\n)*)");
    private static final Pattern WORD = Pattern.compile("\"([^\"]*)\"|\\S+");
    private static final Path PATCH = Checkout.ARENA.resolve("patch.yaml");

    @TempDir
    static Path folder;

    private static final Map<MatchResult, Run> RUNS = new LinkedHashMap<>();

    @BeforeAll
    static void followThePage() {
        COMMAND.matcher(Checkout.text("docs/guides/analysts.md"))
                .results()
                .forEach(command -> RUNS.put(command, online(arguments(command.group(2)))));
    }

    @Test
    void eachCommandPrintsWhatThePageShows() {
        assertThat(RUNS).hasSize(10).allSatisfy((command, run) -> {
            String printed = run.text().replace(PATCH.toString(), "examples/arena/patch.yaml");
            if (command.group(1) != null) {
                assertThat(printed).as(command.group(2)).isEqualToNormalizingNewlines(command.group(3));
            }
        });
    }

    @Test
    void thePageHasABarForEachGroupAndNoScript() {
        assertThat(folder.resolve("week.html"))
                .content(UTF_8)
                .contains(
                        "8 matches by map",
                        "Damage per match, by effect",
                        "<rect class=\"series-0\"",
                        "<rect class=\"series-1\"")
                .doesNotContain("<script");
    }

    @Test
    void aFolderKeepsToOneVersionOfEventsAndGainsNothingTwice() {
        Path was = folder.resolve("was");
        Path patched = folder.resolve("patched");

        assertThat(online("export", "--parquet", was, "week-1", "--rules", PATCH)
                        .exits(2)
                        .err())
                .contains("holds matches as they were");
        assertThat(online("export", "--parquet", patched, "week-1").exits(2).err())
                .contains("would have been under the rules");
        assertThat(online("export", "--parquet", patched, "week-1", "--rules", PATCH)
                        .text())
                .contains("1 match had nothing new");
        assertThat(online("sql", "from hits", was, "--rules", PATCH).exits(2).err())
                .contains("Tables cannot be run again");
    }

    @Test
    void aQuerySaysWhenThePatchRefusesCommands() {
        Path otherGame = Checkout.ROOT.resolve("examples/shootout/rules.yaml");

        assertThat(online("sql", "from hits", "week-1", "--rules", otherGame)
                        .exits(0)
                        .err())
                .containsPattern("The patch refuses \\d+ more commands");
    }

    @Test
    void aReportSaysWhichMatchesAreOpenOrHadNoRules() throws IOException {
        Path commands = Files.writeString(folder.resolve("open.jsonl"), """
                {"type":"start","authority":"game"}
                {"type":"spawn","actor":"orc","attributes":{"Health":100}}
                """);
        Path open = folder.resolve("open.fight");
        Path page = folder.resolve("open.html");
        Run.ledger("run", commands, "--out", open).exits(0);
        String[] caveats = {"include 1 match still open", "Findings leave out 1 match recorded with no rules"};

        assertThat(online("report", "week-1", open, "--by", "rules-version").text())
                .contains(caveats)
                .containsPattern("(?m)^no rules .* unknown$");
        online("report", "week-1", open, "--html", page).exits(0);
        assertThat(page).content(UTF_8).contains(caveats);
    }

    @Test
    void aReportGroupsByRulesAndNamesTheKeysThatThereAre() {
        Path rematch = folder.resolve("rematch.fight");
        Run.ledger("run", Checkout.ARENA.resolve("duel.jsonl"), "--rules", PATCH, "--out", rematch)
                .exits(0);

        assertThat(online("report", "week-1", "week-2", rematch, "--by", "rules-version", "--json")
                        .json()
                        .list("groups"))
                .map(group -> group.text("value") + ": " + group.count("matches"))
                .containsExactly("arena 1.0: 2", "arena 1.1: 1");
        assertThat(online("report", "week-1", "--by", "mode").exits(2).err()).contains("one of: rules-version, map.");
        assertThat(online("report", "week-1", "week-2", "--from", 3).exits(2).err())
                .contains("--since");
        assertThat(online("what-if", "--player", "nobody at all", "--rules", PATCH)
                        .exits(2)
                        .err())
                .contains("No match on the server fits those filters.");
    }

    /** What a shell would pass on, had it the examples and the page's own files in one folder. */
    private static Object[] arguments(String line) {
        return WORD.matcher(line)
                .results()
                .map(word -> {
                    if (word.group(1) != null) {
                        return word.group(1)
                                .replaceAll("'(?=was/|patched/)", Matcher.quoteReplacement("'" + folder + "/"));
                    }
                    String plain = word.group();
                    return plain.startsWith("examples/")
                            ? Checkout.ROOT.resolve(plain)
                            : plain.matches("was|patched|week.html") ? folder.resolve(plain) : plain;
                })
                .toArray();
    }
}
