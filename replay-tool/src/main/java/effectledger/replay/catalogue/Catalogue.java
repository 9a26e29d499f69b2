package effectledger.replay.catalogue;

import effectledger.replay.Fight;
import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Overview;
import effectledger.replay.verify.Verdict;
import effectledger.replay.verify.Verification;
import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerAggregate;
import effectledger.schemas.Rules;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The matches that this instance holds. Thread-safe. A method that names a match throws {@link NoSuchMatch} if there is
 * none, and streams are lazy and must be closed.
 */
public interface Catalogue {
    Fight fight(String match);

    Overview overview(String match);

    /** Newest first. */
    Stream<Overview> matches(Search search);

    /** Those of the newest match first, and a match's own in order. */
    Stream<FindingRow> findings(Search search);

    Stream<FindingRow> findings(String match);

    /** Empty until the match has ended and its result has been worked out. */
    Optional<MatchResult> result(String match);

    /** The results of those that have ended, newest first. A server reads no events for it. */
    Stream<MatchResult> results(Search search);

    /** The aggregates over all results of the players whom this instance holds, in no order. */
    Stream<PlayerAggregate> players();

    /** Whether a player's aggregate belongs on this instance, and can be read now. */
    boolean holdsPlayer(String player);

    /** Empty if no match of theirs has ended. */
    Optional<PlayerAggregate> player(String player);

    /** Of {@link #findings(Search)}, those whose suspect is a player, in matches that began before {@code until}. */
    Stream<FindingRow> findingsAgainst(String player, @Nullable Instant until);

    Optional<Rules> rules(String nameOrHash);

    /** Why each file that the lists leave out cannot be read, as far as that has been found. */
    default List<String> unreadable() {
        return List.of();
    }

    /** Checks a match against the most original record of it that there is. */
    Verdict verify(String match, Verification verification);

    /** Returns when the match may have events after {@code seq}, or at the latest after the wait. */
    void awaitBeyond(String match, long seq, Duration wait) throws InterruptedException;
}
