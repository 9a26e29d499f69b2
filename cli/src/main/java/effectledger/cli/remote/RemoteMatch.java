package effectledger.cli.remote;

import effectledger.replay.answers.Digest;
import effectledger.replay.answers.Document;
import effectledger.replay.answers.Overview;
import effectledger.replay.answers.Parameters;
import effectledger.replay.answers.Question;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Iterator;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** One match on a server. */
public record RemoteMatch(Server server, String id) {
    // The id goes in the query, since no path can hold the ids "." and "..".
    private static final String ROUTES = "/v1/matches/-/";
    private static final String DATA = "data:";
    private static final Duration ASK_AGAIN_AFTER = Duration.ofMillis(500);

    /** How far it has come, or empty if the server does not know it. */
    public Optional<Overview> status() {
        return server.find(ROUTES + "status", naming(Parameters.none()), Overview.class)
                .map(Document::value);
    }

    public static boolean hasEnded(Overview status) {
        return status.status().equals("ended");
    }

    /** Returns once the server knows the match, however long that takes. */
    public void awaitStart() {
        while (status().isEmpty()) {
            Pause.of(ASK_AGAIN_AFTER);
        }
    }

    /** The answer's JSON documents. Close the stream. */
    public <T> Stream<Document<T>> ask(Question question, Parameters parameters, Class<T> type) {
        return server.unhurried().list(ROUTES + question.route(), naming(parameters), type);
    }

    /** The SHA-256 of its commands in a range of {@code seq}. */
    public String digest(Parameters range) {
        return server.unhurried()
                .get(ROUTES + Question.DIGEST.route(), naming(range), Digest.class)
                .value()
                .sha256();
    }

    /** What would have happened under rules that the server need not have, and does not keep. */
    public <T> Document<T> under(Rules other, Question question, Parameters parameters, Class<T> type) {
        return server.unhurried().post(ROUTES + question.route(), naming(parameters), RulesUpload.body(other), type);
    }

    public void download(Path fightFile) throws IOException {
        server.download(ROUTES + "fight", naming(Parameters.none()), fightFile);
    }

    /**
     * Hands over each event after {@code afterSeq} as it is committed, until the match ends or the listener answers
     * false. When the server hangs up before that, it asks again from where it was.
     */
    public void follow(long afterSeq, Predicate<Document<Event>> listener) {
        long seq = afterSeq;
        while (true) {
            Parameters from = Parameters.none().with("after", seq);
            try (Stream<String> stream = server.listen(ROUTES + "live", naming(from))) {
                for (Iterator<String> lines = stream.iterator(); lines.hasNext(); ) {
                    String line = lines.next();
                    if (line.matches("event: ?end")) {
                        return;
                    }
                    if (line.startsWith(DATA)) {
                        Document<Event> event = new AnswerLine<>(
                                server, line.substring(DATA.length()).strip(), Event.class);
                        seq = event.value().getSeq();
                        if (!listener.test(event)) {
                            return;
                        }
                    }
                }
            }
            Pause.of(ASK_AGAIN_AFTER);
        }
    }

    private Parameters naming(Parameters parameters) {
        return parameters.with("match", id);
    }
}
