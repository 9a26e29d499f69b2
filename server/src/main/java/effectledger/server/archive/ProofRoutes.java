package effectledger.server.archive;

import effectledger.archive.Archive;
import effectledger.archive.proof.ArchiveVerification;
import effectledger.archive.proof.ManifestCheckpoint;
import effectledger.formats.source.Wording;
import effectledger.projections.history.ArchivingState;
import effectledger.replay.BadQuestion;
import effectledger.replay.file.SigningKeys;
import effectledger.schemas.ArchivedMatch;
import effectledger.server.access.Right;
import effectledger.server.backend.ArchiveBackend;
import effectledger.server.backend.Backend;
import effectledger.server.call.Call;
import effectledger.server.call.Lanes;
import effectledger.server.call.Route;
import io.javalin.http.HttpStatus;
import java.io.IOException;
import java.security.PublicKey;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The manifest's head, and the verification of the whole archive. */
public final class ProofRoutes {
    private final Backend backend;

    public ProofRoutes(Backend backend) {
        this.backend = backend;
    }

    public List<Route> routes(Lanes lanes) {
        return List.of(
                Route.get(
                        "/v1/checkpoint",
                        Right.READ,
                        List.of(),
                        lanes.listings().around(this::checkpoint)),
                Route.get(
                        "/v1/verify",
                        Right.READ,
                        List.of("checkpoint", "key"),
                        lanes.verifications().around(this::verify)));
    }

    private void checkpoint(Call call) throws IOException {
        Archive archive = ArchivingRoutes.archiveOf(backend).archive();
        call.result(HttpStatus.OK, ManifestCheckpoint.of(archive.manifest().head()));
    }

    private void verify(Call call) throws IOException {
        ArchiveBackend archive = ArchivingRoutes.archiveOf(backend);
        List<ManifestCheckpoint> checkpoints = call.parameters().all("checkpoint").stream()
                .map(ProofRoutes::parse)
                .toList();
        List<PublicKey> keys =
                call.parameters().all("key").stream().map(SigningKeys::publicOf).toList();
        call.result(
                HttpStatus.OK,
                new ArchiveVerification(archive.archive(), checkpoints, keys)
                        .remembering(() -> remembered(archive.history()))
                        .atEachStep(call.client()::requirePresent)
                        .run());
    }

    private static Stream<ArchivedMatch> remembered(@Nullable ArchivingState history) {
        return history == null
                ? Stream.empty()
                : history.heldPartitions().stream().flatMap(history::archivedOldestFirst);
    }

    private static ManifestCheckpoint parse(String text) {
        return ManifestCheckpoint.parse(text)
                .orElseThrow(() -> new BadQuestion("checkpoint is " + Wording.quote(text)
                        + ". Give the parts and the hash from /v1/checkpoint, with a colon between."));
    }
}
