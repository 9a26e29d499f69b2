package effectledger.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.server.problems.HttpProblem;
import io.javalin.http.HttpStatus;
import java.security.MessageDigest;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** The bearer tokens of each right. With none at all, everything is allowed. Not a record, which would print them. */
public final class Tokens {
    public static final Tokens NONE = new Tokens(Map.of());

    private static final String SCHEME = "Bearer ";

    private final Map<Right, List<String>> byRight;

    public Tokens(Map<Right, List<String>> byRight) {
        this.byRight = Map.copyOf(byRight);
    }

    public boolean required() {
        return byRight.values().stream().anyMatch(tokens -> !tokens.isEmpty());
    }

    public void require(Right right, @Nullable String authorization) {
        if (!required()) {
            return;
        }
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw new HttpProblem(
                    HttpStatus.UNAUTHORIZED,
                    "This needs a token with the right to " + right.word() + ", sent as Authorization: Bearer TOKEN.");
        }
        Set<Right> held = rightsOf(authorization.substring(SCHEME.length()).strip());
        if (held.isEmpty()) {
            throw new HttpProblem(HttpStatus.UNAUTHORIZED, "The token is not one that this server knows.");
        }
        if (!held.contains(right)) {
            throw new HttpProblem(HttpStatus.FORBIDDEN, "The token does not have the right to " + right.word() + ".");
        }
    }

    private Set<Right> rightsOf(String offered) {
        Set<Right> held = EnumSet.noneOf(Right.class);
        byRight.forEach((right, tokens) -> {
            for (String token : tokens) {
                // Its time depends only on the length of its first argument, which the caller knows already.
                if (MessageDigest.isEqual(offered.getBytes(UTF_8), token.getBytes(UTF_8))) {
                    held.add(right);
                }
            }
        });
        return held;
    }
}
