package effectledger.archive.objects;

import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.settings.ArchiveSettings;
import java.time.Duration;
import java.util.stream.Stream;
import software.amazon.awssdk.auth.credentials.AwsBasicCredentials;
import software.amazon.awssdk.auth.credentials.AwsCredentialsProvider;
import software.amazon.awssdk.auth.credentials.DefaultCredentialsProvider;
import software.amazon.awssdk.auth.credentials.StaticCredentialsProvider;
import software.amazon.awssdk.awscore.retry.AwsRetryStrategy;
import software.amazon.awssdk.core.checksums.RequestChecksumCalculation;
import software.amazon.awssdk.core.checksums.ResponseChecksumValidation;
import software.amazon.awssdk.core.exception.SdkClientException;
import software.amazon.awssdk.http.urlconnection.UrlConnectionHttpClient;
import software.amazon.awssdk.regions.Region;
import software.amazon.awssdk.regions.providers.AwsProfileRegionProvider;
import software.amazon.awssdk.regions.providers.AwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.DefaultAwsRegionProviderChain;
import software.amazon.awssdk.regions.providers.SystemSettingsRegionProvider;
import software.amazon.awssdk.services.s3.S3Client;
import software.amazon.awssdk.services.s3.S3ClientBuilder;

/** Sets up the AWS SDK, for Amazon's S3 or for another server that speaks it. */
final class S3Clients {
    private static final Duration CONNECT_WITHIN = Duration.ofSeconds(3);
    private static final Duration LONGEST_SILENCE = Duration.ofSeconds(15);

    /** The only limit on a request that is stuck sending. */
    private static final Duration LONGEST_REQUEST = Duration.ofMinutes(2);

    private static final int ATTEMPTS = 3;

    private S3Clients() {}

    /** @throws BadSetup if neither the settings nor the SDK's own sources give a login and a region */
    static S3Client of(ArchiveSettings settings) {
        boolean otherServer = settings.s3Endpoint().isPresent()
                || Stream.of("AWS_ENDPOINT_URL_S3", "AWS_ENDPOINT_URL").anyMatch(name -> System.getenv(name) != null);
        S3ClientBuilder builder = S3Client.builder()
                .credentialsProvider(login(settings))
                .region(settings.s3Region().map(Region::of).orElseGet(() -> region(otherServer)))
                // Other servers rarely have a host name for each bucket, or Amazon's newer checksums. Every upload is
                // read back anyway.
                .forcePathStyle(otherServer)
                .requestChecksumCalculation(RequestChecksumCalculation.WHEN_REQUIRED)
                .responseChecksumValidation(ResponseChecksumValidation.WHEN_REQUIRED)
                .serviceConfiguration(s3 -> s3.chunkedEncodingEnabled(false).expectContinueEnabled(false))
                .httpClientBuilder(UrlConnectionHttpClient.builder()
                        .connectionTimeout(CONNECT_WITHIN)
                        .socketTimeout(LONGEST_SILENCE))
                .overrideConfiguration(calls -> calls.apiCallAttemptTimeout(LONGEST_REQUEST)
                        .retryStrategy(AwsRetryStrategy.standardRetryStrategy().toBuilder()
                                .maxAttempts(ATTEMPTS)
                                .build()));
        settings.s3Endpoint().ifPresent(builder::endpointOverride);
        try {
            return builder.build();
        } catch (SdkClientException | IllegalArgumentException e) {
            throw new BadSetup("The AWS SDK refuses its settings: " + e.getMessage(), e);
        }
    }

    private static AwsCredentialsProvider login(ArchiveSettings settings) {
        AwsCredentialsProvider login = settings.s3AccessKey()
                .<AwsCredentialsProvider>map(
                        key -> StaticCredentialsProvider.create(AwsBasicCredentials.create(key.id(), key.secret())))
                .orElseGet(() -> DefaultCredentialsProvider.builder().build());
        try {
            login.resolveCredentials();
            return login;
        } catch (SdkClientException e) {
            throw new BadSetup(
                    "There is no login for " + settings.url() + ". Set archive.s3.access.key and"
                            + " archive.s3.secret.key, or AWS_ACCESS_KEY_ID and AWS_SECRET_ACCESS_KEY, or give the machine a role.",
                    e);
        }
    }

    private static Region region(boolean otherServer) {
        AwsRegionProviderChain chain = otherServer
                ? new AwsRegionProviderChain(
                        new SystemSettingsRegionProvider(), new AwsProfileRegionProvider(), () -> Region.US_EAST_1)
                : new DefaultAwsRegionProviderChain();
        try {
            return chain.getRegion();
        } catch (SdkClientException e) {
            throw new BadSetup(
                    "The archive's bucket has no region. Set archive.s3.region or AWS_REGION, or for a server"
                            + " other than Amazon's, archive.s3.endpoint.",
                    e);
        }
    }
}
