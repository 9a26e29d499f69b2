package effectledger.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.engine.Rulebook;
import effectledger.formats.rules.LoadedRules;
import effectledger.formats.source.Wording;
import effectledger.replay.answers.RulesAvro;
import effectledger.replay.catalogue.Catalogue;
import effectledger.schemas.Rules;
import effectledger.server.access.Right;
import effectledger.server.backend.LedgerInput;
import effectledger.server.backend.Published;
import effectledger.server.call.Call;
import effectledger.server.call.Lanes;
import effectledger.server.call.Route;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** Publishing rules, and finding them again. */
public final class RulesRoutes {
    /** History keeps both in a match's entries, which must each fit a Kafka record. Only rules in Avro can come near it. */
    private static final int NAME_AND_VERSION_BYTES = 16 << 10;

    record Found(String name, @Nullable String version, String hash, Rules rules) {}

    private RulesRoutes() {}

    public static Route publish(LedgerInput input, Lanes lanes) {
        return Route.post(
                "/v1/rules", Right.PUBLISH, List.of(), lanes.publications().around(call -> {
                    LoadedRules loaded = RulesBody.read(call);
                    Rules rules = loaded.rules();
                    requireShortNameAndVersion(rules);
                    String hash = input.publish(rules);
                    List<String> warnings =
                            loaded.warnings().stream().map(Object::toString).toList();
                    call.context().header(Header.LOCATION, "/v1/rules/" + hash);
                    call.result(HttpStatus.CREATED, new Published(rules.getName(), rules.getVersion(), hash, warnings));
                }));
    }

    /** Rules belong to no match, so a bound token reads them all. */
    public static Route show(Catalogue catalogue, Lanes lanes) {
        return Route.get(
                        "/v1/rules/{rules}",
                        Right.READ,
                        List.of(),
                        lanes.lookups().around(call -> show(catalogue, call)))
                .keepingToTheBinding();
    }

    static Rules find(Catalogue catalogue, String nameOrHash) {
        return catalogue
                .rules(nameOrHash)
                .orElseThrow(() -> new HttpProblem(
                        HttpStatus.NOT_FOUND,
                        "No rules have the name or hash " + Wording.quote(nameOrHash) + ". Publish them first."));
    }

    private static void requireShortNameAndVersion(Rules rules) {
        String both = rules.getName() + Objects.requireNonNullElse(rules.getVersion(), "");
        if (both.getBytes(UTF_8).length > NAME_AND_VERSION_BYTES) {
            throw new HttpProblem(
                    HttpStatus.BAD_REQUEST, "The rules' name and version may take 16 KiB together. Shorten them.");
        }
    }

    private static void show(Catalogue catalogue, Call call) throws IOException {
        Rules rules = find(catalogue, call.context().pathParam("rules"));
        if (call.accepts(RulesAvro.CONTENT_TYPE)) {
            call.open(RulesAvro.CONTENT_TYPE).write(RulesAvro.encode(rules));
        } else {
            call.result(HttpStatus.OK, new Found(rules.getName(), rules.getVersion(), Rulebook.hashOf(rules), rules));
        }
    }
}
