package effectledger.replay.tables;

import effectledger.replay.measure.Impact;
import effectledger.replay.measure.Span;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerResult;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What the rows of the tables are made from. */
final class Row {
    private Row() {}

    /** What is known of an actor beyond its id. */
    record Who(@Nullable String player, @Nullable String archetype) {}

    /** An event, with who took part and the {@code meta} behind it. */
    record Entry(Event event, Who actor, Who source, Map<String, String> meta) {}

    record Change(Entry entry, AttributeValue value) {}

    record Finding(Entry entry, FindingNotice notice) {}

    /** A command, by the event that answers it. Its source is whoever activated, or else the effect's. */
    record Sent(
            Entry entry,
            @Nullable String source,
            Who sourceWho,
            @Nullable String target,
            Who targetWho) {}

    record CallerValue(Sent sent, String key, float value) {}

    record Roll(Sent sent, int ordinal, double value) {}

    record Result(MatchResult match, PlayerResult player) {}

    /** The figures that a recording game may leave unsaid are null if it did. */
    record Hit(
            Entry entry,
            Impact impact,
            @Nullable Float absorbed,
            @Nullable Float overkill,
            @Nullable Float overheal) {}

    /** An actor, from one spawn to its despawn if it had one. */
    record Life(
            String actor,
            Who who,
            Map<String, String> meta,
            long spawnSeq,
            long fromMicros,
            @Nullable Long toMicros) {
        Life endedAt(long tMicros) {
            return new Life(actor, who, meta, spawnSeq, fromMicros, tMicros);
        }
    }

    /** A span. One with no {@code ending} was still open at {@code toMicros}, the match clock. */
    record Interval(Span span, Who actor, Who source, long toMicros, Span.@Nullable Ending ending) {}

    record Match(Event first, Event last, long actors, long deaths, long findings) {}
}
