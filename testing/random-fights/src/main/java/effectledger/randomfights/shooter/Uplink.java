package effectledger.randomfights.shooter;

import static java.util.Objects.requireNonNull;

import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Op;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.ReportedEffect;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.ReportedWrite;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** All that the game says to the ledger. Each command is sent once the game has done what it tells of. */
final class Uplink {
    private static final List<String> ABILITIES = Stream.concat(
                    Stream.of("Fire"), Stream.of(Skill.values()).map(Skill::name))
            .toList();

    /** While it is down, commands take their numbers and are lost. */
    boolean down;

    private final String match;
    private final FrameClock clock;
    private final Consumer<Command> ledger;
    private final Map<String, List<ReportedChange>> lastTold = new HashMap<>();
    private long seq;

    Uplink(String match, FrameClock clock, Consumer<Command> ledger) {
        this.match = match;
        this.clock = clock;
        this.ledger = ledger;
    }

    void started() {
        send(command(CommandType.start).setAuthority(Authority.game).setHealth(List.of("Shield", "Health")));
    }

    void finished() {
        send(command(CommandType.end));
    }

    void hitched() {
        send(command(CommandType.advance).setFrame(clock.frameSeconds()));
    }

    void spawned(Fighter fighter) {
        send(whole(CommandType.spawn, fighter));
    }

    void synced(Fighter fighter) {
        send(whole(CommandType.sync, fighter)
                .setTags(fighter.isDead() ? List.of(Fighter.DEAD) : List.of())
                .setNoTags(!fighter.isDead())
                .setEffects(fighter.buffs.stream().map(this::listed).toList()));
    }

    void respawned(Fighter fighter) {
        send(command(CommandType.set)
                .setActor(fighter.id())
                .setReason("respawn")
                .setChanges(changes(fighter)));
    }

    void diedOrRose(Fighter fighter) {
        Command.Builder tag = command(CommandType.tag).setActor(fighter.id()).setChanges(changes(fighter));
        send(fighter.isDead() ? tag.setAdd(List.of(Fighter.DEAD)) : tag.setRemove(List.of(Fighter.DEAD)));
    }

    void activated(Fighter fighter, String ability) {
        send(command(CommandType.activate).setActor(fighter.id()).setAbility(ability));
    }

    Command.Builder instant(String effect, Fighter source, Fighter target) {
        return command(CommandType.apply)
                .setEffect(effect)
                .setSource(source.id())
                .setTarget(target.id());
    }

    Command.Builder tick(ActiveBuff active) {
        return about(active, CommandType.period);
    }

    /** Sends an {@link #instant} or a {@link #tick}, with what it wrote. */
    void executed(Command.Builder execution, Fighter target, String attribute, Op op, double magnitude) {
        send(execution
                .setWrites(List.of(new ReportedWrite(attribute, op, (float) magnitude, null)))
                .setChanges(changes(target)));
    }

    void applied(ActiveBuff active) {
        ReportedEffect effect = listed(active);
        send(instant(effect.getEffect(), active.source, active.owner)
                .setHandle(effect.getHandle())
                .setDuration(effect.getDuration())
                .setPeriod(effect.getPeriod())
                .setStackCount(effect.getStackCount())
                .setGrantTags(requireNonNull(effect.getGrantTags()))
                .setModifiers(effect.getModifiers())
                .setChanges(changes(active.owner)));
    }

    void lostStack(ActiveBuff active) {
        send(about(active, CommandType.expire)
                .setStackCount(active.stacks)
                .setRemaining(remaining(active))
                .setChanges(changes(active.owner)));
    }

    void pausedOrResumed(ActiveBuff active) {
        send(about(active, CommandType.adjust).setInhibited(active.paused).setChanges(changes(active.owner)));
    }

    void ended(ActiveBuff active, CommandType how) {
        send(about(active, how).setChanges(changes(active.owner)));
    }

    private Command.Builder whole(CommandType type, Fighter fighter) {
        lastTold.remove(fighter.id());
        return command(type)
                .setActor(fighter.id())
                .setPlayer(fighter.id())
                .setAbilities(ABILITIES)
                .setChanges(changes(fighter));
    }

    private ReportedEffect listed(ActiveBuff active) {
        Buff buff = active.buff;
        return ReportedEffect.newBuilder()
                .setEffect(buff.name())
                .setHandle(active.handle)
                .setSource(active.source.id())
                .setDuration(Double.isFinite(buff.seconds()) ? buff.seconds() : null)
                .setRemaining(remaining(active))
                .setPeriod(buff.periodSeconds() > 0 ? buff.periodSeconds() : null)
                .setStackCount(active.stacks)
                .setInhibited(active.paused)
                .setGrantTags(Stream.ofNullable(buff.tag()).toList())
                .setModifiers(buff.bonuses().stream()
                        .map(bonus -> new ReportedModifier(bonus.stat().name(), bonus.op(), (float) bonus.size(), 0))
                        .toList())
                .build();
    }

    private @Nullable Double remaining(ActiveBuff active) {
        return Double.isFinite(active.endsAt) ? Math.max(0, active.endsAt - clock.now()) : null;
    }

    /** The stats that have moved since they were last told. */
    private List<ReportedChange> changes(Fighter fighter) {
        List<ReportedChange> values = Stream.of(Stat.values())
                .map(stat -> new ReportedChange(stat.name(), fighter.base(stat), fighter.current(stat), null))
                .toList();
        List<ReportedChange> moved = new ArrayList<>(values);
        moved.removeAll(lastTold.getOrDefault(fighter.id(), List.of()));
        lastTold.put(fighter.id(), values);
        return moved;
    }

    private static Command.Builder about(ActiveBuff active, CommandType type) {
        return command(type).setTarget(active.owner.id()).setHandle(active.handle);
    }

    private static Command.Builder command(CommandType type) {
        return Command.newBuilder().setType(type);
    }

    private void send(Command.Builder command) {
        seq++;
        if (!down) {
            ledger.accept(command.setMatch(match)
                    .setSeq(seq)
                    .setTMicros(clock.micros())
                    .build());
        }
    }
}
