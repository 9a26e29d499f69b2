package effectledger.server.call;

import java.time.Duration;

/**
 * What callers may take of one instance.
 *
 * @param answerTime how long it works on one question
 * @param pluginTime how long a question waits for one call of a plug-in
 * @param bodyHeapBytes the heap for all request bodies at once, and for what they are parsed into
 */
public record Quotas(Duration answerTime, Duration pluginTime, long bodyHeapBytes) {
    public static final Quotas USUAL = new Quotas(
            Duration.ofMinutes(2), Duration.ofSeconds(5), Runtime.getRuntime().maxMemory() / 2);

    public Quotas withAnswerTime(Duration time) {
        return new Quotas(time, pluginTime, bodyHeapBytes);
    }

    public Quotas withPluginTime(Duration time) {
        return new Quotas(answerTime, time, bodyHeapBytes);
    }
}
