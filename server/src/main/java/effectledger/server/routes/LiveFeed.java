package effectledger.server.routes;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.formats.json.EventJson;
import effectledger.replay.Fight;
import effectledger.replay.answers.Parameters;
import effectledger.replay.catalogue.Catalogue;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.server.call.Call;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.io.OutputStream;
import java.time.Duration;
import java.util.Iterator;
import java.util.function.BooleanSupplier;
import java.util.stream.Stream;

/**
 * A match as server-sent events. Each listener reads the catalogue at its own pace, so nothing is queued for it. One that
 * takes nothing for the server's idle timeout fails its write and is dropped, and can come back with its last id.
 */
public final class LiveFeed {
    private static final Duration LOOK_UP = Duration.ofMillis(500);
    private static final Duration HEARTBEAT = Duration.ofSeconds(5);

    private final Catalogue catalogue;
    private final BooleanSupplier stopping;

    public LiveFeed(Catalogue catalogue, BooleanSupplier stopping) {
        this.catalogue = catalogue;
        this.stopping = stopping;
    }

    public void follow(Call call) throws IOException, InterruptedException {
        String match = call.match();
        Fight fight = catalogue.fight(match);
        long sent = resumeAfter(call, fight);
        call.context().header(Call.UNBUFFERED, "no");
        OutputStream out = call.open("text/event-stream");
        say(out, "retry: 1000\n\n");
        // A fight may grow between two looks, so each step goes by one reading of its length.
        long seen = fight.lastSeq();
        boolean ended = sent == seen && endsMatch(fight, seen);
        long spokeNanos = System.nanoTime();
        while (!ended && !stopping.getAsBoolean()) {
            if (seen > sent) {
                ended = send(fight, sent + 1, seen, out);
                sent = seen;
                spokeNanos = System.nanoTime();
                continue;
            }
            if (System.nanoTime() - spokeNanos > HEARTBEAT.toNanos()) {
                // Only a write shows that a listener has gone.
                say(out, ": waiting\n\n");
                spokeNanos = System.nanoTime();
            }
            catalogue.awaitBeyond(match, sent, LOOK_UP);
            fight = catalogue.fight(match);
            // History may catch up with such a listener only to end there.
            long lastSeq = fight.lastSeq();
            ended = lastSeq > seen && lastSeq <= sent && endsMatch(fight, lastSeq);
            seen = lastSeq;
        }
        if (ended) {
            say(out, "event: end\ndata: {}\n\n");
        }
    }

    /** A browser that reconnects repeats its first query, so the header has the last word. */
    private static long resumeAfter(Call call, Fight fight) {
        long lastSeq = fight.lastSeq();
        Parameters header =
                Parameters.none().with(Call.LAST_EVENT_ID, call.context().header(Call.LAST_EVENT_ID));
        long after = header.count(Call.LAST_EVENT_ID, call.parameters().count("after", lastSeq));
        // After a failover, history can be behind what a listener has already seen of an open match.
        if (after > lastSeq && endsMatch(fight, lastSeq)) {
            throw new HttpProblem(
                    HttpStatus.BAD_REQUEST,
                    "There is no event " + after + " to go on from: the last is " + lastSeq + ".");
        }
        return after;
    }

    private static boolean endsMatch(Fight fight, long seq) {
        try (Stream<Event> last = fight.events(seq).limit(1)) {
            return last.anyMatch(event -> event.getType() == EventType.MatchEnded);
        }
    }

    /** Returns whether the match ended. */
    private static boolean send(Fight fight, long fromSeq, long toSeq, OutputStream out) throws IOException {
        boolean ended = false;
        try (Stream<Event> events = fight.events(fromSeq)) {
            for (Iterator<Event> each = events.iterator(); each.hasNext(); ) {
                Event event = each.next();
                if (event.getSeq() > toSeq) {
                    break;
                }
                out.write(("id: " + event.getSeq() + "\ndata: " + EventJson.text(event) + "\n\n").getBytes(UTF_8));
                ended = event.getType() == EventType.MatchEnded;
            }
        }
        out.flush();
        return ended;
    }

    private static void say(OutputStream out, String text) throws IOException {
        out.write(text.getBytes(UTF_8));
        out.flush();
    }
}
