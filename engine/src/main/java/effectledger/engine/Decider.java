package effectledger.engine;

import effectledger.engine.decide.CommandDecider;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import java.util.Collection;
import java.util.Map;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Turns one match's commands into its events. The events depend on the rules, the state and the command, and on nothing
 * else; between commands a decider remembers nothing that the state does not.
 */
public final class Decider {
    private final CommandDecider commands;

    /**
     * The state is new, or stands after the last event of a command that was decided under these rules. A new match
     * starts under the newest semantics.
     *
     * @throws UnknownSemantics if the match has started under a version that this engine lacks
     */
    public Decider(Rulebook book, MatchState state) {
        this(book, state, Semantics.NEWEST);
    }

    /** The same, choosing the semantics of a new match. One that has started keeps its own. */
    public Decider(Rulebook book, MatchState state, Semantics ofNewMatch) {
        commands = new CommandDecider(book.compiled, state.folded, ofNewMatch);
    }

    /**
     * Has it throw {@link TooManyEvents} when one command's answer, or one timer, gives more with its follow-ups. It is
     * for a caller that can go back to a saved state.
     */
    public Decider limitedTo(long events) {
        commands.limitTo(events);
        return this;
    }

    /**
     * For a server, which can go back to a saved state and must outlive any command. It throws {@link TooManyEvents}
     * for what a server could not write and the match's semantics do not cut short. During a long decision it calls the
     * listener again and again, which may end it by throwing, and must then throw on each later call. After either, the
     * state is unusable.
     */
    public Decider guardedBy(Runnable listener) {
        commands.guardBy(listener);
        return this;
    }

    /**
     * Says which versions of the plug-ins decide from the next command on. If the match last recorded others, that
     * command begins with the finding {@code plugin-changed}. A re-run says what its record says, whatever is installed.
     */
    public Decider withPluginVersions(Map<String, String> versions) {
        commands.usePluginVersions(versions);
        return this;
    }

    /**
     * Has the next command of a recorded match stored without its check, after the finding {@code check-failed}. It is
     * for a server that could not finish the check, and for a re-run of what that server stored.
     *
     * @param why the finding's {@code detail}
     */
    public Decider skippingNextCheck(String why) {
        commands.skipNextCheck(why);
        return this;
    }

    /**
     * For a what-if on a match whose game reports its timers: has the ledger run these itself. The collection is read
     * afresh at each command. A recorded match needs a {@link Redecider} instead.
     */
    public Decider alsoRunning(Collection<LedgerTimer> timers) {
        commands.alsoRun(timers);
        return this;
    }

    /**
     * In a recorded match, tells the listener what checking each command against the rules came to, before the
     * command's last event is handed over. The events are the same with or without it.
     */
    public Decider withVerdicts(Consumer<Verdict> listener) {
        commands.tellVerdictsTo(listener);
        return this;
    }

    /**
     * Decides the match's next command, which must be {@linkplain CommandForm well formed}; the first must be a start.
     * Each event is folded into the state, chained, and handed to the sink in order. The state may be ahead of an event
     * as it is handed over, except for the last. If the sink throws, the state is unusable.
     */
    public void decide(Command command, Consumer<Event> sink) {
        commands.decide(command, sink, null);
    }

    /** The same, showing the working of each execution to an observer. The events are the same. */
    public void decide(Command command, Consumer<Event> sink, @Nullable Consumer<Hit> observer) {
        commands.decide(command, sink, observer == null ? null : working -> observer.accept(new Hit(working)));
    }
}
