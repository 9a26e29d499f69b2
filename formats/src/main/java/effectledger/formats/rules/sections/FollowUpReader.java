package effectledger.formats.rules.sections;

import static effectledger.formats.source.Wording.quote;

import effectledger.formats.rules.declared.Declarations;
import effectledger.formats.rules.declared.DeclaredNames;
import effectledger.formats.rules.declared.RuleKeys;
import effectledger.formats.rules.declared.RulesMap;
import effectledger.formats.rules.declared.RulesValue;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Side;
import effectledger.schemas.ValueRule;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Reads follow-ups: an effect's name, or a map that has one. */
record FollowUpReader(Declarations declared, FormulaReader formulas) {
    /** For those that are not an execution's. */
    FollowUpReader(Declarations declared) {
        this(declared, new FormulaReader(declared, FormulaPlace.FOLLOW_UP));
    }

    List<FollowUpRule> readAll(RulesValue list) {
        return list.list(this::read);
    }

    FollowUpRule read(RulesValue value) {
        return value.isMap()
                ? read(value.fields(RuleKeys.FOLLOW_UP))
                : new FollowUpRule(declared.effects.resolve(value), Side.target, null, null, List.of());
    }

    FollowUpRule read(RulesMap fields) {
        return new FollowUpRule(
                declared.effects.resolve(fields.need("effect")),
                fields.get("to").choice(Side.target),
                new TagQueryReader(declared.tags).condition(fields.get("when")),
                fields.get("level").ifPresent(formulas::read),
                values(fields.get("setByCaller")));
    }

    private List<ValueRule> values(RulesValue map) {
        Map<String, ValueRule> byKey = new TreeMap<>();
        for (Entry entry : map.entries()) {
            RulesValue key = map.keyOf(entry);
            ValueRule value = new ValueRule(key.name(""), formulas.read(map.valueOf(entry)));
            if (entry.value().isNull()) {
                key.error("the key " + quote(entry.key()) + " has no value. Inside { }, put formulas in quotes.");
            } else if (byKey.put(DeclaredNames.fold(value.getKey()), value) != null) {
                key.error("the key " + quote(entry.key()) + " is repeated in another case. Keep one.");
            }
        }
        return List.copyOf(byKey.values());
    }
}
