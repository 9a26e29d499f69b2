package effectledger.engine.redecide;

import static java.util.Objects.requireNonNull;

import effectledger.engine.RefusalReason;
import effectledger.engine.effects.AbilityChecks;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Specs;
import effectledger.engine.rehearsal.Readability;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.StagedActor;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.Command;
import effectledger.schemas.Side;
import effectledger.schemas.Spec;
import org.jspecify.annotations.Nullable;

/** Whether an actor could have used an ability. */
final class Activations {
    private Activations() {}

    /** Its cooldown or its cost, if the rules know that one of them stands in the way. */
    static @Nullable RefusalReason obstacle(Course course, Command activate, long nowMicros) {
        AbilityRule ability = course.book.abilities.find(requireNonNull(activate.getAbility()));
        if (ability == null || (ability.getCost() == null && ability.getCooldown() == null)) {
            return null;
        }
        Scene scene = new Scene(course, activate, nowMicros);
        StagedActor staged = scene.stage().staged(activate.getActor());
        if (staged == null) {
            return null;
        }
        RecordedActor actor = staged.recorded;
        Effect cost = course.ruled(ability.getCost());
        Effect cooldown = course.ruled(ability.getCooldown());
        AbilityRule due = AbilityRule.newBuilder(ability).build();
        if (cost == null || actor.takePrepaid(cost.name, nowMicros) || !isKnown(cost, scene, actor)) {
            due.setCost(null);
        }
        if (cooldown == null || actor.takePrepaid(cooldown.name, nowMicros)) {
            due.setCooldown(null);
        }
        MatchInPlay match = scene.stage().match;
        FoldedActor user = match.actor(actor.id);
        Spec parent = new Specs(match).parent(activate, user, activate.getTags());
        AbilityChecks.Verdict illegal = AbilityChecks.firstUnpaid(match, due, user, parent);
        return illegal == null ? null : illegal.reason();
    }

    /** An ability may commit long after it began, so its {@code require} counts only where the game's course meets it. */
    static boolean isBlockedOnlyIn(Course changed, Course game, Command activate) {
        AbilityRule ability = changed.book.abilities.find(requireNonNull(activate.getAbility()));
        FoldedActor here = changed.state.actor(requireNonNull(activate.getActor()));
        FoldedActor there = game.state.actor(activate.getActor());
        return ability != null
                && here != null
                && there != null
                && Tags.meet(ability.getRequire(), there.heldTags())
                && !Tags.meet(ability.getRequire(), here.heldTags());
    }

    private static boolean isKnown(Effect cost, Scene scene, RecordedActor actor) {
        return !cost.inputsUsed.draws()
                && cost.executed.stream().noneMatch(modifier -> actor.assumed.containsKey(modifier.attribute.name))
                && Readability.knowsAll(scene.stage(), cost, Side.source, actor.id)
                && Readability.knowsAll(scene.stage(), cost, Side.target, actor.id);
    }
}
