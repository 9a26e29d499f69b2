package effectledger.engine.rules;

import effectledger.engine.Limits;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.ArchetypeRule;
import effectledger.schemas.CurveRule;
import effectledger.schemas.EffectRule;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Query;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.apache.avro.generic.IndexedRecord;
import org.jspecify.annotations.Nullable;

/** Checks what compiling does not touch, so that rules from any source either fail here or run. */
final class ReferenceChecks {
    /** A query's every level is a record inside a list, and a few more lie above it. */
    private static final int DEEPEST_RECORD = Limits.NESTING + 8;

    private ReferenceChecks() {}

    /** Every number is finite and every query shallow. It runs first, since hashing and matching recurse. */
    static void checkValues(@Nullable Object value, int depth) {
        if (value instanceof Float number) {
            RuleFaults.unless(Float.isFinite(number), "a number in the rules is not finite");
        } else if (value instanceof List<?> items) {
            items.forEach(item -> checkValues(item, depth));
        } else if (value instanceof Map<?, ?> map) {
            map.values().forEach(item -> checkValues(item, depth));
        } else if (value instanceof IndexedRecord record) {
            RuleFaults.unless(depth <= DEEPEST_RECORD, "a query nests deeper than the limit of 64");
            for (Object field : fieldsOf(record)) {
                checkValues(field, depth + 1);
            }
        }
    }

    /** Every effect, ability and attribute that is named for later exists. */
    static void checkNames(CompiledRulebook book) {
        forEachFollowUp(book.model(), record -> true, followUp -> book.effects.get(followUp.getEffect()));
        for (Effect effect : book.effects.inOrder()) {
            RuleFaults.within("effect", effect.name, () -> check(effect.rule, book));
        }
        for (AbilityRule ability : book.abilities.inOrder()) {
            RuleFaults.within("ability", ability.getName(), () -> check(ability, book));
        }
        for (ArchetypeRule archetype : book.archetypes.inOrder()) {
            RuleFaults.within("archetype", archetype.getName(), () -> {
                archetype.getAttributes().keySet().stream().sorted().forEach(book.attributes::get);
                archetype.getAbilities().forEach(book.abilities::get);
            });
        }
    }

    private static void check(EffectRule effect, CompiledRulebook book) {
        effect.getGrantAbilities().forEach(book.abilities::get);
        if (effect.getNeedsAbility() != null) {
            book.abilities.get(effect.getNeedsAbility().getAbility());
        }
    }

    private static void check(AbilityRule ability, CompiledRulebook book) {
        if (ability.getCost() != null) {
            RuleFaults.unless(book.effects.get(ability.getCost()).isInstant(), "its cost must be instant");
        }
        if (ability.getCooldown() != null) {
            RuleFaults.unless(!book.effects.get(ability.getCooldown()).isInstant(), "its cooldown must last");
        }
    }

    /** Finds the follow-ups below a value, looking only in the records that pass the test. */
    static void forEachFollowUp(
            @Nullable Object value, Predicate<IndexedRecord> lookIn, Consumer<FollowUpRule> action) {
        if (value instanceof FollowUpRule followUp) {
            action.accept(followUp);
        } else if (value instanceof List<?> items) {
            items.forEach(item -> forEachFollowUp(item, lookIn, action));
        } else if (value instanceof IndexedRecord record
                && !(value instanceof Query)
                && !(value instanceof CurveRule)
                && lookIn.test(record)) {
            for (Object field : fieldsOf(record)) {
                forEachFollowUp(field, lookIn, action);
            }
        }
    }

    private static @Nullable Object[] fieldsOf(IndexedRecord record) {
        return record.getSchema().getFields().stream()
                .map(field -> record.get(field.pos()))
                .toArray();
    }
}
