package effectledger.replay.tables;

import effectledger.engine.Chain;
import effectledger.replay.Fight;
import effectledger.replay.state.Events;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** What some tables already hold of a match: its events up to {@code lastSeq}. */
record HeldMatch(long lastSeq, String lastHash, @Nullable Instant startedAt) {
    /** What {@link #of} reads of a row of {@code matches}. */
    static final String COLUMNS = "last_seq, last_hash, epoch_ms(started_at) AS started_at";

    static HeldMatch of(ResultSet row) throws SQLException {
        Long millis = (Long) row.getObject("started_at");
        return new HeldMatch(
                row.getLong("last_seq"),
                row.getString("last_hash"),
                millis == null ? null : Instant.ofEpochMilli(millis));
    }

    /** What the rows held say of their match, which later rows must share, or a match could lie in two days. */
    MatchColumns matchColumns(Fight fight) {
        return new MatchColumns(fight.match(), fight.rules().getVersion(), startedAt);
    }

    /**
     * Checks that one is a beginning of the other. The hash of the last event that both have vouches for the rest.
     *
     * @param events a table or table function with the match's events; asked for only if the fight is the shorter
     */
    void requireSameFight(Fight fight, Database database, Supplier<String> events) {
        long seq = Math.min(lastSeq, fight.lastSeq());
        Optional<String> held = seq == lastSeq
                ? Optional.of(lastHash)
                : database.value(
                        String.class,
                        "SELECT hash FROM " + events.get() + " WHERE seq = ? AND \"match\" = ?",
                        seq,
                        fight.match());
        if (!held.equals(Optional.of(Chain.hex(Events.one(fight, seq).getHash())))) {
            throw new TableError("The tables already hold a different fight under the match id \"" + fight.match()
                    + "\": the hashes of event " + seq + " differ. Give each match its own id, or keep the two apart.");
        }
    }
}
