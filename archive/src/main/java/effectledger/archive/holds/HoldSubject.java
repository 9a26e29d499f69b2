package effectledger.archive.holds;

import effectledger.archive.objects.ObjectNames;

/** What a hold is on: a match, or all of a player's matches, past and future. */
public record HoldSubject(boolean isPlayer, String id) {
    static final String FOLDER = "holds/";

    public static HoldSubject match(String id) {
        return new HoldSubject(false, id);
    }

    public static HoldSubject player(String id) {
        return new HoldSubject(true, id);
    }

    /** The name of its hold in the store. */
    String file() {
        return FOLDER + (isPlayer ? "player-" : "match-") + ObjectNames.digest(id) + ".avro";
    }

    /** What the manifest, which is never erased, may say of it. */
    String onRecord() {
        return isPlayer ? "a player" : "the match " + id;
    }
}
