package effectledger.formats.scenario;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.DynamicContainer.dynamicContainer;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import effectledger.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicNode;
import org.junit.jupiter.api.TestFactory;

/** The engine's specification: every file in scenarios/. */
class ScenariosTest {
    @TestFactory
    Stream<DynamicNode> everyScenarioPasses() throws IOException {
        List<Path> files = Checkout.scenarios();
        assertThat(files).isNotEmpty();
        return files.stream()
                .map(file -> dynamicContainer(
                        file.getFileName().toString(),
                        ScenarioReader.read(file).stream().map(ScenariosTest::test)));
    }

    private static DynamicNode test(Scenario scenario) {
        return dynamicTest(
                scenario.name(),
                () -> assertThat(ScenarioRunner.run(scenario).failures()).isEmpty());
    }
}
