package effectledger.engine.redecide;

import static effectledger.engine.rules.Arithmetic.held;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Conventions;
import effectledger.engine.effects.OutsideShields;
import effectledger.engine.effects.Refusal;
import effectledger.engine.rehearsal.Closeness;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.Stage;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.Share;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Records what would have happened, and completes each command with the values and the deaths that come of it. */
final class ChangedCourse {
    final Course course;

    private final CarriedHealth health;
    private final ChangedValues values;
    /** Where the game signals deaths: who died here with no signal of the game's. */
    private final Set<String> signalled = new HashSet<>();

    ChangedCourse(Course course, CarriedHealth health) {
        this.course = course;
        this.health = health;
        values = new ChangedValues(health);
    }

    /**
     * Completes the command, and gives it with the signals that follow it. The game's course has recorded its own.
     *
     * @param overruled whether the rules' values replace the game's, rather than move them
     */
    List<Command> complete(Command command, Scene before, Scene after, ChangedWrites writes, boolean overruled) {
        String own = requireNonNull(Refusal.actorOf(command));
        float shielded = Math.max(0, absorbed(command) - before.pools(own));
        Scene.Executed was = before.execute(writes.before(), own, shielded);
        Scene.Executed is = after.execute(writes.after(), own, shielded);
        CarriedHealth.Hit hit = hit(command, was, is);
        moveTotals(command, was, is);
        if (overruled) {
            overruleTotals(command, is);
        }
        if (writes.reported() != null) {
            command.setWrites(writes.reported());
        }

        // A Current depends on the instances as the command leaves them, so it is recorded first and its values follow.
        Command bare = Rewrites.copy(command);
        bare.setChanges(null);
        course.append(bare, 0);
        Stage settledBefore = before.settle(was);
        Stage settledAfter = after.settle(is);
        List<ReportedChange> all = new ArrayList<>();
        List<ReportedChange> moved = new ArrayList<>();
        List<Command> commands = new ArrayList<>(List.of(command));
        for (String id : before.was.keySet()) {
            Passage game = Passage.of(before, settledBefore, id);
            Passage changed = Passage.of(after, settledAfter, id);
            if (game != null && changed != null) {
                CarriedHealth.Hit onIt = id.equals(own) ? hit : new CarriedHealth.Hit(hit.executes(), null, null, 0);
                for (AttributeValue value : values.of(game, changed, onIt, overruled)) {
                    ReportedChange change = change(value, id.equals(own) ? null : id);
                    all.add(change);
                    if (!isSame(value, changed.before(value.getAttribute()))) {
                        moved.add(change);
                    }
                }
            }
        }
        setValues(own, all, after.nowMicros);
        if (!isBorneOut(command, moved, before)) {
            command.setChanges(moved);
            command.setAttributes(Map.of());
        }
        before.was.keySet().forEach(id -> signalDeath(id, bare, before, after, commands));
        return commands;
    }

    /** Whether a signal of the game's tells of a death that did not happen here, or has already. */
    boolean contradicts(Command signal, Course game) {
        String id = requireNonNull(signal.getActor());
        FoldedActor there = game.state.actor(id);
        FoldedActor here = course.state.actor(id);
        return Conventions.DEATH_SIGNAL.equalsIgnoreCase(signal.getSignal())
                && there != null
                && here != null
                && (signalled.remove(id) || (health.isDead(there.toState()) && !health.isDead(here.toState())));
    }

    private void setValues(String own, List<ReportedChange> all, long nowMicros) {
        if (!all.isEmpty() && course.state.actor(own) != null) {
            Command set = Rewrites.at(course.state.match(), CommandType.set, nowMicros);
            set.setActor(own);
            set.setChanges(all);
            course.append(set, 0);
        }
    }

    /** Whether the command's own {@code changes} are the new ones, so that it can keep its words. */
    private boolean isBorneOut(Command command, List<ReportedChange> moved, Scene before) {
        String own = requireNonNull(Refusal.actorOf(command));
        List<ReportedChange> told = new ArrayList<>(Rewrites.listed(command.getChanges()));
        new TreeMap<>(command.getAttributes())
                .forEach((name, base) -> told.add(new ReportedChange(name, base, null, null)));
        return moved.stream().allMatch(change -> told.stream().anyMatch(other -> isAboutTheSame(change, other, own)))
                && told.stream().allMatch(change -> {
                    String id = requireNonNullElse(change.getActor(), own);
                    return isSame(valueIn(before.course, id, change), valueIn(course, id, change));
                });
    }

    private void signalDeath(String id, Command cause, Scene before, Scene after, List<Command> commands) {
        if (course.state.terms().getDeaths() == Driver.reported && dies(after, id) && !dies(before, id)) {
            Command signal = Rewrites.at(course.state.match(), CommandType.signal, after.nowMicros);
            Spec spec = after.selected == null
                    ? null
                    : after.selected.getApplication().getSpec();
            signal.setActor(id);
            signal.setSignal(Conventions.DEATH_SIGNAL);
            signal.setSource(spec == null ? cause.getSource() : spec.getSource());
            signal.setEffect(spec == null ? cause.getEffect() : spec.getEffect());
            signalled.add(id);
            commands.add(signal);
        } else if (dies(after, id)) {
            signalled.remove(id);
        }
    }

    private boolean dies(Scene scene, String id) {
        RecordedActor was = scene.was.get(id);
        FoldedActor now = scene.course.state.actor(id);
        return was != null && now != null && !health.isDead(was.state) && health.isDead(now.toState());
    }

    private static CarriedHealth.Hit hit(Command command, Scene.Executed was, Scene.Executed is) {
        if (command.getType() != CommandType.apply && command.getType() != CommandType.period) {
            return CarriedHealth.Hit.NONE;
        }
        Float damage = command.getDamage() == null && was.damage() > 0 ? (Float) was.damage() : command.getDamage();
        return new CarriedHealth.Hit(
                true,
                damage == null ? null : Math.max(0, damage - absorbed(command)),
                command.getHealing(),
                held((is.damage() - is.absorbed()) - (was.damage() - was.absorbed())));
    }

    private static void moveTotals(Command command, Scene.Executed was, Scene.Executed is) {
        boolean madeUp = command.getChanges() == null && command.getWrites() == null;
        if (!Closeness.agree(was.damage(), is.damage()) && (command.getDamage() != null || madeUp)) {
            command.setDamage(moved(requireNonNullElse(command.getDamage(), was.damage()), was.damage(), is.damage()));
        }
        if (!Closeness.agree(was.healing(), is.healing()) && (command.getHealing() != null || madeUp)) {
            command.setHealing(
                    moved(requireNonNullElse(command.getHealing(), was.healing()), was.healing(), is.healing()));
        }
        if (!Closeness.agree(was.absorbed(), is.absorbed())) {
            command.setAbsorbed(moved(absorbed(command), was.absorbed(), is.absorbed()));
        }
        Float total = command.getDamage();
        if (total != null && was.damage() != is.damage() && absorbed(command) > total) {
            command.setAbsorbed(total);
        }
    }

    /** A total that the game sent beside no writes is the only place where its number stands. */
    private static void overruleTotals(Command command, Scene.Executed is) {
        Float damage = command.getDamage();
        if (damage != null && is.damage() > 0 && !Closeness.agree(damage, is.damage())) {
            command.setDamage(is.damage());
            if (command.getAbsorbed() != null) {
                command.setAbsorbed(Math.min(command.getAbsorbed(), is.damage()));
            }
        }
        Float healing = command.getHealing();
        if (healing != null && is.healing() > 0 && !Closeness.agree(healing, is.healing())) {
            command.setHealing(is.healing());
        }
    }

    private static float moved(float told, float was, float is) {
        return Closeness.agree(told, was) ? is : Math.max(0, held(told + (is - was)));
    }

    private static float absorbed(Command command) {
        return held((float) OutsideShields.sharesOf(command).stream()
                .mapToDouble(Share::getAmount)
                .sum());
    }

    private static @Nullable AttributeValue valueIn(Course course, String id, ReportedChange about) {
        FoldedActor actor = course.state.actor(id);
        String name = about.getAttribute();
        return actor == null || !actor.has(name)
                ? null
                : new AttributeValue(name, actor.base(name), actor.current(name));
    }

    private static boolean isSame(@Nullable AttributeValue one, @Nullable AttributeValue other) {
        return (one == null || other == null)
                ? Objects.equals(one, other)
                : one.getBase() == other.getBase() && one.getCurrent() == other.getCurrent();
    }

    private static boolean isAboutTheSame(ReportedChange one, ReportedChange other, String own) {
        return one.getAttribute().equalsIgnoreCase(other.getAttribute())
                && requireNonNullElse(one.getActor(), own).equals(requireNonNullElse(other.getActor(), own));
    }

    private static ReportedChange change(AttributeValue value, @Nullable String actor) {
        Float current = value.getCurrent() == value.getBase() ? null : (Float) value.getCurrent();
        return new ReportedChange(value.getAttribute(), value.getBase(), current, actor);
    }
}
