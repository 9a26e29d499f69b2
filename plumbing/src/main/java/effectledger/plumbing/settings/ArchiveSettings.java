package effectledger.plumbing.settings;

import effectledger.plumbing.failures.BadSetup;
import java.net.URI;
import java.net.URL;
import java.nio.file.Path;
import java.time.Duration;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Where fights are archived, and how long things are kept. Immutable; no value appears in {@code toString}. */
public final class ArchiveSettings {
    public static final String URL = "archive.url";

    private static final String AFTER = "archive.after";
    private static final String KEY = "archive.key";
    private static final String RETAIN_KAFKA = "retain.kafka";
    private static final String RETAIN_ARCHIVE = "retain.archive";
    private static final String RETAIN_TOMBSTONES = "retain.tombstones";
    private static final String ENDPOINT = "archive.s3.endpoint";
    private static final String REGION = "archive.s3.region";
    private static final String ACCESS_KEY = "archive.s3.access.key";
    private static final String SECRET_KEY = "archive.s3.secret.key";

    public static final List<String> KEYS = List.of(
            URL, AFTER, KEY, RETAIN_KAFKA, RETAIN_ARCHIVE, RETAIN_TOMBSTONES, ENDPOINT, REGION, ACCESS_KEY, SECRET_KEY);

    /** Kafka's own default. */
    static final Duration USUAL_TOMBSTONES = Duration.ofDays(1);

    private static final Duration USUAL_AFTER = Duration.ofHours(1);
    private static final Pattern HTTP_URL =
            Pattern.compile("https?://([A-Za-z0-9.-]+|\\[[0-9a-fA-F:]+])(:\\d{1,5})?(/[\\w./-]*)?");
    private static final Pattern REGION_NAME = Pattern.compile("[\\w-]{1,64}");

    /** The login to S3. */
    public record AccessKey(String id, String secret) {
        @Override
        public String toString() {
            return "AccessKey";
        }
    }

    private final SettingValues values;

    private ArchiveSettings(SettingValues values) {
        this.values = values;
    }

    /**
     * Empty unless {@code archive.url} is set. Other keys than {@link #KEYS} are ignored.
     *
     * @throws BadSetup for a value that is not of its kind, or that contradicts another
     */
    public static Optional<ArchiveSettings> of(Map<String, String> all) {
        return of(new SettingValues(Map.copyOf(all)));
    }

    static Optional<ArchiveSettings> of(SettingValues all) {
        // A Compose file or a Helm chart leaves a variable empty to leave it out.
        Map<String, String> given = new HashMap<>();
        KEYS.forEach(key -> all.text(key).filter(value -> !value.isEmpty()).ifPresent(value -> given.put(key, value)));
        // Zero needs no unit where it loses nothing. Of retain.archive, it could be meant as "no limit".
        List.of(AFTER, RETAIN_KAFKA).forEach(key -> given.replace(key, "0", "0s"));
        ArchiveSettings settings = new ArchiveSettings(new SettingValues(given));
        settings.check();
        return given.containsKey(URL) ? Optional.of(settings) : Optional.empty();
    }

    private void check() {
        after();
        key();
        if (retainTombstones().toSeconds() < 1) {
            throw new BadSetup(
                    RETAIN_TOMBSTONES + " is under a second. Set it to far longer than a store takes to restore.");
        }
        s3Endpoint();
        s3Region();
        s3AccessKey();
        if (values.text(URL).isPresent()) {
            location();
        }
        for (String key : List.of(RETAIN_KAFKA, RETAIN_ARCHIVE)) {
            if (retention(key).isPresent() && values.text(URL).isEmpty()) {
                throw new BadSetup(
                        "%s is set, and %s is not. Only what is archived is ever deleted: set %s to a folder or to s3://bucket/prefix, or leave %s out."
                                .formatted(key, URL, URL, key));
            }
        }
        if (values.text(AFTER).isPresent()
                && retainArchive().filter(kept -> kept.compareTo(after()) < 0).isPresent()) {
            throw new BadSetup(
                    "%s is shorter than %s, so a match would be due for deletion before it is archived. Both count from its end."
                            .formatted(RETAIN_ARCHIVE, AFTER));
        }
    }

    public String url() {
        return values.required(URL, "a folder, or s3://bucket/prefix");
    }

    public ArchiveLocation location() {
        return ArchiveLocation.parse(URL, url());
    }

    /** How long after its end a match is archived: by default an hour, or the shortest retention if that is less. */
    public Duration after() {
        return values.duration(AFTER)
                .orElseGet(() -> Collections.min(List.of(
                        USUAL_AFTER,
                        retainKafka().orElse(USUAL_AFTER),
                        retainArchive().orElse(USUAL_AFTER))));
    }

    /** The file of the private key that signs the manifest and the fights. */
    public Optional<Path> key() {
        return values.text(KEY).map(path -> ArchiveLocation.path(KEY, path));
    }

    /** How long Kafka keeps an event that is archived; empty if for ever. */
    public Optional<Duration> retainKafka() {
        return retention(RETAIN_KAFKA);
    }

    /** How long after its end the archive keeps a match; empty if for ever. */
    public Optional<Duration> retainArchive() {
        return retention(RETAIN_ARCHIVE);
    }

    /** How long a compacted topic keeps the key of a deleted record. */
    public Duration retainTombstones() {
        return values.duration(RETAIN_TOMBSTONES).orElse(USUAL_TOMBSTONES);
    }

    /** Empty, as are the two below, to leave it to the AWS SDK's own variables and files. */
    public Optional<URI> s3Endpoint() {
        if (values.text(ENDPOINT).filter(url -> url.contains("@")).isPresent()) {
            throw new BadSetup(
                    "%s has a login in it. Set %s and %s instead.".formatted(ENDPOINT, ACCESS_KEY, SECRET_KEY));
        }
        return values.matching(ENDPOINT, HTTP_URL, "the server's address, such as http://localhost:8333")
                .map(found -> URI.create(found.group()));
    }

    public Optional<String> s3Region() {
        return values.matching(REGION, REGION_NAME, "a region, such as eu-west-1")
                .map(Matcher::group);
    }

    public Optional<AccessKey> s3AccessKey() {
        if (values.text(ACCESS_KEY).isEmpty() && values.text(SECRET_KEY).isEmpty()) {
            return Optional.empty();
        }
        return Optional.of(new AccessKey(
                values.required(ACCESS_KEY, "the id that goes with " + SECRET_KEY),
                values.required(SECRET_KEY, "the secret that goes with " + ACCESS_KEY)));
    }

    private Optional<Duration> retention(String key) {
        return values.text(key).filter("forever"::equalsIgnoreCase).isPresent()
                ? Optional.empty()
                : values.duration(key, "such as 0s, 12h, 30d or 7y, or to forever");
    }
}
