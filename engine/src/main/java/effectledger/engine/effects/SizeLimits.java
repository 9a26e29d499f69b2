package effectledger.engine.effects;

import effectledger.engine.Limits;
import effectledger.engine.RefusalReason;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.NoRules;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.MatchSize;
import effectledger.engine.state.SemanticsDifference;
import effectledger.engine.values.ApplicationScope;
import effectledger.schemas.Spec;
import org.jspecify.annotations.Nullable;

/**
 * Keeps every actor, every event and the whole match within its size limit. A spec counts at the most that it can grow to, since neither the
 * despawn of its source nor a magnitude that becomes finite can be refused.
 */
public final class SizeLimits {
    /** The state of a whole match, as {@link MatchSize} counts it. */
    private static final int MATCH_BYTES = 64 << 20;

    public static final String ACTOR_TOO_LARGE = "an actor's state may take 512 KiB";
    private static final String TOO_MANY_INSTANCES = "an actor may have 1,000 instances";
    private static final String EVENT_TOO_LARGE = "an event may take 512 KiB";

    private static final String MATCH_TOO_LARGE = "a match's state may take 64 MiB";

    private final MatchInPlay match;
    private final CompiledRulebook book;

    SizeLimits(MatchInPlay match) {
        this.match = match;
        book = match.book;
    }

    /** Refuses a command that would add too much to an actor. */
    public void require(FoldedActor actor, int moreBytes) {
        if (mostBytes(actor) + moreBytes > Limits.ACTOR_BYTES) {
            throw new Refusal(RefusalReason.LIMIT, ACTOR_TOO_LARGE);
        }
        requireInMatch(moreBytes);
    }

    /** Whether the actor, and the match, have room for so much more. */
    public boolean fits(FoldedActor actor, int moreBytes) {
        return mostBytes(actor) + moreBytes <= Limits.ACTOR_BYTES && fitsInMatch(moreBytes);
    }

    public void requireRoomForAnActor() {
        if (match.state.actorCount() >= Limits.ACTORS) {
            throw new Refusal(RefusalReason.LIMIT, "a match may have 20,000 living actors");
        }
    }

    /** Refuses a command that would leave an actor with so many. */
    public static void requireRoomForInstances(int instances) {
        if (instances > Limits.INSTANCES) {
            throw new Refusal(RefusalReason.LIMIT, TOO_MANY_INSTANCES);
        }
    }

    /** Refuses a command that would add too much to the match. */
    public void requireInMatch(int moreBytes) {
        if (!fitsInMatch(moreBytes)) {
            throw new Refusal(RefusalReason.LIMIT, MATCH_TOO_LARGE);
        }
    }

    /** Refuses a spec too large to be held. */
    public void requireToHold(Spec spec) {
        int bytes = StoredSizes.FIXED
                + StoredSizes.of(spec)
                + book.effects.get(spec.getEffect()).growthBytes(spec);
        if (Limits.COMMAND_BYTES + bytes > Limits.EVENT_BYTES) {
            throw new Refusal(RefusalReason.LIMIT, EVENT_TOO_LARGE);
        }
        requireInMatch(bytes);
    }

    /** The limit that a lasting application would pass, as a new instance or in place of the stack's; if any. */
    @Nullable
    String brokenBy(ApplicationScope scope, @Nullable FoldedInstance stack) {
        FoldedActor target = scope.target;
        if (stack == null && target.instances.size() >= Limits.INSTANCES) {
            return TOO_MANY_INSTANCES;
        }
        int bytes = StoredSizes.of(scope.application) + scope.effect.growthBytes(scope.spec());
        int freed = stack == null ? 0 : stack.mostBytes(book) + MatchSize.surcharge(scope.effect, stack.application());
        if (!fitsInMatch(bytes + MatchSize.surcharge(scope.effect, scope.application) - freed)) {
            return MATCH_TOO_LARGE;
        }
        int actorBytes = mostBytes(target);
        if (Limits.COMMAND_BYTES + actorBytes + bytes <= Math.min(Limits.ACTOR_BYTES, Limits.EVENT_BYTES)) {
            return null;
        }
        if (actorBytes - (stack == null ? 0 : stack.mostBytes(book)) + bytes > Limits.ACTOR_BYTES) {
            return ACTOR_TOO_LARGE;
        }
        // Its event may also carry a new value for every attribute and lasting modifier of the target.
        int valueBytes = target.attributeBytes();
        for (FoldedInstance instance : target.instances) {
            valueBytes += instance.effectIn(book).lasting.size() * StoredSizes.MODIFIER_VALUE;
        }
        return Limits.COMMAND_BYTES + bytes + valueBytes > Limits.EVENT_BYTES ? EVENT_TOO_LARGE : null;
    }

    public boolean fitsInMatch(int moreBytes) {
        return moreBytes <= 0
                || !SemanticsDifference.BOUNDED_MATCH.isIn(match.semantics())
                || match.state.countedBytes(book) + moreBytes <= MATCH_BYTES;
    }

    private int mostBytes(FoldedActor actor) {
        return actor.bytesWithoutInstances() + actor.instances.mostBytes(match.state.recorded() ? NoRules.BOOK : book);
    }
}
