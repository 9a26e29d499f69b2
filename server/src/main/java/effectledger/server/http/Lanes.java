package effectledger.server.http;

/** Every kind of work that may take long or hold memory. */
record Lanes(Lane uploads, Lane lookups, Lane downloads, Lane replays, Lane listeners, Lane relays, Lane bodyRelays) {
    /** More than all lanes hold together, so that health checks always find a thread. */
    static final int THREADS = 1200;

    static Lanes sizedForThisMachine() {
        int cores = Math.min(32, Runtime.getRuntime().availableProcessors());
        return new Lanes(
                new Lane("uploads under way", 32, 160),
                new Lane("questions under way", 2 * cores + 4, 100),
                new Lane("downloads under way", 32, 64),
                new Lane("replays under way", cores + 1, 64),
                new Lane("live listeners", 256, 0),
                new Lane("requests waiting on other instances", 320, 0),
                new Lane("rules on their way to other instances", 4, 12));
    }
}
