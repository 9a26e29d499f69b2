package effectledger.randomfights.season;

import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.Op;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.ReportedWrite;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** What the game tells the ledger of a duel, under either authority. */
final class Reports {
    double seconds;

    private final String match;
    private final boolean recorded;
    private final List<Command> sent = new ArrayList<>();

    Reports(String match, Authority authority) {
        this.match = match;
        recorded = authority == Authority.game;
    }

    void started(String map) {
        Command start = send(CommandType.start);
        start.setMeta(Map.of("map", map));
        if (recorded) {
            start.setAuthority(Authority.game);
            start.setHealth(List.of("Shield", "Health"));
        } else {
            start.setRules("arena");
            start.setTimers(Driver.reported);
        }
    }

    List<Command> ended() {
        send(CommandType.end);
        return sent;
    }

    void spawned(Duellist duellist) {
        Command spawn = about(duellist, CommandType.spawn);
        spawn.setPlayer(duellist.habits.player().id());
        spawn.setArchetype(duellist.mage ? "Mage" : "Ranger");
        spawn.setAttributes(duellist.attributes());
    }

    void shot(Duellist source, Duellist target, float weapon, float multiplier, float damage) {
        Command shot = apply("Shot", source, target);
        shot.setSetByCaller(Map.of("Data.Damage", weapon, "Data.HeadshotMultiplier", multiplier));
        if (recorded) {
            dealt(shot, target, damage);
        } else {
            observe(target);
        }
    }

    void fireball(Duellist source, Duellist target, double cooldown, float damage) {
        Command activate = about(source, CommandType.activate);
        activate.setAbility("Fireball");
        if (!recorded) {
            activate.setTargets(List.of(target.actor));
            observe(target);
            return;
        }
        Command cost = apply("SpellCost", source, source);
        cost.setWrites(List.of(new ReportedWrite("Mana", Op.AddBase, -30f, null)));
        cost.setChanges(List.of(new ReportedChange("Mana", source.mana, null, null)));
        lasting("FireballCooldown", source, source, cooldown, "Cooldown.Fireball");
        dealt(apply("Fireball", source, target), target, damage);
        if (target.health > 0) {
            lasting("Burn", source, target, 3, "State.Burning").setPeriod(1.0);
        }
    }

    void burned(Duellist target, float damage) {
        Command tick = on(CommandType.period, target, "Burn");
        if (recorded) {
            dealt(tick, target, damage);
        } else {
            observe(target);
        }
    }

    void focused(Duellist ranger) {
        about(ranger, CommandType.activate).setAbility("Focus");
        if (recorded) {
            Command focus = lasting("Focused", ranger, ranger, 5, "State.Focused");
            focus.setModifiers(List.of(new ReportedModifier("AttackPower", Op.MultiplyAdditive, 1.5f, 0)));
            focus.setChanges(attackPower(ranger));
        }
    }

    void expired(Duellist owner, String effect) {
        Command expiry = on(CommandType.expire, owner, effect);
        if (recorded) {
            expiry.setChanges(attackPower(owner));
        }
    }

    private void observe(Duellist duellist) {
        if (duellist.mage) {
            observe(duellist, "Shield", duellist.shield);
        }
        observe(duellist, "Health", duellist.health);
    }

    private void observe(Duellist duellist, String attribute, float value) {
        Command observe = about(duellist, CommandType.observe);
        observe.setAttribute(attribute);
        observe.setValue(value);
        observe.setAdopt(true);
    }

    private static void dealt(Command hit, Duellist target, float damage) {
        hit.setWrites(List.of(new ReportedWrite("Damage", Op.AddBase, damage, null)));
        hit.setChanges(List.of(
                new ReportedChange("Shield", target.shield, null, null),
                new ReportedChange("Health", target.health, null, null)));
    }

    private static List<ReportedChange> attackPower(Duellist duellist) {
        return List.of(new ReportedChange("AttackPower", null, duellist.attackPower(), null));
    }

    private Command lasting(String effect, Duellist source, Duellist target, double duration, String tag) {
        Command apply = apply(effect, source, target);
        apply.setHandle(effect);
        apply.setDuration(duration);
        apply.setGrantTags(List.of(tag));
        apply.setModifiers(List.of());
        apply.setChanges(List.of());
        return apply;
    }

    private Command apply(String effect, Duellist source, Duellist target) {
        Command apply = on(CommandType.apply, target, effect);
        apply.setSource(source.actor);
        return apply;
    }

    private Command on(CommandType type, Duellist target, String effect) {
        Command command = send(type);
        command.setTarget(target.actor);
        command.setEffect(effect);
        return command;
    }

    private Command about(Duellist duellist, CommandType type) {
        Command command = send(type);
        command.setActor(duellist.actor);
        return command;
    }

    /** Avro's builder copies every default, which would take longer than deciding the command. */
    private Command send(CommandType type) {
        Command command = new Command();
        command.setMatch(match);
        command.setSeq(sent.size() + 1L);
        command.setTMicros(Math.round(seconds * 1e6));
        command.setType(type);
        command.setMeta(Map.of());
        command.setAttributes(Map.of());
        command.setSetByCaller(Map.of());
        command.setRolls(List.of());
        command.setTags(List.of());
        command.setAbilities(List.of());
        command.setGrantTags(List.of());
        command.setMatching(List.of());
        command.setAdd(List.of());
        command.setRemove(List.of());
        command.setTargets(List.of());
        sent.add(command);
        return command;
    }
}
