package effectledger.projections;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Actor;
import effectledger.engine.Conventions;
import effectledger.engine.Instance;
import effectledger.engine.Sequencer;
import effectledger.schemas.ActiveEffect;
import effectledger.schemas.ActorAttributes;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.MatchHeader;
import effectledger.schemas.MatchStatus;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import effectledger.schemas.Presence;
import effectledger.schemas.SignalNotice;
import effectledger.schemas.Terms;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The values of the derived topics, as pure functions of events and of their fold. */
public final class Projections {
    private Projections() {}

    /** An actor as {@code attributes} shows it. */
    public static ActorAttributes attributes(String match, Actor actor, Presence presence) {
        List<ActiveEffect> effects = new ArrayList<>(actor.instances().size());
        for (Instance instance : actor.instances()) {
            effects.add(new ActiveEffect(
                    instance.number(),
                    instance.effect(),
                    instance.source(),
                    instance.stacks(),
                    instance.endsAtMicros(),
                    instance.inhibited()));
        }
        return new ActorAttributes(
                match,
                actor.id(),
                actor.player(),
                actor.archetype(),
                presence,
                actor.seq(),
                actor.tMicros(),
                actor.attributes(),
                actor.tags(),
                effects);
    }

    /** A match as {@code matches} shows it. */
    public static MatchStatus status(MatchHeader header, long arrivedAt, Sequencer order) {
        Terms terms = header.getTerms();
        return new MatchStatus(
                header.getMatch(),
                terms.getRulesHash(),
                terms.getRulesName(),
                terms.getRulesVersion(),
                requireNonNullElse(header.getStartedAt(), arrivedAt),
                header.getEnded(),
                header.getTMicros(),
                header.getSeq(),
                header.getHash(),
                header.getCommandSeq(),
                order.awaitedSeq(),
                order.repeats());
    }

    /** Brings a match's summary up to its next event. */
    public static void summarise(MatchSummary summary, Event event) {
        summary.setSeq(event.getSeq());
        summary.setTMicros(event.getTMicros());
        summary.setHash(event.getHash());
        summary.setCommandSeq(event.getCommandSeq());
        switch (event.getType()) {
            case MatchEnded -> summary.setEnded(true);
            case ActorSpawned -> summary.setSpawns(summary.getSpawns() + 1);
            case Finding -> summary.setFindings(summary.getFindings() + 1);
            default -> summary.setDeaths(summary.getDeaths() + (Conventions.isDeath(event) ? 1 : 0));
        }
    }

    /** The player that a spawn names, as a match's listing shows them. */
    public static Participant participant(String player, String actor, Command spawn) {
        return new Participant(player, actor, spawn.getMeta().get(Conventions.NAME_KEY));
    }

    /** A {@code Signal} event, with the player of its actor. */
    public static SignalNotice signal(Event event, @Nullable String player) {
        return new SignalNotice(
                event.getMatch(),
                event.getSeq(),
                event.getTMicros(),
                requireNonNullElse(event.getSignal(), ""),
                event.getCue(),
                event.getActor(),
                player,
                event.getSource(),
                event.getEffect(),
                event.getAttribute());
    }

    /** A {@code Finding} event, with the player of its actor. */
    public static FindingNotice finding(Event event, @Nullable String player) {
        return new FindingNotice(
                event.getMatch(),
                event.getSeq(),
                event.getTMicros(),
                requireNonNullElse(event.getKind(), ""),
                event.getActor(),
                player,
                event.getSource(),
                event.getEffect(),
                event.getAbility(),
                event.getAttribute(),
                event.getExpected(),
                event.getClaimed(),
                event.getDetail());
    }
}
