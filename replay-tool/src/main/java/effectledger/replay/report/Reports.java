package effectledger.replay.report;

import effectledger.replay.Fight;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import java.util.Iterator;
import java.util.Optional;
import java.util.stream.Stream;

/** Reports on a window of a fight. It costs one checkpoint and the events from there to the window's end. */
public final class Reports {
    private Reports() {}

    /** The same report comes out whichever checkpoints the fight has. */
    public static Report of(Fight fight, ReportRequest request) {
        // A checkpoint at a time may already hold events of that time, so it must lie strictly before.
        long beforeMicros = request.startMicros() - Recaps.LOOK_BACK_MICROS - 1;
        Optional<Checkpoint> checkpoint = beforeMicros < 0 ? Optional.empty() : fight.checkpointBeforeTime(beforeMicros);
        Window window = new Window(request.startMicros());
        checkpoint.ifPresent(window::restore);

        long clockMicros = 0;
        long firstSeq = checkpoint.map(at -> at.getHeader().getSeq() + 1).orElse(1L);
        try (Stream<Event> events = fight.events(firstSeq)) {
            for (Iterator<Event> each = events.iterator(); each.hasNext() && clockMicros <= request.endMicros(); ) {
                Event event = each.next();
                clockMicros = event.getTMicros();
                if (clockMicros <= request.endMicros()) {
                    window.add(event);
                }
            }
        }
        long toMicros = Math.max(request.startMicros(), Math.min(request.endMicros(), clockMicros));
        Credit credit = request.credit()
                ? Credits.of(fight, request.startMicros(), toMicros)
                : Credit.none(Credit.Status.off, "Credit was not asked for.");
        return window.close(fight, toMicros, credit);
    }
}
