package effectledger.cli;

import effectledger.cli.stack.Stack;
import effectledger.plumbing.settings.Settings;
import java.util.Map;

/** How another program reaches what {@code up} started: by the addresses on its ready line. */
public record Outside(Stack stack) {
    String kafka() {
        return after("kafka");
    }

    String registry() {
        return after("registry");
    }

    public Settings settings() {
        return Settings.of(Map.of("kafka.bootstrap.servers", kafka(), "serde.schema.registry.url", registry()));
    }

    private String after(String word) {
        return stack.readyLine().replaceFirst(".* " + word + " (\\S+) .*", "$1");
    }
}
