package effectledger.server.forwarding;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.formats.json.Json;
import effectledger.server.access.Binding;
import effectledger.server.call.Call;
import effectledger.server.problems.HttpProblem;
import effectledger.server.tls.HandshakeFailure;
import io.javalin.http.Context;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.time.Duration;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Puts a request to the instance that holds the answer, under the caller's own token. It uses HttpURLConnection for its
 * read timeout: the JDK's newer client would wait for ever on an instance that freezes in the middle of an answer.
 */
public final class Forwarder {
    /** Marks a request that must be answered from what its receiver holds, so that none goes round in a circle. */
    private static final String FORWARDED = "Ledger-Forwarded";

    /** A body, and the copy that the connection makes of it. */
    private static final int HEAP_PER_BYTE = 3;

    private static final Duration CONNECT_TIMEOUT = Duration.ofSeconds(3);
    private static final List<String> REQUEST_HEADERS =
            List.of(Header.AUTHORIZATION, Header.ACCEPT, Header.CONTENT_TYPE, Call.LAST_EVENT_ID);
    private static final List<String> RESPONSE_HEADERS =
            List.of(Header.CONTENT_DISPOSITION, Header.RETRY_AFTER, Header.WWW_AUTHENTICATE, Call.UNBUFFERED);

    private Forwarder() {}

    public static boolean wasForwarded(Call call) {
        return wasForwarded(call.context());
    }

    public static boolean wasForwarded(Context context) {
        return context.header(FORWARDED) != null;
    }

    /** Passes the peer's answer on as it comes. */
    public static void relay(Call call, String peer, String target, Duration silence)
            throws IOException, InterruptedException {
        Context context = call.context();
        byte[] body = call.isPost() ? call.body(Call.YAML, HEAP_PER_BYTE) : null;
        HttpURLConnection connection = prepare(call, peer, target, silence);
        try (InputStream answer = send(connection, peer, body)) {
            context.status(connection.getResponseCode());
            RESPONSE_HEADERS.stream()
                    .filter(name -> connection.getHeaderField(name) != null)
                    .forEach(name -> context.header(name, connection.getHeaderField(name)));
            OutputStream out = call.open(connection.getContentType());
            byte[] buffer = new byte[32 << 10];
            for (int read; (read = answer.read(buffer)) >= 0; ) {
                out.write(buffer, 0, read);
                out.flush();
            }
        }
    }

    /** The peer's own share of the answer. It gets the caller's method, path and query, and with a POST that body. Lazy; close it. */
    static Stream<String> lines(Call call, byte[] body, String peer, Duration silence) throws IOException {
        String target = call.context().path() + "?" + call.parameters().toQuery();
        HttpURLConnection connection = prepare(call, peer, target, silence);
        connection.setRequestProperty(Header.ACCEPT, Call.JSON_LINES);
        InputStream answer = send(connection, peer, call.isPost() ? body : null);
        if (connection.getResponseCode() != HttpStatus.OK.getCode()) {
            try (answer) {
                String detail = Json.MAPPER.readTree(answer).path("detail").asString("");
                throw new HttpProblem(HttpStatus.forStatus(connection.getResponseCode()), peer + ": " + detail);
            }
        }
        requireSameBinding(call, connection, peer);
        return new BufferedReader(new InputStreamReader(answer, UTF_8)).lines().onClose(connection::disconnect);
    }

    /** While a change of settings goes round, a peer's share could hold too much, or too little. */
    private static void requireSameBinding(Call call, HttpURLConnection connection, String peer) {
        String theirs = Objects.requireNonNullElse(connection.getHeaderField(Binding.HEADER), "");
        if (!theirs.equals(call.binding().header())) {
            connection.disconnect();
            throw new HttpProblem(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "The instance at " + peer + " binds this token to other matches than this one does. Give every"
                            + " instance the same tokens.");
        }
    }

    private static HttpURLConnection prepare(Call call, String peer, String target, Duration silence)
            throws IOException {
        HttpURLConnection connection = call.tls().toPeer(peer, target);
        connection.setInstanceFollowRedirects(false);
        connection.setConnectTimeout((int) CONNECT_TIMEOUT.toMillis());
        connection.setReadTimeout((int) silence.toMillis());
        connection.setRequestProperty(FORWARDED, "1");
        REQUEST_HEADERS.stream()
                .filter(name -> call.context().header(name) != null)
                .forEach(name ->
                        connection.setRequestProperty(name, call.context().header(name)));
        // The peer then sees its own client leave, and stops.
        call.client().onLeaving(connection::disconnect);
        return connection;
    }

    private static InputStream send(HttpURLConnection connection, String peer, byte @Nullable [] body) {
        try {
            if (body != null) {
                connection.setDoOutput(true);
                connection.getOutputStream().write(body);
            }
            if (connection.getResponseCode() < HttpStatus.BAD_REQUEST.getCode()) {
                return connection.getInputStream();
            }
            InputStream problem = connection.getErrorStream();
            return problem == null ? InputStream.nullInputStream() : problem;
        } catch (IOException e) {
            connection.disconnect();
            throw new HttpProblem(
                    HttpStatus.SERVICE_UNAVAILABLE,
                    "The instance at " + peer + ", which holds the answer, cannot be reached" + why(e));
        }
    }

    private static String why(IOException failure) {
        return HandshakeFailure.of(failure)
                .map(reason -> ": " + reason.words() + ". " + remedy(reason))
                .orElse(" (" + failure.getMessage() + "). Try again.");
    }

    private static String remedy(HandshakeFailure reason) {
        return switch (reason) {
            case EXPIRED -> "Renew it.";
            case UNTRUSTED -> "Put the certificate of its CA in tls.ca.";
            case WRONG_NAME -> "Set its advertised.host to a name in its certificate.";
            case PLAIN_HTTP -> "Keep to tls.mode=accept until every instance has a certificate.";
        };
    }
}
