package effectledger.engine.evidence;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Conventions;
import effectledger.engine.rules.NoRules;
import effectledger.engine.summary.Players;
import effectledger.schemas.Basis;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.Flow;
import effectledger.schemas.MatchEvidence;
import effectledger.schemas.MeasureKind;
import effectledger.schemas.Oddity;
import effectledger.schemas.Write;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Reads one match from its start, for each player's chances to offend, what they did with them, and their values. */
public final class EvidenceFold {
    private static final int ROLLS_OF_A_COMMAND = 4;

    private final Map<String, PlayerSamples> players = new HashMap<>();
    private final Map<String, Party> parties = new HashMap<>();
    private final LastWrites lastWrites = new LastWrites();

    /** With no rules nothing can be found, so such a match must not thin out anyone's rate. */
    private boolean hasRules;
    /** The last command that was answered. */
    private @Nullable Command lastCommand;
    /** The event that answered it, until the command's last event. */
    private @Nullable Event answer;
    /** What that command has gained its sender so far. */
    private double worth;

    /** Takes the match's next event. */
    public void follow(Event event) {
        if (event.getType() == EventType.MatchStarted && event.getTerms() != null) {
            hasRules = !NoRules.BOOK.hash().equals(event.getTerms().getRulesHash());
        }
        Command command = event.getCommand();
        if (command != null) {
            answer = event;
            lastCommand = command;
            worth = event.getType() == EventType.Refused ? 0 : 1;
            if (event.getActor() != null && Conventions.namesPlayer(event)) {
                identify(event.getActor(), Players.namedBy(command), event);
            }
        }
        Party actor = party(event.getActor());
        Party other = event.getActor() == null || event.getActor().equals(event.getSource())
                ? null
                : party(event.getSource());
        if (hasRules) {
            noteChances(event, actor, other);
            lastWrites.follow(event);
        }
        if (actor != null) {
            actor.recent.follow(event.getChanges(), event.getTMicros());
            if (event.getNotes() != null) {
                event.getNotes().getOddities().forEach(oddity -> noteOddity(oddity, actor));
            }
        }
        noteHits(event);
        if (event.getLastOfCommand()) {
            noteValuesSent();
        }
    }

    /** Takes a finding with its suspect, once its event has been followed. */
    public void found(FindingNotice finding) {
        new FindingCount(finding, lastCommand, lastWrites, this::party).add();
    }

    /** It is empty for someone who took no part. */
    public MatchEvidence of(String player) {
        return players.getOrDefault(player, new PlayerSamples()).evidence(hasRules);
    }

    /** A game may learn who plays an actor only after its spawn. */
    private void identify(String actor, @Nullable String player, Event event) {
        Party before = parties.remove(actor);
        if (player != null) {
            String archetype = before == null || event.getType() == EventType.ActorSpawned
                    ? event.getArchetype()
                    : before.archetype;
            parties.put(actor, new Party(players.computeIfAbsent(player, id -> new PlayerSamples()), archetype));
        }
    }

    private @Nullable Party party(@Nullable String actor) {
        return actor == null ? null : parties.get(actor);
    }

    private void noteChances(Event event, @Nullable Party actor, @Nullable Party other) {
        if (event.getType() == EventType.EffectApplied || event.getType() == EventType.PeriodExecuted) {
            chance(actor, Basis.taken, event.getEffect());
            chance(other, Basis.dealt, event.getEffect());
        }
        Command command = event.getCommand();
        if (command == null) {
            return;
        }
        switch (command.getType()) {
            case activate -> chance(actor, Basis.ability, event.getAbility());
            case period, expire, observe -> {
                chance(actor, Basis.timers, null);
                chance(other, Basis.timers, null);
            }
            default -> {}
        }
        if (command.getType() == CommandType.observe || command.getChanges() != null) {
            chance(actor, Basis.values, null);
        }
        if (!command.getSetByCaller().isEmpty()) {
            chance(party(sender(event, command)), Basis.sent, null);
        }
    }

    private static void chance(@Nullable Party party, Basis basis, @Nullable String subject) {
        if (party != null) {
            party.chance(basis, subject);
        }
    }

    private static void noteOddity(Oddity oddity, Party actor) {
        String attribute = oddity.getAttribute();
        String effect = attribute == null ? oddity.getEffect() : null;
        actor.count(
                MeasureKind.oddity, effect == null ? Basis.values : Basis.taken, effect, oddity.getKind(), attribute);
        actor.odditySize(oddity.getKind(), effect, attribute, oddity.getAmount());
    }

    private void noteHits(Event event) {
        Party source = party(event.getSource());
        for (Write write : event.getWrites()) {
            if (write.getFlow() == null || source == null || event.getEffect() == null) {
                continue;
            }
            boolean damage = write.getFlow() == Flow.drains;
            boolean ownHarm = damage && source.equals(party(event.getActor()));
            worth += ownHarm ? -write.getAmount() : write.getAmount();
            if (!ownHarm) {
                boolean tick = event.getType() == EventType.PeriodExecuted;
                float level = tick || lastCommand == null ? 1 : level(lastCommand);
                source.hit(
                        damage ? MeasureKind.damage : MeasureKind.healing, event.getEffect(), level, write.getAmount());
            }
        }
    }

    /** Waits for the command's last event, to learn whether more of a value is better. */
    private void noteValuesSent() {
        Event event = answer;
        Command command = lastCommand;
        answer = null;
        if (event == null || command == null) {
            return;
        }
        Party sender = party(sender(event, command));
        String subject = command.getType() == CommandType.activate ? event.getAbility() : event.getEffect();
        if (sender == null || subject == null) {
            return;
        }
        List<Double> rolls = command.getRolls();
        for (int index = 0; index < Math.min(rolls.size(), ROLLS_OF_A_COMMAND); index++) {
            sender.roll(subject, index + 1, rolls.get(index), worth);
        }
        if (!command.getSetByCaller().isEmpty()) {
            new TreeMap<>(command.getSetByCaller())
                    .forEach((key, value) -> sender.setByCaller(subject, key, level(command), value, worth));
        }
    }

    private static @Nullable String sender(Event answer, Command command) {
        return switch (command.getType()) {
            case activate -> command.getActor();
            case apply, makeSpec, period -> answer.getSource() != null ? answer.getSource() : command.getSource();
            default -> null;
        };
    }

    private static float level(Command command) {
        return requireNonNullElse(command.getLevel(), 1f);
    }
}
