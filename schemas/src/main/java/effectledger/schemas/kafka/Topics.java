package effectledger.schemas.kafka;

import java.util.List;
import java.util.regex.Pattern;

/**
 * The names of one ledger's topics.
 *
 * @param prefix what every name starts with, its separator included, such as {@code "ledger."}
 */
public record Topics(String prefix) {
    // Kafka allows 249 characters, and Streams derives longer names from these.
    private static final Pattern LEGAL_PREFIX = Pattern.compile("[A-Za-z0-9._-]{0,128}");

    /** The topics under {@code ledger.}. */
    public static final Topics DEFAULT = new Topics("ledger.");

    public Topics {
        if (!LEGAL_PREFIX.matcher(prefix).matches()) {
            throw new IllegalArgumentException("The topic prefix \"" + prefix
                    + "\" is not one that Kafka allows. Use up to 128 letters, digits, '.', '_' and '-'.");
        }
    }

    /** The registry's subject for the values of a topic. */
    public static String subject(String topic) {
        return topic + "-value";
    }

    public String commands() {
        return prefix + "commands";
    }

    public String rules() {
        return prefix + "rules";
    }

    public String events() {
        return prefix + "events";
    }

    public String attributes() {
        return prefix + "attributes";
    }

    public String matches() {
        return prefix + "matches";
    }

    public String signals() {
        return prefix + "signals";
    }

    public String findings() {
        return prefix + "findings";
    }

    public String results() {
        return prefix + "results";
    }

    public String players() {
        return prefix + "players";
    }

    public String rejects() {
        return prefix + "rejects";
    }

    public List<String> all() {
        return List.of(
                commands(),
                rules(),
                events(),
                attributes(),
                matches(),
                signals(),
                findings(),
                rejects(),
                results(),
                players());
    }
}
