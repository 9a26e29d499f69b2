package effectledger.formats.rules.sections;

import effectledger.engine.Limits;
import effectledger.formats.rules.declared.Declarations;
import effectledger.formats.rules.declared.RuleKeys;
import effectledger.formats.rules.declared.RulesMap;
import effectledger.formats.rules.declared.RulesValue;
import effectledger.formats.source.Wording;
import effectledger.schemas.AttributeRead;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.Scalable;
import effectledger.schemas.Side;
import effectledger.schemas.Use;
import java.util.List;
import java.util.Set;

/** Reads magnitudes in all their forms. */
record MagnitudeReader(Declarations declared) {
    static final int LAST_CHANNEL = Limits.CHANNELS - 1;

    private static final List<String> FORMS = List.of("attribute", "formula", "calculation", "setByCaller", "value");

    /** A magnitude that is computed at one moment, and so may draw. */
    MagnitudeRule read(RulesValue value) {
        return read(value, FormulaPlace.MOMENT);
    }

    MagnitudeRule read(RulesValue value, FormulaPlace place) {
        MagnitudeRule rule = new MagnitudeRule();
        if (!value.isMap()) {
            if (!value.isNumber()) {
                value.mustBe("a number such as 0.25, or a map such as {formula: \"...\"} or {attribute: X}");
            }
            rule.setScalable(new Scalable(value.isNumber() ? value.number(0) : 0, null));
            return rule;
        }
        RulesMap fields = value.fields(RuleKeys.MAGNITUDE);
        if (fields.get("reported").truth(false)) {
            fields.forbidAllBut("reported", "cannot go with reported: game code is the whole magnitude.");
            rule.setReported(true);
            return rule;
        }
        String form = form(fields);
        switch (form) {
            case "attribute" -> {
                rule.setRead(attributeRead(fields));
                rule.setCurve(fields.get("curve").ifPresent(declared.curves::resolve));
            }
            case "formula" -> rule.setFormula(new FormulaReader(declared, place).read(fields.get("formula")));
            case "calculation" -> rule.setCalculation(declared.calculations.magnitude(fields.get("calculation")));
            case "setByCaller" -> {
                rule.setSetByCaller(declared.setByCallerKey(fields.get("setByCaller")));
                rule.setFallback(fields.get("default").ifPresent(fallback -> fallback.number(0)));
            }
            default -> rule.setScalable(scalable(fields));
        }
        rule.setCoefficient(fields.get("coefficient").ifPresent(this::scalable));
        rule.setPreAdd(fields.get("preAdd").ifPresent(this::scalable));
        rule.setPostAdd(fields.get("postAdd").ifPresent(this::scalable));
        forbidKeysOfOtherForms(form, fields);
        return rule;
    }

    private static String form(RulesMap fields) {
        List<String> forms = FORMS.stream().filter(fields::has).toList();
        if (forms.size() > 1) {
            fields.whole()
                    .error("a magnitude has one form, and this has both " + forms.get(0) + " and " + forms.get(1)
                            + ".");
        } else if (forms.isEmpty() && !fields.has("curve")) {
            fields.lacks("a magnitude needs curve, " + Wording.either(FORMS) + ".");
        }
        return forms.isEmpty() ? "value" : forms.get(0);
    }

    private static void forbidKeysOfOtherForms(String form, RulesMap fields) {
        Set<String> scaled = Set.of("attribute", "formula", "calculation");
        if (!form.equals("attribute")) {
            fields.forbid(
                    "is only for a magnitude that reads an attribute.",
                    "from",
                    "snapshot",
                    "use",
                    "channel",
                    "sourceFilter",
                    "targetFilter");
        }
        if (!form.equals("attribute") && !form.equals("value")) {
            fields.forbid("cannot go with " + form + ". Use curve('Name', x) in a formula.", "curve");
        }
        if (!form.equals("setByCaller")) {
            fields.forbid("is only for setByCaller.", "default");
        }
        if (!scaled.contains(form)) {
            fields.forbid(
                    "scales only an attribute, a formula or a calculation. Use a formula.",
                    "coefficient",
                    "preAdd",
                    "postAdd");
        }
    }

    private AttributeRead attributeRead(RulesMap fields) {
        Use use = fields.get("use").choice(Use.current);
        if (use != Use.channel) {
            fields.forbid(
                    "in a magnitude needs \"use: channel\". A modifier's own channel goes beside its op.", "channel");
        }
        if (use == Use.base) {
            fields.idle("with \"use: base\", which no modifier changes.", "sourceFilter", "targetFilter");
        }
        return new AttributeRead(
                declared.attributes.resolve(fields.get("attribute")),
                fields.get("from").choice(Side.target),
                fields.get("snapshot").truth(false),
                use,
                fields.get("channel").whole(0, LAST_CHANNEL, 0),
                declared.tags.resolveAll(fields.get("sourceFilter")),
                declared.tags.resolveAll(fields.get("targetFilter")));
    }

    private Scalable scalable(RulesValue value) {
        return value.isMap() ? scalable(value.fields(RuleKeys.SCALABLE)) : new Scalable(value.number(0), null);
    }

    private Scalable scalable(RulesMap fields) {
        return new Scalable(fields.get("value").number(1), fields.get("curve").ifPresent(declared.curves::resolve));
    }
}
