package effectledger.replay.timeline;

/** A stretch of time, both ends included, cut into equal parts. */
record Buckets(long fromMicros, long toMicros, long widthMicros) {
    static Buckets of(long fromMicros, long toMicros, int count) {
        return new Buckets(fromMicros, toMicros, (toMicros - fromMicros) / Math.max(1, count) + 1);
    }

    long count() {
        return (toMicros - fromMicros) / widthMicros + 1;
    }

    /** The last time of the part that holds this one. */
    long endOf(long tMicros) {
        long left = widthMicros - 1 - (tMicros - fromMicros) % widthMicros;
        return tMicros + Math.min(left, toMicros - tMicros);
    }
}
