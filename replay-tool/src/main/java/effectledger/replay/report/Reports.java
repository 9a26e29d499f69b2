package effectledger.replay.report;

import effectledger.engine.Plugins;
import effectledger.replay.Checkpoints;
import effectledger.replay.Fight;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Event;
import java.util.Iterator;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * Reports on a window of a fight. It costs one checkpoint and the events from there to the window's end. A window with
 * findings reads the earlier events too, for their suspects.
 */
public final class Reports {
    private Reports() {}

    /** A report whose credit is computed with the plug-ins on the class path. */
    public static Report of(Fight fight, ReportRequest request) {
        return of(fight, Plugins.discover(), request);
    }

    /** The same report comes out whichever checkpoints the fight has. Only credit needs the plug-ins. */
    public static Report of(Fight fight, Plugins plugins, ReportRequest request) {
        Optional<Checkpoint> checkpoint =
                Checkpoints.strictlyBefore(fight, request.startMicros() - Recaps.LOOK_BACK_MICROS);
        ReportPass window = new ReportPass(fight, request.startMicros());
        checkpoint.ifPresent(window::restore);

        long clockMicros = 0;
        try (Stream<Event> events = fight.events(Checkpoints.seqOf(checkpoint) + 1)) {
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
                ? new Credits(request.startMicros(), toMicros).of(fight, plugins)
                : Credit.none(Credit.Status.off, "Credit was not asked for.");
        return window.close(toMicros, credit);
    }
}
