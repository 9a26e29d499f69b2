package effectledger.processor.decide;

import effectledger.engine.Decider;
import effectledger.engine.MatchState;
import effectledger.engine.Rulebook;
import effectledger.engine.Semantics;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/**
 * Decides one match's commands within what a server can afford: in size, in time, and in waiting for a plug-in. Once it
 * has thrown, drop it and its state. They are all that a thread stuck in a plug-in can reach.
 */
final class GuardedDecider {
    private final Decider decider;
    private final boolean callsPlugins;
    private final TimeLimit timeLimit;

    GuardedDecider(Rulebook rules, MatchState state, Semantics semantics) {
        callsPlugins = !rules.plugins().isEmpty();
        timeLimit = new TimeLimit(callsPlugins);
        decider = new Decider(rules, state, semantics)
                .withPluginVersions(rules.plugins())
                .guardedBy(timeLimit);
    }

    void skipNextCheck(String why) {
        decider.skippingNextCheck(why);
    }

    List<Event> decide(Command command, Duration time, SharedByTasks shared) {
        timeLimit.start(time);
        if (!callsPlugins) {
            return decide(command);
        }
        return shared.rulebooks()
                .watchdog()
                .run(command.getMatch(), shared.settings().pluginTimeout(), () -> decide(command));
    }

    private List<Event> decide(Command command) {
        List<Event> events = new ArrayList<>();
        decider.decide(command, events::add);
        return events;
    }
}
