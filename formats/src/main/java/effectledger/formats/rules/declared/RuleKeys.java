package effectledger.formats.rules.declared;

import java.util.List;

/** Each kind of map in a rules file, and its keys. Tests hold the editors' schema and the manual to this list. */
public enum RuleKeys {
    RULES("name version aggregation include tags curves setByCaller attributes archetypes executions effects"
            + " abilities gameChanges $schema"),
    INCLUDE("rules additions attributes curves tags bounds interpolation"),
    CURVE("keys interpolation"),
    CURVE_KEY("value interpolation arrive leave"),
    RANGE("min max"),
    ATTRIBUTE("base min max clamp keepRatio signalAtMin onMin hideFromModifiers penalties drains fills onPassed set"
            + " reported onMax"),
    ARCHETYPE("sets attributes tags abilities effects"),
    EXECUTION("let outputs effects calculation reported"),
    OUTPUT("attribute op value to"),
    CONDITIONAL("effect if to when level setByCaller"),
    EFFECT("extends duration period executeOnApplication onResume modifiers executions absorb executeOn tags"
            + " grantTags requireToApply requireOngoing removeWhen immuneTo immuneToSource removeEffects removeStacks"
            + " chance stacking onApply onExpire onRemove onEnd grantAbilities blockAbilities needsAbility cues"
            + " reported flight adjustable removeBySource maxDuration"),
    EXECUTION_USE("execution modifiers passedInTags effects"),
    CALCULATION_MODIFIER("attribute from variable op magnitude channel when"),
    MODIFIER("attribute op magnitude channel when"),
    MAGNITUDE("value curve attribute from snapshot use channel formula calculation setByCaller default coefficient"
            + " preAdd postAdd reported sourceFilter targetFilter"),
    SCALABLE("value curve"),
    ABSORB("attribute amount"),
    STACKING("by limit duration period expiry scale overflow"),
    OVERFLOW("effects deny clear"),
    BACKING("ability within"),
    FOLLOW_UP("effect to when level setByCaller"),
    CONDITION("source target"),
    QUERY("all any none"),
    ABILITY("tags require cost cooldown self target");

    @SuppressWarnings("ImmutableEnumChecker")
    private final List<String> keys;

    RuleKeys(String keys) {
        this.keys = List.of(keys.split(" "));
    }

    public List<String> keys() {
        return keys;
    }

    /** The key's position, in any letter case, or -1. */
    public int indexOf(String key) {
        int exact = keys.indexOf(key);
        for (int i = 0; exact < 0 && i < keys.size(); i++) {
            if (keys.get(i).equalsIgnoreCase(key)) {
                return i;
            }
        }
        return exact;
    }
}
