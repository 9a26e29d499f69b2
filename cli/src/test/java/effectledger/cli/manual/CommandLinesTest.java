package effectledger.cli.manual;

import static java.util.stream.Collectors.toSet;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.cli.LedgerCommand;
import effectledger.cli.terminal.Session;
import effectledger.cli.terminal.Terminal;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.junit.jupiter.api.Test;
import picocli.CommandLine;
import picocli.CommandLine.ParameterException;

/** Holds the commands and options that any page shows to the parser. Nothing is run. */
class CommandLinesTest {
    private static final CommandLine LEDGER = LedgerCommand.parser(new Session(
            new Terminal(OutputStream.nullOutputStream(), OutputStream.nullOutputStream(), false), Map.of()));
    private static final Pattern CALL =
            Pattern.compile("(?m)^ *(?:\\$ )?(?:\\w+=\\S+ )*(?:\\S*/)?ledger ((?:\"[^\"]*\"|'[^']*'|[^\n#|>&;])+)");
    private static final Pattern WORD = Pattern.compile("\"[^\"]*\"|'[^']*'|\\S+");
    private static final Pattern OPTION = Pattern.compile("--[a-z][a-z-]*");

    /** The options that stand alone there are those of {@code benchmarks/run}. */
    private static final Path PERFORMANCE = Path.of("docs/performance.md");

    @Test
    void everyCommandLineInABlockParses() {
        assertEach(CommandLinesTest::calls, CommandLinesTest::parses);
    }

    /** Such as {@code ledger verify --all}, or {@code state FIGHT [--at T]}. */
    @Test
    void everyCommandInASentenceOrTableHasTheOptionsShown() {
        assertEach(
                page -> spans(page).filter(span -> span.matches("(\\./)?ledger [a-z-].*") || beginsWithACommand(span)),
                span -> {
                    List<String> words = matches(WORD, span.replaceFirst("^(\\./)?ledger ", ""));
                    CommandLine command = commandOf(LEDGER, words);
                    return (command.getParent() != null || words.get(0).startsWith("--"))
                            && optionsOf(command).toList().containsAll(matches(OPTION, span));
                });
    }

    @Test
    void everyOptionThatStandsAloneBelongsToSomeCommand() {
        Set<String> known =
                andBelow(LEDGER).flatMap(CommandLinesTest::optionsOf).collect(toSet());

        assertEach(
                page -> spans(page)
                        .filter(span -> span.startsWith("--") && !page.path().equals(PERFORMANCE))
                        .flatMap(span -> matches(OPTION, span).stream()),
                known::contains);
    }

    private static void assertEach(Function<Page, Stream<String>> shown, Predicate<String> isRight) {
        assertThat(Page.ALL.stream().flatMap(shown)).isNotEmpty();
        assertThat(Page.ALL.stream()
                        .flatMap(page ->
                                shown.apply(page).filter(isRight.negate()).map(wrong -> page.path() + ": " + wrong)))
                .isEmpty();
    }

    private static Stream<String> calls(Page page) {
        return page.all(FencedCodeBlock.class)
                .flatMap(block -> CALL.matcher(block.getLiteral().replace("\\\n", ""))
                        .results()
                        .filter(call -> "sh".equals(block.getInfo())
                                || call.group().strip().startsWith("$ ")))
                .map(call -> call.group(1));
    }

    private static boolean parses(String call) {
        try {
            LEDGER.parseArgs(matches(WORD, call).toArray(String[]::new));
            return true;
        } catch (ParameterException e) {
            return false;
        }
    }

    private static Stream<String> spans(Page page) {
        return page.all(Code.class).map(Code::getLiteral);
    }

    private static boolean beginsWithACommand(String span) {
        return LEDGER.getSubcommands().containsKey(span.replaceFirst(" .*", ""));
    }

    private static CommandLine commandOf(CommandLine parent, List<String> words) {
        CommandLine child = words.isEmpty() ? null : parent.getSubcommands().get(words.get(0));
        return child == null ? parent : commandOf(child, words.subList(1, words.size()));
    }

    private static Stream<CommandLine> andBelow(CommandLine command) {
        return Stream.concat(
                Stream.of(command), command.getSubcommands().values().stream().flatMap(CommandLinesTest::andBelow));
    }

    private static Stream<String> optionsOf(CommandLine command) {
        return Stream.concat(
                command.getCommandSpec().optionsMap().keySet().stream(),
                command.getCommandSpec().negatedOptionsMap().keySet().stream());
    }

    private static List<String> matches(Pattern pattern, String text) {
        return pattern.matcher(text).results().map(MatchResult::group).toList();
    }
}
