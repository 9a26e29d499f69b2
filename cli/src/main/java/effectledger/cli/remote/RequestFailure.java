package effectledger.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.cli.terminal.Failure;
import effectledger.formats.json.Json;
import effectledger.server.tls.HandshakeFailure;
import java.io.IOException;
import java.io.InputStream;
import java.net.ConnectException;
import java.net.HttpURLConnection;
import java.net.SocketTimeoutException;
import java.net.UnknownHostException;

/** Says in a user's words why a request came to nothing. */
final class RequestFailure {
    private static final int LONGEST_PROBLEM_BYTES = 1 << 20;

    private RequestFailure() {}

    /** Whether a response is an error as a ledger server writes them. */
    static boolean isProblem(HttpURLConnection response) {
        return String.valueOf(response.getContentType()).startsWith("application/problem+json");
    }

    static Failure of(Server server, HttpURLConnection response, int status) {
        if (status == HttpURLConnection.HTTP_UNAUTHORIZED) {
            return Failure.badInput(server.url() + " needs a token that it knows. Put one in LEDGER_TOKEN.");
        }
        if (!isProblem(response)) {
            return Failure.unreachable(
                    server.url() + " answered HTTP " + status + ", and not as a ledger server does. Check --url.");
        }
        String detail = detailIn(server, response);
        return status < HttpURLConnection.HTTP_INTERNAL_ERROR
                ? Failure.badInput(detail)
                : Failure.unreachable(server.url() + " cannot answer: " + detail);
    }

    static String detailIn(Server server, HttpURLConnection response) {
        return Json.MAPPER.readTree(problemIn(server, response)).path("detail").asString("");
    }

    static String problemIn(Server server, HttpURLConnection response) {
        try (InputStream body = response.getErrorStream()) {
            return body == null ? "" : new String(body.readNBytes(LONGEST_PROBLEM_BYTES), UTF_8);
        } catch (IOException e) {
            throw unreachable(server, e);
        }
    }

    static Failure unreachable(Server server, IOException cause) {
        if (cause instanceof ConnectException) {
            return Failure.unreachable("No server answers at " + server.url()
                    + ". Start one with \"ledger up\", or name another with --url.");
        }
        if (cause instanceof SocketTimeoutException) {
            return Failure.unreachable(server.url() + " did not answer in time. Allow it longer with --timeout.");
        }
        HandshakeFailure handshake = HandshakeFailure.of(cause).orElse(null);
        if (handshake != null) {
            return Failure.unreachable(
                    "Cannot reach " + server.url() + ": " + handshake.words() + ". " + remedy(handshake));
        }
        String reason = cause instanceof UnknownHostException ? "no such host" : cause.getMessage();
        return Failure.unreachable("Cannot reach " + server.url() + ": " + reason + ".");
    }

    private static String remedy(HandshakeFailure failure) {
        return switch (failure) {
            case EXPIRED -> "Have it renewed, or check this machine's clock.";
            case UNTRUSTED -> "Give the certificate of its CA with --ca or LEDGER_CA.";
            case WRONG_NAME -> "Call it by a name in its certificate.";
            case PLAIN_HTTP -> "Use http:// in its address, or give it tls.certificate and tls.key.";
        };
    }
}
