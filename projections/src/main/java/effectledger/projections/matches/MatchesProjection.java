package effectledger.projections.matches;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Conventions;
import effectledger.engine.Sequencer;
import effectledger.plumbing.topics.TopicKind;
import effectledger.projections.api.ProjectedMatch;
import effectledger.projections.api.Projection;
import effectledger.projections.api.ProjectionOutput;
import effectledger.projections.api.Projector;
import effectledger.schemas.MatchHeader;
import effectledger.schemas.MatchStatus;
import effectledger.schemas.Terms;
import effectledger.schemas.kafka.Topics;

/** Publishes a match's status with each commit in which it was heard from. */
public final class MatchesProjection implements Projection<MatchStatus> {
    @Override
    public String name(Topics topics) {
        return topics.matches();
    }

    @Override
    public TopicKind kind() {
        return TopicKind.COMPACTED;
    }

    @Override
    public Class<MatchStatus> type() {
        return MatchStatus.class;
    }

    @Override
    public String matchOf(MatchStatus record) {
        return record.getMatch();
    }

    @Override
    public long seqOf(MatchStatus record) {
        return record.getSeq();
    }

    @Override
    public Projector follow(ProjectedMatch match, ProjectionOutput<MatchStatus> out) {
        return new Projector() {
            @Override
            public void commit(long at) {
                MatchStatus status = statusOf(match.state().header(), match.arrivedAt(), match.order());
                out.send(match.id(), status, System.currentTimeMillis());
            }
        };
    }

    private static MatchStatus statusOf(MatchHeader header, long arrivedAt, Sequencer order) {
        Terms terms = header.getTerms();
        return new MatchStatus(
                header.getMatch(),
                terms.getRulesHash(),
                terms.getRulesName(),
                terms.getRulesVersion(),
                requireNonNullElse(header.getStartedAt(), arrivedAt),
                header.getEnded(),
                header.getTMicros(),
                header.getSeq(),
                header.getHash(),
                header.getCommandSeq(),
                order.awaitedSeq(),
                order.repeats(),
                order.highestSeq(),
                Conventions.title(header.getMeta()),
                header.getMeta().get(Conventions.TEAM_KEY),
                header.getMeta().get(Conventions.MAP_KEY));
    }
}
