package effectledger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.state.SemanticsDifference;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReleasedSemanticsTest {
    @ParameterizedTest
    @CsvSource({"V1, 0", "V2, 9"})
    void aReleasedVersionGainsNoDifference(Semantics released, int differences) {
        assertThat(Stream.of(SemanticsDifference.values()).filter(difference -> difference.isIn(released)))
                .as("A new difference needs a new version of the semantics")
                .hasSize(differences);
    }
}
