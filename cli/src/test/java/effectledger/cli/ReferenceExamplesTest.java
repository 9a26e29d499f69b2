package effectledger.cli;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Runs the examples of the reference pages that need no server. */
class ReferenceExamplesTest {
    @ParameterizedTest
    @ValueSource(strings = {"audit", "cli", "events", "reports", "tables", "what-if"})
    void eachCommandPrintsWhatThePageShows(String page, @TempDir Path folder) throws IOException {
        Files.createSymbolicLink(folder.resolve("examples"), Checkout.ROOT.resolve("examples"));

        assertThat(Transcript.allIn(Checkout.text("docs/" + page + ".md")))
                .isNotEmpty()
                .allSatisfy(step ->
                        step.assertShows(Run.ledger(step.arguments(folder)).out(), folder));
    }
}
