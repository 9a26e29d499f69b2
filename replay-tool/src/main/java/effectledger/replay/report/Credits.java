package effectledger.replay.report;

import effectledger.replay.Fight;

final class Credits {
    private Credits() {}

    static Credit of(Fight fight, long fromMicros, long toMicros) {
        return Credit.none(Credit.Status.unavailable, "This build cannot compute hits again.");
    }
}
