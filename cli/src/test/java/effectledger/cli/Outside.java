package effectledger.cli;

import effectledger.cli.stack.Stack;
import effectledger.plumbing.settings.Settings;
import java.util.Map;

/** How another program reaches what {@code up} started: by the addresses on its ready line. */
public record Outside(Stack stack) {
    String kafka() {
        return after("kafka", stack.readyLine());
    }

    String registry() {
        return stack.url() + "/registry";
    }

    public Settings settings() {
        return settingsOf(stack.readyLine());
    }

    static Settings settingsOf(String readyLine) {
        return Settings.of(Map.of(
                "kafka.bootstrap.servers",
                after("kafka", readyLine),
                "serde.schema.registry.url",
                after("registry", readyLine)));
    }

    private static String after(String word, String readyLine) {
        return readyLine.replaceFirst(".* " + word + " (\\S+) .*", "$1");
    }
}
