package effectledger.server.archive;

import effectledger.archive.holds.HoldRow;
import effectledger.archive.holds.HoldSubject;
import effectledger.archive.holds.Holds;
import effectledger.formats.source.Wording;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import effectledger.projections.history.ArchivingState;
import effectledger.projections.history.MatchGone;
import effectledger.replay.BadQuestion;
import effectledger.replay.answers.AnswerJson;
import effectledger.schemas.Hold;
import effectledger.server.access.Right;
import effectledger.server.backend.Backend;
import effectledger.server.backend.Peers;
import effectledger.server.call.Call;
import effectledger.server.call.Lanes;
import effectledger.server.call.Route;
import effectledger.server.forwarding.Forwarder;
import effectledger.server.forwarding.Shares;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Placing, releasing and listing holds. */
public final class HoldRoutes {
    private static final Duration PATIENCE = Duration.ofSeconds(20);

    private final Backend backend;
    private final Lanes lanes;

    public HoldRoutes(Backend backend, Lanes lanes) {
        this.backend = backend;
        this.lanes = lanes;
    }

    public List<Route> routes() {
        return List.of(
                Route.get(
                        "/v1/holds", Right.ARCHIVE, List.of(), lanes.listings().around(this::list)),
                Route.post("/v1/holds", Right.ARCHIVE, List.of("match", "player", "reason"), this::placeAnywhere),
                Route.post(
                        "/v1/holds/release",
                        Right.ARCHIVE,
                        List.of("match", "player"),
                        lanes.holds().around(this::release)));
    }

    private void list(Call call) throws IOException {
        call.list(holds().all().stream().map(HoldRow::of).map(AnswerJson::text));
    }

    /** Only the instance that has a match can say that it is still there. */
    private void placeAnywhere(Call call) throws IOException, InterruptedException {
        HoldSubject subject = subject(call);
        Optional<String> holder = subject.isPlayer() || Forwarder.wasForwarded(call)
                ? Optional.empty()
                : backend.peers().holderOf(subject.id());
        Peers.Holders placer =
                new Peers.Holders(holder.isEmpty(), holder.stream().toList());
        Supplier<Stream<String>> here =
                () -> Stream.of(AnswerJson.text(place(subject, call.parameters().text("reason"))));
        (holder.isEmpty() ? lanes.holds() : lanes.relays())
                .around(admitted -> admitted.document(Shares.gather(admitted, () -> placer, here)))
                .answer(call);
    }

    private HoldRow place(HoldSubject subject, @Nullable String reason) {
        Holds holds = holds();
        ArchivingState history = ArchivingRoutes.archiveOf(backend).history();
        if (history != null) {
            requireOwnArchive(history);
        }
        if (!subject.isPlayer()) {
            backend.catalogue().overview(subject.id());
        }
        Holds.Placed placed = holds.place(subject, reason);
        if (!subject.isPlayer()) {
            requireInTime(subject, placed.position());
        }
        return HoldRow.of(placed.hold());
    }

    /** A hold in another archive would keep nothing. */
    private static void requireOwnArchive(ArchivingState history) {
        try {
            history.requireFollowed();
        } catch (BadSetup e) {
            throw new HttpProblem(HttpStatus.CONFLICT, String.valueOf(e.getMessage()));
        }
    }

    /** A deletion may be ahead of the hold in the manifest, and not yet in history. */
    private void requireInTime(HoldSubject subject, long position) {
        ArchivingState history = ArchivingRoutes.archiveOf(backend).history();
        if (history == null || !history.awaitApplied(position, PATIENCE)) {
            throw new Unavailable("The hold is placed, but history cannot say yet whether the match is still there.");
        }
        try {
            backend.catalogue().overview(subject.id());
        } catch (MatchGone gone) {
            if (gone.isDeleted()) {
                holds().release(subject);
            }
            throw gone;
        }
    }

    private void release(Call call) throws IOException {
        HoldSubject subject = subject(call);
        Hold released = holds().release(subject)
                .orElseThrow(() -> new HttpProblem(
                        HttpStatus.NOT_FOUND,
                        "There is no hold on the " + (subject.isPlayer() ? "player " : "match ")
                                + Wording.quote(subject.id()) + "."));
        call.result(HttpStatus.OK, HoldRow.of(released));
    }

    private Holds holds() {
        return ArchivingRoutes.archiveOf(backend).archive().holds();
    }

    private static HoldSubject subject(Call call) {
        String match = call.parameters().text("match");
        String player = call.parameters().text("player");
        String id = match == null ? player : match;
        if (id == null || id.isEmpty() || (match != null && player != null)) {
            throw new BadQuestion("A hold is on either a match or a player. Give the id of one.");
        }
        return new HoldSubject(match == null, id);
    }
}
