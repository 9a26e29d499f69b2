package effectledger.server.access;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.failures.BadSetup;
import effectledger.replay.catalogue.MatchPrefixes;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.HttpStatus;
import java.security.MessageDigest;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The bearer tokens of each right, and the matches that each is bound to. With none at all, everything is allowed. */
public final class Tokens {
    public static final Tokens NONE = new Tokens(Map.of());

    private static final String SCHEME = "Bearer ";

    private final List<Grant> grants = new ArrayList<>();

    /** Each is written {@code TOKEN} or {@code TOKEN:PREFIX}. A bad one is a {@link BadSetup} that does not show it. */
    public Tokens(Map<Right, List<String>> byRight) {
        byRight.forEach((right, written) -> written.forEach(one -> add(new Grant(right, one))));
    }

    public boolean required() {
        return !grants.isEmpty();
    }

    /** Returns the matches for which the caller has the right, or throws the {@link HttpProblem} that says why not. */
    public MatchPrefixes require(Right right, @Nullable String authorization) {
        if (!required()) {
            return MatchPrefixes.ALL;
        }
        if (authorization == null || !authorization.regionMatches(true, 0, SCHEME, 0, SCHEME.length())) {
            throw new HttpProblem(
                    HttpStatus.UNAUTHORIZED,
                    "This needs a token with the right to " + right.word() + ", sent as Authorization: Bearer TOKEN.");
        }
        List<Grant> held =
                grantsOf(authorization.substring(SCHEME.length()).strip().getBytes(UTF_8));
        if (held.isEmpty()) {
            throw new HttpProblem(HttpStatus.UNAUTHORIZED, "The token is not one that this server knows.");
        }
        List<String> prefixes = held.stream()
                .filter(grant -> grant.right == right)
                .map(grant -> grant.prefix)
                .toList();
        if (prefixes.isEmpty()) {
            throw new HttpProblem(HttpStatus.FORBIDDEN, "The token does not have the right to " + right.word() + ".");
        }
        return new MatchPrefixes(prefixes);
    }

    private void add(Grant grant) {
        if (grantsOf(grant.token).stream()
                .anyMatch(other -> other.right == grant.right && other.prefix.isEmpty() != grant.prefix.isEmpty())) {
            throw new BadSetup(grant.right.setting() + " has one token both with a prefix and without. Leave one out.");
        }
        // Otherwise a list of prefixes would make a token, easily guessed and for every match, of each long one.
        if (grant.prefix.isEmpty()
                && grants.stream().anyMatch(other -> other.right == grant.right && !other.prefix.isEmpty())) {
            throw new BadSetup(
                    grant.right.setting() + " has an item with no colon after one with a prefix. If it is a"
                            + " second prefix, write the token again before it. If it is a token for every match, put it first.");
        }
        grants.add(grant);
    }

    private List<Grant> grantsOf(byte[] offered) {
        // Its time depends only on the length of its first argument, which the caller knows already.
        return grants.stream()
                .filter(grant -> MessageDigest.isEqual(offered, grant.token))
                .toList();
    }

    /** One item of a setting. Not a record, which would print the token. */
    private static final class Grant {
        private static final Pattern TOKEN = Pattern.compile("[A-Za-z0-9._~+/=-]{16,}");

        final Right right;
        final byte[] token;
        final String prefix;

        Grant(Right right, String written) {
            String[] parts = written.split("\\s*:\\s*", 2);
            if (!TOKEN.matcher(parts[0]).matches()) {
                throw new BadSetup(right.setting() + " has a token that is under 16 characters, or has a space or a"
                        + " quote in it. Make one with: openssl rand -hex 32. A prefix goes after its token, as in"
                        + " TOKEN:eu-1/, and a second prefix needs the token again.");
            }
            this.right = right;
            this.token = parts[0].getBytes(UTF_8);
            this.prefix = parts.length == 1 ? "" : checkedPrefix(right, parts[1]);
        }

        private static String checkedPrefix(Right right, String prefix) {
            if (right != Right.SEND && right != Right.READ) {
                throw new BadSetup(right.setting() + " has a token with a prefix. Only send and read can be bound.");
            }
            // As a variable that was not set leaves it. Taken at its word, it would cover every match.
            if (prefix.isEmpty()) {
                throw new BadSetup(right.setting() + " has a token with a colon and no prefix after it.");
            }
            if (prefix.matches("[\"'].*|.*[\"'*]")) {
                throw new BadSetup(right.setting() + " has a prefix with a * or quotes. Write only the text that"
                        + " the match ids begin with, as in TOKEN:eu-1/.");
            }
            return prefix;
        }
    }
}
