package effectledger.formats.rules;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.formats.scenario.ScenarioRunner;
import effectledger.testkit.Checkout;
import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Path;
import javax.tools.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Builds examples/plugin against the engine, as its README does, and runs its scenarios. */
class PluginExampleTest {
    private static final Path EXAMPLE = Checkout.ROOT.resolve("examples/plugin");

    @Test
    void itsScenariosPass(@TempDir Path classes) throws IOException {
        Path sources = EXAMPLE.resolve("src");
        int status = ToolProvider.getSystemJavaCompiler()
                .run(
                        null,
                        null,
                        null,
                        "-proc:none",
                        "-d",
                        classes.toString(),
                        sources.resolve("armory/Buckshot.java").toString(),
                        sources.resolve("armory/LayeredWards.java").toString());
        assertThat(status).isZero();

        Thread thread = Thread.currentThread();
        ClassLoader before = thread.getContextClassLoader();
        URL[] plugin = {classes.toUri().toURL(), sources.toUri().toURL()};
        try (URLClassLoader withPlugin = new URLClassLoader(plugin, before)) {
            thread.setContextClassLoader(withPlugin);
            assertThat(ScenarioRunner.run(EXAMPLE.resolve("scenario.yaml")))
                    .hasSize(2)
                    .allSatisfy(outcome -> assertThat(outcome.failures()).isEmpty());
        } finally {
            thread.setContextClassLoader(before);
        }
    }

    @Test
    void withoutThePluginItsRulesSayHowToInstallIt() {
        assertThat(Sample.errors(() -> RulesReader.read(EXAMPLE.resolve("rules.yaml"))))
                .hasSize(2)
                .allMatch(error -> error.contains("LEDGER_PLUGINS"));
    }
}
