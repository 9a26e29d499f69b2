package effectledger.processor.decide;

import effectledger.engine.MatchState;
import effectledger.processor.store.EventTail;
import effectledger.processor.store.TailPage;
import effectledger.schemas.Event;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.BiConsumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * The matches that are ahead of their entries in the store, and the {@link EventTail} that makes up the difference. Each
 * commit saves a few, the longest unsaved first, so that the tail stays in proportion to them and no commit pays for all.
 */
final class UnsavedMatches {
    /** Bytes of events that pay for saving one byte. More would save less often, and make a task slower to start. */
    private static final int EVENT_BYTES_PER_SAVED_BYTE = 12;

    /** What is saved however few events there are, so that the tail of a quiet task runs out. */
    private static final int SAVED_BYTES_PER_MILLI = 32;

    /** However large a match is, its next save is not put off for longer than this pays for. */
    private static final long MOST_DEBT_BYTES = 16 << 20;

    private final EventTail tail;

    /** Each match with the page of its first event that is not saved, oldest first. */
    private final Map<LiveMatch, Long> firstPages = new LinkedHashMap<>();

    private long creditBytes;
    private long creditedAt = System.currentTimeMillis();

    UnsavedMatches(EventTail tail) {
        this.tail = tail;
    }

    /** Folds the tail onto the saved matches, as a task begins. {@code lacking} gives an event's match, if that lacks it. */
    void recover(Function<Event, @Nullable LiveMatch> lacking, BiConsumer<LiveMatch, Event> folded) {
        tail.readFrom(tail.firstPage(), (event, page) -> {
            LiveMatch match = lacking.apply(event);
            if (match != null) {
                match.recover(TailPage.relinked(event, match.state()));
                folded.accept(match, event);
                match.heard(creditedAt);
                firstPages.putIfAbsent(match, page);
            }
        });
    }

    void add(LiveMatch match, Event event, byte[] value) {
        if (!holds(match)) {
            firstPages.put(match, tail.nextPage());
        }
        tail.add(event, value);
        creditBytes += value.length / EVENT_BYTES_PER_SAVED_BYTE;
    }

    boolean holds(LiveMatch match) {
        return firstPages.containsKey(match);
    }

    /** Folds a match's unsaved events onto its saved state. */
    void foldOnto(MatchState saved, LiveMatch match) {
        Long firstPage = firstPages.get(match);
        if (firstPage != null) {
            tail.readFrom(firstPage, (event, page) -> {
                if (event.getMatch().equals(match.id()) && event.getSeq() > saved.seq()) {
                    saved.fold(TailPage.relinked(event, saved));
                }
            });
        }
    }

    void saved(LiveMatch match) {
        firstPages.remove(match);
    }

    /** Only for a save whose turn it was. If those that cannot wait were charged too, they could put off the others for ever. */
    void charge(long bytes) {
        creditBytes = Math.max(-MOST_DEBT_BYTES, creditBytes - bytes);
    }

    /** The next match whose turn it is to be saved, if there is credit left. */
    @Nullable
    LiveMatch nextDue(long now) {
        creditBytes += Math.max(0, now - creditedAt) * SAVED_BYTES_PER_MILLI;
        creditedAt = now;
        if (firstPages.isEmpty()) {
            creditBytes = Math.min(creditBytes, 0);
        }
        return creditBytes > 0 ? firstPages.keySet().iterator().next() : null;
    }

    /** Leaves the store with the pages that are still needed, and no others. */
    void trimTail() {
        if (firstPages.isEmpty()) {
            tail.clear();
        } else {
            tail.keepFrom(firstPages.values().iterator().next());
        }
    }
}
