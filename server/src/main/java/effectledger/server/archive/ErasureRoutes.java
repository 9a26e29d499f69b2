package effectledger.server.archive;

import static effectledger.formats.source.Wording.quote;
import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.archive.erasure.ErasureRequest;
import effectledger.archive.erasure.ErasureShare;
import effectledger.archive.erasure.Erasures;
import effectledger.engine.Limits;
import effectledger.formats.json.Json;
import effectledger.plumbing.failures.BadSetup;
import effectledger.replay.BadQuestion;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.AnswerParser;
import effectledger.server.access.Right;
import effectledger.server.backend.Backend;
import effectledger.server.backend.Peers;
import effectledger.server.call.Call;
import effectledger.server.call.Lane;
import effectledger.server.call.Lanes;
import effectledger.server.call.Route;
import effectledger.server.forwarding.Forwarder;
import effectledger.server.forwarding.Shares;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** Erases a player on every instance. The id travels in bodies alone, since proxies log URLs. */
public final class ErasureRoutes {
    /** An instance says nothing until it has been through all of the player's matches. */
    private static final Duration SILENCE = Duration.ofHours(6);

    private static final List<String> FIELDS = List.of("player", "wholeMatches", "dryRun");
    private static final String EXAMPLE =
            " Send, for example, {\"player\": \"p1\", \"wholeMatches\": false, \"dryRun\": true}.";
    private static final int HEAP_PER_BYTE = 40;

    private final Backend backend;

    public ErasureRoutes(Backend backend) {
        this.backend = backend;
    }

    public Route erase(Lanes lanes) {
        return Route.post("/v1/erasures", Right.ERASE, List.of(), call -> {
            Lane lane = Forwarder.wasForwarded(call) ? lanes.erasureShares() : lanes.erasures();
            lane.around(this::erase).answer(call);
        });
    }

    private void erase(Call call) throws IOException, InterruptedException {
        byte[] body = call.body("application/json", HEAP_PER_BYTE);
        ErasureRequest request = read(body);
        Erasures erasures = ArchivingRoutes.archiveOf(backend).erasures();
        try {
            if (Forwarder.wasForwarded(call)) {
                call.result(HttpStatus.OK, erasures.share(request));
                return;
            }
            erasures.awaitHistory();
            call.result(HttpStatus.OK, erasures.conclude(request, shares(call, body, erasures, request)));
        } catch (BadSetup e) {
            throw new HttpProblem(HttpStatus.CONFLICT, String.valueOf(e.getMessage()));
        }
    }

    private List<ErasureShare> shares(Call call, byte[] body, Erasures erasures, ErasureRequest request)
            throws IOException {
        Peers peers = backend.peers();
        try (Stream<String> lines = Shares.gatherPosting(
                call,
                body,
                () -> peers.holders().and(peers.holdersOfPlayers()),
                () -> Stream.of(AnswerJson.text(erasures.share(request))),
                SILENCE)) {
            return lines.map(line -> AnswerParser.parse(line, ErasureShare.class))
                    .toList();
        }
    }

    /** It is strict, since a misspelt {@code dryRun} would erase for good. */
    private static ErasureRequest read(byte[] body) {
        JsonNode json;
        try {
            json = Json.MAPPER.readTree(body);
        } catch (JacksonException e) {
            throw new BadQuestion("The body is not JSON." + EXAMPLE);
        }
        for (String field : json.propertyNames()) {
            if (!FIELDS.contains(field)) {
                throw new BadQuestion("An erasure has no field " + quote(field) + "." + EXAMPLE);
            }
        }
        String player = json.path("player").isString() ? json.path("player").asString() : "";
        if (player.isEmpty() || player.getBytes(UTF_8).length > Limits.NAME_BYTES) {
            throw new BadQuestion("\"player\" must be a player's id: text of 1 to 256 bytes." + EXAMPLE);
        }
        return new ErasureRequest(player, flag(json, "wholeMatches"), flag(json, "dryRun"));
    }

    private static boolean flag(JsonNode json, String field) {
        if (json.has(field) && !json.path(field).isBoolean()) {
            throw new BadQuestion(quote(field) + " must be true or false." + EXAMPLE);
        }
        return json.path(field).asBoolean(false);
    }
}
