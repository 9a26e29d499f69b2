package effectledger.cli.remote;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.cli.stack.Ports;
import effectledger.cli.terminal.Failure;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Parameters;
import effectledger.server.tls.Trust;
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The HTTP API of one ledger server. Every request may be made twice without harm, so one that is answered with 503 is
 * made again until the patience runs out. Whatever fails is thrown as a {@link Failure}.
 *
 * <p>It uses {@link HttpURLConnection}, which starts in a fraction of the time that {@code HttpClient} takes.
 */
public final class Server {
    static final String JSON_LINES = "application/x-ndjson";
    private static final Duration CONNECT_WITHIN = Duration.ofSeconds(10);
    private static final Duration WAIT_WORTH_TELLING = Duration.ofSeconds(5);
    private static final Pattern BEARER_TOKEN = Pattern.compile("\\p{Graph}+");

    private final String url;
    private final @Nullable String token;
    private final Trust trust;
    private final Duration patience;
    private final Duration longestSilence;
    private final Consumer<String> notes;

    /** A request's body. */
    @SuppressWarnings("ArrayRecordComponent") // Bodies are never compared.
    record Body(String contentType, byte[] bytes) {}

    /** @param patience how long the server may stay silent, or go on answering 503 */
    public Server(String url, @Nullable String token, Duration patience) {
        this(url, token, Trust.PUBLIC, patience, patience, note -> {});
    }

    /** The same server, whose certificate these must vouch for. */
    public Server trusting(Trust authorities) {
        return new Server(url, token, authorities, patience, longestSilence, notes);
    }

    /** The same server. A request that it keeps waiting says why, once. */
    public Server telling(Consumer<String> user) {
        return new Server(url, token, trust, patience, longestSilence, user);
    }

    private Server(
            String url,
            @Nullable String token,
            Trust trust,
            Duration patience,
            Duration longestSilence,
            Consumer<String> notes) {
        if (!isHttpAddress(url)) {
            throw Failure.badInput("The server's address must look like http://127.0.0.1:8080, with no password or"
                    + " query in it. Check --url and LEDGER_URL.");
        }
        if (token != null && !BEARER_TOKEN.matcher(token).matches()) {
            throw Failure.badInput("The token holds a space or a character that no token has. Check LEDGER_TOKEN.");
        }
        this.url = url.replaceAll("/+$", "");
        this.token = token;
        this.trust = trust;
        this.patience = patience;
        this.longestSilence = longestSilence;
        this.notes = notes;
    }

    /** The same server, allowed to think for as long as it needs: some answers take a pass over a whole match. */
    public Server unhurried() {
        return new Server(url, token, trust, patience, Duration.ZERO, notes);
    }

    public String url() {
        return url;
    }

    public Duration patience() {
        return patience;
    }

    /** The answer's JSON documents, read as they are asked for. Close the stream. */
    public <T> Stream<Document<T>> list(String path, Parameters query, Class<T> type) {
        return list(path, query, type, headers -> {});
    }

    /** The same, and first shows the answer's headers, each null if it is absent. */
    public <T> Stream<Document<T>> list(
            String path, Parameters query, Class<T> type, Consumer<Function<String, @Nullable String>> headers) {
        HttpURLConnection response = accepted(request(path, query, JSON_LINES, null));
        headers.accept(response::getHeaderField);
        return linesOf(response).map(line -> new AnswerLine<>(this, line, type));
    }

    /** The one document that answers a GET, or empty if there is no such thing. */
    public <T> Optional<Document<T>> find(String path, Parameters query, Class<T> type) {
        HttpURLConnection response = request(path, query, JSON_LINES, null);
        if (status(response) == HttpURLConnection.HTTP_NOT_FOUND && RequestFailure.isProblem(response)) {
            // Reading it frees the connection.
            RequestFailure.problemIn(this, response);
            return Optional.empty();
        }
        return Optional.of(only(response, type));
    }

    /** The one document that answers a GET. */
    public <T> Document<T> get(String path, Parameters query, Class<T> type) {
        return only(request(path, query, JSON_LINES, null), type);
    }

    /** The one document that answers a POST of a record, as JSON. */
    public <T> Document<T> postJson(String path, Record body, Class<T> type) {
        return post(
                path,
                Parameters.none(),
                new Body("application/json", AnswerJson.text(body).getBytes(UTF_8)),
                type);
    }

    /** The one document that answers a POST with no body. */
    public <T> Document<T> post(String path, Parameters query, Class<T> type) {
        return post(path, query, new Body("application/json", new byte[0]), type);
    }

    /** The one document that answers a POST. */
    <T> Document<T> post(String path, Parameters query, Body body, Class<T> type) {
        return only(request(path, query, JSON_LINES, body), type);
    }

    /** The lines of a stream of server-sent events. Close the stream. */
    Stream<String> listen(String path, Parameters query) {
        return linesOf(accepted(request(path, query, "text/event-stream", null)));
    }

    public void download(String path, Parameters query, Path file) throws IOException {
        try (InputStream bytes = new ResponseBody(this, accepted(request(path, query, "*/*", null)));
                OutputStream out = Files.newOutputStream(file)) {
            bytes.transferTo(out);
        }
    }

    private HttpURLConnection request(String path, Parameters query, String accept, @Nullable Body body) {
        long start = System.nanoTime();
        long deadline = start + patience.toNanos();
        long quietNanos = Math.min(WAIT_WORTH_TELLING.toNanos(), patience.toNanos() / 4);
        boolean told = false;
        while (true) {
            HttpURLConnection response = attempt(path, query, accept, body);
            if (status(response) != HttpURLConnection.HTTP_UNAVAILABLE || System.nanoTime() - deadline > 0) {
                return response;
            }
            Duration wait = Duration.ofSeconds(Math.max(1, response.getHeaderFieldInt("Retry-After", 1)));
            if (!told && System.nanoTime() - start > quietNanos && RequestFailure.isProblem(response)) {
                told = true;
                notes.accept("Trying again for up to %d s: %s"
                        .formatted(patience.toSeconds(), RequestFailure.detailIn(this, response)));
            }
            response.disconnect();
            Pause.of(wait.compareTo(patience) < 0 ? wait : patience);
        }
    }

    private HttpURLConnection attempt(String path, Parameters query, String accept, @Nullable Body body) {
        try {
            String text = query.toQuery();
            URI address = URI.create(url + path + (text.isEmpty() ? "" : "?" + text));
            HttpURLConnection request = (HttpURLConnection) address.toURL().openConnection();
            trust.applyTo(request);
            request.setConnectTimeout((int) CONNECT_WITHIN.toMillis());
            request.setReadTimeout((int) Math.min(Integer.MAX_VALUE, longestSilence.toMillis()));
            request.setInstanceFollowRedirects(false);
            request.setRequestProperty("Accept", accept);
            if (token != null) {
                request.setRequestProperty("Authorization", "Bearer " + token);
            }
            if (body != null) {
                request.setRequestProperty("Content-Type", body.contentType());
                request.setDoOutput(true);
                try (OutputStream out = request.getOutputStream()) {
                    out.write(body.bytes());
                }
            }
            return request;
        } catch (IOException e) {
            throw RequestFailure.unreachable(this, e);
        }
    }

    private int status(HttpURLConnection response) {
        try {
            return response.getResponseCode();
        } catch (IOException e) {
            throw RequestFailure.unreachable(this, e);
        }
    }

    private HttpURLConnection accepted(HttpURLConnection response) {
        int status = status(response);
        if (status / 100 != 2 || String.valueOf(response.getContentType()).startsWith("text/html")) {
            throw RequestFailure.of(this, response, status);
        }
        return response;
    }

    private Stream<String> linesOf(HttpURLConnection response) {
        ResponseBody answer = new ResponseBody(this, response);
        return new BufferedReader(new InputStreamReader(answer, UTF_8)).lines().onClose(answer::close);
    }

    private <T> Document<T> only(HttpURLConnection response, Class<T> type) {
        try (Stream<String> lines = linesOf(accepted(response))) {
            return lines.reduce((first, later) -> first)
                    .map(line -> new AnswerLine<>(this, line, type))
                    .orElseThrow(() -> Failure.unreachable(url + " gave an empty answer."));
        }
    }

    private static boolean isHttpAddress(String url) {
        try {
            URI address = new URI(url);
            return ("http".equals(address.getScheme()) || "https".equals(address.getScheme()))
                    && address.getAuthority() != null
                    && !address.getAuthority().contains("@")
                    && address.getPort() <= Ports.HIGHEST
                    && address.getQuery() == null
                    && address.getFragment() == null;
        } catch (URISyntaxException e) {
            return false;
        }
    }
}
