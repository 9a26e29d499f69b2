package effectledger.formats.rules;

import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Side;
import java.util.List;

/** Reads follow-ups: an effect's name, or {@code {effect, to, when}}. */
record FollowUps(Declarations declared) {
    List<FollowUpRule> readAll(Value list) {
        return list.list(this::read);
    }

    FollowUpRule read(Value value) {
        return value.isMap()
                ? read(value.fields(Shape.FOLLOW_UP))
                : new FollowUpRule(declared.effects.resolve(value), Side.target, null);
    }

    FollowUpRule read(Fields fields) {
        return new FollowUpRule(
                declared.effects.resolve(fields.need("effect")),
                fields.get("to").choice(Side.target),
                new Queries(declared.tags).condition(fields.get("when")));
    }
}
