package effectledger.cli.stack;

import static effectledger.formats.source.Wording.quote;

import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.settings.Settings;
import effectledger.server.Listener;
import effectledger.server.access.Origins;
import effectledger.server.access.Right;
import effectledger.server.access.Tokens;
import effectledger.server.call.Quotas;
import effectledger.server.tls.Tls;
import effectledger.server.tls.TlsMode;
import java.net.InetAddress;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.config.SaslConfigs;
import org.apache.kafka.common.config.types.Password;
import org.apache.kafka.common.security.JaasContext;
import org.jspecify.annotations.Nullable;

/** The settings of {@code serve}. A bad one is a {@link BadSetup} that names it, and never shows a secret. */
final class Configuration {
    /** Those that are the instance's own, rather than its services'. */
    static final List<String> KEYS = List.of(
            "roles",
            "http.host",
            "http.port",
            "http.answer.seconds",
            "http.origins",
            "tls.certificate",
            "tls.key",
            "tls.ca",
            "tls.mode",
            "tokens.send",
            "tokens.publish",
            "tokens.read",
            "tokens.archive",
            "tokens.erase");

    private final Map<String, String> values;

    private Configuration(Map<String, String> values) {
        this.values = values;
    }

    static Configuration read(@Nullable Path file, Map<String, String> environment) {
        return new Configuration(SettingSources.read(file, environment));
    }

    Set<Role> roles() {
        Set<Role> roles = EnumSet.noneOf(Role.class);
        for (String word : list("roles")) {
            roles.add(Arrays.stream(Role.values())
                    .filter(role -> role.word().equalsIgnoreCase(word))
                    .findFirst()
                    .orElseThrow(() ->
                            new BadSetup("roles has " + quote(word) + ". The roles are processor, history and http.")));
        }
        return roles.isEmpty() ? EnumSet.allOf(Role.class) : roles;
    }

    Listener listener() {
        String host = values.getOrDefault("http.host", "127.0.0.1");
        int port = Ports.toListenOn("http.port", values.getOrDefault("http.port", Integer.toString(Ports.USUAL_HTTP)));
        try {
            return new Listener(
                    InetAddress.getByName(host),
                    port,
                    tokens(),
                    Origins.of("http.origins", list("http.origins")),
                    Listener.USUAL_IDLE_TIMEOUT,
                    quotas(),
                    tls());
        } catch (UnknownHostException e) {
            throw new BadSetup("http.host is " + quote(host) + ". Set it to an address of this machine, or 0.0.0.0.");
        }
    }

    /** Those of the services. {@code address} is what they advertise unless told otherwise. */
    Settings settings(@Nullable String address) {
        Map<String, String> theirs = new HashMap<>(values);
        theirs.keySet().removeAll(KEYS);
        if (address != null) {
            theirs.putIfAbsent("advertised.host", address);
        }
        checkLogin(theirs.get("kafka." + SaslConfigs.SASL_JAAS_CONFIG));
        return Settings.of(theirs);
    }

    private Quotas quotas() {
        Quotas usual = values.containsKey("plugin.timeout")
                ? Quotas.USUAL.withPluginTime(settings(null).pluginTimeout())
                : Quotas.USUAL;
        String seconds = values.get("http.answer.seconds");
        if (seconds == null) {
            return usual;
        }
        if (!seconds.matches("[1-9][0-9]{0,5}")) {
            throw new BadSetup(
                    "http.answer.seconds is " + quote(seconds) + ". Set it to a whole number from 1 to 999999.");
        }
        return usual.withAnswerTime(Duration.ofSeconds(Long.parseLong(seconds)));
    }

    private Tls tls() {
        TlsMode mode = tlsMode();
        if (mode == TlsMode.OFF) {
            return Tls.OFF;
        }
        Path certificate = file("tls.certificate");
        Path key = file("tls.key");
        if (certificate == null || key == null) {
            throw new BadSetup("TLS needs both tls.certificate and tls.key, each the path of a PEM file.");
        }
        return Tls.of(mode, certificate, key, file("tls.ca"));
    }

    private TlsMode tlsMode() {
        String word = values.getOrDefault("tls.mode", "");
        if (word.isEmpty()) {
            boolean wanted = values.entrySet().stream()
                    .anyMatch(setting -> setting.getKey().startsWith("tls.")
                            && !setting.getValue().isEmpty());
            return wanted ? TlsMode.REQUIRE : TlsMode.OFF;
        }
        return Arrays.stream(TlsMode.values())
                .filter(mode -> mode.name().equalsIgnoreCase(word))
                .findFirst()
                .orElseThrow(
                        () -> new BadSetup("tls.mode is " + quote(word) + ". Set it to off, accept, use or require."));
    }

    private @Nullable Path file(String key) {
        String path = values.getOrDefault(key, "");
        // A message about the path would put the key in the log.
        if (path.contains("-----BEGIN")) {
            throw new BadSetup(key + " must be the path of a file, not what is in it.");
        }
        return path.isEmpty() ? null : Path.of(path);
    }

    private Tokens tokens() {
        Map<Right, List<String>> byRight = new EnumMap<>(Right.class);
        for (Right right : Right.values()) {
            byRight.put(right, list(right.setting()));
        }
        return new Tokens(byRight);
    }

    private List<String> list(String key) {
        return Arrays.stream(values.getOrDefault(key, "").split(","))
                .map(String::strip)
                .filter(item -> !item.isEmpty())
                .toList();
    }

    /** Kafka's own message for a slip here quotes the word it stumbled on, which is often part of the password. */
    private static void checkLogin(@Nullable String login) {
        try {
            if (login != null) {
                JaasContext.loadClientContext(Map.of(SaslConfigs.SASL_JAAS_CONFIG, new Password(login)));
            }
        } catch (IllegalArgumentException | KafkaException e) {
            throw new BadSetup("kafka.sasl.jaas.config cannot be read. Its form is: LoginModuleClass required"
                    + " username=\"...\" password=\"...\"; with the quotes and the semicolon.");
        }
    }
}
