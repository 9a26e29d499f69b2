package effectledger.engine.summary;

import static java.util.Objects.requireNonNullElse;

import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.FindingParties;
import effectledger.schemas.SignalNotice;
import org.jspecify.annotations.Nullable;

/** The events that are told to others on their own. */
public final class Notices {
    private Notices() {}

    /** A {@code Signal} event, with the players of its actor and its source. */
    public static SignalNotice signal(Event event, Suspects suspects) {
        return new SignalNotice(
                event.getMatch(),
                event.getSeq(),
                event.getTMicros(),
                requireNonNullElse(event.getSignal(), ""),
                event.getCue(),
                event.getActor(),
                suspects.playerOf(event.getActor()),
                event.getSource(),
                event.getEffect(),
                event.getAttribute(),
                suspects.playerOf(event.getSource()));
    }

    /** A {@code Finding} event, with the player of its actor and its suspect. */
    public static FindingNotice finding(Event event, FindingParties parties, Stakes stakes) {
        return Blame.assign(unblamed(event, parties.getPlayer()), parties, stakes);
    }

    /** For a caller that has no rules at hand, and leaves it to {@link Blame} later. */
    public static FindingNotice unblamed(Event event, @Nullable String player) {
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
                event.getDetail(),
                null,
                null,
                null);
    }
}
