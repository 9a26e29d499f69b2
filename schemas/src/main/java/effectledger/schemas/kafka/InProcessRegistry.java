package effectledger.schemas.kafka;

import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Gives a registry in this JVM a {@code schema.registry.url}, so that serdes made from settings reach it directly. */
public final class InProcessRegistry implements AutoCloseable {
    static final String SCHEME = "inprocess://";

    private static final Map<String, RegistryApi> BOUND = new ConcurrentHashMap<>();
    private static final AtomicInteger COUNT = new AtomicInteger();

    private final String url = SCHEME + "registry-" + COUNT.incrementAndGet();

    public InProcessRegistry(RegistryApi registry) {
        BOUND.put(url, registry);
    }

    static RegistryApi at(String url) {
        return (method, path, body) -> {
            RegistryApi registry = BOUND.get(url);
            if (registry == null) {
                throw new RegistryUnavailableException("The schema registry at " + url + " has stopped.", null);
            }
            return registry.handle(method, path, body);
        };
    }

    /** Good in this JVM, until {@link #close()}. */
    public String url() {
        return url;
    }

    @Override
    public void close() {
        BOUND.remove(url);
    }
}
