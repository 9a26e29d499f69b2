package effectledger.plumbing.reading;

import effectledger.plumbing.failures.Unavailable;
import effectledger.schemas.ArchivedMatch;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** The archive as a rebuild sees it: as it was when it was opened. Calls throw {@link Unavailable} in an outage. */
public interface LedgerArchive {
    /** A match's files are missing, or do not hold the events that the manifest vouches for. */
    final class DamagedMatch extends RuntimeException {
        private static final long serialVersionUID = 1;

        public DamagedMatch(String message) {
            super(message);
        }
    }

    /** The id of the {@code events} topic of the ledger that wrote to it last; empty if none has. */
    Optional<String> ledger();

    /** The least that the ends of that topic add up to. If they are less, Kafka has gone back to before what is archived. */
    long eventsReached();

    /** Every match, once. One that was deleted has no files. */
    Stream<ArchivedMatch> matches();

    /**
     * Hands over a match's events in order.
     *
     * @throws DamagedMatch perhaps only after the last of them
     */
    void read(ArchivedMatch match, Consumer<Event> reader);

    /** Every version of the rules, in an order of publishing that leaves each name with its newest. Lazy. */
    Stream<Rules> rules();

    /** Makes it a ledger's own, so that no other can add to it, and records a change of {@code cutShort} in each match. */
    void takeOver(String ledger, List<ArchivedMatch> changed);
}
