package effectledger.engine.results;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Conventions;
import effectledger.engine.evidence.EvidenceFold;
import effectledger.engine.summary.Notices;
import effectledger.engine.summary.Players;
import effectledger.engine.summary.Stakes;
import effectledger.engine.summary.Summaries;
import effectledger.engine.summary.Suspects;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.Flow;
import effectledger.schemas.MatchResult;
import effectledger.schemas.Participant;
import effectledger.schemas.PlayerResult;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import effectledger.schemas.Write;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Works out a match's result in one pass over its events, from the first. Its memory grows with actors, not events. */
public final class ResultTally {
    private final MatchResult result = new MatchResult();
    private final Map<String, PlayerResult> players = new TreeMap<>();
    private final Lineup lineup = new Lineup();
    private final Suspects suspects = Suspects.inMemory();
    private final EvidenceFold evidence = new EvidenceFold();
    private final Stakes stakes;

    /** Without the rules, fewer findings are known to favour anyone. */
    public ResultTally(String match, Terms terms, @Nullable Rules rules, long startedAt) {
        stakes = new Stakes(rules, terms);
        result.setMatch(match);
        result.setRulesHash(terms.getRulesHash());
        result.setRulesName(terms.getRulesName());
        result.setRulesVersion(terms.getRulesVersion());
        result.setStartedAt(startedAt);
        result.setMeta(Map.of());
        result.setEndMeta(Map.of());
    }

    /** The result of a whole match. */
    public static MatchResult of(List<Event> events, @Nullable Rules rules, long startedAt) {
        Event first = events.get(0);
        ResultTally tally = new ResultTally(first.getMatch(), requireNonNull(first.getTerms()), rules, startedAt);
        events.forEach(tally::follow);
        return tally.result();
    }

    public void follow(Event event) {
        result.setSeq(event.getSeq());
        result.setTMicros(event.getTMicros());
        result.setHash(event.getHash());
        suspects.follow(event);
        evidence.follow(event);
        if (Conventions.identifies(event)) {
            identify(event);
        }
        for (Write write : event.getWrites()) {
            written(write, event.getSource());
        }
        switch (event.getType()) {
            case MatchStarted -> result.setMeta(metaOf(event));
            case MatchEnded -> result.setEndMeta(metaOf(event));
            case Finding -> found(Notices.finding(event, suspects.partiesTo(event), stakes));
            default -> {
                if (Conventions.isDeath(event)) {
                    died(event.getActor(), event.getSource());
                }
            }
        }
    }

    /** Ask once, after the last event. */
    public MatchResult result() {
        players.remove(Players.ERASED);
        players.forEach((id, player) -> player.setEvidence(evidence.of(id)));
        result.setPlayers(List.copyOf(players.values()));
        return result;
    }

    private void identify(Event event) {
        lineup.identify(event);
        String id = lineup.named(event.getActor());
        if (id == null) {
            return;
        }
        PlayerResult player = players.computeIfAbsent(id, unused -> newcomer(id, requireNonNull(event.getActor())));
        Participant listed = Summaries.participant(
                id, new Participant(id, player.getActor(), player.getName(), player.getTeam()), event);
        player.setActor(listed.getActor());
        player.setName(listed.getName());
        player.setTeam(listed.getTeam());
        if (event.getArchetype() != null && listed.getActor().equals(event.getActor())) {
            player.setArchetype(event.getArchetype());
        }
    }

    private void written(Write write, @Nullable String source) {
        if (write.getFlow() == null || write.getAmount() <= 0 || !Float.isFinite(write.getAmount())) {
            return;
        }
        PlayerResult player = player(lineup.credited(source));
        if (player != null && write.getFlow() == Flow.drains) {
            player.setDamage(player.getDamage() + write.getAmount());
        } else if (player != null) {
            player.setHealing(player.getHealing() + write.getAmount());
        }
    }

    private void died(@Nullable String actor, @Nullable String source) {
        PlayerResult victim = player(lineup.playing(actor));
        if (victim != null) {
            victim.setDeaths(victim.getDeaths() + 1);
        }
        PlayerResult killer = player(lineup.credited(source));
        if (killer != null && !killer.getPlayer().equals(lineup.credited(actor))) {
            killer.setKills(killer.getKills() + 1);
            killer.setPlayerKills(killer.getPlayerKills() + (victim == null ? 0 : 1));
        }
    }

    private void found(FindingNotice finding) {
        evidence.found(finding);
        result.setFindings(result.getFindings() + 1);
        PlayerResult suspect = player(finding.getSuspectPlayer());
        if (suspect != null) {
            suspect.setFindings(suspect.getFindings() + 1);
            suspect.setFavouring(suspect.getFavouring() + (Boolean.TRUE.equals(finding.getFavours()) ? 1 : 0));
        }
    }

    private @Nullable PlayerResult player(@Nullable String id) {
        return id == null ? null : players.get(id);
    }

    private static PlayerResult newcomer(String id, String actor) {
        PlayerResult player = new PlayerResult();
        player.setPlayer(id);
        player.setActor(actor);
        return player;
    }

    private static Map<String, String> metaOf(Event event) {
        return event.getCommand() == null ? Map.of() : event.getCommand().getMeta();
    }
}
