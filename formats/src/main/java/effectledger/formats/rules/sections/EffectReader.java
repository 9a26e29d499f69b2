package effectledger.formats.rules.sections;

import effectledger.engine.Limits;
import effectledger.formats.rules.declared.Declarations;
import effectledger.formats.rules.declared.RuleKeys;
import effectledger.formats.rules.declared.RulesMap;
import effectledger.formats.rules.declared.RulesValue;
import effectledger.schemas.AbsorbRule;
import effectledger.schemas.BackingRule;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Lifespan;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.OnResume;
import effectledger.schemas.Side;
import effectledger.schemas.StackDuration;
import effectledger.schemas.StackExpiry;
import effectledger.schemas.StackingRule;
import java.util.List;

/** Reads effects. An inherited key that the heir has no use for, such as an instant heir's period, is left out. */
public final class EffectReader {
    private static final String FROM_ZERO = "a number of seconds from 0 up";

    private final Declarations declared;
    private final ModifierReader modifiers;
    private final MagnitudeReader magnitudes;
    private final TagQueryReader queries;
    private final FollowUpReader followUps;

    public EffectReader(Declarations declared, ModifierReader modifiers) {
        this.declared = declared;
        this.modifiers = modifiers;
        this.magnitudes = new MagnitudeReader(declared);
        this.queries = new TagQueryReader(declared.tags);
        this.followUps = new FollowUpReader(declared);
    }

    public List<EffectRule> readAll() {
        Inheritance inheritance = new Inheritance(declared.effects);
        // Resolving every effect before reading any refuses too much inheritance quickly.
        declared.effects.all().forEach(inheritance::fieldsOf);
        return declared.effects.readAll(effect -> read(effect.name(), inheritance.fieldsOf(effect)));
    }

    private EffectRule read(String name, RulesMap fields) {
        EffectRule effect = new EffectRule();
        effect.setName(name);
        readDuration(effect, fields.get("duration"));
        MagnitudeRule maxDuration = fields.get("maxDuration").ifPresent(magnitudes::read);
        effect.setMaxDuration(effect.getLifespan() == Lifespan.timed ? maxDuration : null);
        readPeriod(effect, fields);
        readChanges(effect, fields);
        readTags(effect, fields);
        readConsequences(effect, fields);
        readTrust(effect, fields);
        EffectChecks.check(effect, fields);
        return effect;
    }

    private void readDuration(EffectRule effect, RulesValue duration) {
        if (!duration.present() || duration.is("instant")) {
            effect.setLifespan(Lifespan.instant);
        } else if (duration.is("infinite")) {
            effect.setLifespan(Lifespan.infinite);
        } else if (duration.isMap()) {
            effect.setLifespan(Lifespan.timed);
            effect.setDuration(magnitudes.read(duration));
        } else {
            effect.setLifespan(Lifespan.timed);
            effect.setDurationMicros(
                    duration.micros(1, "instant, infinite, a positive number of seconds or a magnitude"));
        }
    }

    private void readPeriod(EffectRule effect, RulesMap fields) {
        RulesValue period = fields.get("period");
        if (EffectChecks.lasts(effect) && period.is("reported")) {
            effect.setPeriodReported(true);
        } else if (EffectChecks.lasts(effect) && period.isMap()) {
            effect.setPeriod(magnitudes.read(period));
        } else if (EffectChecks.lasts(effect) && period.present()) {
            effect.setPeriodMicros(period.micros(
                    Limits.MIN_PERIOD_MICROS, "reported, a magnitude, or a number of seconds from 0.001 up"));
        }
        effect.setExecuteOnApplication(fields.get("executeOnApplication").truth(true));
        effect.setOnResume(fields.get("onResume").choice(OnResume.keep));
    }

    private void readChanges(EffectRule effect, RulesMap fields) {
        boolean lastingModifiers = EffectChecks.lasts(effect) && !EffectChecks.ticks(effect);
        effect.setModifiers(fields.get("modifiers").list(modifier -> modifiers.read(modifier, lastingModifiers)));
        new ExecutionUseReader(declared, modifiers).readInto(effect, fields.get("executions"));
        List<String> moments = fields.get("executeOn").list(moment -> moment.word(List.of("apply", "end")));
        effect.setExecuteOnApply(lastingModifiers && moments.contains("apply"));
        effect.setExecuteOnEnd(lastingModifiers && moments.contains("end"));
        effect.setChance(fields.get("chance").ifPresent(magnitudes::read));
        AbsorbRule absorb = fields.get("absorb").ifPresent(modifiers::absorb);
        StackingRule stacking = fields.get("stacking").ifPresent(this::stacking);
        if (EffectChecks.lasts(effect)) {
            effect.setAbsorb(absorb);
            effect.setStacking(stacking);
        }
    }

    private void readTags(EffectRule effect, RulesMap fields) {
        effect.setTags(declared.tags.resolveAll(fields.get("tags")));
        effect.setGrantTags(declared.tags.resolveAll(fields.get("grantTags")));
        effect.setRequireToApply(queries.read(fields.get("requireToApply")));
        effect.setRequireOngoing(queries.read(fields.get("requireOngoing")));
        effect.setRemoveWhen(queries.readTrigger(fields.get("removeWhen")));
        effect.setImmuneTo(queries.readTrigger(fields.get("immuneTo")));
        effect.setImmuneToSource(queries.readTrigger(fields.get("immuneToSource")));
        effect.setRemoveEffects(queries.readTrigger(fields.get("removeEffects")));
        effect.setRemoveBySource(queries.readTrigger(fields.get("removeBySource")));
        effect.setRemoveStacks(fields.get("removeStacks").ifPresent(stacks -> stacks.whole(1, Integer.MAX_VALUE, 1)));
        effect.setBlockAbilities(queries.readTrigger(fields.get("blockAbilities")));
    }

    private void readConsequences(EffectRule effect, RulesMap fields) {
        effect.setOnApply(followUps.readAll(fields.get("onApply")));
        effect.setOnExpire(followUps.readAll(fields.get("onExpire")));
        effect.setOnRemove(followUps.readAll(fields.get("onRemove")));
        effect.setOnEnd(followUps.readAll(fields.get("onEnd")));
        effect.setGrantAbilities(fields.get("grantAbilities").list(declared.abilities::resolve));
        effect.setNeedsAbility(fields.get("needsAbility").ifPresent(this::backing));
        effect.setCues(fields.get("cues").list(declared.signals::resolve));
    }

    /** How much a check of the game's word leaves to the game. */
    private static void readTrust(EffectRule effect, RulesMap fields) {
        effect.setReported(fields.get("reported").truth(false));
        effect.setFlightMicros(fields.get("flight").ifPresent(flight -> flight.micros(0, FROM_ZERO)));
        effect.setAdjustable(fields.get("adjustable").truth(false));
    }

    private StackingRule stacking(RulesValue value) {
        RulesMap fields = value.fields(RuleKeys.STACKING);
        RulesMap overflow = fields.get("overflow").fields(RuleKeys.OVERFLOW);
        StackingRule rule = new StackingRule(
                fields.get("by").choice(Side.target),
                Math.max(0, fields.get("limit").whole(-1, Integer.MAX_VALUE, 0)),
                fields.get("duration").choice(StackDuration.refresh),
                fields.get("period").word(List.of("reset", "keep")).equals("keep"),
                fields.get("expiry").choice(StackExpiry.clear),
                fields.get("scale").truth(true),
                followUps.readAll(overflow.get("effects")),
                overflow.get("deny").truth(false),
                overflow.get("clear").truth(false));
        if (rule.getLimit() == 0) {
            fields.idle("without a limit.", "overflow");
        } else if (rule.getOverflowClear() && !rule.getOverflowDeny()) {
            overflow.idle("without \"deny: true\".", "clear");
        }
        return rule;
    }

    private BackingRule backing(RulesValue value) {
        RulesMap fields = value.fields(RuleKeys.BACKING);
        return new BackingRule(
                declared.abilities.resolve(fields.need("ability")),
                fields.need("within").micros(0, FROM_ZERO));
    }
}
