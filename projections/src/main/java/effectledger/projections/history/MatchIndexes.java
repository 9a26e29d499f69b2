package effectledger.projections.history;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import effectledger.engine.summary.Notices;
import effectledger.engine.summary.Players;
import effectledger.engine.summary.Summaries;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.FindingParties;
import effectledger.schemas.HistoryHead;
import effectledger.schemas.MatchResult;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import effectledger.schemas.PlayerResult;
import effectledger.schemas.Terms;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What finds a match without reading it: its entries by time, rules and player, its players and its findings. */
final class MatchIndexes {
    final PartiesIndex parties;
    final TurnedAway turnedAway;

    private final Store store;
    private final EventBlocks blocks;

    MatchIndexes(Store store, EventBlocks blocks) {
        this.store = store;
        this.blocks = blocks;
        parties = new PartiesIndex(store, blocks);
        turnedAway = new TurnedAway(store);
    }

    void addMatch(MatchSummary match) {
        indexesOf(match).forEach(index -> enter(index, match));
    }

    /** Takes a match and its players out of every index. */
    void removeMatch(MatchSummary match) {
        indexesOf(match).forEach(index -> store.delete(HistoryKeys.entry(index, match)));
        setPlayers(match, List.of());
        turnedAway.set(match.getMatch(), Set.of());
    }

    private static Stream<StoreKey> indexesOf(MatchSummary match) {
        Terms terms = match.getTerms();
        return Stream.concat(
                Stream.of(HistoryKeys.BY_TIME),
                Stream.of(terms.getRulesHash(), terms.getRulesVersion())
                        .filter(Objects::nonNull)
                        .map(HistoryKeys.BY_RULES::and));
    }

    /** Makes these a match's only players. */
    void setPlayers(MatchSummary match, Collection<Participant> players) {
        Set<String> kept = players.stream().map(Participant::getPlayer).collect(Collectors.toSet());
        for (Participant before : players(match.getMatch())) {
            String id = before.getPlayer();
            if (!kept.contains(id)) {
                store.delete(HistoryKeys.PLAYERS.and(match.getMatch()).and(id));
                store.delete(HistoryKeys.entry(HistoryKeys.BY_PLAYER.and(id), match));
                store.delete(HistoryKeys.entry(HistoryKeys.BY_SUSPECT.and(id), match));
            }
        }
        players.forEach(player -> setParticipant(match, participant(match, player.getPlayer()), player));
    }

    /** Whether it has all that it will ever take from a match's events. Release 0.1.0 kept no parties to findings. */
    boolean needsNoEvents(MatchSummary match) {
        return store.get(HistoryKeys.RESULTS.and(match.getMatch())).isPresent()
                && store.scan(HistoryKeys.PARTIES.and(match.getMatch())).count() == match.getFindings();
    }

    void putFinding(FindingNotice finding, FindingParties partiesTo) {
        store.put(
                HistoryKeys.PARTIES.and(finding.getMatch()).and(finding.getSeq()),
                HistoryKeys.FINDING_PARTIES.encode(partiesTo));
        store.put(
                HistoryKeys.FINDINGS.and(finding.getMatch()).and(finding.getSeq()),
                HistoryKeys.FINDING.encode(finding));
    }

    /** Takes a spawn, or a sync that may name a player late. */
    void identify(MatchSummary match, Event event) {
        Players players = playersOf(match.getMatch());
        players.follow(event);
        String player = players.of(event.getActor());
        if (player != null) {
            Participant before = participant(match, player);
            setParticipant(match, before, Summaries.participant(player, before, event));
        }
    }

    /** Enters what only a whole match tells, and what release 0.1.0 did not keep of one. */
    void addResult(MatchSummary match, MatchResult result) {
        for (PlayerResult player : result.getPlayers()) {
            String id = player.getPlayer();
            setParticipant(
                    match,
                    participant(match, id),
                    new Participant(id, player.getActor(), player.getName(), player.getTeam()));
            StoreKey suspected = HistoryKeys.BY_SUSPECT.and(id);
            if (player.getFindings() > 0) {
                enter(suspected, match);
            } else if (result.getFindings() > 0
                    && store.get(HistoryKeys.entry(suspected, match)).isPresent()) {
                store.delete(HistoryKeys.entry(suspected, match));
            }
        }
        if (!match.getEndMeta().equals(result.getEndMeta())) {
            HistoryHead head = blocks.head(match.getMatch()).orElseThrow();
            head.getStored().setEndMeta(result.getEndMeta());
            head.setShown(head.getStored());
            blocks.saveHead(head);
        }
    }

    boolean names(MatchSummary match, String player) {
        return participant(match, player) != null || turnedAway.has(match.getMatch(), player);
    }

    private @Nullable Participant participant(MatchSummary match, String player) {
        return store.get(HistoryKeys.PLAYERS.and(match.getMatch()).and(player))
                .map(HistoryKeys.PARTICIPANT::decode)
                .orElse(null);
    }

    private void setParticipant(MatchSummary match, @Nullable Participant before, Participant now) {
        if (!now.equals(before)) {
            store.put(
                    HistoryKeys.PLAYERS.and(match.getMatch()).and(now.getPlayer()),
                    HistoryKeys.PARTICIPANT.encode(now));
        }
        if (before == null) {
            enter(HistoryKeys.BY_PLAYER.and(now.getPlayer()), match);
        }
    }

    void addFinding(Event event) {
        store.put(
                HistoryKeys.FINDINGS.and(event.getMatch()).and(event.getSeq()),
                HistoryKeys.FINDING.encode(
                        Notices.unblamed(event, playersOf(event.getMatch()).of(event.getActor()))));
    }

    /** Newest first. It walks the narrowest index that the filter allows. */
    Stream<MatchSummary> matches(MatchFilter filter) {
        StoreKey index = filter.player() != null
                ? HistoryKeys.BY_PLAYER.and(filter.player())
                : filter.rulesVersion() != null ? HistoryKeys.BY_RULES.and(filter.rulesVersion()) : HistoryKeys.BY_TIME;
        return matches(index, filter);
    }

    /** Newest first: those in which the filter's player is, or may be, the suspect of a finding. */
    Stream<MatchSummary> suspecting(MatchFilter filter) {
        return matches(HistoryKeys.BY_SUSPECT.and(requireNonNull(filter.player())), filter);
    }

    private Stream<MatchSummary> matches(StoreKey index, MatchFilter filter) {
        // A bound with no match in it sorts before every entry of its time, so `until` is left out.
        StoreKey from =
                filter.since() == null ? index : index.and(filter.since().toEpochMilli());
        StoreKey to =
                filter.until() == null ? index.end() : index.and(filter.until().toEpochMilli());
        return store.scanBack(from, to)
                .flatMap(entry -> blocks.shown(new String(entry.value(), UTF_8)).stream())
                .filter(match -> filter.admits(match.getTerms()));
    }

    Stream<MatchFinding> findings(MatchSummary match, Predicate<FindingNotice> wanted) {
        LongFunction<FindingParties> partiesTo = parties.reader(match.getMatch(), match.getSeq());
        StoreKey findings = HistoryKeys.FINDINGS.and(match.getMatch());
        return match.getFindings() == 0
                ? Stream.empty()
                : store.scan(findings, findings.and(match.getSeq()))
                        .map(entry -> HistoryKeys.FINDING.decode(entry.value()))
                        .filter(wanted)
                        .map(finding -> new MatchFinding(match, finding, partiesTo.apply(finding.getSeq())));
    }

    List<Participant> players(String match) {
        return store.scan(HistoryKeys.PLAYERS.and(match))
                .map(entry -> HistoryKeys.PARTICIPANT.decode(entry.value()))
                .sorted(Comparator.comparing(Participant::getPlayer))
                .toList();
    }

    private void enter(StoreKey index, MatchSummary match) {
        HistoryKeys.enter(store, index, match);
    }

    private Players playersOf(String match) {
        return new Players(new Players.Memory() {
            @Override
            public @Nullable String get(String actor) {
                return store.get(key(actor))
                        .map(bytes -> new String(bytes, UTF_8))
                        .orElse(null);
            }

            @Override
            public void put(String actor, @Nullable String player) {
                if (player != null) {
                    store.put(key(actor), player.getBytes(UTF_8));
                } else if (get(actor) != null) {
                    store.delete(key(actor));
                }
            }

            private StoreKey key(String actor) {
                return HistoryKeys.PLAYER_OF_ACTOR.and(match).and(actor);
            }
        });
    }
}
