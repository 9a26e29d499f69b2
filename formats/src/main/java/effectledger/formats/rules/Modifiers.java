package effectledger.formats.rules;

import effectledger.schemas.AbsorbRule;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.Clamp;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Op;
import effectledger.schemas.OutputRule;
import effectledger.schemas.Scalable;
import effectledger.schemas.Side;
import java.util.Map;

/** Reads what writes to attributes: modifiers, the outputs of executions, and absorb pools. */
record Modifiers(Declarations declared, Attributes attributes) {
    private static final Map<String, Op> OLDER_OP_NAMES = Map.of(
            "Add", Op.AddBase,
            "Additive", Op.AddBase,
            "Multiply", Op.MultiplyAdditive,
            "Multiplicitive", Op.MultiplyAdditive,
            "Divide", Op.DivideAdditive,
            "Division", Op.DivideAdditive);

    /** {@code lasting} modifiers are those of an effect with a duration and no period. */
    ModifierRule read(Value value, boolean lasting) {
        Fields fields = value.fields(Shape.MODIFIER);
        ModifierRule rule = new ModifierRule(
                written(fields.need("attribute")),
                op(fields.need("op")),
                new Magnitudes(declared)
                        .read(fields.need("magnitude"), lasting ? Formulas.Draws.FORBIDDEN : Formulas.Draws.ALLOWED),
                fields.get("channel").whole(0, Magnitudes.LAST_CHANNEL, 0),
                new Queries(declared.tags).condition(fields.get("when")));
        if (lasting) {
            checkLasting(rule, fields.get("attribute"));
        }
        return rule;
    }

    OutputRule output(Value value, Formulas formulas) {
        Fields fields = value.fields(Shape.OUTPUT);
        return new OutputRule(
                written(fields.need("attribute")),
                op(fields.get("op")),
                formulas.read(fields.need("value")),
                fields.get("to").choice(Side.target));
    }

    AbsorbRule absorb(Value value) {
        Fields fields = value.fields(Shape.ABSORB);
        String name = declared.attributes.resolve(fields.need("attribute"));
        AttributeRule attribute = attributes.find(name);
        if (attribute != null && attribute.getDrains().isEmpty()) {
            fields.get("attribute").error("a pool absorbs a meta attribute with drains, and " + name + " has none.");
        }
        return new AbsorbRule(name, new Magnitudes(declared).read(fields.need("amount")));
    }

    private String written(Value value) {
        String name = declared.attributes.resolve(value);
        AttributeRule attribute = attributes.find(name);
        if (attribute != null && attribute.getHideFromModifiers()) {
            String drainer = attributes.drainerOf(name);
            value.error(name + " has hideFromModifiers, so it changes only through a meta attribute"
                    + (drainer == null ? "." : ", such as " + drainer + "."));
        }
        return name;
    }

    private static Op op(Value value) {
        return OLDER_OP_NAMES.entrySet().stream()
                .filter(older -> value.is(older.getKey()))
                .map(Map.Entry::getValue)
                .findAny()
                .orElseGet(() -> value.choice(Op.AddBase));
    }

    private void checkLasting(ModifierRule modifier, Value at) {
        String name = modifier.getAttribute();
        AttributeRule attribute = attributes.find(name);
        String drainer = attributes.drainerOf(name);
        if (attributes.isMeta(name)) {
            at.error(name + " is a meta attribute, which takes no lasting modifier."
                    + " Give the effect a period, or make it instant.");
        } else if (attribute != null
                && drainer != null
                && attribute.getClamp() != Clamp.current
                && mayRaise(modifier)) {
            at.warn("a lasting bonus to " + name + " can never be spent, since " + drainer + " drains only its Base."
                    + " Give " + name + " \"clamp: current\", or use absorb.");
        }
    }

    private static boolean mayRaise(ModifierRule modifier) {
        Scalable literal = modifier.getMagnitude().getScalable();
        if (literal == null) {
            return modifier.getOp() != Op.Override;
        }
        return switch (modifier.getOp()) {
            case AddBase, AddFinal -> literal.getValue() > 0;
            case MultiplyAdditive, MultiplyCompound -> literal.getValue() > 1;
            case DivideAdditive -> literal.getValue() < 1;
            case Override -> false;
        };
    }
}
