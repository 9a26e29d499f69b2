package effectledger.engine.summary;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Conventions;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A match as a listing shows it. */
public final class Summaries {
    private Summaries() {}

    /** Brings a match's summary up to its next event. */
    public static void summarise(MatchSummary summary, Event event) {
        summary.setSeq(event.getSeq());
        summary.setTMicros(event.getTMicros());
        summary.setHash(event.getHash());
        summary.setCommandSeq(event.getCommandSeq());
        switch (event.getType()) {
            case MatchEnded -> {
                summary.setEnded(true);
                summary.setEndMeta(
                        event.getCommand() == null
                                ? Map.of()
                                : event.getCommand().getMeta());
            }
            case ActorSpawned -> summary.setSpawns(summary.getSpawns() + 1);
            case Finding -> summary.setFindings(summary.getFindings() + 1);
            default -> summary.setDeaths(summary.getDeaths() + (Conventions.isDeath(event) ? 1 : 0));
        }
    }

    /**
     * A player as a match's listing shows them, after an event that {@linkplain Conventions#identifies identifies} one of
     * their actors. What it leaves unsaid stays as it was, and a pet does not lend its name to its owner.
     */
    public static Participant participant(String player, @Nullable Participant before, Event event) {
        String actor = requireNonNull(event.getActor());
        Command command = requireNonNull(event.getCommand());
        Map<String, String> meta = command.getMeta();
        Participant known = before != null ? before : new Participant(player, actor, null, null);
        boolean isPet = !meta.getOrDefault(Conventions.OWNER_KEY, "").isBlank();
        if (isPet || (command.getPlayer() == null && !actor.equals(known.getActor()))) {
            return known;
        }
        return new Participant(
                player,
                actor,
                meta.getOrDefault(Conventions.NAME_KEY, known.getName()),
                meta.getOrDefault(Conventions.TEAM_KEY, known.getTeam()));
    }
}
