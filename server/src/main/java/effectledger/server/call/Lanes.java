package effectledger.server.call;

/** Every kind of work that may take long or hold memory. */
public record Lanes(
        Lane uploads,
        Lane publications,
        Lane receipts,
        Lane rejects,
        Lane lookups,
        Lane listings,
        Lane downloads,
        Lane replays,
        Lane whatIfs,
        Lane rankings,
        Lane archivings,
        Lane holds,
        Lane verifications,
        Lane erasures,
        Lane erasureShares,
        Lane listeners,
        Lane relays,
        Lane bodyRelays,
        Lane discards) {
    /** More than all lanes hold together, so that health checks always find a thread. */
    public static final int THREADS = 1800;

    public static Lanes sizedForThisMachine() {
        int cores = Math.min(32, Runtime.getRuntime().availableProcessors());
        return new Lanes(
                new Lane("uploads under way", 32, 160),
                new Lane("rules being published", 4, 28),
                new Lane("receipts being looked up", 16, 112),
                new Lane("lists of rejects under way", 16, 48),
                new Lane("questions under way", 2 * cores + 4, 100),
                new Lane("listings under way", 32, 64),
                new Lane("downloads under way", 32, 64),
                new Lane("replays under way", cores + 1, 64),
                new Lane("what-ifs under way", cores, 32),
                new Lane("rankings of suspects under way", 1, 16),
                new Lane("rounds of archiving asked for", 2, 6),
                new Lane("holds being placed or released", 4, 16),
                new Lane("verifications of the archive under way", 1, 3),
                new Lane("erasures under way", 2, 14),
                new Lane("erasures for other instances", 2, 14),
                new Lane("live listeners", 256, 0),
                new Lane("requests waiting on other instances", 320, 0),
                new Lane("rules on their way to other instances", 4, 12),
                new Lane("refused uploads", 128, 0));
    }
}
