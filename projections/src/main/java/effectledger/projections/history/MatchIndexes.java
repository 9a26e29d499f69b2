package effectledger.projections.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.engine.summary.Notices;
import effectledger.engine.summary.Players;
import effectledger.engine.summary.Summaries;
import effectledger.plumbing.store.Store;
import effectledger.plumbing.store.StoreKey;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.FindingParties;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import effectledger.schemas.Terms;
import java.util.Comparator;
import java.util.List;
import java.util.function.LongFunction;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What finds a match without reading it: its entries by time, rules and player, its players and its findings. */
final class MatchIndexes {
    final PartiesIndex parties;

    private final Store store;
    private final EventBlocks blocks;

    MatchIndexes(Store store, EventBlocks blocks) {
        this.store = store;
        this.blocks = blocks;
        parties = new PartiesIndex(store, blocks);
    }

    void addMatch(MatchSummary match) {
        Terms terms = match.getTerms();
        enter(HistoryKeys.BY_TIME, match);
        enter(HistoryKeys.BY_RULES.and(terms.getRulesHash()), match);
        if (terms.getRulesVersion() != null) {
            enter(HistoryKeys.BY_RULES.and(terms.getRulesVersion()), match);
        }
    }

    void addActor(MatchSummary match, Event spawned, String actor, Command spawn) {
        playersOf(match.getMatch()).follow(spawned);
        String player = spawn.getPlayer();
        if (player != null) {
            Participant participant = Summaries.participant(player, actor, spawn);
            store.put(
                    HistoryKeys.PLAYERS.and(match.getMatch()).and(player), HistoryKeys.PARTICIPANT.encode(participant));
            enter(HistoryKeys.BY_PLAYER.and(player), match);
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
        store.put(
                index.and(match.getStartedAt()).and(match.getMatch()),
                match.getMatch().getBytes(UTF_8));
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
