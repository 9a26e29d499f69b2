package effectledger.replay.measure;

import static java.util.Objects.requireNonNull;

import effectledger.engine.summary.Notices;
import effectledger.engine.summary.Stakes;
import effectledger.engine.summary.Suspects;
import effectledger.replay.Fight;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The suspects of a fight's findings, in one pass. They depend on all that came before, from its first event. */
public final class FightSuspects {
    private final Fight fight;
    private final Suspects suspects = Suspects.inMemory();
    private @Nullable Stakes stakes;
    private long followedSeq;

    public FightSuspects(Fight fight) {
        this.fight = fight;
    }

    /** Takes the next event. A reader that began at a checkpoint pays for the earlier ones only if it asks for a notice. */
    public void follow(Event event) {
        if (event.getSeq() != followedSeq + 1) {
            return;
        }
        followedSeq++;
        if (event.getSeq() == 1) {
            stakes = new Stakes(fight.rules(), RequiredFields.field(event, Event::getTerms));
        }
        suspects.follow(event);
    }

    /** Of the finding that was followed last. */
    public FindingNotice notice(Event finding) {
        if (followedSeq < finding.getSeq()) {
            try (Stream<Event> missed = fight.events(followedSeq + 1)) {
                missed.limit(finding.getSeq() - followedSeq).forEach(this::follow);
            }
        }
        return Notices.finding(finding, suspects.partiesTo(finding), requireNonNull(stakes));
    }
}
