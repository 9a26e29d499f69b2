package effectledger.replay.timeline;

import effectledger.replay.BadQuestion;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The part of a fight to draw.
 *
 * @param fromMicros its start; the fight's, if null
 * @param toMicros its end; the fight's, if null
 * @param actors whose lines and lanes to give; if empty, the first few, players before others
 * @param attributes which lines to give; if empty, the attributes that signal a death, or else the match's health
 * @param pixels how wide it is drawn
 * @param skippedLanes how many of each actor's lanes to pass over, for one that has more than fit in an answer
 */
public record Window(
        @Nullable Long fromMicros,
        @Nullable Long toMicros,
        List<String> actors,
        List<String> attributes,
        int pixels,
        long skippedLanes) {
    private static final int MOST_ACTORS = 64;
    private static final int MOST_ATTRIBUTES = 32;
    private static final int MOST_PIXELS = 8_000;

    public Window {
        if (actors.size() > MOST_ACTORS || attributes.size() > MOST_ATTRIBUTES) {
            throw new BadQuestion(
                    "A timeline shows at most %d actors and %d attributes.".formatted(MOST_ACTORS, MOST_ATTRIBUTES));
        }
        if (pixels < 1 || pixels > MOST_PIXELS) {
            throw new BadQuestion("pixels must be a number from 1 to %d.".formatted(MOST_PIXELS));
        }
        long from = fromMicros == null ? 0 : fromMicros;
        if (from < 0 || (toMicros != null && toMicros < from)) {
            throw new BadQuestion("A window starts at 0 or later, and cannot end before it starts.");
        }
    }

    public Window(
            @Nullable Long fromMicros,
            @Nullable Long toMicros,
            List<String> actors,
            List<String> attributes,
            int pixels) {
        this(fromMicros, toMicros, actors, attributes, pixels, 0);
    }

    /** Where this leaves the actors or attributes open, those that another timeline shows. */
    public Window orElseThoseOf(Timeline other) {
        return new Window(
                fromMicros,
                toMicros,
                actors.isEmpty() ? other.shownActors() : actors,
                attributes.isEmpty() ? other.shownAttributes() : attributes,
                pixels,
                skippedLanes);
    }
}
