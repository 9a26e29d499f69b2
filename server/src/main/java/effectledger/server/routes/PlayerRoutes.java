package effectledger.server.routes;

import static effectledger.formats.source.Wording.quote;

import effectledger.plumbing.failures.Unavailable;
import effectledger.replay.BadQuestion;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.AnswerParser;
import effectledger.replay.catalogue.Catalogue;
import effectledger.replay.catalogue.MatchPrefixes;
import effectledger.replay.players.Career;
import effectledger.replay.players.PlayerPage;
import effectledger.replay.players.PlayerShare;
import effectledger.server.backend.Peers;
import effectledger.server.call.Call;
import effectledger.server.call.Lanes;
import effectledger.server.call.Route;
import effectledger.server.forwarding.Forwarder;
import effectledger.server.forwarding.Shares;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;

/** A player's page. One instance has their totals, and any may have some of their matches. */
public final class PlayerRoutes {
    private static final int USUAL_LIMIT = 20;
    private static final int MOST_ROWS = 1_000;

    private final Catalogue catalogue;
    private final Peers peers;

    public PlayerRoutes(Catalogue catalogue, Peers peers) {
        this.catalogue = catalogue;
        this.peers = peers;
    }

    public Route page(Lanes lanes) {
        return Shares.route("/v1/players/{player}", List.of("player", "until", "limit"), lanes, this::page)
                .keepingToTheBinding();
    }

    private void page(Call call) throws IOException {
        String player = call.id("player");
        Instant until = call.parameters().periodEnd("until");
        int limit = limit(call);
        MatchPrefixes within = call.binding().prefixes();
        try (Stream<String> lines = Shares.gather(
                call,
                () -> within.coversAll() ? peers.holders().and(peers.holdersOfPlayers()) : peers.holders(),
                () -> Stream.of(AnswerJson.text(PlayerShare.of(catalogue, within, player, until, limit))))) {
            if (Forwarder.wasForwarded(call)) {
                call.list(lines);
            } else {
                List<PlayerShare> shares = lines.map(line -> AnswerParser.parse(line, PlayerShare.class))
                        .toList();
                call.result(HttpStatus.OK, join(player, within, shares, limit));
            }
        }
    }

    private static PlayerPage join(String player, MatchPrefixes within, List<PlayerShare> shares, int limit) {
        Career career = PlayerShare.careerIn(shares, within)
                .orElseThrow(() -> new Unavailable("This player's totals are being moved. Try again."));
        PlayerPage page = PlayerPage.of(player, career, shares, limit);
        if (page.hasNoMatch()) {
            throw new HttpProblem(HttpStatus.NOT_FOUND, "No match has the player " + quote(player) + ".");
        }
        return page;
    }

    private static int limit(Call call) {
        long limit = call.parameters().count("limit", USUAL_LIMIT);
        if (limit > MOST_ROWS) {
            throw new BadQuestion(
                    "limit is " + limit + ". Give at most " + MOST_ROWS + ", and reach older matches with until.");
        }
        return (int) limit;
    }
}
