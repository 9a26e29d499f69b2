package effectledger.formats;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.testkit.Checkout;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class FindingsPageTest {
    @Test
    void theManualListsEveryFindingAndRefusal() {
        Stream<String> names = Stream.concat(
                Stream.of(FindingKind.values()).map(FindingKind::text),
                Stream.of(RefusalReason.values()).map(RefusalReason::text));

        assertThat(Checkout.ROOT.resolve("docs/findings.md"))
                .content(UTF_8)
                .contains(names.map(name -> "`" + name + "`").toList());
    }
}
