package effectledger.engine.effects;

import effectledger.engine.rules.Arithmetic;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.EffectFlags;
import effectledger.engine.rules.ExecutionResult;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.values.Bounds;
import effectledger.engine.values.MatchValues;
import effectledger.schemas.Flow;
import effectledger.schemas.Share;
import effectledger.schemas.Write;
import java.util.ArrayList;
import java.util.List;

/** Shares out an amount written to a meta attribute: the game's shields and pools first, then each listed attribute, and the rest is excess. */
final class MetaAttributeShares {
    private final MatchValues values;
    private final OutsideShields shields;
    private final FoldedActor actor;
    private final Settling settling;
    private final List<Share> shares = new ArrayList<>();
    private final List<FoldedInstance> emptiedPools = new ArrayList<>();
    private float left;
    private float takenByAttributes;

    MetaAttributeShares(MatchInPlay match, FoldedActor actor, Settling settling) {
        values = match.values;
        shields = match.shields;
        this.actor = actor;
        this.settling = settling;
    }

    Write pass(ExecutionResult.PendingWrite output) {
        Attribute meta = output.attribute();
        float amount = output.amount();
        left = shields.absorb(actor, amount, shares);
        if (meta.flow == Flow.drains) {
            for (FoldedInstance instance : actor.instances.with(EffectFlags.ABSORBS, values.book)) {
                if (left > 0 && meta.equals(instance.effectIn(values.book).absorbs) && !instance.inhibited()) {
                    absorb(instance);
                }
            }
        }
        for (Attribute attribute : meta.passesTo) {
            if (left > 0 && actor.has(attribute)) {
                move(attribute, meta.flow == Flow.drains ? -1 : 1);
            }
        }
        return new Write(meta.name, output.op(), output.magnitude(), meta.flow, amount, shares, left);
    }

    float takenByAttributes() {
        return takenByAttributes;
    }

    List<FoldedInstance> emptiedPools() {
        return emptiedPools;
    }

    private void absorb(FoldedInstance instance) {
        Float pool = instance.status().getPool();
        if (pool == null || pool <= 0) {
            return;
        }
        float share = Math.min(pool, left);
        left -= share;
        shares.add(new Share(null, instance.number(), instance.effect(), instance.source(), share, pool - share));
        if (pool - share <= 0) {
            emptiedPools.add(instance);
        }
    }

    private void move(Attribute attribute, int direction) {
        Bounds bounds = values.bounds(actor, attribute);
        float bound = direction < 0 ? bounds.min() : bounds.max();
        float base = actor.base(attribute);
        // Where only Current is clamped it is also the measure, so that temporary health can be spent.
        float measure = attribute.clampsBase() ? base : actor.current(attribute);
        float room = direction * (bound - measure);
        if (room <= 0) {
            return;
        }
        float share = Math.min(room, left);
        boolean endsOnBound = attribute.clampsBase() && left >= room;
        settling.write(attribute, endsOnBound ? bound : Arithmetic.held(base + direction * share));
        left -= share;
        takenByAttributes = Arithmetic.held(takenByAttributes + share);
        shares.add(new Share(attribute.name, null, null, null, share, null));
    }
}
