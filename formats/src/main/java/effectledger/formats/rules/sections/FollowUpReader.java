package effectledger.formats.rules.sections;

import effectledger.formats.rules.declared.Declarations;
import effectledger.formats.rules.declared.RuleKeys;
import effectledger.formats.rules.declared.RulesMap;
import effectledger.formats.rules.declared.RulesValue;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Side;
import java.util.List;

/** Reads follow-ups: an effect's name, or {@code {effect, to, when}}. */
record FollowUpReader(Declarations declared) {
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
                null,
                List.of());
    }
}
