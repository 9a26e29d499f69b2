package effectledger.server.backend;

import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Which instances hold which matches and players. An address is {@code host:port}. */
public interface Peers {
    /** An instance that holds every match itself. */
    Peers NONE = new Peers() {
        @Override
        public Optional<String> holderOf(String match) {
            return Optional.empty();
        }

        @Override
        public Holders holders() {
            return Holders.SELF;
        }
    };

    /** Everyone who holds a share at one moment. */
    record Holders(boolean self, List<String> others) {
        public static final Holders SELF = new Holders(true, List.of());

        public Holders and(Holders more) {
            return new Holders(
                    self || more.self,
                    Stream.concat(others.stream(), more.others.stream())
                            .distinct()
                            .toList());
        }
    }

    /** The other instance that holds the match, or empty if it belongs here. */
    Optional<String> holderOf(String match);

    Holders holders();

    /** Those who between them hold every player's totals. */
    default Holders holdersOfPlayers() {
        return holders();
    }
}
