package effectledger.replay.tables;

import effectledger.replay.Fight;
import effectledger.replay.measure.Required;
import effectledger.replay.state.Events;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What every row of every table says of its match, so that most queries need no join. */
record Origin(
        String match,
        @Nullable String rulesVersion,
        @Nullable Instant startedAt) {
    static final Column<Origin> MATCH = Column.text("match", Origin::match);
    static final List<Column<Origin>> TRAILING = List.of(
            Column.text("rules_version", Origin::rulesVersion),
            Column.instant("started_at", Origin::startedAt),
            Column.date("day", Origin::day));

    // The game may send any number, but a folder's name and a timestamp can hold only so much.
    private static final long YEAR_10000_MILLIS = 253_402_300_800_000L;

    static Origin of(Fight fight, @Nullable Instant arrivedAt) {
        Long millis = Required.command(Events.one(fight, 1)).getStartedAt();
        Instant startedAt =
                millis != null && millis >= 0 && millis < YEAR_10000_MILLIS ? Instant.ofEpochMilli(millis) : arrivedAt;
        return new Origin(fight.match(), fight.rules().getVersion(), startedAt);
    }

    @Nullable
    LocalDate day() {
        return startedAt == null ? null : LocalDate.ofInstant(startedAt, ZoneOffset.UTC);
    }
}
