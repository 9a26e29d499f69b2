package effectledger.engine.check;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Hit;
import effectledger.engine.Verdict;
import effectledger.engine.effects.Cooldowns;
import effectledger.engine.effects.Deadlines;
import effectledger.engine.encoding.Micros;
import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.RuledWrites;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Effect;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.CommandType;
import effectledger.schemas.EventType;
import effectledger.schemas.Flow;
import effectledger.schemas.InstanceState;
import effectledger.schemas.ReportedWrite;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;

/** Counts what a command's values show that is legal, and that a cheat would do more often than others. */
final class Oddities {
    /** A hitch can make an expiry almost this late. */
    private static final long KEPT_MICROS = 1_000_000;

    private Oddities() {}

    static void count(Hearing hearing) {
        if (hearing.lead.getType() == EventType.Refused || hearing.book.isGameChange(hearing.command.getReason())) {
            return;
        }
        hearing.claims.changed.stream()
                .filter(place -> place.attribute().rule.getReported())
                .forEach(place -> countRise(hearing, place));
        if (hearing.executes() && !hearing.ownNow().stale()) {
            countHarmlessDamage(hearing);
        }
        countShortCooldown(hearing);
        CommandType type = hearing.command.getType();
        if ((type == CommandType.expire || type == CommandType.remove)
                && !hearing.ownBefore().stale()) {
            hearing.ownBefore().instances().forEach(instance -> countKept(hearing, instance));
        }
    }

    /** Its {@code overdue} came before anyone could know how long it would stay. One from another actor may be an attack. */
    private static void countKept(Hearing hearing, InstanceState instance) {
        Effect effect = hearing.ownBefore().checkedEffect(instance);
        String source = instance.getApplication().getSpec().getSource();
        Long end = instance.getStatus().getEndsAtMicros();
        InstanceState left = hearing.ownNow().instance(instance.getNumber());
        if (effect == null
                || end == null
                || (left != null && end.equals(left.getStatus().getEndsAtMicros()))
                || (source != null && !source.equals(hearing.own()))
                || Cooldowns.isCooldown(effect)) {
            return;
        }
        long latest = InstanceNoting.statuses(hearing.ownBefore().notesOn(instance, effect))
                .mapToLong(status -> requireNonNullElse(status.getEndsAtMicros(), Long.MAX_VALUE))
                .reduce(end, Math::max);
        Deadlines deadlines = hearing.match.deadlines();
        long kept = deadlines.judgedAtMicros() - latest;
        if (deadlines.isLate(latest) && kept >= KEPT_MICROS) {
            hearing.count(Verdict.Oddity.Kind.KEPT_EFFECT, hearing.own(), effect.name, null, Micros.seconds(kept));
        }
    }

    /** Game code may move any write into a reported attribute, so one to the actor is enough to stand behind a rise. */
    private static void countRise(Hearing hearing, RuledWrites.Place place) {
        RecordedActor before = hearing.was.get(place.actor());
        RecordedActor after = hearing.now.get(place.actor());
        AttributeValue from = before == null || before.stale() ? null : before.reported(place.attribute());
        AttributeValue to = after == null ? null : after.reported(place.attribute());
        List<ReportedWrite> writes = hearing.command.getWrites();
        boolean written = writes == null
                ? hearing.executes()
                : writes.stream()
                        .anyMatch(write -> place.actor().equals(requireNonNullElse(write.getActor(), hearing.own())));
        if (from == null || to == null || written) {
            return;
        }
        boolean modified = Stream.of(hearing.before(), hearing.after())
                .map(stage -> stage.staged(place.actor()))
                .anyMatch(actor -> actor == null || actor.mayBeModified(place.attribute()));
        double rise = Math.max(to.getBase() - from.getBase(), modified ? 0 : to.getCurrent() - from.getCurrent());
        if (rise > 0 && !Closeness.agree(rise, 0, to.getBase())) {
            hearing.count(
                    Verdict.Oddity.Kind.UNEXPLAINED_RISE,
                    place.actor(),
                    hearing.lead.getEffect(),
                    place.attribute().name,
                    rise);
        }
    }

    private static void countHarmlessDamage(Hearing hearing) {
        double health = health(hearing, hearing.ownBefore());
        if (hearing.command.getChanges() == null || health <= 0 || health(hearing, hearing.ownNow()) < health) {
            return;
        }
        double written = hearing.claims.writes.entrySet().stream()
                .filter(entry -> entry.getKey().actor().equals(hearing.own()))
                .mapToDouble(entry -> damage(hearing, entry.getKey().attribute(), entry.getValue()))
                .sum();
        double damage = Math.max(written, requireNonNullElse(hearing.command.getDamage(), 0f));
        if (damage > 0) {
            hearing.count(Verdict.Oddity.Kind.HARMLESS_DAMAGE, hearing.own(), hearing.lead.getEffect(), null, damage);
        }
    }

    /** Rules that leave Damage to game code do not say that it drains health. Only its name tells. */
    private static double damage(Hearing hearing, Attribute attribute, List<Hit.Output> writes) {
        double net = RuledWrites.net(attribute, hearing.ownBefore().base(attribute), writes);
        if (TotalCheck.isHealth(hearing, attribute.name)) {
            return Math.max(0, -net);
        }
        boolean drainsHealth = attribute.flow == Flow.drains
                && attribute.passesTo.stream().anyMatch(next -> TotalCheck.isHealth(hearing, next.name));
        boolean namedSo = attribute.rule.getReported()
                && attribute.name.toLowerCase(Locale.ROOT).endsWith("damage");
        return drainsHealth || namedSo ? Math.max(0, net) : 0;
    }

    private static double health(Hearing hearing, RecordedActor actor) {
        return actor.state.getAttributes().stream()
                .filter(value -> TotalCheck.isHealth(hearing, value.getAttribute()))
                .mapToDouble(AttributeValue::getBase)
                .sum();
    }

    /** An adjustable cooldown that begins shorter than the rules have it. */
    private static void countShortCooldown(Hearing hearing) {
        Verdict.Ruling ruling = hearing.ruling;
        Double claimed = hearing.command.getDuration();
        if (ruling == null || ruling.duration() == null || claimed == null || claimed < 0) {
            return;
        }
        Effect effect = hearing.book.effects.get(requireNonNull(hearing.lead.getEffect()));
        double cut = ruling.duration() - claimed;
        if (effect.rule.getAdjustable() && Cooldowns.isCooldown(effect) && cut > 0 && !Closeness.agree(cut, 0)) {
            hearing.count(Verdict.Oddity.Kind.COOLDOWN_CUT, hearing.own(), effect.name, null, cut);
        }
    }
}
