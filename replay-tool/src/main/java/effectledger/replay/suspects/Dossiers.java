package effectledger.replay.suspects;

import effectledger.engine.evidence.Tallies;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;

/** Sums matches into one dossier for each player. Its memory grows with the players, and not with the matches. */
public final class Dossiers {
    private final Map<String, Dossier> byPlayer = new TreeMap<>();

    Dossiers() {}

    /** One for each player, of all that these have of them. It reads them at once. */
    public static Stream<Dossier> summed(Stream<Dossier> parts) {
        Dossiers dossiers = new Dossiers();
        parts.forEachOrdered(dossiers::add);
        return dossiers.stream();
    }

    /** The first name that a player is given stays, so add the newest matches first. */
    void add(Dossier more) {
        byPlayer.merge(
                more.player(),
                more,
                (some, unused) -> new Dossier(
                        some.player(),
                        some.name() != null ? some.name() : more.name(),
                        Tallies.sum(some.evidence(), more.evidence())));
    }

    Stream<Dossier> stream() {
        return byPlayer.values().stream();
    }
}
