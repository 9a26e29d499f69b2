package effectledger.testkit.recorded;

import effectledger.engine.Actor;
import effectledger.engine.Commands;
import effectledger.engine.Conventions;
import effectledger.engine.MatchState;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.Event;
import effectledger.schemas.ReportedChange;
import effectledger.schemas.Rules;
import java.util.Collections;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The command with which a game would tell of one event, once the state has folded that event. */
final class EventCommands {
    private final Rules rules;
    private final MatchState state;
    private final Driver deaths;
    private final ApplyCommands applies;

    EventCommands(Rules rules, MatchState state, Driver deaths) {
        this.rules = rules;
        this.state = state;
        this.deaths = deaths;
        applies = new ApplyCommands(rules);
    }

    /** It has no {@code seq} yet. Null if a game would say nothing. */
    @Nullable
    Command of(Event event) {
        applies.follow(event);
        return switch (event.getType()) {
            case MatchStarted -> start(event);
            case ActorSpawned -> spawn(event);
            case MatchEnded, ClockAdvanced, ActorDespawned, SpecMade, AbilitiesChanged, AbilityActivated, Observed ->
                repeated(event);
            case TagsChanged -> withChanges(repeated(event), event);
            case EffectApplied -> applies.describe(event, about(event, CommandType.apply));
            case PeriodExecuted -> about(event, CommandType.period);
            case EffectExpired -> about(event, CommandType.expire);
            case EffectRemoved -> about(event, CommandType.remove);
            case StackChanged -> "expiry".equals(event.getReason()) ? runsAgain(event) : lostStacks(event);
            case EffectAdjusted -> event.getCommand() == null ? runsAgain(event) : moved(event, CommandType.adjust);
            case EffectInhibited, EffectResumed -> toggled(event);
            case Recalculated, Written -> event.getActor() == null ? null : set(event);
            case Signal -> deaths == Driver.reported && Conventions.isDeath(event) ? signal(event) : null;
            case Refused, Finding, TickLost, Unknown -> null;
        };
    }

    private Command start(Event event) {
        Command start = command(event, CommandType.start);
        start.setAuthority(Authority.game);
        start.setDeaths(deaths);
        rules.getAttributes().stream()
                .filter(attribute -> !attribute.getDrains().isEmpty())
                .findFirst()
                .ifPresent(damage -> start.setHealth(damage.getDrains()));
        return start;
    }

    private Command spawn(Event event) {
        Actor actor = Objects.requireNonNull(state.actor(Objects.requireNonNull(event.getActor())));
        Command spawn = command(event, CommandType.spawn);
        spawn.setActor(actor.id());
        spawn.setPlayer(actor.player());
        spawn.setArchetype(actor.archetype());
        spawn.setMeta(actor.meta());
        spawn.setAbilities(actor.toState().getAbilities());
        spawn.setTags(event.getLooseTags().stream()
                .flatMap(held -> Collections.nCopies(held.getCount(), held.getTag()).stream())
                .toList());
        return withChanges(spawn, event);
    }

    private static Command repeated(Event event) {
        return Command.newBuilder(Objects.requireNonNull(event.getCommand()))
                .setTMicros(event.getTMicros())
                .build();
    }

    private static Command runsAgain(Event event) {
        Command expire = moved(event, CommandType.expire);
        expire.setStackCount(Objects.requireNonNull(event.getStatus()).getStacks());
        return expire;
    }

    private static Command lostStacks(Event event) {
        Command remove = about(event, CommandType.remove);
        remove.setStackCount(Objects.requireNonNull(event.getStatus()).getStacks());
        return remove;
    }

    private static Command moved(Event event, CommandType type) {
        Command command = about(event, type);
        command.setRemaining(ApplyCommands.secondsLeft(event));
        return command;
    }

    private static Command toggled(Event event) {
        Command adjust = about(event, CommandType.adjust);
        adjust.setInhibited(Objects.requireNonNull(event.getStatus()).getInhibited());
        return adjust;
    }

    private static Command set(Event event) {
        Command set = command(event, CommandType.set);
        set.setActor(event.getActor());
        return withChanges(set, event);
    }

    private static Command signal(Event event) {
        Command signal = command(event, CommandType.signal);
        signal.setActor(event.getActor());
        signal.setSignal(event.getSignal());
        signal.setSource(event.getSource());
        signal.setEffect(event.getEffect());
        return signal;
    }

    /** The number of an instance serves as the game's handle. */
    private static Command about(Event event, CommandType type) {
        Command command = command(event, type);
        command.setTarget(event.getActor());
        command.setHandle(Objects.toString(event.getInstance(), null));
        return withChanges(command, event);
    }

    private static Command withChanges(Command command, Event event) {
        List<ReportedChange> changes = event.getChanges().stream()
                .map(value -> ExecutionResults.change(value, null))
                .toList();
        command.setChanges(changes);
        return command;
    }

    private static Command command(Event event, CommandType type) {
        Command command = Commands.of(event.getMatch(), type);
        command.setTMicros(event.getTMicros());
        return command;
    }
}
