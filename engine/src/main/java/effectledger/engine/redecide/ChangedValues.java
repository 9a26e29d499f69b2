package effectledger.engine.redecide;

import static effectledger.engine.rules.Arithmetic.held;
import static java.util.Objects.requireNonNull;

import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.Range;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rehearsal.RuledWrites;
import effectledger.engine.rules.Arithmetic;
import effectledger.engine.rules.Attribute;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Op;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An actor's values after a command, in the changed course: what the rules give there, plus whatever the game's values
 * had beyond what they give in the record. Where no rules apply, that is the whole of the game's difference.
 */
final class ChangedValues {
    private record Place(String actor, String attribute) {}

    /** The Currents on which the rules overruled the game, which is still off. */
    private final Set<Place> overruledCurrents = new HashSet<>();

    private final CarriedHealth health;

    ChangedValues(CarriedHealth health) {
        this.health = health;
    }

    /** One for each attribute whose value the game has told. */
    List<AttributeValue> of(Passage game, Passage changed, CarriedHealth.Hit hit, boolean overruled) {
        Map<String, Float> bases = new LinkedHashMap<>();
        boolean followed = true;
        for (AttributeValue value : game.now().getAttributes()) {
            String name = value.getAttribute();
            Attribute declared = game.declared(name);
            if (declared == null || game.staged().recorded.isReported(declared)) {
                bases.put(name, base(game, changed, value, overruled));
                followed &= !health.includes(name) || isFollowed(game, changed, value, overruled);
            }
        }
        health.carry(game, changed, followed ? null : hit, bases);
        List<AttributeValue> values = new ArrayList<>();
        bases.forEach((name, base) -> values.add(new AttributeValue(
                name, base, current(game, changed, requireNonNull(game.after(name)), base, overruled))));
        return values;
    }

    /** Whether the rules account for all that happened to the Base. */
    private static boolean isFollowed(Passage game, Passage changed, AttributeValue told, boolean overruled) {
        Attribute old = game.declared(told.getAttribute());
        Attribute now = changed.declared(told.getAttribute());
        AttributeValue before = game.before(told.getAttribute());
        return old != null
                && now != null
                && !now.rule.getReported()
                && (overruled
                        || Closeness.agree(
                                told.getBase(), game.ruled().base(old), before == null ? 0 : before.getBase()));
    }

    private float base(Passage game, Passage changed, AttributeValue told, boolean overruled) {
        String name = told.getAttribute();
        Attribute old = game.declared(name);
        Attribute now = changed.declared(name);
        if (old != null && now != null) {
            float is = changed.ruled().base(now);
            float was = game.ruled().base(old);
            if (isFollowed(game, changed, told, overruled)) {
                return Closeness.agree(is, overruled ? told.getBase() : was) ? told.getBase() : is;
            }
            return carried(game, changed, told, was, is);
        }
        AttributeValue was = game.before(name);
        AttributeValue is = changed.before(name);
        return was == null || is == null ? told.getBase() : carried(game, changed, told, was.getBase(), is.getBase());
    }

    /** A difference that is carried over stops at the rules' bounds, and at 0 unless the game went past that. */
    private float carried(Passage game, Passage changed, AttributeValue told, float was, float is) {
        if (Closeness.agree(is, was)) {
            return told.getBase();
        }
        double value = (double) is + told.getBase() - was;
        Range bounds = changed.bounds(told.getAttribute());
        double least = Math.max(bounds.least(), told.getBase() < 0 ? Double.NEGATIVE_INFINITY : 0);
        double most = Math.min(bounds.most(), health.ceiling(game, told.getAttribute(), bounds));
        return held((float) Math.max(Math.min(least, is), Math.min(value, Math.max(most, is))));
    }

    private float current(Passage game, Passage changed, AttributeValue told, float base, boolean overruled) {
        String name = told.getAttribute();
        Attribute old = game.declared(name);
        Attribute now = changed.declared(name);
        AttributeValue gameBefore = game.before(name);
        AttributeValue changedBefore = changed.before(name);
        if (gameBefore != null && changedBefore != null && differInUnknownModifiers(game, changed)) {
            return held(base + bonus(changedBefore) + bonus(told) - bonus(gameBefore));
        }
        if (old == null
                || now == null
                || game.staged().foreign.contains(old)
                || changed.staged().foreign.contains(now)) {
            Arithmetic arithmetic = changed.course().book.arithmetic;
            return moved(
                    told.getCurrent(),
                    GameModifiers.current(game.now().getInstances(), name, told.getBase(), arithmetic),
                    GameModifiers.current(changed.now().getInstances(), name, base, arithmetic));
        }
        float was = ruledCurrent(game, old, told.getBase());
        float is = ruledCurrent(changed, now, base);
        Place place = new Place(game.was().id, name);
        if (Closeness.agree(was, told.getCurrent(), told.getBase())
                || !game.staged().explainsCurrent(old)) {
            overruledCurrents.remove(place);
        } else if (overruled) {
            overruledCurrents.add(place);
        }
        return overruledCurrents.contains(place) ? is : moved(told.getCurrent(), was, is);
    }

    /** The rules' Current, were Base this. */
    private static float ruledCurrent(Passage passage, Attribute attribute, float base) {
        float ruledBase = passage.ruled().base(attribute);
        float current = passage.staged().ruledCurrent(attribute);
        if (Closeness.agree(base, ruledBase)) {
            return current == ruledBase ? base : current;
        }
        Rehearsal rehearsal = new Rehearsal(passage.settled().copy());
        rehearsal.write(passage.was().id, attribute, Op.Override, base);
        float landed = rehearsal.match.actor(passage.was().id).base(attribute);
        return held(rehearsal.ruledCurrent(new RuledWrites.Place(passage.was().id, attribute)) + (base - landed));
    }

    private static float moved(float told, float was, float is) {
        if (was == told) {
            return is;
        }
        return Closeness.agree(was, is) ? told : Closeness.agree(was, told) ? is : held(is + (told - was));
    }

    private static boolean differInUnknownModifiers(Passage game, Passage changed) {
        Course course = changed.course();
        return !GameModifiers.unknown(game.now().getInstances(), course)
                .equals(GameModifiers.unknown(changed.now().getInstances(), course));
    }

    private static float bonus(AttributeValue value) {
        return held(value.getCurrent() - value.getBase());
    }
}
