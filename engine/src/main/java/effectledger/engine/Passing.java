package effectledger.engine;

import effectledger.schemas.Flow;
import effectledger.schemas.Share;
import effectledger.schemas.Write;
import java.util.ArrayList;
import java.util.List;

/** Shares out an amount written to a meta attribute: pools first, then each listed attribute, and the rest is excess. */
final class Passing {
    private final Values values;
    private final Actor actor;
    private final Settling settling;
    private final List<Share> shares = new ArrayList<>();
    private final List<Instance> emptiedPools = new ArrayList<>();
    private float left;
    private float takenByAttributes;

    Passing(Values values, Actor actor, Settling settling) {
        this.values = values;
        this.actor = actor;
        this.settling = settling;
    }

    /** The op executed on 0. Only a positive amount is passed on. */
    static float amount(Plan.Output output) {
        return Math.max(0, Arithmetic.execute(output.op(), 0, output.magnitude()));
    }

    Write pass(Plan.Output output) {
        Attribute meta = output.attribute();
        float amount = amount(output);
        left = amount;
        if (meta.flow == Flow.drains) {
            for (Instance instance : actor.instances.with(Traits.ABSORBS, values.book)) {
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

    List<Instance> emptiedPools() {
        return emptiedPools;
    }

    private void absorb(Instance instance) {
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
