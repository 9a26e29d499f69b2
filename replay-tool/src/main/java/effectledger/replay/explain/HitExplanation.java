package effectledger.replay.explain;

import com.fasterxml.jackson.annotation.JsonInclude;
import effectledger.engine.Hit;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * How one event came about. The events are the record's, and their {@code writes} say what pools, attributes and
 * overkill took. The working comes from running the command again, and is given only if that reproduces them.
 *
 * @param command the one in whose handling it arose; for a timer, the one that moved the clock past it
 * @param cause the event that led to it
 * @param written the rest of the same execution: its own event, and those that carry its further writes
 * @param hits one for the effect's own modifiers and one for each execution; none if it executed nothing
 * @param caveat why the working is missing, if it is
 * @param recorded only in a recorded match. There the working is the rules' own, whether or not the game bears it out.
 */
public record HitExplanation(
        Event event,
        Command command,
        @Nullable Event cause,
        List<Event> written,
        List<Working> hits,
        @Nullable String caveat,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable ReportedHit recorded) {

    /**
     * What one execution read, worked out and wrote.
     *
     * @param execution null for the effect's own modifiers
     */
    public record Working(
            String effect,
            @Nullable String execution,
            @Nullable String source,
            String target,
            List<Hit.Input> inputs,
            List<Hit.Step> steps,
            List<Hit.Output> outputs,
            List<String> followUps) {
        static Working of(Hit hit) {
            return new Working(
                    hit.effect(),
                    hit.execution(),
                    hit.source(),
                    hit.target(),
                    hit.inputs(),
                    hit.steps(),
                    hit.outputs(),
                    hit.followUps());
        }
    }
}
