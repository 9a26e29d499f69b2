package effectledger.replay.answers;

import effectledger.engine.Conventions;
import effectledger.engine.summary.Players;
import effectledger.engine.summary.Summaries;
import effectledger.replay.Fight;
import effectledger.replay.file.FightFile;
import effectledger.replay.measure.RequiredFields;
import effectledger.replay.state.Events;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What history's index would say of a fight, for one that is in no index. It takes one pass over the events. */
public final class FightSummary {
    private final MatchSummary summary = new MatchSummary();
    private final Map<String, Participant> players = new HashMap<>();
    private final Players ofActors = Players.inMemory();
    private final boolean saved;
    private @Nullable Instant startedAt;

    private FightSummary(boolean saved) {
        this.saved = saved;
    }

    public static FightSummary of(Fight fight) {
        FightSummary whole = new FightSummary(fight instanceof FightFile);
        whole.summary.setMatch(fight.match());
        whole.summary.setEndMeta(Map.of());
        whole.summary.setTerms(Events.terms(fight));
        try (Stream<Event> events = fight.events(1)) {
            events.forEachOrdered(whole::note);
        }
        return whole;
    }

    public Overview overview() {
        return Overview.of(summary, startedAt, List.copyOf(players.values()), null, saved);
    }

    private void note(Event event) {
        Summaries.summarise(summary, event);
        if (event.getType() == EventType.MatchStarted) {
            start(RequiredFields.command(event));
        } else if (event.getType() == EventType.ActorSpawned || Conventions.identifies(event)) {
            identify(event);
        }
    }

    private void start(Command start) {
        summary.setMeta(start.getMeta());
        startedAt = start.getStartedAt() == null ? null : Instant.ofEpochMilli(start.getStartedAt());
    }

    private void identify(Event event) {
        RequiredFields.command(event);
        ofActors.follow(event);
        String player = ofActors.of(RequiredFields.actor(event));
        if (player != null) {
            players.put(player, Summaries.participant(player, players.get(player), event));
        }
    }
}
