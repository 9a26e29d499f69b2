package effectledger.server.access;

import static effectledger.formats.source.Wording.quote;

import effectledger.plumbing.failures.BadSetup;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.time.Duration;
import java.util.Collection;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * The other sites whose pages may read, such as a HUD. They may only GET under {@code /v1}, with a token if the server
 * has any. Javalin's CORS plug-in would let them post too.
 */
public final class Origins {
    public static final Origins NONE = new Origins(Set.of());

    private static final Pattern ORIGIN =
            Pattern.compile("([a-z][a-z0-9+.-]*)://([a-z0-9._-]+|\\[[0-9a-f:.]+])(:[0-9]{1,5})?/?");
    private static final Set<String> USUAL_PORTS = Set.of("http:80", "https:443");
    private static final Duration PREFLIGHT_KEPT = Duration.ofMinutes(10);

    private final Set<String> allowed;

    private Origins(Set<String> allowed) {
        this.allowed = allowed;
    }

    /** Throws {@link BadSetup}, naming the setting, for one that is not an origin. */
    public static Origins of(String setting, Collection<String> typed) {
        return new Origins(
                typed.stream().map(one -> asBrowsersSay(setting, one)).collect(Collectors.toSet()));
    }

    private static String asBrowsersSay(String setting, String typed) {
        Matcher origin = ORIGIN.matcher(typed.strip().toLowerCase(Locale.ROOT));
        if (!origin.matches()) {
            throw new BadSetup(setting + " has " + quote(typed) + ". Name each site by its scheme, host and any port,"
                    + " with no path or wildcard, such as https://hud.example.com or http://localhost:5173.");
        }
        String port = origin.group(3);
        return origin.group(1) + "://" + origin.group(2)
                + (port == null || USUAL_PORTS.contains(origin.group(1) + port) ? "" : port);
    }

    /**
     * If the request is a listed page's read, tells the browser that the page may have the answer. The browser's question
     * before such a read is answered here.
     */
    public boolean welcome(Context context) {
        String origin = context.header(Header.ORIGIN);
        boolean asksFirst = context.method().equals(HandlerType.OPTIONS);
        String method = asksFirst
                ? context.header(Header.ACCESS_CONTROL_REQUEST_METHOD)
                : context.method().name();
        if (origin == null
                || !allowed.contains(origin)
                || !HandlerType.GET.name().equals(method)
                || !context.path().startsWith("/v1/")) {
            return false;
        }
        context.header(Header.ACCESS_CONTROL_ALLOW_ORIGIN, origin)
                .header(Header.ACCESS_CONTROL_EXPOSE_HEADERS, Header.RETRY_AFTER)
                .header(Header.VARY, Header.ORIGIN);
        if (asksFirst) {
            context.header(Header.ACCESS_CONTROL_ALLOW_METHODS, HandlerType.GET.name())
                    .header(Header.ACCESS_CONTROL_ALLOW_HEADERS, Header.AUTHORIZATION + ", Last-Event-ID")
                    .header(Header.ACCESS_CONTROL_MAX_AGE, String.valueOf(PREFLIGHT_KEPT.toSeconds()))
                    .status(HttpStatus.NO_CONTENT)
                    .skipRemainingHandlers();
        }
        return true;
    }
}
