package effectledger.formats.wow;

import effectledger.formats.json.Json;
import effectledger.formats.wow.Line.Spell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** The rules of one log: a fixed model of health, and an effect or ability for each spell as the log meets it. */
final class WowRules {
    static final String HEALTH = "Health";
    static final String MAX_HEALTH = "MaxHealth";
    static final String HEALTH_PERCENT = "HealthPercent";
    static final String DIED = "Died";

    private static final String MODEL = """
            # Written by "ledger import wow", for the command files beside it.
            aggregation: unreal
            attributes:
              MaxHealth: {base: 1, set: Measured}
              Health: {base: 1, min: 0, max: MaxHealth, keepRatio: true, set: Measured}
              # For a unit whose health the log does not give in points: healing less damage, and any percentage.
              NetHealth: {set: Unmeasured}
              HealthPercent: {base: 100, min: 0, set: Unmeasured}
              Damage: {drains: [Health, NetHealth]}
              Healing: {fills: [Health, NetHealth]}
            archetypes:
              Player: {sets: [Measured]}
              Pet: {sets: [Measured]}
              Creature: {sets: [Measured]}
              UnmeasuredPlayer: {sets: [Unmeasured]}
              UnmeasuredPet: {sets: [Unmeasured]}
              UnmeasuredCreature: {sets: [Unmeasured]}
            effects:
              Died:
                modifiers:
                  - {attribute: Health, op: Override, magnitude: 0}
                  - {attribute: HealthPercent, op: Override, magnitude: 0}
            """;

    /** An effect of these rules. */
    static final class Effect {
        private final String name;
        private final String tag;
        private final boolean lasting;
        private boolean damages;
        private boolean heals;

        private Effect(String name, String tag, boolean lasting) {
            this.name = name;
            this.tag = tag;
            this.lasting = lasting;
        }

        String name() {
            return name;
        }

        /** Lets it carry such a hit, and returns the SetByCaller key of the amount. */
        String carry(Line.Hit hit) {
            heals |= hit.heals();
            damages |= !hit.heals();
            return hit.heals() ? "Data.Healing" : "Data.Damage";
        }
    }

    private record AuraKey(long spell, boolean harmful) {}

    private final Map<String, Effect> effects = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<String, String> abilities = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Map<AuraKey, Effect> auras = new HashMap<>();

    static String archetype(String kind, boolean measured) {
        return measured ? kind : "Unmeasured" + kind;
    }

    /** The first line of the rules' text. */
    static String nameLine(String name) {
        return "name: " + name;
    }

    /** The instant effect of a hit. Spells of one name share it, as they share a row of a damage meter. */
    Effect instant(Line.Hit hit) {
        String name = hit.spell().name() + (hit.heals() ? " (heal)" : "");
        while (name.equalsIgnoreCase(DIED) || (effects.containsKey(name) && effects.get(name).lasting)) {
            name += "'";
        }
        return effects.computeIfAbsent(name, free -> new Effect(free, hit.heals() ? "Hit.Heal" : "Hit.Damage", false));
    }

    /** The lasting effect of an aura. Two spells of one name can be active at once, so the second shows its id. */
    Effect lasting(Spell spell, boolean harmful) {
        return auras.computeIfAbsent(new AuraKey(spell.id(), harmful), key -> {
            String kind = harmful ? "debuff" : "buff";
            String name = spell.name() + " (" + kind + ")";
            if (effects.containsKey(name)) {
                name = spell.name() + " (" + kind + " " + spell.id() + ")";
            }
            Effect effect = new Effect(name, harmful ? "Aura.Debuff" : "Aura.Buff", true);
            effects.put(name, effect);
            return effect;
        });
    }

    /** The ability of a cast. Spells of one name share it. */
    String ability(Spell spell) {
        return abilities.computeIfAbsent(spell.name(), name -> name);
    }

    int effectCount() {
        return effects.size() + 1;
    }

    String yaml(String name) {
        StringBuilder yaml = new StringBuilder(nameLine(name)).append('\n').append(MODEL);
        effects.values().forEach(effect -> describe(effect, yaml));
        yaml.append(abilities.isEmpty() ? "" : "abilities:\n");
        abilities.keySet().forEach(ability -> yaml.append("  " + Json.MAPPER.writeValueAsString(ability) + ": {}\n"));
        return yaml.toString();
    }

    private static void describe(Effect effect, StringBuilder yaml) {
        List<String> keys = new ArrayList<>(List.of("tags: [" + effect.tag + "]"));
        if (effect.lasting) {
            keys.add("duration: infinite");
            keys.add("stacking: {by: source, scale: false}");
        }
        if (effect.damages || effect.heals) {
            if (effect.lasting) {
                keys.add("period: reported");
            }
            keys.add("modifiers:");
        }
        if (effect.damages) {
            keys.add("  - {attribute: Damage, op: AddBase, magnitude: {setByCaller: Data.Damage, default: 0}}");
        }
        if (effect.heals) {
            keys.add("  - {attribute: Healing, op: AddBase, magnitude: {setByCaller: Data.Healing, default: 0}}");
        }
        yaml.append("  ").append(Json.MAPPER.writeValueAsString(effect.name)).append(":\n");
        keys.forEach(key -> yaml.append("    ").append(key).append('\n'));
    }
}
