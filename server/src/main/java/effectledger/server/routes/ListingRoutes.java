package effectledger.server.routes;

import effectledger.replay.BadQuestion;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.catalogue.Catalogue;
import effectledger.replay.catalogue.Search;
import effectledger.replay.players.MatchOfPlayer;
import effectledger.server.backend.Peers;
import effectledger.server.call.Call;
import effectledger.server.call.Lanes;
import effectledger.server.call.Route;
import effectledger.server.forwarding.NewestFirst;
import effectledger.server.forwarding.Shares;
import java.io.IOException;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** Matches and findings, gathered from every instance. If one cannot answer, neither can this: a list is never partial. */
public final class ListingRoutes {
    private final Catalogue catalogue;
    private final Peers peers;

    public ListingRoutes(Catalogue catalogue, Peers peers) {
        this.catalogue = catalogue;
        this.peers = peers;
    }

    public List<Route> routes(Lanes lanes) {
        return List.of(
                route("/v1/matches", List.of(), lanes, this::matches),
                route("/v1/findings", List.of("match", "suspect", "kind", "after"), lanes, this::findings));
    }

    private static Route route(String path, List<String> ownParameters, Lanes lanes, Route.Action action) {
        List<String> parameters = Stream.of(Search.MATCH_FILTERS, ownParameters, List.of("limit"))
                .flatMap(List::stream)
                .toList();
        return Shares.route(path, parameters, lanes, action).keepingToTheBinding();
    }

    private void matches(Call call) throws IOException {
        Search search = call.search();
        String player = search.player();
        gather(call, peers::holders, () -> catalogue
                .matches(search)
                .map(match -> AnswerJson.text(player == null ? match : MatchOfPlayer.of(player, match, catalogue))));
    }

    private void findings(Call call) throws IOException {
        Search search = call.search();
        String match = call.parameters().text("match");
        long after = call.parameters().count("after", 0);
        if (match == null && after > 0) {
            throw new BadQuestion("\"after\" is an event of one match, so it needs \"match\".");
        }
        if (match == null) {
            gather(call, peers::holders, () -> catalogue.findings(search).map(AnswerJson::text));
            return;
        }
        gather(
                call,
                () -> only(peers.holderOf(match)),
                () -> !search.fits(catalogue.overview(match))
                        ? Stream.empty()
                        : catalogue
                                .findings(match)
                                .filter(row -> row.finding().getSeq() > after)
                                .filter(search::fitsFinding)
                                .map(AnswerJson::text));
    }

    private static Peers.Holders only(Optional<String> elsewhere) {
        return new Peers.Holders(elsewhere.isEmpty(), elsewhere.stream().toList());
    }

    private static void gather(Call call, Supplier<Peers.Holders> everyone, Supplier<Stream<String>> own)
            throws IOException {
        long limit = call.parameters().count("limit", Long.MAX_VALUE);
        call.list(Shares.gather(call, everyone, own, NewestFirst::merge).limit(limit));
    }
}
