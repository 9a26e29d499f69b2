package effectledger.engine.order;

import effectledger.engine.Commands;
import effectledger.engine.encoding.CommandContent;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import org.jspecify.annotations.Nullable;

/**
 * A nonce says who sent a command, and is no part of what the command says. Events, hashes, sizes and the comparison of
 * repeats all leave it out, so a match has the same hash whichever client sent it.
 *
 * <p>An instance follows one match through one file or request. There, a command is known to belong to the start above
 * it, so one that has no nonce can be given that start's.
 */
public final class Nonces {
    private static final String IMPLIED = "start:";

    private @Nullable String current;
    private @Nullable String offered;
    private long highestSeq = -1;

    /** Begins before the match's first command in a file or request. */
    public Nonces() {}

    /** The command as an event carries it. */
    public static Command without(Command command) {
        return command.getNonce() == null ? command : copy(command, null);
    }

    /** Takes the next command, and gives it back with the nonce of the start that it belongs to, if that is known. */
    public Command stamp(Command command) {
        String nonce = follow(command);
        return nonce == null ? command : copy(command, nonce);
    }

    /** Takes the next command, and gives the nonce that it lacks, if that is known. */
    public @Nullable String follow(Command command) {
        Long seq = command.getSeq();
        // A start with a higher seq is a slip within the match, which the rules refuse.
        if (command.getType() == CommandType.start && seq != null && seq <= 1) {
            offered = command.getNonce() != null ? command.getNonce() : implied(CommandContent.checksum(command));
            current = current == null ? offered : current;
            return null;
        }
        // After a second start, only numbers that begin again show that another match follows.
        if (offered != null && seq != null && seq <= highestSeq) {
            current = offered;
        }
        offered = null;
        highestSeq = seq == null ? highestSeq : Math.max(highestSeq, seq);
        return command.getNonce() == null ? current : null;
    }

    /** What stands for the nonce of a start that has none. */
    static String implied(int startChecksum) {
        return IMPLIED + Integer.toHexString(startChecksum);
    }

    static boolean isImplied(String nonce) {
        return nonce.startsWith(IMPLIED);
    }

    public static Command copy(Command command, @Nullable String nonce) {
        Command copy = Commands.of(command.getMatch(), command.getType());
        for (long set = command.fieldsSet(); set != 0; set &= set - 1) {
            int position = Long.numberOfTrailingZeros(set);
            copy.put(position, command.get(position));
        }
        copy.setNonce(nonce);
        return copy;
    }
}
