package effectledger.projections;

import effectledger.formats.rules.RulesReader;
import effectledger.schemas.Rules;
import effectledger.testkit.TestStack;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/** Settings for a ledger of its own on the shared broker. */
public final class TestSettings {
    private TestSettings() {}

    public static Map<String, String> fresh() {
        TestStack stack = TestStack.shared();
        return new HashMap<>(Map.of(
                "kafka.bootstrap.servers", stack.bootstrapServers(),
                "serde.schema.registry.url", stack.registryUrl(),
                "topic.prefix", stack.freshTopics().prefix(),
                "topic.partitions", "2"));
    }

    /** The rules of the arena example. */
    public static Rules arena() {
        return RulesReader.read(example("rules.yaml")).rules();
    }

    public static Path example(String file) {
        return Path.of(System.getProperty("effectledger.root"), "examples", "arena", file);
    }
}
