package effectledger.server.problems;

import static effectledger.formats.source.Wording.quote;

import effectledger.archive.objects.DamagedArchive;
import effectledger.engine.InvalidRules;
import effectledger.formats.source.BadInput;
import effectledger.plumbing.codec.UnknownSchema;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.upgrade.NotUpgraded;
import effectledger.projections.history.MatchGone;
import effectledger.replay.BadQuestion;
import effectledger.replay.DamagedFight;
import effectledger.replay.catalogue.NoSuchMatch;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpResponseException;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import org.apache.kafka.common.errors.RetriableException;
import org.eclipse.jetty.ee10.servlet.ServletContextRequest;
import org.eclipse.jetty.io.Content;
import org.eclipse.jetty.io.EofException;
import org.eclipse.jetty.server.Request;
import org.eclipse.jetty.server.Response;
import org.eclipse.jetty.server.handler.ErrorHandler;
import org.eclipse.jetty.util.Callback;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Turns whatever goes wrong into problem+json or, once an answer is under way, into a broken connection. */
public final class ProblemResponses {
    private static final Logger LOG = LoggerFactory.getLogger(ProblemResponses.class);
    private static final String RETRY_SECONDS = "1";

    private ProblemResponses() {}

    public static void answer(Exception failure, Context context) {
        if (context.res().isCommitted() || failure instanceof EofException) {
            cut(failure, context);
            return;
        }
        HttpProblem problem = of(failure, context);
        context.res().resetBuffer();
        context.removeHeader(Header.CONTENT_DISPOSITION);
        if (problem.status() == HttpStatus.SERVICE_UNAVAILABLE) {
            context.header(Header.RETRY_AFTER, RETRY_SECONDS);
        } else if (problem.status() == HttpStatus.UNAUTHORIZED) {
            context.header(Header.WWW_AUTHENTICATE, "Bearer");
        }
        context.status(problem.status()).contentType(HttpProblem.CONTENT_TYPE).result(problem.json());
    }

    /** For requests so malformed that Jetty turns them down before any route sees them. */
    public static boolean answerMalformed(Request request, Response response, Callback callback) {
        HttpProblem problem = new HttpProblem(
                HttpStatus.forStatus(response.getStatus()),
                "The request cannot be read: " + request.getAttribute(ErrorHandler.ERROR_MESSAGE) + ".");
        response.getHeaders().put(Header.CONTENT_TYPE, HttpProblem.CONTENT_TYPE);
        Content.Sink.write(response, true, problem.json(), callback);
        return true;
    }

    /** A tidy end would pass half a ledger off as the whole. */
    private static void cut(Exception failure, Context context) {
        boolean expected = failure instanceof IOException
                || failure instanceof UncheckedIOException
                || failure instanceof InterruptedException
                || failure instanceof Unavailable
                || failure instanceof MatchGone
                || failure instanceof HttpProblem;
        if (!expected) {
            LOG.error("The answer to {} was cut short", quote(context.path()), failure);
        }
        ServletContextRequest.getServletContextRequest(context.req())
                .getServletChannel()
                .abort(new EofException(failure));
    }

    private static HttpProblem of(Exception failure, Context context) {
        String message = Objects.requireNonNullElse(failure.getMessage(), "");
        if (failure instanceof HttpProblem problem) {
            return problem;
        } else if (failure instanceof BadInput || failure instanceof BadQuestion || failure instanceof InvalidRules) {
            return new HttpProblem(HttpStatus.BAD_REQUEST, message);
        } else if (failure instanceof NoSuchMatch) {
            return new HttpProblem(HttpStatus.NOT_FOUND, message);
        } else if (failure instanceof MatchGone gone) {
            return new HttpProblem(gone.isDeleted() ? HttpStatus.GONE : HttpStatus.UNPROCESSABLE_CONTENT, message);
        } else if (failure instanceof NotUpgraded) {
            return new HttpProblem(HttpStatus.CONFLICT, message);
        } else if (failure instanceof DamagedFight || failure instanceof DamagedArchive) {
            return new HttpProblem(HttpStatus.UNPROCESSABLE_CONTENT, message);
        } else if (failure instanceof Unavailable
                || failure instanceof UnknownSchema
                || failure instanceof RetriableException) {
            return new HttpProblem(HttpStatus.SERVICE_UNAVAILABLE, message);
        } else if (failure instanceof InterruptedException) {
            return new HttpProblem(HttpStatus.SERVICE_UNAVAILABLE, "This instance is stopping.");
        } else if (failure instanceof HttpResponseException unrouted) {
            return new HttpProblem(
                    HttpStatus.forStatus(unrouted.getStatus()),
                    "There is no route " + context.method() + " " + quote(context.path())
                            + ". /openapi.json lists them.");
        }
        LOG.error("{} {} failed", context.method(), quote(context.path()), failure);
        return new HttpProblem(HttpStatus.INTERNAL_SERVER_ERROR, "The server failed. Its log has the cause.");
    }
}
