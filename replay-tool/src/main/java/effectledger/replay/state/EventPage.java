package effectledger.replay.state;

import effectledger.schemas.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** @param nextAfter the {@code afterSeq} that gives the next page; null on the last */
public record EventPage(List<Event> events, @Nullable Long nextAfter) {}
