package effectledger.engine.effects;

import effectledger.engine.rules.Arithmetic;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.EffectFlags;
import effectledger.engine.rules.ExecutionResult;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.ShortLists;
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
    private List<Share> shares = List.of();
    private List<FoldedInstance> emptiedPools = List.of();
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
        left = amount;
        if (shields.anyLeft()) {
            shares = new ArrayList<>();
            left = shields.absorb(actor, amount, shares);
        }
        if (meta.flow == Flow.drains) {
            List<FoldedInstance> pools = actor.instances.with(EffectFlags.ABSORBS, values.book);
            for (int i = 0; i < pools.size(); i++) {
                FoldedInstance instance = pools.get(i);
                if (left > 0 && meta.equals(instance.effectIn(values.book).absorbs) && !instance.inhibited()) {
                    absorb(instance);
                }
            }
        }
        for (int i = 0; i < meta.passesTo.size(); i++) {
            Attribute attribute = meta.passesTo.get(i);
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
        shares = ShortLists.plus(
                shares, new Share(null, instance.number(), instance.effect(), instance.source(), share, pool - share));
        if (pool - share <= 0) {
            emptiedPools = ShortLists.plus(emptiedPools, instance);
        }
    }

    private void move(Attribute attribute, int direction) {
        float bound = direction < 0 ? values.min(actor, attribute) : values.max(actor, attribute);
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
        shares = ShortLists.plus(shares, new Share(attribute.name, null, null, null, share, null));
    }
}
