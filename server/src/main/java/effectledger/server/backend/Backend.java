package effectledger.server.backend;

import effectledger.replay.catalogue.Catalogue;
import effectledger.schemas.kafka.RegistryApi;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * What a server serves.
 *
 * @param input null if it only shows fights
 * @param awaited what it waits for before it is ready, in words; empty once it is
 * @param registry the schema registry to serve beside the API, if any
 * @param archive null if archiving is off
 */
public record Backend(
        Scope scope,
        Catalogue catalogue,
        @Nullable LedgerInput input,
        Peers peers,
        Supplier<List<String>> awaited,
        PrometheusMeterRegistry meters,
        @Nullable RegistryApi registry,
        @Nullable ArchiveBackend archive) {

    /** How much of the API an instance has. Each includes the one before. */
    public enum Scope {
        /** Health and metrics. */
        PROBES,
        /** The routes that read matches, which other instances forward to. */
        READS,
        /** The routes that write, and the viewer. */
        ALL
    }

    /** A catalogue on its own: always ready, and taking nothing in. */
    public static Backend readOnly(Catalogue catalogue) {
        PrometheusMeterRegistry meters = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
        return new Backend(Scope.ALL, catalogue, null, Peers.NONE, List::of, meters, null, null);
    }
}
