package effectledger.projections.findings;

import effectledger.engine.summary.Notices;
import effectledger.plumbing.topics.TopicKind;
import effectledger.projections.api.ProjectedMatch;
import effectledger.projections.api.Projection;
import effectledger.projections.api.ProjectionOutput;
import effectledger.projections.api.Projector;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.FindingParties;
import effectledger.schemas.kafka.Topics;

/** Publishes each finding as it is decided, with the player of its actor and its suspect. */
public final class FindingsProjection implements Projection<FindingNotice> {
    @Override
    public String name(Topics topics) {
        return topics.findings();
    }

    @Override
    public TopicKind kind() {
        return TopicKind.FOR_EVER;
    }

    @Override
    public Class<FindingNotice> type() {
        return FindingNotice.class;
    }

    @Override
    public String matchOf(FindingNotice record) {
        return record.getMatch();
    }

    @Override
    public long seqOf(FindingNotice record) {
        return record.getSeq();
    }

    @Override
    public Projector follow(ProjectedMatch match, ProjectionOutput<FindingNotice> out) {
        return new Projector() {
            @Override
            public void event(Event event, long arrivedAt) {
                match.suspects().follow(event);
                if (event.getType() == EventType.Finding) {
                    FindingParties parties = match.suspects().partiesTo(event);
                    out.send(match.id(), Notices.finding(event, parties, match.stakes()), arrivedAt);
                }
            }
        };
    }
}
