package effectledger.server.access;

import effectledger.server.problems.HttpProblem;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.util.regex.Pattern;

/**
 * Keeps other sites' pages away from a server that has no tokens. Listening on loopback is not enough, because the
 * browser that shows such a page is on loopback too.
 */
public final class SameSite {
    private static final Pattern LOOPBACK_HOST =
            Pattern.compile("(localhost|127(\\.[0-9]{1,3}){3}|\\[::1])(:[0-9]+)?", Pattern.CASE_INSENSITIVE);

    private SameSite() {}

    /** {@code listed} says that it is a read by a page of one of the {@link Origins}. */
    public static void require(Context context, boolean listed) {
        // A site can point its own name at 127.0.0.1, and the browser then takes this server for that site.
        String host = context.header(Header.HOST);
        if (host == null || !LOOPBACK_HOST.matcher(host).matches()) {
            throw new HttpProblem(
                    HttpStatus.FORBIDDEN, "Without tokens, this server answers only as localhost or 127.0.0.1.");
        }
        String origin = context.header(Header.ORIGIN);
        boolean foreign =
                (origin != null && !origin.equalsIgnoreCase(context.req().getScheme() + "://" + host))
                        || isEmbeddedElsewhere(context);
        if (foreign && !listed) {
            throw new HttpProblem(
                    HttpStatus.FORBIDDEN,
                    "This server takes no requests from another site's page,"
                            + " except GET under /v1 from the origins in http.origins, or in --origin of up.");
        }
    }

    /** Images and scripts are fetched with no Origin. A link that a person follows is welcome. */
    private static boolean isEmbeddedElsewhere(Context context) {
        String site = context.header("Sec-Fetch-Site");
        boolean followedLink =
                context.method().equals(HandlerType.GET) && "document".equals(context.header("Sec-Fetch-Dest"));
        return ("cross-site".equals(site) || "same-site".equals(site)) && !followedLink;
    }
}
