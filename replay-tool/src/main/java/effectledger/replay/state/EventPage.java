package effectledger.replay.state;

import effectledger.schemas.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One page of the events that fit a filter.
 *
 * @param nextAfter the {@code afterSeq} that gives the next page; null on the last
 */
public record EventPage(List<Event> events, @Nullable Long nextAfter) {}
