package effectledger.replay.audit;

import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.replay.audit.HonestFight.Step;
import effectledger.schemas.Command;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.MagnitudeRule;
import effectledger.schemas.ModifierRule;
import effectledger.schemas.Op;
import effectledger.schemas.Rules;
import effectledger.schemas.Scalable;
import java.util.List;
import java.util.Objects;
import java.util.function.Consumer;

/**
 * Changes one number of one application. The game then really plays with that number, as a cheating one would, so all
 * that it reports afterwards follows from the forgery.
 */
enum Forger {
    MAGNITUDE("wrong-magnitude") {
        @Override
        Forgery forge(HonestFight fight, Command command, Event honest, int sign) {
            List<ModifierRule> modifiers = effect(fight.book.model(), honest).getModifiers();
            if (modifiers.isEmpty() || lacksAValue(fight, command)) {
                return null;
            }
            int position = (int) (honest.getSeq() % modifiers.size());
            Step step = underOtherRules(fight, command, honest, rule -> {
                ModifierRule modifier = rule.getModifiers().get(position);
                modifier.setMagnitude(shifted(modifier.getMagnitude(), sign * 7));
            });
            ModifierRule modifier = modifiers.get(position);
            return step == null || Math.abs(sumOfMagnitudes(step.answer()) - sumOfMagnitudes(honest)) < 1
                    ? null
                    : new Forgery(step, modifier.getAttribute(), beneficiary(modifier, sign, honest));
        }
    },
    DURATION("wrong-duration") {
        @Override
        Forgery forge(HonestFight fight, Command command, Event honest, int sign) {
            if (honest.getStatus() == null || honest.getStatus().getEndsAtMicros() == null) {
                return null;
            }
            Step step = underOtherRules(
                    fight, command, honest, rule -> rule.setDurationMicros(rule.getDurationMicros() + sign * 300_000L));
            return step == null || step.answer().getStatus().equals(honest.getStatus())
                    ? null
                    : new Forgery(step, null, null);
        }
    },
    COUNT("wrong-stacks") {
        @Override
        Forgery forge(HonestFight fight, Command command, Event honest, int sign) {
            int stacks = Objects.requireNonNullElse(command.getStacks(), 1);
            Step step = fight.decide(
                    fight.book,
                    Command.newBuilder(command).setStacks(stacks + 1).build());
            if (step == null
                    || honest.getStatus() == null
                    || step.answer().getStatus().getStacks()
                            == honest.getStatus().getStacks()) {
                return null;
            }
            if (sumOfMagnitudes(step.answer()) != sumOfMagnitudes(honest)) {
                // A magnitude that reads the count would be forged with it.
                return null;
            }
            step.answer().getCommand().setStacks(command.getStacks());
            return new Forgery(step, null, null);
        }
    };

    /** The kind of finding that it should get. */
    final String kind;

    Forger(String kind) {
        this.kind = kind;
    }

    /** Null if the command has no such number. It needs two parties, so that naming the wrong one would show. */
    Forgery attempt(HonestFight fight, Command command, Step honest) {
        Event answer = honest.answer();
        boolean hasTwoParties =
                answer.getSource() != null && !answer.getSource().equals(answer.getActor());
        return answer.getType() == EventType.EffectApplied && hasTwoParties
                ? forge(fight, command, answer, fight.steps.size() % 2 == 0 ? 1 : -1)
                : null;
    }

    abstract Forgery forge(HonestFight fight, Command command, Event honest, int sign);

    /** A magnitude whose SetByCaller value was not sent could be anything, so no figure for it is a forgery. */
    private static boolean lacksAValue(HonestFight fight, Command command) {
        return fight.decide(fight.book, command).events().stream()
                .anyMatch(event -> "missing-set-by-caller".equals(event.getKind()));
    }

    private static Step underOtherRules(HonestFight fight, Command command, Event honest, Consumer<EffectRule> edit) {
        Rules rules = Rules.newBuilder(fight.book.model()).build();
        edit.accept(effect(rules, honest));
        Step step = fight.decide(Rulebook.compile(rules, Plugins.none()), command);
        return step == null || usesTheEffectAgain(step, honest) ? null : step;
    }

    /** The other rules hold for the whole step, so a second use of the effect in it would be a second forgery. */
    private static boolean usesTheEffectAgain(Step step, Event applied) {
        long executions = step.events().stream()
                .filter(event ->
                        event.getType() == EventType.EffectApplied || event.getType() == EventType.PeriodExecuted)
                .filter(event -> applied.getEffect().equals(event.getEffect()))
                .count();
        return executions > 1
                || MatchState.restore(step.after()).actors().stream()
                        .flatMap(actor -> actor.instances().stream())
                        .anyMatch(held -> held.effect().equals(applied.getEffect())
                                && !Objects.equals(held.number(), applied.getInstance()));
    }

    private static EffectRule effect(Rules rules, Event applied) {
        return rules.getEffects().stream()
                .filter(effect -> effect.getName().equals(applied.getEffect()))
                .findFirst()
                .orElseThrow();
    }

    private static MagnitudeRule shifted(MagnitudeRule magnitude, float by) {
        Scalable scalable = magnitude.getScalable();
        if (scalable != null) {
            scalable.setValue(scalable.getValue() + by);
        } else if (magnitude.getSetByCaller() != null) {
            float fallback = Objects.requireNonNullElse(magnitude.getFallback(), 0f);
            return MagnitudeRule.newBuilder()
                    .setFormula("setByCaller('%s', %s)".formatted(magnitude.getSetByCaller(), fallback))
                    .setPostAdd(new Scalable(by, null))
                    .build();
        } else {
            magnitude.setPostAdd(new Scalable(by, null));
        }
        return magnitude;
    }

    private static double sumOfMagnitudes(Event applied) {
        return applied.getWrites().stream()
                        .mapToDouble(write -> write.getMagnitude())
                        .sum()
                + applied.getMagnitudes().stream()
                        .filter(value -> Objects.equals(value.getInstance(), applied.getInstance()))
                        .mapToDouble(value -> Objects.requireNonNullElse(value.getMagnitude(), 0f))
                        .sum();
    }

    private static String beneficiary(ModifierRule modifier, int sign, Event applied) {
        int forTheTarget =
                switch (modifier.getOp() == Op.AddBase ? modifier.getAttribute() : "") {
                    // Negative damage is dropped, so its size is nobody's gain.
                    case "Damage" ->
                        applied.getWrites().stream().anyMatch(write -> write.getMagnitude() < 0) ? 0 : -sign;
                    // Nobody gains by healing less.
                    case "Healing", "Health", "Shield" -> Math.max(0, sign);
                    default -> 0;
                };
        return forTheTarget == 0 ? null : forTheTarget > 0 ? applied.getActor() : applied.getSource();
    }
}
