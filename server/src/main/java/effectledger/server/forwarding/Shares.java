package effectledger.server.forwarding;

import effectledger.server.access.Right;
import effectledger.server.backend.Peers;
import effectledger.server.call.Call;
import effectledger.server.call.Lane;
import effectledger.server.call.Lanes;
import effectledger.server.call.Route;
import java.io.IOException;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/**
 * An answer that is gathered from every instance that holds a share of it. Each is sent the caller's own request, marked
 * as forwarded, and answers with the lines of its share alone. If one cannot answer, neither can this.
 */
public final class Shares {
    private static final Duration SILENCE = Duration.ofSeconds(60);

    private Shares() {}

    /** The lines of all shares, one share after another. Lazy; close it. */
    public static Stream<String> gather(Call call, Supplier<Peers.Holders> everyone, Supplier<Stream<String>> own)
            throws IOException {
        return gather(call, everyone, own, shares -> shares.stream().flatMap(lines -> lines));
    }

    public static Stream<String> gather(
            Call call,
            Supplier<Peers.Holders> everyone,
            Supplier<Stream<String>> own,
            Function<List<Stream<String>>, Stream<String>> merge)
            throws IOException {
        return gather(call, everyone, own, merge, SILENCE);
    }

    /**
     * The same, for shares that may take long.
     *
     * @param silence how long another instance may say nothing before it is taken for dead
     */
    public static Stream<String> gather(
            Call call,
            Supplier<Peers.Holders> everyone,
            Supplier<Stream<String>> own,
            Function<List<Stream<String>>, Stream<String>> merge,
            Duration silence)
            throws IOException {
        return gather(call, new byte[0], everyone, own, merge, silence);
    }

    /** The same, for a POST whose body every instance needs. */
    public static Stream<String> gatherPosting(
            Call call, byte[] body, Supplier<Peers.Holders> everyone, Supplier<Stream<String>> own, Duration silence)
            throws IOException {
        return gather(call, body, everyone, own, shares -> shares.stream().flatMap(lines -> lines), silence);
    }

    private static Stream<String> gather(
            Call call,
            byte[] body,
            Supplier<Peers.Holders> everyone,
            Supplier<Stream<String>> own,
            Function<List<Stream<String>>, Stream<String>> merge,
            Duration silence)
            throws IOException {
        Peers.Holders holders = Forwarder.wasForwarded(call) ? Peers.Holders.SELF : everyone.get();
        List<Stream<String>> shares = new ArrayList<>();
        Runnable closeAll = () -> shares.forEach(Stream::close);
        try {
            if (holders.self()) {
                shares.add(own.get());
            }
            for (String peer : holders.others()) {
                shares.add(Forwarder.lines(call, body, peer, silence));
            }
            return shares.size() == 1 ? shares.get(0) : merge.apply(shares).onClose(closeAll);
        } catch (IOException | RuntimeException e) {
            closeAll.run();
            throw e;
        }
    }

    /** A route that gathers. It waits in another lane than the shares do, so that two instances cannot block each other. */
    public static Route route(String path, List<String> parameters, Lanes lanes, Route.Action action) {
        return route(path, parameters, lanes, lanes.relays(), action);
    }

    /** The same, for one whose gathering is heavy enough to need a lane of its own. */
    public static Route route(String path, List<String> parameters, Lanes lanes, Lane gathering, Route.Action action) {
        return Route.get(
                path, Right.READ, parameters, call -> (Forwarder.wasForwarded(call) ? lanes.listings() : gathering)
                        .around(action)
                        .answer(call));
    }
}
