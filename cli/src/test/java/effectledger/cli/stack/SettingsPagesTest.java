package effectledger.cli.stack;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.cli.manual.Page;
import effectledger.plumbing.settings.Settings;
import effectledger.server.Listener;
import java.io.IOException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Holds the manual's tables of settings to the code. */
class SettingsPagesTest {
    private static final List<String> KEYS =
            Stream.concat(Configuration.KEYS.stream(), Settings.KEYS.stream()).toList();
    private static final Pattern COMMA = Pattern.compile(", ");

    /** These are unset by default, or depend on the machine or on another setting. */
    private static final Pattern NO_FIXED_DEFAULT = Pattern.compile("(tokens|tls|archive\\.s3)\\..*|archive\\.(url|key)"
            + "|http\\.origins|advertised\\.host|state\\.dir|skip\\.schema\\.ids|topic\\.replication|threads");

    private static final Map<String, String> REQUIRED = Map.of(
            "LEDGER_KAFKA_BOOTSTRAP_SERVERS", "127.0.0.1:1",
            "LEDGER_SERDE_SCHEMA_REGISTRY_URL", "http://127.0.0.1:1",
            "LEDGER_STATE_DIR", "state",
            "LEDGER_ARCHIVE_URL", "archive");

    @TempDir
    Path folder;

    @Test
    void theyListExactlyTheSettingsThatThereAre() {
        assertThat(documentedDefaults().keySet())
                .filteredOn(key -> !key.matches("(kafka|serde)\\..*"))
                .containsExactlyInAnyOrderElementsOf(KEYS);
    }

    @Test
    void settingTheDefaultThatIsShownChangesNothing() throws Exception {
        Map<String, String> shown = documentedDefaults();
        Map<String, Object> usual = inForce("");

        for (String key : KEYS) {
            if (!NO_FIXED_DEFAULT.matcher(key).matches()) {
                String line = key + "=" + shown.get(key);
                assertThat(inForce(line)).as(line).isEqualTo(usual);
            }
        }
    }

    /** A row may have several settings, and a default may have a remark after it. */
    private static Map<String, String> documentedDefaults() {
        Map<String, String> defaults = new HashMap<>();
        Stream.of("docs/operations.md", "docs/archive.md", "docs/access.md")
                .map(Page::of)
                .flatMap(page ->
                        page.rows(heading -> String.join("|", heading).matches("setting\\|(default\\|.*|allows)")))
                .forEach(row -> {
                    List<String> keys = COMMA.splitAsStream(row.get(0)).toList();
                    List<String> values = COMMA.splitAsStream(row.get(1)).toList();
                    for (int i = 0; i < keys.size(); i++) {
                        defaults.put(
                                keys.get(i), i < values.size() ? values.get(i).replaceFirst(":? .*", "") : "");
                    }
                });
        return defaults;
    }

    /** What a server would run with, given this line. */
    private Map<String, Object> inForce(String line) throws IOException, ReflectiveOperationException {
        Configuration read = Configuration.read(Files.writeString(folder.resolve("ledger.properties"), line), REQUIRED);
        Listener listener = read.listener();
        Settings settings = read.settings(null);
        Map<String, Object> values = new TreeMap<>(Map.of(
                "roles", read.roles(), "host", listener.host(), "port", listener.port(), "quotas", listener.quotas()));
        for (Object holder : List.of(settings, settings.archive().orElseThrow())) {
            for (Method method : holder.getClass().getDeclaredMethods()) {
                if (method.getModifiers() == Modifier.PUBLIC && method.getParameterCount() == 0) {
                    values.put(method.getName(), method.invoke(holder));
                }
            }
        }
        values.remove("archive");
        return values;
    }
}
