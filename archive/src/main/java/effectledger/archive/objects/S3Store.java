package effectledger.archive.objects;

import static java.nio.charset.StandardCharsets.US_ASCII;

import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Unavailable;
import effectledger.plumbing.settings.ArchiveLocation;
import effectledger.plumbing.settings.ArchiveSettings;
import effectledger.replay.file.Cursors;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import software.amazon.awssdk.core.ResponseInputStream;
import software.amazon.awssdk.core.exception.SdkException;
import software.amazon.awssdk.core.sync.RequestBody;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.model.CompletedPart;
import software.amazon.awssdk.services.s3.model.GetObjectResponse;
import software.amazon.awssdk.services.s3.model.ListObjectsV2Response;
import software.amazon.awssdk.services.s3.model.MultipartUpload;
import software.amazon.awssdk.services.s3.model.NoSuchKeyException;
import software.amazon.awssdk.services.s3.model.NoSuchUploadException;
import software.amazon.awssdk.services.s3.model.S3Exception;

/** Objects under a prefix of an S3 bucket. */
final class S3Store implements ObjectStore {
    /** A larger file goes up in pieces of this size, of which S3 takes ten thousand. */
    static final int PIECE_BYTES = 16 << 20;

    private static final int CONFLICT = 409;
    private static final int PRECONDITION_FAILED = 412;
    private static final int RANGE_NOT_SATISFIABLE = 416;
    private static final int ATTEMPTS_IN_A_CONFLICT = 4;

    private final S3Client s3;
    private final String bucket;
    private final String prefix;
    private volatile boolean createsOnlyIfAbsent;

    S3Store(ArchiveSettings settings, ArchiveLocation.Bucket location) {
        this.s3 = S3Clients.of(settings);
        this.bucket = location.name();
        this.prefix = location.prefix();
    }

    @Override
    public String describe(String name) {
        return "s3://" + bucket + "/" + prefix + name;
    }

    @Override
    public void checkWritable() {
        try {
            tryCreatingTwice();
        } catch (Unavailable e) {
            if (e.getCause() instanceof S3Exception refusal && isForGood(refusal)) {
                throw new BadSetup(
                        e.getMessage() + " Check that the bucket exists in this region, and that the login may"
                                + " list, read, write and delete there.",
                        e);
            }
            throw e;
        }
    }

    @Override
    public void put(String name, Path file) {
        call(() -> {
            try (InputStream in = Files.newInputStream(file)) {
                if (Files.size(file) <= PIECE_BYTES) {
                    put(name, in.readAllBytes());
                } else {
                    putInPieces(key(name), in);
                }
                return true;
            }
        });
    }

    @Override
    public void put(String name, byte[] bytes) {
        call(() -> s3.putObject(put -> put.bucket(bucket).key(key(name)), RequestBody.fromBytes(bytes)));
    }

    @Override
    public boolean create(String name, byte[] bytes) {
        // The store may have been away at the start.
        if (!createsOnlyIfAbsent) {
            tryCreatingTwice();
        }
        return putIfAbsent(name, bytes);
    }

    @Override
    public byte[] read(String name, long offset, int length) {
        if (length <= 0) {
            return new byte[0];
        }
        return download(name, "bytes=" + offset + "-" + (offset + length - 1), length)
                .orElseGet(() -> new byte[0]);
    }

    @Override
    public Optional<byte[]> get(String name) {
        return download(name, null, LARGEST_RECORD_BYTES);
    }

    @Override
    public OptionalLong size(String name) {
        return call(() -> {
            try {
                return OptionalLong.of(s3.headObject(head -> head.bucket(bucket).key(key(name)))
                        .contentLength());
            } catch (NoSuchKeyException absent) {
                return OptionalLong.empty();
            }
        });
    }

    @Override
    public Stream<String> list(String folder, String after) {
        Iterator<ListObjectsV2Response> pages = s3.listObjectsV2Paginator(list -> list.bucket(bucket)
                        .prefix(prefix + folder)
                        .startAfter(after.compareTo(folder) > 0 ? prefix + after : null))
                .iterator();
        return Cursors.stream(() -> pages.hasNext() ? call(pages::next) : null)
                .flatMap(page -> page.contents().stream())
                .map(object -> object.key().substring(prefix.length()))
                .filter(ObjectNames::isName);
    }

    @Override
    public void delete(String name) {
        call(() -> s3.deleteObject(delete -> delete.bucket(bucket).key(key(name))));
    }

    @Override
    public void dropUnfinished(Instant begunBefore) {
        call(() -> {
            for (MultipartUpload upload : s3.listMultipartUploadsPaginator(list -> list.bucket(bucket))
                    .uploads()) {
                // Not every server says when an upload began. Such a one is dropped only when all are.
                Instant begun = Objects.requireNonNullElse(
                        upload.initiated(), Instant.now().minusSeconds(60));
                if (upload.key().startsWith(prefix + "fights/") && !begun.isAfter(begunBefore)) {
                    abort(upload.key(), upload.uploadId());
                }
            }
            return true;
        });
    }

    /** Some servers take the header and ignore it. Two writers would then overwrite each other's parts of the manifest. */
    private void tryCreatingTwice() {
        byte[] bytes = PROBE_TEXT.getBytes(US_ASCII);
        boolean isNew = putIfAbsent(PROBE, bytes);
        if (isNew && putIfAbsent(PROBE, bytes)) {
            throw new BadSetup(describe("") + " overwrites an object in spite of If-None-Match, so it cannot keep the"
                    + " archive's manifest safe. Use a server, or a version of it, that has conditional writes.");
        }
        createsOnlyIfAbsent = true;
    }

    private boolean putIfAbsent(String name, byte[] bytes) {
        return call(() -> {
            for (int attempt = 1; ; attempt++) {
                try {
                    s3.putObject(
                            put -> put.bucket(bucket).key(key(name)).ifNoneMatch("*"), RequestBody.fromBytes(bytes));
                    return true;
                } catch (S3Exception e) {
                    if (e.statusCode() == PRECONDITION_FAILED) {
                        return false;
                    }
                    // A conflict says only that another write was under way, not who won.
                    if (e.statusCode() != CONFLICT || attempt == ATTEMPTS_IN_A_CONFLICT) {
                        throw e;
                    }
                }
            }
        });
    }

    /** If this fails midway, {@link #dropUnfinished} removes the pieces. */
    private void putInPieces(String key, InputStream in) throws IOException {
        String id = s3.createMultipartUpload(upload -> upload.bucket(bucket).key(key))
                .uploadId();
        List<CompletedPart> pieces = new ArrayList<>();
        for (byte[] piece = in.readNBytes(PIECE_BYTES); piece.length > 0; piece = in.readNBytes(PIECE_BYTES)) {
            int number = pieces.size() + 1;
            String tag = s3.uploadPart(
                            part -> part.bucket(bucket).key(key).uploadId(id).partNumber(number),
                            RequestBody.fromBytes(piece))
                    .eTag();
            pieces.add(CompletedPart.builder().partNumber(number).eTag(tag).build());
        }
        s3.completeMultipartUpload(
                upload -> upload.bucket(bucket).key(key).uploadId(id).multipartUpload(all -> all.parts(pieces)));
    }

    private void abort(String key, String id) {
        try {
            s3.abortMultipartUpload(upload -> upload.bucket(bucket).key(key).uploadId(id));
        } catch (NoSuchUploadException finishedMeanwhile) {
            // Nothing is left of it to remove.
        }
    }

    private Optional<byte[]> download(String name, @Nullable String range, int most) {
        return call(() -> {
            try (ResponseInputStream<GetObjectResponse> in =
                    s3.getObject(get -> get.bucket(bucket).key(key(name)).range(range))) {
                byte[] bytes = in.readNBytes(most);
                // The JDK ends a broken answer as it ends a whole one, and a short file would be taken for damage.
                Long promised = in.response().contentLength();
                if (promised != null && bytes.length < Math.min(most, promised)) {
                    throw new EOFException("the answer broke off");
                }
                return Optional.of(bytes);
            } catch (NoSuchKeyException absent) {
                return Optional.empty();
            } catch (S3Exception e) {
                if (e.statusCode() == RANGE_NOT_SATISFIABLE) {
                    return Optional.empty();
                }
                throw e;
            }
        });
    }

    private <T> T call(StoreCall<T> call) {
        try {
            return call.get();
        } catch (SdkException | IOException | UncheckedIOException e) {
            throw new Unavailable("The archive at " + describe("") + " cannot be used: " + why(e) + ".", e);
        }
    }

    private static String why(Exception failure) {
        if (failure instanceof S3Exception refusal) {
            return "it answers " + refusal.statusCode() + " "
                    + Objects.toString(refusal.awsErrorDetails().errorCode(), "with no reason");
        }
        Throwable first = Objects.requireNonNullElse(failure.getCause(), failure);
        return first.getClass().getSimpleName() + ", " + first.getMessage();
    }

    /** Whether only another setting can help. */
    private static boolean isForGood(S3Exception refusal) {
        return Set.of(301, 400, 401, 403, 404, 405, 501).contains(refusal.statusCode());
    }

    private String key(String name) {
        return prefix + ObjectNames.checked(name);
    }

    @Override
    public void close() {
        s3.close();
    }
}
