package effectledger.server.archive;

import effectledger.archive.archiving.ArchiveRun;
import effectledger.plumbing.failures.BadSetup;
import effectledger.replay.answers.AnswerJson;
import effectledger.replay.answers.AnswerParser;
import effectledger.server.access.Right;
import effectledger.server.backend.ArchiveBackend;
import effectledger.server.backend.Backend;
import effectledger.server.call.Call;
import effectledger.server.call.Lane;
import effectledger.server.call.Lanes;
import effectledger.server.call.Route;
import effectledger.server.forwarding.Forwarder;
import effectledger.server.forwarding.Shares;
import effectledger.server.problems.HttpProblem;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;

/** Has every instance archive what is due, and sums what they did. */
public final class ArchivingRoutes {
    /** An instance says nothing until it has worked off its backlog. */
    private static final Duration SILENCE = Duration.ofHours(6);

    private final Backend backend;

    public ArchivingRoutes(Backend backend) {
        this.backend = backend;
    }

    public Route run(Lanes lanes) {
        return Route.post("/v1/archive", Right.ARCHIVE, List.of(), call -> {
            Lane lane = Forwarder.wasForwarded(call) ? lanes.archivings() : lanes.relays();
            lane.around(this::run).answer(call);
        });
    }

    /** The archive of an instance, for a route that cannot do without. */
    static ArchiveBackend archiveOf(Backend backend) {
        ArchiveBackend archive = backend.archive();
        if (archive == null) {
            throw new HttpProblem(
                    HttpStatus.CONFLICT,
                    "This server has no archive. Set archive.url (LEDGER_ARCHIVE_URL) on every instance, to a folder"
                            + " or to s3://bucket/prefix.");
        }
        return archive;
    }

    private void run(Call call) throws IOException {
        ArchiveBackend archive = archiveOf(backend);
        try (Stream<String> lines = Shares.gather(
                call,
                backend.peers()::holders,
                () -> Stream.of(AnswerJson.text(archive.dueWork().get())),
                shares -> shares.stream().flatMap(share -> share),
                SILENCE)) {
            call.result(
                    HttpStatus.OK,
                    lines.map(line -> AnswerParser.parse(line, ArchiveRun.class))
                            .reduce(ArchiveRun.NOTHING, ArchiveRun::and));
        } catch (BadSetup e) {
            throw new HttpProblem(HttpStatus.CONFLICT, String.valueOf(e.getMessage()));
        }
    }
}
