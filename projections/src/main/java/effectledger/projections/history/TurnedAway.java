package effectledger.projections.history;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.plumbing.store.Store;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** The players whom a refused spawn or sync names. They may have taken no part, yet an erasure must find the match. */
record TurnedAway(Store store) {
    static Optional<String> playerOf(Event event) {
        return event.getType() == EventType.Refused && event.getCommand() != null
                ? Optional.ofNullable(event.getCommand().getPlayer())
                : Optional.empty();
    }

    void add(String match, String player) {
        store.put(HistoryKeys.TURNED_AWAY.and(match).and(player), player.getBytes(UTF_8));
        store.put(HistoryKeys.BY_TURNED_AWAY.and(player).and(match), match.getBytes(UTF_8));
    }

    /** Makes these a match's only ones. */
    void set(String match, Set<String> players) {
        store.scan(HistoryKeys.TURNED_AWAY.and(match))
                .map(entry -> new String(entry.value(), UTF_8))
                .filter(player -> !players.contains(player))
                .forEach(player -> {
                    store.delete(HistoryKeys.TURNED_AWAY.and(match).and(player));
                    store.delete(HistoryKeys.BY_TURNED_AWAY.and(player).and(match));
                });
        players.forEach(player -> add(match, player));
    }

    Stream<String> matchesOf(String player) {
        return store.scan(HistoryKeys.BY_TURNED_AWAY.and(player)).map(entry -> new String(entry.value(), UTF_8));
    }

    boolean has(String match, String player) {
        return store.get(HistoryKeys.TURNED_AWAY.and(match).and(player)).isPresent();
    }
}
