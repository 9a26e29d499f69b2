package effectledger.replay.measure;

import static java.util.Objects.requireNonNull;

import effectledger.engine.summary.Notices;
import effectledger.engine.summary.Stakes;
import effectledger.engine.summary.Suspects;
import effectledger.replay.Fight;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import org.jspecify.annotations.Nullable;

/** The suspects of a fight's findings, in one pass from its first event. */
public final class FightSuspects {
    private final Fight fight;
    private final Suspects suspects = Suspects.inMemory();
    private @Nullable Stakes stakes;

    public FightSuspects(Fight fight) {
        this.fight = fight;
    }

    public void follow(Event event) {
        if (event.getSeq() == 1) {
            stakes = new Stakes(fight.rules(), RequiredFields.field(event, Event::getTerms));
        }
        suspects.follow(event);
    }

    /** Of the finding that was followed last. */
    public FindingNotice notice(Event finding) {
        return Notices.finding(finding, suspects.partiesTo(finding), requireNonNull(stakes));
    }
}
