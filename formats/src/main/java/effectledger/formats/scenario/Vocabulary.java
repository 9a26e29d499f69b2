package effectledger.formats.scenario;

import static effectledger.formats.source.Wording.quote;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.formats.source.BadInput;
import effectledger.formats.source.Place;
import effectledger.formats.source.Wording;
import effectledger.formats.source.YamlNode;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.Command;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Rules;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** The names that a step may ask about. A misspelt one would count 0, and so pass by mistake. */
final class Vocabulary {
    /** Stands for the findings of every kind together. */
    static final String ALL_FINDINGS = "all";

    private static final Map<String, String> FINDINGS =
            index(Stream.concat(Stream.of(FindingKind.values()).map(FindingKind::text), Stream.of(ALL_FINDINGS)));
    private static final Map<String, String> REFUSALS =
            index(Stream.of(RefusalReason.values()).map(RefusalReason::text));

    private static final Map<String, String> HIT_FIGURES = index(HitTotals.FIGURES.stream());

    private final Map<String, String> attributes;
    private final Map<String, String> effects;

    private final boolean recorded;

    Vocabulary(Rules rules, boolean recorded) {
        this.recorded = recorded;
        attributes = index(rules.getAttributes().stream().map(AttributeRule::getName));
        effects = index(rules.getEffects().stream().map(EffectRule::getName));
    }

    /** A recorded match declares nothing, so a step may ask about whatever an earlier one named. */
    void learnFrom(Command command) {
        if (!recorded) {
            return;
        }
        command.getAttributes().keySet().forEach(name -> attributes.putIfAbsent(name, name));
        if (command.getChanges() != null) {
            command.getChanges()
                    .forEach(change -> attributes.putIfAbsent(change.getAttribute(), change.getAttribute()));
        }
        if (command.getEffect() != null) {
            effects.putIfAbsent(command.getEffect(), command.getEffect());
        }
        if (command.getEffects() != null) {
            command.getEffects().forEach(listed -> effects.putIfAbsent(listed.getEffect(), listed.getEffect()));
        }
    }

    /** The entry's key as it was declared, or {@link BadInput}. Tags, signals and cues need no declaration. */
    String resolve(Measure measure, Entry entry) {
        return switch (measure) {
            case BASE, CURRENT -> declared(attributes, "an attribute", entry.key(), entry.place());
            case STACKS, REMAINING, EXECUTIONS -> declared(effects, "an effect", entry.key(), entry.place());
            case FINDINGS -> declared(FINDINGS, "a kind of finding", entry.key(), entry.place());
            case TAKEN -> declared(HIT_FIGURES, "a figure of a hit", entry.key(), entry.place());
            case TAGS, SIGNALS, CUES -> entry.key();
        };
    }

    /** The reason that a step's {@code refused} gives. */
    static String refusal(YamlNode reason) {
        return declared(REFUSALS, "a reason for a refusal", ScenarioNodes.text(reason, "\"refused\""), reason.place());
    }

    private static String declared(Map<String, String> names, String what, String typed, Place place) {
        String name = names.get(typed);
        if (name == null) {
            throw new BadInput(
                    place, quote(typed) + " is not " + what + "." + Wording.nearMissOrChoices(typed, names.values()));
        }
        return name;
    }

    private static Map<String, String> index(Stream<String> names) {
        Map<String, String> index = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
        names.forEach(name -> index.put(name, name));
        return index;
    }
}
