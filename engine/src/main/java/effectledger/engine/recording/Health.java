package effectledger.engine.recording;

import static java.util.Objects.requireNonNull;

import effectledger.engine.effects.OutsideShields;
import effectledger.engine.rules.Arithmetic;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.Driver;
import effectledger.schemas.Flow;
import effectledger.schemas.NameKind;
import effectledger.schemas.Op;
import effectledger.schemas.Share;
import effectledger.schemas.Terms;
import effectledger.schemas.Write;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads hits, healing and deaths off what a command does to the match's {@code health} attributes. */
final class Health {
    private final Terms terms;
    private final Names names;

    Health(Terms terms, Names names) {
        this.terms = terms;
        this.names = names;
    }

    /**
     * The damage and the healing, each as the write to a meta attribute that it would be under rules.
     *
     * @param command the command, if the actor is its target: its totals are about no other
     */
    List<Write> hitsOn(ActorResult result, @Nullable Command command) {
        Movement moved = movement(result);
        Float damage = command == null ? null : command.getDamage();
        Float healing = command == null ? null : command.getHealing();
        List<Share> absorbed = command == null ? List.of() : OutsideShields.sharesOf(command);
        boolean heals = healing != null || moved.rise() > 0;
        boolean hurts = damage != null || moved.rise() < 0 || (!heals && !absorbed.isEmpty());
        List<Write> hits = new ArrayList<>(1);
        if (hurts) {
            hits.add(hit(Flow.drains, damage, absorbed, moved));
        }
        if (heals) {
            hits.add(hit(Flow.fills, healing, hurts ? List.of() : absorbed, moved));
        }
        return hits;
    }

    /** The last of the attributes, if the ledger raises deaths and the command takes its Current to 0 or below. */
    @Nullable
    String lostBy(ActorResult result) {
        List<String> health = requireNonNull(terms.getHealth());
        if (terms.getDeaths() != Driver.ledger || health.isEmpty() || result.actor == null) {
            return null;
        }
        String last = names.known(NameKind.attribute, health.get(health.size() - 1));
        AttributeValue after = result.movedValue(last);
        return after != null && result.actor.current(last) > 0 && after.getCurrent() <= 0 ? last : null;
    }

    /** How far each Base rose, and their sum. A sum of floats of that size may be off by {@code rounding}. */
    private record Movement(Map<String, Float> rises, double rise, double rounding) {}

    private Movement movement(ActorResult result) {
        Map<String, Float> rises = new LinkedHashMap<>();
        double rise = 0;
        double rounding = 0;
        for (String name : requireNonNull(terms.getHealth())) {
            String attribute = names.known(NameKind.attribute, name);
            AttributeValue after = result.movedValue(attribute);
            float before = result.actor == null ? 0 : result.actor.base(attribute);
            if (after != null && after.getBase() != before) {
                float step = Arithmetic.held(after.getBase() - before);
                rises.put(attribute, step);
                rise += step;
                rounding += Math.ulp(Math.max(Math.abs(before), Math.abs(after.getBase())));
            }
        }
        return new Movement(rises, rise, rounding);
    }

    private static Write hit(Flow flow, @Nullable Float total, List<Share> absorbed, Movement moved) {
        int direction = flow == Flow.drains ? -1 : 1;
        List<Share> shares = new ArrayList<>(absorbed);
        if (direction * moved.rise() > 0) {
            moved.rises()
                    .forEach((name, rise) -> shares.add(new Share(name, null, null, null, direction * rise, null)));
        }
        double taken = shares.size() == 1
                ? shares.get(0).getAmount() + 0d
                : shares.stream().mapToDouble(Share::getAmount).sum();
        float amount = total != null ? total + 0f : Arithmetic.held((float) taken);
        // The game's own subtraction rounds, and that must not show as overkill on a target that lives.
        float excess = total != null && amount - taken > moved.rounding() ? (float) (amount - taken) : 0;
        return new Write(flow == Flow.drains ? "damage" : "healing", Op.AddBase, amount, flow, amount, shares, excess);
    }
}
