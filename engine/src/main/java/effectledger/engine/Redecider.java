package effectledger.engine;

import effectledger.engine.redecide.CommandRedecider;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import java.util.Collection;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Turns the commands of a recorded match into those that the game would have reported under other rules, or with some
 * left out. Where that makes no difference, the game's word stands as it is, to the last bit.
 */
public final class Redecider {
    private final CommandRedecider commands;

    /**
     * What a game would have reported in place of one command.
     *
     * @param commands in order, with no {@code seq}; the first stands for the command. None if it would not have happened.
     * @param refusal why the rules turn it down, if they do
     */
    public record Redecision(
            List<Command> commands, Basis basis, @Nullable RefusalReason refusal) {
        /** Where its results came from. */
        public enum Basis {
            /** The rules decided it again. */
            RULES,
            /** The rules cannot know all of it, so what it did in the game was carried over. */
            GAME,
            /** The same, only because it rests on draws that were not sent, and there is no baseline to infer them by. */
            UNKNOWN_DRAWS,
            /** It has no results, as an {@code advance} or a {@code spawn}. */
            NEITHER
        }
    }

    /**
     * @param started the match's first event
     * @param baseline the rules that the game followed, or {@link Rulebook#EMPTY}. What they leave open, such as a draw
     *     that was not sent, is kept in proportion.
     * @param patch the rules to try; they also overrule whatever the game did against the baseline. If null, the
     *     baseline is kept and overrules nothing.
     * @throws UnknownSemantics if the match started under a version that this engine lacks
     */
    public Redecider(Event started, Rulebook baseline, @Nullable Rulebook patch) {
        commands = new CommandRedecider(started, baseline.compiled, patch == null ? null : patch.compiled);
    }

    /**
     * Takes the match's next command. All must be given, in order.
     *
     * @param tried the command as it is to be tried, which may select by another handle; null if it is left out
     */
    public Redecision redecide(Command reported, @Nullable Command tried) {
        return commands.redecide(reported, tried);
    }

    /** Why an {@code activate} that is still to come would be refused, if it came now. */
    public @Nullable RefusalReason refusalOf(Command activate) {
        return commands.refusalOf(activate);
    }

    /** Runs the first of those timers that is due by then, and gives what the game would report; nothing if none is. */
    public List<Command> runTimer(Collection<LedgerTimer> timers, long untilMicros) {
        return commands.runTimer(timers, untilMicros);
    }
}
