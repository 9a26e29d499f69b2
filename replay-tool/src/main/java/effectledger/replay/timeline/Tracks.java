package effectledger.replay.timeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Every track of one index, held within a budget. Past it the points are thinned, and further tracks are left out. */
final class Tracks {
    static final int MOST_POINTS = 3_000_000;

    private static final int MOST_TRACKS = 100_000;
    private static final int POINT_BYTES = 24;
    private static final int TRACK_BYTES = 240;

    private final List<Track> all = new ArrayList<>();
    private final int mostPoints;
    private long points;
    private long grainMicros;
    private boolean full;

    Tracks(int mostPoints) {
        this.mostPoints = mostPoints;
    }

    /** The track under that key, made if need be, for one more point; null if there is no room for another track. */
    <K, T extends Track> @Nullable T open(Map<K, T> tracks, K key, Supplier<T> make) {
        T track = tracks.get(key);
        if (track == null) {
            full |= all.size() == MOST_TRACKS;
            if (full) {
                return null;
            }
            track = make.get();
            tracks.put(key, track);
            all.add(track);
        }
        points++;
        return track;
    }

    void keepWithinBudget(long endMicros) {
        if (points <= mostPoints) {
            return;
        }
        // Each grain is a multiple of the last, so that a bucket's extremes are among those already kept.
        do {
            grainMicros = Math.max(2 * grainMicros, Long.highestOneBit(endMicros / mostPoints + 1));
            Buckets buckets = new Buckets(0, endMicros, grainMicros);
            all.forEach(track -> track.thin(buckets));
            points = all.stream().mapToLong(track -> track.size).sum();
        } while (points > mostPoints / 2 && grainMicros <= endMicros);
    }

    long grainMicros() {
        return grainMicros;
    }

    boolean full() {
        return full;
    }

    long weightBytes() {
        return points * POINT_BYTES + (long) all.size() * TRACK_BYTES;
    }
}
