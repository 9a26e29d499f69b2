package effectledger.engine.redecide;

import static effectledger.engine.rules.Effect.isGameCode;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.encoding.Micros;
import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.EffectRule;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.ReportedModifier;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Rewrites what a command says of a lasting effect: its handle, timers, stacks and modifiers. */
final class ChangedInstances {
    private static final double NO_END = -1;

    private ChangedInstances() {}

    /** An {@code apply} that both versions of the rules take for a lasting one. */
    static void applied(Command apply, Scene after, Ruled was, Ruled is, boolean overruled) {
        Ruled.Lasting old = requireNonNull(was.lasting());
        Ruled.Lasting now = requireNonNull(is.lasting());
        if (now.joins() != null) {
            apply.setHandle(now.joins());
        } else if (after.selected != null && (overruled || old.joins() != null)) {
            apply.setHandle("what-if-" + after.course.state.nextInstanceNumber());
        }
        boolean sameEnd = Closeness.agreeMicros(left(old.status(), after), left(now.status(), after));
        if (overruled || !sameEnd || !Closeness.agreeMicros(old.runMicros(), now.runMicros())) {
            retime(apply, after, old, is, overruled);
        } else if (after.selected == null && apply.getDuration() == null && old.joins() != null) {
            retime(apply, after, old, is, true);
        }
        boolean periodDiffers = !Closeness.agreeMicros(old.periodMicros(), now.periodMicros());
        if (!isGameCode(is.effect().rule.getPeriod())
                && !is.effect().rule.getPeriodReported()
                && (periodDiffers || (overruled && apply.getPeriod() != null))) {
            apply.setPeriod(Micros.seconds(requireNonNullElse(now.periodMicros(), 0L)));
        }
        if (overruled || old.status().getStacks() != now.status().getStacks()) {
            apply.setStacks(null);
            apply.setStackCount(now.status().getStacks());
        }
        if (overruled || old.status().getInhibited() != now.status().getInhibited()) {
            apply.setInhibited(now.status().getInhibited());
        }
    }

    /** Those on attributes that the rules do not declare stay. */
    static void modifiers(Command apply, Ruled was, Ruled is, boolean overruled) {
        List<ReportedModifier> game = apply.getModifiers();
        List<ReportedModifier> now = requireNonNull(is.lasting()).modifiers();
        if (game != null
                && !agree(overruled ? game : requireNonNull(was.lasting()).modifiers(), now)) {
            Stream<ReportedModifier> undeclared =
                    game.stream().filter(modifier -> is.effect().book.attributes.find(modifier.getAttribute()) == null);
            apply.setModifiers(Stream.concat(now.stream(), undeclared).toList());
        }
    }

    /** Has an {@code expire} take what the rules take: the instance, or only a stack. */
    static void expired(Command expire, Scene scene) {
        Rehearsal rehearsal = scene.rehearse(List.of());
        rehearsal.runOut(requireNonNull(rehearsal.instance(
                requireNonNull(expire.getTarget()),
                requireNonNull(scene.selected).getNumber())));
        InstanceStatus status = rehearsal.events().get(0).getStatus();
        Long left = status == null ? null : left(status, scene);
        expire.setStackCount(status == null ? null : status.getStacks());
        expire.setRemaining(left == null ? null : Micros.seconds(left));
    }

    /** With no rules to go by, the command adds or takes as many stacks as it did in the game. */
    static void carryStacks(Command command, Scene before, Scene after) {
        Integer count = command.getStackCount();
        int more = stacks(after) - stacks(before);
        if (count != null && more != 0) {
            boolean mayEnd = command.getType() == CommandType.expire || command.getType() == CommandType.remove;
            command.setStackCount((int) Math.min(Integer.MAX_VALUE, Math.max(mayEnd ? 0 : 1, (long) count + more)));
        }
    }

    /** A duration that the game drew or shortened keeps its proportion to the rules'. */
    private static void retime(Command apply, Scene after, Ruled.Lasting old, Ruled is, boolean outright) {
        EffectRule rule = is.effect().rule;
        if (isGameCode(rule.getDuration()) || isGameCode(rule.getMaxDuration())) {
            return;
        }
        Ruled.Lasting now = requireNonNull(is.lasting());
        Long run = now.runMicros();
        Long left = left(now.status(), after);
        Double game = apply.getDuration();
        boolean gamesOwn = rule.getAdjustable() || is.effect().inputsUsed.draws();
        if (!outright && gamesOwn && run != null && old.runMicros() != null && game != null && game > 0) {
            long scaled = Micros.of(game * run / old.runMicros());
            left = run.equals(left) ? (Long) scaled : left;
            run = scaled;
        }
        apply.setDuration(run == null ? NO_END : Micros.seconds(run));
        apply.setRemaining(left == null || left.equals(run) ? null : Micros.seconds(left));
    }

    private static @Nullable Long left(InstanceStatus status, Scene scene) {
        Long end = status.getEndsAtMicros();
        return end == null ? null : Math.max(0, end - scene.nowMicros);
    }

    private static int stacks(Scene scene) {
        return scene.selected == null ? 0 : scene.selected.getStatus().getStacks();
    }

    private static boolean agree(List<ReportedModifier> one, List<ReportedModifier> other) {
        return one.size() == other.size()
                && IntStream.range(0, one.size()).allMatch(i -> agree(one.get(i), other.get(i)));
    }

    private static boolean agree(ReportedModifier one, ReportedModifier other) {
        return one.getAttribute().equalsIgnoreCase(other.getAttribute())
                && one.getOp() == other.getOp()
                && one.getChannel() == other.getChannel()
                && Closeness.agree(one.getMagnitude(), other.getMagnitude());
    }
}
