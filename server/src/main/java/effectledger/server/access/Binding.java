package effectledger.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import effectledger.formats.source.Wording;
import effectledger.replay.catalogue.MatchPrefixes;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.HttpStatus;
import java.net.URLEncoder;
import org.jspecify.annotations.Nullable;

/** The matches that a request's token is bound to. A refusal reads the same whether or not the match exists. */
public record Binding(MatchPrefixes prefixes) {
    public static final Binding NONE = new Binding(MatchPrefixes.ALL);

    /** On each answer to a bound token. By it, an instance knows that another has kept to the same matches. */
    public static final String HEADER = "Ledger-Prefixes";

    /** What belongs to no match is only for a token that is not bound. */
    public boolean covers(@Nullable String match) {
        return match == null ? prefixes.coversAll() : prefixes.covers(match);
    }

    public void require(String match) {
        if (!covers(match)) {
            throw refusal(Wording.quote(match) + " does not.");
        }
    }

    public void requireUnbound() {
        if (!prefixes.coversAll()) {
            throw refusal("This route is about the whole ledger, so it needs a token with no prefix.");
        }
    }

    public HttpProblem refusal(String why) {
        return new HttpProblem(
                HttpStatus.FORBIDDEN,
                "The token is only for matches whose ids begin with "
                        + prefixes.texts().stream().map(Wording::quote).collect(joining(" or ")) + ". " + why);
    }

    /** The value of {@link #HEADER}, which is empty for a token that is not bound. */
    public String header() {
        return prefixes.texts().stream()
                .map(prefix -> URLEncoder.encode(prefix, UTF_8))
                .collect(joining(","));
    }
}
