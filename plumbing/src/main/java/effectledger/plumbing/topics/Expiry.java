package effectledger.plumbing.topics;

import java.time.Duration;
import java.util.Optional;

/**
 * When a topic's copy of something is gone from Kafka.
 *
 * @param within counted from when the match is archived, or the record deleted; empty if nothing bounds it
 * @param because the settings that decide it, as a phrase
 */
public record Expiry(String topic, Optional<Duration> within, String because) {}
