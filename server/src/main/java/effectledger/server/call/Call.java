package effectledger.server.call;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.Parameters;
import effectledger.replay.catalogue.Search;
import effectledger.server.access.Binding;
import effectledger.server.problems.HttpProblem;
import effectledger.server.tls.Tls;
import io.javalin.http.Context;
import io.javalin.http.HandlerType;
import io.javalin.http.Header;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.Locale;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.Stream;

/** One request, and the ways to answer it. */
public record Call(
        Context context, Parameters parameters, Binding binding, ClientConnection client, Body body, Tls tls) {
    static final String JSON = "application/json";
    public static final String JSON_LINES = "application/x-ndjson";
    public static final String YAML = "application/yaml";
    public static final String LAST_EVENT_ID = "Last-Event-ID";

    /** The header that tells nginx to pass each piece of an answer on at once. */
    public static final String UNBUFFERED = "X-Accel-Buffering";

    /** What a page can post to another site without the browser asking that site first. */
    private static final Set<String> FORM_TYPES =
            Set.of("", "text/plain", "application/x-www-form-urlencoded", "multipart/form-data");

    /** The match in the path, which the token covers. */
    public String match() {
        String match = id("match");
        binding.require(match);
        return match;
    }

    /** The matches that the query chooses, of those that the token covers. */
    public Search search() {
        return Search.of(parameters).keptTo(binding.prefixes());
    }

    /** The match or player in the path. No URL can hold the ids "." and "..", so "-" there defers to the query. */
    public String id(String of) {
        String inPath = context.pathParam(of);
        String inQuery = parameters.text(of);
        if (inQuery != null && !inPath.equals("-")) {
            throw new HttpProblem(
                    HttpStatus.BAD_REQUEST, "To name the " + of + " in the query, put - in its place in the path.");
        }
        return inQuery == null ? inPath : inQuery;
    }

    public boolean isPost() {
        return context.method().equals(HandlerType.POST);
    }

    public String contentType() {
        String header = Objects.requireNonNullElse(context.contentType(), "");
        return header.split(";", 2)[0].strip().toLowerCase(Locale.ROOT);
    }

    public boolean accepts(String type) {
        return Objects.requireNonNullElse(context.header(Header.ACCEPT), "").contains(type);
    }

    /**
     * The whole body, as {@link Body#read} gives it.
     *
     * @param usualType what to suggest if its type will not do
     */
    public byte[] body(String usualType, int heapPerByte) throws InterruptedException {
        if (FORM_TYPES.contains(contentType())) {
            throw new HttpProblem(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE, "Send the header Content-Type: " + usualType + ".");
        }
        if (context.header(Header.CONTENT_ENCODING) != null) {
            throw new HttpProblem(
                    HttpStatus.UNSUPPORTED_MEDIA_TYPE, "Send the body as it is, with no Content-Encoding.");
        }
        return body.read(heapPerByte);
    }

    /** Begins an answer. Nothing is sent until a buffer fills, so an early failure still gets its own status. */
    public OutputStream open(String contentType) throws IOException {
        context.contentType(contentType);
        return context.res().getOutputStream();
    }

    public void result(HttpStatus status, Object result) throws IOException {
        context.status(status);
        document(Stream.of(AnswerJson.text(result)));
    }

    public void document(Stream<String> line) throws IOException {
        write(line, JSON, Layout.LINES);
    }

    /** Streams an array, or JSON Lines for a caller that asks for them. */
    public void list(Stream<String> lines) throws IOException {
        boolean asLines = accepts(JSON_LINES);
        write(lines, asLines ? JSON_LINES : JSON, asLines ? Layout.LINES : Layout.ARRAY);
    }

    private void write(Stream<String> lines, String type, Layout layout) throws IOException {
        try (lines) {
            OutputStream out = open(type);
            put(out, layout.start);
            AtomicReference<String> separator = new AtomicReference<>("");
            // Pushed, not pulled: an iterator over a flatMap first reads each inner stream whole into memory.
            lines.forEachOrdered(line -> put(out, separator.getAndSet(layout.between) + line + layout.afterEach));
            put(out, layout.end);
        }
    }

    private static void put(OutputStream out, String text) {
        try {
            out.write(text.getBytes(UTF_8));
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private record Layout(String start, String between, String afterEach, String end) {
        static final Layout LINES = new Layout("", "", "\n", "");
        static final Layout ARRAY = new Layout("[", ",\n", "", "]\n");
    }
}
