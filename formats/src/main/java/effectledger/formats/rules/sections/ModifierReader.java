package effectledger.formats.rules.sections;

import effectledger.formats.rules.declared.Declarations;
import effectledger.formats.rules.declared.RuleKeys;
import effectledger.formats.rules.declared.RulesMap;
import effectledger.formats.rules.declared.RulesValue;
import effectledger.schemas.AbsorbRule;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.CalculationModifierRule;
import effectledger.schemas.Clamp;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Op;
import effectledger.schemas.OutputRule;
import effectledger.schemas.Scalable;
import effectledger.schemas.Side;
import java.util.Map;

/** Reads what writes to attributes: modifiers, the outputs of executions, and absorb pools. */
public record ModifierReader(Declarations declared, AttributeReader attributes) {
    private static final Map<String, Op> OLDER_OP_NAMES = Map.of(
            "Add", Op.AddBase,
            "Additive", Op.AddBase,
            "Multiply", Op.MultiplyAdditive,
            "Multiplicitive", Op.MultiplyAdditive,
            "Divide", Op.DivideAdditive,
            "Division", Op.DivideAdditive);

    /** {@code lasting} modifiers are those of an effect with a duration and no period. */
    ModifierRule read(RulesValue value, boolean lasting) {
        RulesMap fields = value.fields(RuleKeys.MODIFIER);
        ModifierRule rule = modifier(
                written(fields.need("attribute")),
                fields,
                lasting ? FormulaPlace.LASTING_MODIFIER : FormulaPlace.MOMENT);
        if (lasting) {
            checkLasting(rule, fields.get("attribute"));
        }
        return rule;
    }

    /** It writes nothing, so it may name any attribute. */
    CalculationModifierRule calculationModifier(RulesValue value) {
        RulesMap fields = value.fields(RuleKeys.CALCULATION_MODIFIER);
        boolean variable = fields.has("variable");
        if (variable) {
            fields.forbid("cannot go with variable, which belongs to the execution.", "attribute", "from");
        }
        String name = variable
                ? declared.tags.resolve(fields.get("variable"))
                : declared.attributes.resolve(fields.need("attribute"));
        return new CalculationModifierRule(
                modifier(name, fields, FormulaPlace.MOMENT), fields.get("from").choice(Side.target), variable);
    }

    private ModifierRule modifier(String attribute, RulesMap fields, FormulaPlace place) {
        return new ModifierRule(
                attribute,
                op(fields.need("op")),
                new MagnitudeReader(declared).read(fields.need("magnitude"), place),
                fields.get("channel").whole(0, MagnitudeReader.LAST_CHANNEL, 0),
                new TagQueryReader(declared.tags).condition(fields.get("when")));
    }

    OutputRule output(RulesValue value, FormulaReader formulas) {
        RulesMap fields = value.fields(RuleKeys.OUTPUT);
        return new OutputRule(
                written(fields.need("attribute")),
                op(fields.get("op")),
                formulas.read(fields.need("value")),
                fields.get("to").choice(Side.target));
    }

    AbsorbRule absorb(RulesValue value) {
        RulesMap fields = value.fields(RuleKeys.ABSORB);
        String name = declared.attributes.resolve(fields.need("attribute"));
        AttributeRule attribute = attributes.find(name);
        if (attribute != null && attribute.getDrains().isEmpty()) {
            fields.get("attribute").error("a pool absorbs a meta attribute with drains, and " + name + " has none.");
        }
        return new AbsorbRule(name, new MagnitudeReader(declared).read(fields.need("amount")));
    }

    private String written(RulesValue value) {
        String name = declared.attributes.resolve(value);
        AttributeRule attribute = attributes.find(name);
        if (attribute != null && attribute.getHideFromModifiers()) {
            String drainer = attributes.drainerOf(name);
            value.error(name + " has hideFromModifiers, so it changes only through a meta attribute"
                    + (drainer == null ? "." : ", such as " + drainer + "."));
        }
        return name;
    }

    private static Op op(RulesValue value) {
        return OLDER_OP_NAMES.entrySet().stream()
                .filter(older -> value.is(older.getKey()))
                .map(Map.Entry::getValue)
                .findAny()
                .orElseGet(() -> value.choice(Op.AddBase));
    }

    private void checkLasting(ModifierRule modifier, RulesValue at) {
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
