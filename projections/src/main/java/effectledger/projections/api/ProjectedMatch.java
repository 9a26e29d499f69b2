package effectledger.projections.api;

import effectledger.engine.Actor;
import effectledger.engine.MatchState;
import effectledger.engine.Sequencer;
import effectledger.engine.summary.Stakes;
import effectledger.engine.summary.Suspects;
import org.jspecify.annotations.Nullable;

/** What a projection may read of a match. It is always the match as of now, so keep no part of it. */
public interface ProjectedMatch {
    String id();

    MatchState state();

    Sequencer order();

    /** When its start reached Kafka. */
    long arrivedAt();

    /** The actor that the last command asked to despawn, which the state may no longer hold. */
    @Nullable
    Actor leaving();

    /** It has followed the events that came before this projector's, and is saved with the match. */
    Suspects suspects();

    Stakes stakes();
}
