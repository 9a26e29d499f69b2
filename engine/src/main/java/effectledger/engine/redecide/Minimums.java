package effectledger.engine.redecide;

import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.AttributeRule;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.Lifespan;
import effectledger.schemas.Side;
import org.jspecify.annotations.Nullable;

/**
 * The endless effects that the rules give an actor at an attribute's minimum, such as being dead, where it gets there only
 * in the changed course. The game had no reason to report them.
 */
record Minimums(Course game, Course changed) {
    private static final String HANDLE = "what-if-min-";

    /** An {@code apply} of one that is due, or a {@code remove} of one that no longer is; null if there is neither. */
    @Nullable
    Command firstStep(FoldedActor actor, long nowMicros) {
        for (AttributeRule attribute : changed.book.model().getAttributes()) {
            for (FollowUpRule followUp : attribute.getOnMin()) {
                Effect effect = changed.ruled(followUp.getEffect());
                boolean certain = followUp.getTo() == Side.target && followUp.getWhen() == null;
                Command step = effect != null && certain && effect.rule.getLifespan() == Lifespan.infinite
                        ? step(actor, attribute, effect, nowMicros)
                        : null;
                if (step != null) {
                    return step;
                }
            }
        }
        return null;
    }

    private @Nullable Command step(FoldedActor actor, AttributeRule attribute, Effect effect, long nowMicros) {
        String handle = HANDLE + attribute.getName() + "-" + effect.name;
        FoldedInstance madeUp = actor.instanceWithHandle(handle);
        boolean atMin = isAtMin(actor, attribute);
        if (madeUp != null) {
            // Once the game reports its own, that takes over.
            return atMin && count(actor, effect) == 1
                    ? null
                    : Rewrites.about(madeUp, changed.state.match(), CommandType.remove, nowMicros);
        }
        FoldedActor there = game.state.actor(actor.id());
        boolean leftToGame = there == null || (isAtMin(there, attribute) && count(there, effect) == 0);
        return atMin && !leftToGame && count(actor, effect) == 0 ? apply(actor, effect, handle, nowMicros) : null;
    }

    private @Nullable Command apply(FoldedActor actor, Effect effect, String handle, long nowMicros) {
        Command apply = Rewrites.at(changed.state.match(), CommandType.apply, nowMicros);
        apply.setTarget(actor.id());
        apply.setEffect(effect.name);
        apply.setHandle(handle);
        Ruled ruled = Ruled.of(new Scene(changed, apply, nowMicros), apply, effect.name);
        if (ruled == null || ruled.lasting() == null) {
            return null;
        }
        apply.setModifiers(ruled.lasting().modifiers());
        apply.setTags(effect.rule.getTags());
        apply.setGrantTags(effect.rule.getGrantTags());
        return apply;
    }

    private static long count(FoldedActor actor, Effect effect) {
        return actor.instances.stream()
                .filter(instance -> instance.effect().equalsIgnoreCase(effect.name))
                .count();
    }

    private static boolean isAtMin(FoldedActor actor, AttributeRule attribute) {
        Float min = attribute.getMin() == null ? null : attribute.getMin().getValue();
        return min != null
                && actor.attributes().stream()
                        .anyMatch(value -> value.getAttribute().equalsIgnoreCase(attribute.getName())
                                && value.getCurrent() <= min);
    }
}
