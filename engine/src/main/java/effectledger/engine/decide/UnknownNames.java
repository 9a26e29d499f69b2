package effectledger.engine.decide;

import effectledger.engine.FindingKind;
import effectledger.engine.RefusalReason;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.rules.NameIndex;
import effectledger.engine.state.SemanticsDifference;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The names in one command that the rules lack. Each is a finding, once in a match. */
final class UnknownNames {
    private final MatchInPlay match;
    private final Map<String, RefusalReason> leftOut = new LinkedHashMap<>();

    UnknownNames(MatchInPlay match) {
        this.match = match;
    }

    /** Raises the name that a command was refused for, if it was refused for one. */
    static void raiseFor(Refusal refusal, MatchInPlay match, @Nullable String actor) {
        boolean forAName =
                switch (refusal.reason) {
                    case UNKNOWN_ABILITY, UNKNOWN_ARCHETYPE, UNKNOWN_ATTRIBUTE, UNKNOWN_EFFECT -> true;
                    default -> false;
                };
        if (forAName && refusal.detail != null && match.has(SemanticsDifference.UNKNOWN_NAMES)) {
            raise(refusal.detail, refusal.reason, match, actor);
        }
    }

    /** What the rules declare under that name; null if the command is to go on without it. */
    <T> @Nullable T findOrLeaveOut(NameIndex<T> declared, String name, RefusalReason reason) {
        if (!match.has(SemanticsDifference.UNKNOWN_NAMES)) {
            return MatchInPlay.named(declared, name, reason);
        }
        T found = declared.find(name);
        if (found == null) {
            leftOut.putIfAbsent(name, reason);
        }
        return found;
    }

    /** Raises what was left out. Call it once the command has had its event. */
    void raise(String actor) {
        leftOut.forEach((name, reason) -> raise(name, reason, match, actor));
    }

    private static void raise(String name, RefusalReason reason, MatchInPlay match, @Nullable String actor) {
        if (!match.state.hasFoundUnknown(name)) {
            Event finding = match.journal.draft(EventType.Finding, actor);
            finding.setDetail(name);
            finding.setAbility(reason == RefusalReason.UNKNOWN_ABILITY ? name : null);
            finding.setAttribute(reason == RefusalReason.UNKNOWN_ATTRIBUTE ? name : null);
            finding.setEffect(reason == RefusalReason.UNKNOWN_EFFECT ? name : null);
            match.journal.raise(FindingKind.UNKNOWN_NAME, finding);
        }
    }
}
