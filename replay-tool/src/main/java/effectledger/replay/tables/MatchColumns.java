package effectledger.replay.tables;

import effectledger.replay.Fight;
import effectledger.replay.measure.RequiredFields;
import effectledger.replay.state.Events;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What every row of every table says of its match, so that most queries need no join. */
record MatchColumns(
        String match,
        @Nullable String rulesVersion,
        @Nullable Instant startedAt) {
    static final Column<MatchColumns> MATCH = Column.text("match", MatchColumns::match);
    static final List<Column<MatchColumns>> TRAILING = List.of(
            Column.text("rules_version", MatchColumns::rulesVersion),
            Column.instant("started_at", MatchColumns::startedAt),
            Column.date("day", MatchColumns::day));

    // The game may send any number, but a folder's name and a timestamp can hold only so much.
    private static final long YEAR_10000_MILLIS = 253_402_300_800_000L;

    static MatchColumns of(Fight fight, @Nullable Instant arrivedAt) {
        Long millis = RequiredFields.command(Events.one(fight, 1)).getStartedAt();
        Instant startedAt =
                millis != null && millis >= 0 && millis < YEAR_10000_MILLIS ? Instant.ofEpochMilli(millis) : arrivedAt;
        return new MatchColumns(fight.match(), fight.rules().getVersion(), startedAt);
    }

    /** That of {@link #MATCH}, and then those of {@link #TRAILING}. */
    @Nullable
    Object[] cells() {
        return Stream.concat(Stream.of(MATCH), TRAILING.stream())
                .map(column -> column.cell().get(this))
                .toArray();
    }

    @Nullable
    LocalDate day() {
        return startedAt == null ? null : LocalDate.ofInstant(startedAt, ZoneOffset.UTC);
    }
}
