package effectledger.cli.manual;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Reads the meters' names from the source, since no one running server has them all. */
class MetricsTest {
    private static final Pattern REGISTERED =
            Pattern.compile("(?:builder|counter|timer)\\(\\s*(?:meters,\\s*)?\"(ledger\\.[a-z.]+)\"");
    private static final Pattern NAMED = Pattern.compile("`(ledger_[a-z_]+)");

    @Test
    void theManualNamesExactlyTheMetricsThatThereAre() {
        List<String> registered = bare(SourceFiles.find(REGISTERED, SourceFiles.named(".*/src/main/java/.*\\.java")));

        assertThat(bare(SourceFiles.find(NAMED, SourceFiles.named("docs/(?!architecture).*\\.md"))))
                .isNotEmpty()
                .hasSameElementsAs(registered);
    }

    /** Without the endings that Prometheus adds for a meter's kind and unit. */
    private static List<String> bare(Stream<String> names) {
        return names.map(name -> name.replace('.', '_').replaceFirst("(_seconds|_bytes)?(_total)?$", ""))
                .toList();
    }
}
