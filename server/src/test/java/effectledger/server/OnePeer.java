package effectledger.server;

import effectledger.server.backend.Peers;
import java.util.List;
import java.util.Optional;

/** One other instance, which is asked about every single match. {@code self} is whether this one has a share of listings. */
record OnePeer(String address, boolean self) implements Peers {
    @Override
    public Optional<String> holderOf(String match) {
        return Optional.of(address);
    }

    @Override
    public Holders holders() {
        return new Holders(self, List.of(address));
    }
}
