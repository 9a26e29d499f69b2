package effectledger.replay.report;

/**
 * How long a lasting effect was at work on an actor within the window. Inhibited time does not count.
 *
 * @param applications those within the window, further applications included
 * @param activeMicros the time with at least one instance: overlapping instances count once
 * @param fraction {@code activeMicros} over the window's length; 0 for a window with no length
 * @param averageStacks the stack-weighted uptime: the stacks of all instances, averaged over the window
 * @param maxStacks the most stacks at once, over all instances
 */
public record Uptime(
        String actor,
        String effect,
        long applications,
        long activeMicros,
        double fraction,
        double averageStacks,
        long maxStacks) {}
