package effectledger.formats.scenario;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.source.BadInput;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Rules;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The names that an {@code expect} step may ask about. A misspelt one would count 0, and so pass by mistake. */
final class Vocabulary {
    private static final Map<String, String> FINDINGS = index(Stream.of(
            "cycle",
            "early-expiry",
            "early-tick",
            "gap",
            "illegal-ability",
            "late-tick",
            "loop",
            "mismatch",
            "missing-set-by-caller",
            "not-finite",
            "out-of-range",
            "overdue",
            "plugin-failed",
            "skipped-cost",
            "time-reversed",
            "unbacked-effect"));

    private final Map<String, String> attributes;
    private final Map<String, String> effects;

    Vocabulary(Rules rules) {
        attributes = index(rules.getAttributes().stream().map(AttributeRule::getName));
        effects = index(rules.getEffects().stream().map(EffectRule::getName));
    }

    /** The entry's key as it was declared, or {@link BadInput}. Tags, signals and cues need no declaration. */
    String resolve(Measure measure, Entry entry) {
        return switch (measure) {
            case BASE, CURRENT -> declared(attributes, "an attribute", entry);
            case STACKS, REMAINING, EXECUTIONS -> declared(effects, "an effect", entry);
            case FINDINGS -> declared(FINDINGS, "a kind of finding", entry);
            case TAGS, SIGNALS, CUES -> entry.key();
        };
    }

    private static String declared(Map<String, String> names, String what, Entry entry) {
        String name = names.get(entry.key());
        if (name == null) {
            throw new BadInput(
                    entry.place(), quote(entry.key()) + " is not " + what + "." + Nodes.fix(entry.key(), names.values()));
        }
        return name;
    }

    private static Map<String, String> index(Stream<String> names) {
        Map<String, String> index = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        names.forEach(name -> index.put(name, name));
        return index;
    }
}
