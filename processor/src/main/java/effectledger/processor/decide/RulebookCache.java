package effectledger.processor.decide;

import com.github.benmanes.caffeine.cache.Cache;
import com.github.benmanes.caffeine.cache.Caffeine;
import effectledger.engine.InvalidRules;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.Semantics;
import effectledger.plumbing.cluster.Cluster;
import effectledger.plumbing.failures.BadSetup;
import effectledger.plumbing.failures.Retries;
import effectledger.plumbing.plugins.PluginWatchdog;
import effectledger.plumbing.rules.RulesTopic;
import effectledger.schemas.Terms;
import java.util.Optional;
import java.util.concurrent.Future;
import java.util.function.LongSupplier;

/** The compiled rules that an instance's matches share. It waits for Kafka rather than call rules unknown. Thread-safe. */
public final class RulebookCache {
    private static final int KEPT = 16;

    private final RulesTopic topic;
    private final PluginWatchdog watchdog;
    private final Retries retries;
    private final Cache<String, Rulebook> compiled =
            Caffeine.newBuilder().maximumSize(KEPT).executor(Runnable::run).build();

    public RulebookCache(RulesTopic topic, Plugins plugins, Retries retries) {
        this.topic = topic;
        this.watchdog = new PluginWatchdog(plugins);
        this.retries = retries;
    }

    /** What watches the plug-ins of these rules. */
    PluginWatchdog watchdog() {
        return watchdog;
    }

    Future<Long> askForEnd() {
        return topic.askForEnd();
    }

    /**
     * The version that a name or hash means, once the rules topic has been read to that {@code end}.
     *
     * @throws InvalidRules if what was published does not compile
     */
    Optional<Rulebook> find(String nameOrHash, LongSupplier end) {
        if (Rulebook.isEmpty(nameOrHash)) {
            return Optional.of(Rulebook.EMPTY);
        }
        return retries.until(() -> topic.resolve(nameOrHash, end).flatMap(this::compile));
    }

    /** The version that an open match started with. */
    Rulebook pinned(Terms terms) {
        if (Semantics.numbered(terms.getSemantics()).isEmpty()) {
            // Rejecting its commands would lose them. Left in the log, they are decided by an instance that can.
            throw new BadSetup(
                    "An open match started under version %d of the semantics, and this instance knows versions 1 to %d. Run the newer release."
                            .formatted(terms.getSemantics(), Semantics.NEWEST.number()));
        }
        Rulebook rules = find(terms.getRulesHash(), () -> Cluster.await(askForEnd()))
                .orElseThrow(() -> new BadSetup("An open match runs under the rules " + terms.getRulesHash()
                        + ", which the rules topic no longer holds. Publish that version of " + terms.getRulesName()
                        + " again."));
        if (!rules.missingPlugins().isEmpty()) {
            throw new BadSetup(
                    "An open match needs the plug-ins " + rules.missingPlugins() + ". Install them on every instance.");
        }
        return rules;
    }

    private synchronized Optional<Rulebook> compile(String hash) {
        return Optional.ofNullable(compiled.get(hash, unused -> topic.find(hash)
                .map(found -> Rulebook.compile(found.rules(), watchdog.plugins()))
                .orElse(null)));
    }
}
