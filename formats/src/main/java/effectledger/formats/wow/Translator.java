package effectledger.formats.wow;

import effectledger.formats.wow.Line.Hit;
import effectledger.formats.wow.Line.Report;
import effectledger.formats.wow.Line.Unit;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Turns the lines of one stretch into commands. It keeps no health of its own: the ledger works that out. */
final class Translator {
    /** The tolerance of an observation that sets a value which the ledger had no way to know. */
    static final double UNCHECKED = 1e19;

    /** The game rounds health to whole numbers. */
    private static final double ROUNDING = 0.5;

    private static final long LARGEST_EXACT_FLOAT = 1 << 24;

    private final Stretch stretch;
    private final MatchFile out;
    private final WowRules rules;
    private final ActiveAuras auras;
    private final Set<String> reported = new HashSet<>();
    private final Map<String, @Nullable Unit> killers = new HashMap<>();

    Translator(Stretch stretch, MatchFile out, WowRules rules) {
        this.stretch = stretch;
        this.out = out;
        this.rules = rules;
        this.auras = new ActiveAuras(out, rules);
    }

    /** Whether the line was of any use. */
    boolean translate(Line line) {
        out.advanceTo(line.stamp());
        boolean used = line.action() instanceof Line.FightStart || line.action() instanceof Line.FightEnd;
        if (line.action() instanceof Hit hit) {
            hit(hit);
            used = true;
        } else if (line.action() instanceof Line.Aura aura) {
            used = auras.change(aura);
        } else if (line.action() instanceof Line.Death death) {
            // It raises the signal only if no hit has: totems and summons die at full health.
            out.write(out.apply(WowRules.DIED, killers.remove(death.victim().id()), death.victim()));
            used = true;
        }
        if (line.report() != null) {
            report(line.report());
            used = true;
        }
        return used;
    }

    private void hit(Hit hit) {
        ActiveAuras.Active aura = hit.periodic() ? auras.find(hit.source(), hit.target(), hit.spell()) : null;
        WowRules.Effect effect = aura == null ? rules.instant(hit) : aura.effect;
        Command command = aura == null ? out.apply(effect.name(), hit.source(), hit.target()) : tick(aura, hit);
        command.setSetByCaller(Map.of(effect.carry(hit), (float) hit.amount()));
        command.setMeta(meta(hit));
        out.write(command);
        if (!hit.heals() && hit.excess() >= 0) {
            killers.put(hit.target().id(), hit.source());
        }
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
        if (hit.critical()) {
            meta.put("critical", "true");
        }
        return meta;
    }

    private void report(Report report) {
        String actor = out.actor(report.unit());
        if (stretch.unit(actor).isMeasured()) {
            observe(actor, WowRules.MAX_HEALTH, (float) report.maxHealth(), UNCHECKED);
            observe(actor, WowRules.HEALTH, (float) report.health(), reported.add(actor) ? UNCHECKED : slack(report));
        } else if (report.health() > 0) {
            // The step to 0 is left to the death, which can name the killer.
            observe(actor, WowRules.HEALTH_PERCENT, 100f * report.health() / report.maxHealth(), UNCHECKED);
        }
    }

    /** Above 2^24 a float skips whole numbers: the last report, the hit and this report are each rounded. */
    private static double slack(Report report) {
        return report.maxHealth() > LARGEST_EXACT_FLOAT ? 2.0 * Math.ulp((float) report.maxHealth()) : ROUNDING;
    }

    private void observe(String actor, String attribute, float value, double tolerance) {
        Command observe = out.command(CommandType.observe);
        observe.setActor(actor);
        observe.setAttribute(attribute);
        observe.setValue(value);
        observe.setTolerance(tolerance);
        observe.setAdopt(true);
        out.write(observe);
    }
}
