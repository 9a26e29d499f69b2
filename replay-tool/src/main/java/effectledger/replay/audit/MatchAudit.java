package effectledger.replay.audit;

import effectledger.engine.Verdict;
import effectledger.engine.summary.Notices;
import effectledger.engine.summary.Players;
import effectledger.engine.summary.Stakes;
import effectledger.engine.summary.Suspects;
import effectledger.formats.json.EventJson;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.Rules;
import java.util.Objects;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Follows one match as it is checked, and adds what comes of it to the sums. */
final class MatchAudit {
    private final Rules rules;
    private final AuditTally tally;
    private final Consumer<FindingNotice> onFinding;
    private final Players players = Players.inMemory();
    private final Suspects suspects = Suspects.inMemory();
    private @Nullable Stakes stakes;

    MatchAudit(Rules rules, AuditTally tally, Consumer<FindingNotice> onFinding) {
        this.onFinding = onFinding;
        this.rules = rules;
        this.tally = tally;
    }

    void follow(Event event) {
        players.follow(event);
        suspects.follow(event);
        if (event.getType() == EventType.MatchStarted) {
            stakes = new Stakes(rules, Objects.requireNonNull(event.getTerms()));
            tally.addMatch();
        } else if (event.getType() == EventType.Finding) {
            FindingNotice notice = Notices.finding(event, suspects.partiesTo(event), Objects.requireNonNull(stakes));
            tally.add(row(notice, event.getCommandSeq()));
            onFinding.accept(notice);
        }
    }

    void judged(Verdict verdict) {
        tally.coverage.add(verdict);
        verdict.oddities().forEach(oddity -> tally.conduct.add(oddity, players.of(oddity.actor())));
    }

    static Audit.Finding row(FindingNotice notice, long commandSeq) {
        return new Audit.Finding(
                notice.getMatch(),
                commandSeq,
                notice.getTMicros(),
                notice.getKind(),
                notice.getActor(),
                notice.getSuspect(),
                notice.getSuspectPlayer(),
                notice.getFavours(),
                notice.getEffect(),
                notice.getAbility(),
                notice.getAttribute(),
                EventJson.shortened(notice.getExpected()),
                EventJson.shortened(notice.getClaimed()),
                notice.getDetail());
    }
}
