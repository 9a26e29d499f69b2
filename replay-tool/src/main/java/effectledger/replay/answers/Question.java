package effectledger.replay.answers;

import java.util.List;
import java.util.Locale;
import java.util.Set;

/** What can be asked of one fight, and the parameters that each question takes. */
public enum Question {
    STATUS(),
    STATE("at", "seq", "actor"),
    EVENTS("from", "to", "actor", "type", "after", "back", "limit"),
    COMMANDS("from-seq", "to-seq"),
    DIGEST("from-seq", "to-seq"),
    EXPLAIN("actor", "attribute", "at", "seq", "rules"),
    REPORT("from", "to", "credit"),
    VERIFY("expect-hash"),
    CHECKS("from", "to", "outcome", "effect", "after", "limit", "rules"),
    WHAT_IF("without", "rules", "limit"),
    TIMELINE("from", "to", "actor", "attribute", "pixels", "skip-lanes", "budget", "without", "rules");

    @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
    private final List<String> parameters;

    Question(String... parameters) {
        this.parameters = List.of(parameters);
    }

    /** The last segment of its path under a match. */
    public String route() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    public List<String> parameters() {
        return parameters;
    }

    /** Whether the answer is any number of JSON documents rather than exactly one. */
    public boolean isList() {
        return this == EVENTS || this == COMMANDS;
    }

    /** Whether answering may run commands again, and so call plug-ins. */
    public boolean runsCommands() {
        return Set.of(EXPLAIN, REPORT, VERIFY, CHECKS, WHAT_IF, TIMELINE).contains(this);
    }
}
