package effectledger.formats.rules.sections;

import static effectledger.formats.source.Wording.quote;

import effectledger.engine.formula.Expression;
import effectledger.engine.formula.Formula;
import effectledger.engine.formula.FormulaError;
import effectledger.formats.rules.declared.Declarations;
import effectledger.formats.rules.declared.DeclaredNames;
import effectledger.formats.rules.declared.RulesValue;
import effectledger.formats.rules.declared.Suggestions;
import effectledger.formats.rules.declared.UndeclaredNames;
import effectledger.formats.source.YamlNode.Entry;
import effectledger.formats.source.YamlNode.Scalar;
import effectledger.schemas.StepRule;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Checks formulas, and the names in them. One object serves one magnitude, or one execution and its steps. */
final class FormulaReader {
    private static final int LONGEST = 1 << 20;

    private final Declarations declared;
    private final FormulaPlace place;
    private final UndeclaredNames steps = new UndeclaredNames();
    private final UndeclaredNames allSteps = new UndeclaredNames();
    private final Suggestions suggestions = new Suggestions();

    FormulaReader(Declarations declared, FormulaPlace place) {
        this.declared = declared;
        this.place = place;
    }

    /** Reads {@code let}. Each step can use those before it. */
    List<StepRule> readSteps(RulesValue let) {
        List<Entry> entries = let.entries();
        entries.forEach(entry -> allSteps.resolve(entry.key().strip()));
        List<StepRule> read = new ArrayList<>();
        for (Entry entry : entries) {
            RulesValue key = let.keyOf(entry);
            String name = key.name("");
            if (!name.isEmpty() && !isFreeName(name)) {
                key.error(quote(name) + " cannot name a step. Use letters, digits and _, and no built-in name.");
            } else if (steps.has(name)) {
                key.error("the step " + quote(name) + " is repeated (names ignore case). Rename one.");
            } else if (entry.value().isNull()) {
                key.error("the step " + quote(name) + " has no formula. Inside { }, put formulas in quotes.");
            }
            read.add(new StepRule(name, read(let.valueOf(entry))));
            steps.resolve(name);
        }
        return read;
    }

    /** The formula's text, with each name spelled as it is declared. */
    String read(RulesValue value) {
        String text = value.text("a formula, in quotes");
        if (text.length() > LONGEST) {
            value.error("the formula is longer than the limit of " + LONGEST + " characters.");
        }
        if (text.isEmpty() || text.length() > LONGEST) {
            return text;
        }
        try {
            FormulaSpelling spelling = new FormulaSpelling();
            Formula.parse(text).walk(node -> resolve(node, value, spelling));
            return spelling.of(text);
        } catch (FormulaError e) {
            value.error("at character " + e.column() + " of " + quote(text) + ": " + e.getMessage() + ".");
            return text;
        }
    }

    private void resolve(Expression node, RulesValue formula, FormulaSpelling spelling) {
        String objection = place.objection(node);
        if (objection != null) {
            formula.error(objection);
        }
        if (node instanceof Expression.Read read) {
            spelling.add(read.side() + "." + declared.attributes.resolve(part(formula, read.attribute())));
        } else if (node instanceof Expression.Step step) {
            spelling.add(step(step.name(), formula));
        } else if (node instanceof Expression.SetByCaller call) {
            spelling.add(declared.setByCallerKey(part(formula, call.key())));
        } else if (node instanceof Expression.Curve call) {
            spelling.add(declared.curves.resolve(part(formula, call.curve())));
        } else if (node instanceof Expression.HasTag call) {
            spelling.add(declared.tags.resolve(part(formula, call.tag())));
        } else if (node instanceof Expression.CountEffects call) {
            spelling.add(declared.tags.resolve(part(formula, call.tag())));
        } else if (node instanceof Expression.StacksOf call) {
            spelling.add(declared.effects.resolve(part(formula, call.effect())));
        } else if (node instanceof Expression.PassedIn call) {
            spelling.add(declared.tags.resolve(part(formula, call.tag())));
        } else if (node instanceof Expression.Variable call) {
            spelling.add(declared.tags.resolve(part(formula, call.tag())));
        } else if (node instanceof Expression.Constant number && Float.isInfinite(number.value())) {
            formula.error("a number in the formula is past the range of a 32-bit float, 3.4e38.");
        }
    }

    private String step(String name, RulesValue formula) {
        if (steps.has(name)) {
            return steps.resolve(name);
        }
        DeclaredNames.Declaration attribute = declared.attributes.find(name);
        if (allSteps.has(name)) {
            formula.error("the step " + quote(name) + " is used before it is computed. Move it up in let.");
        } else if (attribute != null) {
            formula.error(quote(name) + " needs an owner: write source." + attribute.name() + " or target."
                    + attribute.name() + ".");
        } else {
            String hint = suggestions.of(name, () -> Stream.concat(steps.all().stream(), FormulaSpelling.FACTS.stream())
                    .toList());
            formula.error(quote(name) + " is not a step, level, stacks or isSelf." + hint);
        }
        return name;
    }

    private static RulesValue part(RulesValue formula, String name) {
        return formula.with(new Scalar(formula.place(), name, false));
    }

    private static boolean isFreeName(String name) {
        try {
            return Formula.parse(name).equals(new Expression.Step(name));
        } catch (FormulaError e) {
            return false;
        }
    }
}
