package effectledger.server.routes;

import effectledger.replay.BadQuestion;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.AnswerParser;
import effectledger.replay.catalogue.Catalogue;
import effectledger.replay.catalogue.Search;
import effectledger.replay.suspects.Dossier;
import effectledger.replay.suspects.Dossiers;
import effectledger.replay.suspects.Ranking;
import effectledger.schemas.MatchResult;
import effectledger.server.backend.Peers;
import effectledger.server.call.Call;
import effectledger.server.call.Lanes;
import effectledger.server.call.Route;
import effectledger.server.forwarding.Forwarder;
import effectledger.server.forwarding.Shares;
import java.io.IOException;
import java.util.List;
import java.util.stream.Stream;

/**
 * The ranking of players. Each instance gives a dossier for each player that it knows of: from their running totals, or
 * with filters from its matches' results. Neither reads an event.
 */
public final class SuspectRoutes {
    private final Catalogue catalogue;
    private final Peers peers;

    public SuspectRoutes(Catalogue catalogue, Peers peers) {
        this.catalogue = catalogue;
        this.peers = peers;
    }

    public Route ranking(Lanes lanes) {
        List<String> parameters =
                Stream.concat(Search.MATCH_FILTERS.stream(), Stream.of("limit")).toList();
        return Shares.route("/v1/suspects", parameters, lanes, lanes.rankings(), this::ranking)
                .keepingToTheBinding();
    }

    private void ranking(Call call) throws IOException {
        Search search = call.search();
        long limit = call.parameters().count("limit", Long.MAX_VALUE);
        if (Boolean.FALSE.equals(search.ended())) {
            throw new BadQuestion("Players are compared over matches that have ended. Leave out the status.");
        }
        if (Forwarder.wasForwarded(call)) {
            call.list(ownShare(search, call).map(AnswerJson::text));
            return;
        }
        Peers.Holders holders = search.isOfAllMatches() ? peers.holdersOfPlayers() : peers.holders();
        // This instance's own share need not go through JSON.
        try (Stream<String> lines = Shares.gather(call, () -> holders, Stream::empty);
                Stream<Dossier> own = holders.self() ? ownShare(search, call) : Stream.empty()) {
            Stream<Dossier> all = Stream.concat(own, lines.map(line -> AnswerParser.parse(line, Dossier.class)));
            call.list(Ranking.of(search.isOfAllMatches() ? all : Dossiers.summed(all)).stream()
                    .limit(limit)
                    .map(AnswerJson::text));
        }
    }

    private Stream<Dossier> ownShare(Search search, Call call) {
        if (search.isOfAllMatches()) {
            return catalogue.players().map(Dossier::of);
        }
        try (Stream<MatchResult> results = catalogue.results(search)) {
            return Dossiers.summed(results.flatMap(result -> {
                call.client().requirePresent();
                return Dossier.allOf(result);
            }));
        }
    }
}
