package effectledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Follows the guides for game programmers and designers, as far as they need no server. */
class FirstStepsTest {
    private static final Pattern FILE = Pattern.compile("(?s)Save\\sthis\\sas\\s`([^`]+)`[^`]*```\\w+\n(.*?)```");

    @TempDir
    Path folder;

    @Test
    void aGameProgrammersFirstMatchPrintsWhatIsShown() throws IOException {
        String page = Checkout.text("docs/guides/game-programmers.md");

        assertThat(follow(page.substring(0, page.indexOf("## 4.")))).isOne();
    }

    @Test
    void aDesignersRulesPrintWhatIsShownBeforeAndAfterTheChange() throws IOException {
        String[] parts = Checkout.text("docs/guides/designers.md").split("## 6\\.", -1);
        Path rules = folder.resolve("dungeon.yaml");

        assertThat(follow(parts[0])).isEqualTo(5);
        Files.writeString(rules, Files.readString(rules).replace("magnitude: 1.5", "magnitude: 3"));
        assertThat(follow(parts[1])).isEqualTo(2);
    }

    /** Saves the files that the text shows, runs its commands, and returns how many those were. */
    private int follow(String text) throws IOException {
        for (MatchResult file : FILE.matcher(text).results().toList()) {
            Files.writeString(folder.resolve(file.group(1)), file.group(2));
        }
        List<Transcript> steps = Transcript.allIn(text);
        steps.forEach(
                step -> step.assertShows(Run.ledger(step.arguments(folder)).out(), folder));
        return steps.size();
    }
}
