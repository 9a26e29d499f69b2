package effectledger.projections.history;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Conventions;
import effectledger.engine.results.ResultTally;
import effectledger.engine.summary.Notices;
import effectledger.engine.summary.Players;
import effectledger.engine.summary.Summaries;
import effectledger.engine.summary.Suspects;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.FindingParties;
import effectledger.schemas.MatchResult;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * All that history keeps of a match that is wholly archived, from one pass over its files.
 *
 * @param result null for a match that was cut short, or whose events cannot be summed
 */
record ArchivedIndex(
        MatchSummary summary,
        Collection<Participant> players,
        Set<String> turnedAway,
        List<Finding> findings,
        @Nullable MatchResult result) {

    record Finding(FindingNotice notice, FindingParties parties) {}

    static ArchivedIndex of(ArchivedMatch match, MatchArchive.Reader files) {
        Map<String, Participant> players = new TreeMap<>();
        Set<String> turnedAway = new HashSet<>();
        List<Finding> findings = new ArrayList<>();
        Players ofActors = Players.inMemory();
        Suspects suspects = Suspects.inMemory();
        try (Stream<Event> events = files.events(1)) {
            Iterator<Event> each = events.iterator();
            Event event = each.next();
            MatchSummary summary = GrowingMatch.before(event, match.getStartedAt(), null)
                    .orElseThrow(() -> new IllegalStateException("It does not begin with a start."))
                    .getStored();
            ResultTally tally =
                    new ResultTally(match.getMatch(), summary.getTerms(), files.rules(), summary.getStartedAt());
            for (; event != null; event = each.hasNext() ? each.next() : null) {
                Summaries.summarise(summary, event);
                tally = followed(tally, event);
                suspects.follow(event);
                TurnedAway.playerOf(event).ifPresent(turnedAway::add);
                if (event.getType() == EventType.Finding) {
                    findings.add(new Finding(
                            Notices.unblamed(event, ofActors.of(event.getActor())), suspects.partiesTo(event)));
                } else if (Conventions.identifies(event)) {
                    ofActors.follow(event);
                    String player = ofActors.of(requireNonNull(event.getActor()));
                    if (player != null) {
                        players.put(player, Summaries.participant(player, players.get(player), event));
                    }
                }
            }
            if (!summary.getMatch().equals(match.getMatch())
                    || !summary.getHash().equals(match.getLastHash())) {
                throw new IllegalStateException("Its file holds another match than the manifest says.");
            }
            return new ArchivedIndex(
                    summary,
                    players.values(),
                    turnedAway,
                    findings,
                    summary.getEnded() && tally != null ? tally.result() : null);
        }
    }

    /** Null once the events cannot be summed, which leaves a match without its result wherever it is read. */
    private static @Nullable ResultTally followed(@Nullable ResultTally tally, Event event) {
        try {
            if (tally != null) {
                tally.follow(event);
            }
            return tally;
        } catch (RuntimeException e) {
            return null;
        }
    }
}
