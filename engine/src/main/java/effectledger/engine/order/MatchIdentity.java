package effectledger.engine.order;

import effectledger.engine.encoding.CommandContent;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.OrderState;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tells a match's commands from those of a second match under the same id. It is small enough to keep for ever: the
 * checksums of the start and the end, and the start's nonce. A seal of the first release has neither, and objects to
 * nothing.
 */
final class MatchIdentity {
    /** Beyond its own start and end, a match has only those that the rules refused. */
    private static final int MOST_LANDMARKS = 16;

    private static final String NONE = "";
    private static final String ADVICE = "; use a new match id";

    private final List<Integer> landmarks = new ArrayList<>();
    private final @Nullable String nonce;
    private @Nullable String rivalNonce;

    MatchIdentity(Command start) {
        landmarks.add(CommandContent.checksum(start));
        nonce = start.getNonce();
    }

    /** {@code startChecksum} serves a state that was stored without one. */
    MatchIdentity(OrderState state, @Nullable Integer startChecksum) {
        landmarks.addAll(state.getLandmarks());
        if (landmarks.isEmpty() && startChecksum != null) {
            landmarks.add(startChecksum);
        }
        nonce = state.getNonce();
        rivalNonce = state.getRivalNonce();
    }

    void handled(Command command, int checksum) {
        if (isLandmark(command)
                && !landmarks.isEmpty()
                && landmarks.size() < MOST_LANDMARKS
                && !landmarks.contains(checksum)) {
            landmarks.add(checksum);
        }
    }

    /** Why the command's nonce is another match's, if it is. */
    @Nullable
    String nonceConflict(Command command) {
        String its = command.getNonce();
        if (its == null || its.equals(nonce)) {
            return null;
        }
        if (Nonces.isImplied(its)) {
            return landmarks.isEmpty() || isImpliedByOwnStart(its)
                    ? null
                    : "it was sent with a start that is not this match's" + ADVICE;
        }
        return nonce != null || its.equals(rivalNonce)
                ? "its nonce is not that of the match's start, so it belongs to another match" + ADVICE
                : null;
    }

    /** Why a start or end whose {@code seq} is used is another match's, if it is. */
    @Nullable
    String landmarkConflict(Command command, boolean atFirstSeq) {
        if (landmarks.isEmpty() || !isLandmark(command)) {
            return null;
        }
        boolean start = command.getType() == CommandType.start;
        boolean mayBeForgotten = landmarks.size() == MOST_LANDMARKS && !atFirstSeq;
        if (mayBeForgotten || landmarks.contains(CommandContent.checksum(command))) {
            rivalNonce = start ? null : rivalNonce;
            return null;
        }
        if (!start) {
            return "the match already holds a different command with seq " + command.getSeq();
        }
        rivalNonce = Objects.requireNonNullElse(command.getNonce(), NONE);
        return "a match with this id began with a different start" + ADVICE;
    }

    /** Why a repeat that cannot be compared may be another match's, if it may. It could not join either way. */
    @Nullable
    String doubtAbout(Command repeat) {
        return NONE.equals(rivalNonce) && repeat.getNonce() == null
                ? "seq " + repeat.getSeq() + " is used, and a different start came under this match id" + ADVICE
                : null;
    }

    /** Whether it is known that the game's own end never came. */
    boolean hasOnlyItsStart() {
        return landmarks.size() == 1;
    }

    void saveTo(OrderState state) {
        state.setLandmarks(List.copyOf(landmarks));
        state.setNonce(nonce);
        state.setRivalNonce(rivalNonce);
    }

    private boolean isImpliedByOwnStart(String implied) {
        for (int checksum : landmarks) {
            if (implied.equals(Nonces.implied(checksum))) {
                return true;
            }
        }
        return false;
    }

    private static boolean isLandmark(Command command) {
        return command.getType() == CommandType.start || command.getType() == CommandType.end;
    }
}
