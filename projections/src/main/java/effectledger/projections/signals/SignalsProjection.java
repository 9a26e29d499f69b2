package effectledger.projections.signals;

import effectledger.engine.summary.Notices;
import effectledger.plumbing.topics.TopicKind;
import effectledger.projections.api.ProjectedMatch;
import effectledger.projections.api.Projection;
import effectledger.projections.api.ProjectionOutput;
import effectledger.projections.api.Projector;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.SignalNotice;
import effectledger.schemas.kafka.Topics;

/** Publishes each signal as it is decided, with the players of its actor and its source. */
public final class SignalsProjection implements Projection<SignalNotice> {
    @Override
    public String name(Topics topics) {
        return topics.signals();
    }

    @Override
    public TopicKind kind() {
        return TopicKind.RECENT;
    }

    @Override
    public Class<SignalNotice> type() {
        return SignalNotice.class;
    }

    @Override
    public String matchOf(SignalNotice record) {
        return record.getMatch();
    }

    @Override
    public long seqOf(SignalNotice record) {
        return record.getSeq();
    }

    @Override
    public Projector follow(ProjectedMatch match, ProjectionOutput<SignalNotice> out) {
        return new Projector() {
            @Override
            public void event(Event event, long arrivedAt) {
                if (event.getType() == EventType.Signal) {
                    out.send(match.id(), Notices.signal(event, match.suspects()), arrivedAt);
                }
            }
        };
    }
}
