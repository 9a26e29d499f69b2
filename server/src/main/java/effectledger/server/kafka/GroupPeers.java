package effectledger.server.kafka;

import effectledger.plumbing.streams.PartitionOwners;
import effectledger.server.backend.Peers;
import java.util.Optional;
import java.util.Set;

/**
 * The instances in the consumer groups of history and of the totals.
 *
 * @param self the address that this instance advertises
 */
public record GroupPeers(PartitionOwners ofMatches, PartitionOwners ofPlayers, BrokerHealth brokers, String self)
        implements Peers {
    @Override
    public Optional<String> holderOf(String match) {
        brokers.require();
        return Optional.of(ofMatches.of(match)).filter(owner -> !owner.equals(self));
    }

    @Override
    public Holders holders() {
        return holders(ofMatches);
    }

    @Override
    public Holders holdersOfPlayers() {
        return holders(ofPlayers);
    }

    private Holders holders(PartitionOwners owners) {
        brokers.require();
        Set<String> all = owners.all();
        return new Holders(
                all.contains(self),
                all.stream().filter(owner -> !owner.equals(self)).toList());
    }
}
