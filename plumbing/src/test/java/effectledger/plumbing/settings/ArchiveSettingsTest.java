package effectledger.plumbing.settings;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import effectledger.plumbing.failures.BadSetup;
import java.time.Duration;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchiveSettingsTest {
    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /var/my fights               | Folder[path=/var/my fights]
            file:///var/my%20fights/a+b/ | Folder[path=/var/my fights/a+b]
            file:/var/my fights          | Folder[path=/var/my fights]
            s3://fights                  | Bucket[name=fights, prefix=]
            s3://fights/                 | Bucket[name=fights, prefix=]
            S3://fights/EU/one/          | Bucket[name=fights, prefix=EU/one/]
            """)
    void theUrlIsAFolderOrABucket(String url, String location) {
        assertThat(read("archive.url=" + url).orElseThrow().location()).hasToString(location);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            retain.kafka=7d                                       | retain.kafka is set, and archive.url is not
            archive.url=; retain.archive=7y                       | retain.archive is set, and archive.url is not
            archive.url=/a; archive.after=2d; retain.archive=1d   | retain.archive is shorter than archive.after
            archive.url=/a; archive.after=10                      | archive.after is "10". Set it to a time with its unit
            archive.url=/a; retain.archive=0                      | such as 0s, 12h, 30d or 7y, or to forever
            archive.url=/a; retain.archive=999999999y             | retain.archive is "999999999y"
            archive.url=https://key:hush@example.com/fights       | goes in archive.s3.endpoint
            archive.url=s3://key:hush@fights                      | not of the form s3://bucket/prefix
            archive.url=s3://fights/../other                      | not of the form s3://bucket/prefix
            archive.url=file://fights                             | with a host
            archive.url=~/fights                                  | only a shell understands
            archive.url=s3://fights; archive.s3.secret.key=hush   | archive.s3.access.key is not set
            archive.url=s3://fights; archive.s3.endpoint=weed:80  | such as http://localhost:8333
            archive.url=s3://fights; archive.s3.endpoint=http://a:hush@b | has a login in it
            """)
    void aBadValueIsRefusedByNameWithNoSecretShown(String given, String message) {
        assertThatThrownBy(() -> read(given))
                .isInstanceOf(BadSetup.class)
                .hasMessageContaining(message)
                .hasMessageNotContaining("hush");
    }

    @Test
    void nothingIsArchivedOrDeletedUnlessAskedFor() {
        assertThat(read("archive.url=; retain.kafka=; archive.after=1m")).isEmpty();
        ArchiveSettings plain = read("archive.url=/a; retain.kafka=forever").orElseThrow();
        assertThat(plain.retainKafka()).isEmpty();
        assertThat(plain.retainArchive()).isEmpty();
        assertThat(plain.after()).hasHours(1);
    }

    @Test
    void aShortRetentionBringsArchivingForwardAndAYearIsNoLessThan365Days() {
        ArchiveSettings settings =
                read("archive.url=/a; retain.kafka=5s; retain.archive=4y").orElseThrow();
        assertThat(settings.after()).hasSeconds(5);
        assertThat(settings.retainArchive().orElseThrow().toDays()).isEqualTo(1460);
    }

    @Test
    void zeroNeedsNoUnitWhereItLosesNothing() {
        ArchiveSettings settings =
                read("archive.url=/a; archive.after=0; retain.kafka=0").orElseThrow();
        assertThat(settings.after()).isZero();
        assertThat(settings.retainKafka()).contains(Duration.ZERO);
    }

    private static Optional<ArchiveSettings> read(String pairs) {
        return ArchiveSettings.of(Stream.of(pairs.split("; "))
                .map(pair -> pair.split("=", 2))
                .collect(Collectors.toMap(pair -> pair[0], pair -> pair[1])));
    }
}
