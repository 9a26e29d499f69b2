package effectledger.formats.wow;

import effectledger.engine.Conventions;
import effectledger.formats.wow.Line.Hit;
import effectledger.formats.wow.Line.Report;
import effectledger.formats.wow.Line.Unit;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.ReportedAbsorb;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the lines of one stretch into commands. */
final class Translator {
    private record Grant(String actor, String ability) {}

    private final Stretch stretch;
    private final MatchFile out;
    private final WowRules rules;
    private final ActiveAuras auras;
    private final HealthChecks health;
    private final KillingBlows blows = new KillingBlows();
    private final Set<Grant> granted = new HashSet<>();

    Translator(Stretch stretch, MatchFile out, WowRules rules) {
        this.stretch = stretch;
        this.out = out;
        this.rules = rules;
        this.auras = new ActiveAuras(out, rules);
        this.health = new HealthChecks(stretch, out);
    }

    /** Applies the auras that were up before the first line. */
    void setTheScene() {
        stretch.openingAuras().forEach(auras::change);
    }

    /** Whether the line was of any use. */
    boolean translate(Line line) {
        out.advanceTo(line.stamp());
        boolean used = line.action() != null && act(line.action(), line.report());
        if (line.report() != null) {
            blows.reported(line.report());
            health.report(line.report());
        }
        return used || line.report() != null;
    }

    private boolean act(Line.Action action, @Nullable Report report) {
        if (action instanceof Hit hit) {
            return hit(hit, report);
        } else if (action instanceof Line.Aura aura) {
            return auras.change(aura);
        } else if (action instanceof Line.Cast cast) {
            cast(cast);
        } else if (action instanceof Line.Summon summon) {
            out.actor(summon.target().id());
        } else if (action instanceof Line.Death death) {
            die(death.victim());
        }
        return !(action instanceof Line.Mention || action instanceof Line.Combatant || action instanceof Line.Break);
    }

    private boolean hit(Hit hit, @Nullable Report report) {
        long absorbed = absorbedOf(hit);
        if (hit.amount() == 0 && absorbed == 0 && !hit.heals()) {
            return false;
        }
        ActiveAuras.Active aura = hit.periodic() ? auras.find(hit.source(), hit.target(), hit.spell()) : null;
        WowRules.Effect effect = aura == null ? rules.instant(hit) : aura.effect;
        Command command = aura == null ? out.apply(effect.name(), hit.source(), hit.target()) : tick(aura, hit);
        command.setSetByCaller(Map.of(effect.carry(hit), (float) (hit.amount() + absorbed)));
        if (!hit.shields().isEmpty()) {
            command.setAbsorbedBy(hit.shields().stream().map(this::absorb).toList());
        } else if (absorbed > 0) {
            command.setAbsorbed((float) absorbed);
        }
        command.setMeta(meta(hit));
        out.write(command);
        blows.hit(hit, effect.name(), report);
        return true;
    }

    /** Where shields have lines, those are the truth: a hit's own figure also counts what was passed on to others. */
    private long absorbedOf(Hit hit) {
        return hit.heals() || stretch.namesShields()
                ? hit.shields().stream().mapToLong(Line.Shield::amount).sum()
                : Math.max(hit.absorbed(), 0);
    }

    private ReportedAbsorb absorb(Line.Shield shield) {
        return ReportedAbsorb.newBuilder()
                .setEffect(shield.spell().name())
                .setSource(
                        shield.caster() == null
                                ? null
                                : out.actor(shield.caster().id()))
                .setAmount((float) shield.amount())
                .build();
    }

    private Command tick(ActiveAuras.Active aura, Hit hit) {
        Command period = out.command(CommandType.period);
        period.setTarget(hit.target().id());
        period.setEffect(aura.effect.name());
        period.setHandle(aura.handle);
        return period;
    }

    private static Map<String, String> meta(Hit hit) {
        Map<String, String> meta = new HashMap<>();
        Map.of(
                        "spell",
                        hit.spell().id(),
                        "absorbed",
                        hit.absorbed(),
                        hit.heals() ? "overheal" : "overkill",
                        hit.excess())
                .forEach((key, value) -> {
                    if (value > 0) {
                        meta.put(key, Long.toString(value));
                    }
                });
        meta.put(Conventions.EXCESS_KEY, Long.toString(Math.max(hit.excess(), 0)));
        if (hit.critical()) {
            meta.put("critical", "true");
        }
        return meta;
    }

    private void cast(Line.Cast cast) {
        String actor = out.actor(cast.source().id());
        String ability = rules.ability(cast.spell());
        if (granted.add(new Grant(actor, ability))) {
            Command grant = out.command(CommandType.grant);
            grant.setActor(actor);
            grant.setAdd(List.of(ability));
            out.write(grant);
        }
        Command activate = out.command(CommandType.activate);
        activate.setActor(actor);
        activate.setAbility(ability);
        activate.setTargets(
                cast.target() == null
                        ? List.of()
                        : List.of(out.actor(cast.target().id())));
        activate.setMeta(Map.of("spell", Long.toString(cast.spell().id())));
        out.write(activate);
    }

    /** Only the server knows who died: it holds some units at 1 health, and others die at full. */
    private void die(Unit victim) {
        KillingBlows.Blow blow = blows.died(victim);
        Command died = out.apply(WowRules.DIED, blow == null ? null : blow.source(), victim);
        out.write(died);
        Command signal = out.command(CommandType.signal);
        signal.setActor(victim.id());
        signal.setSignal(Conventions.DEATH_SIGNAL);
        signal.setSource(died.getSource());
        signal.setEffect(blow == null ? null : blow.effect());
        out.write(signal);
    }
}
