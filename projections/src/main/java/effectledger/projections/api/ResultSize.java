package effectledger.projections.api;

import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerResult;
import effectledger.schemas.kafka.StoreCodec;
import java.util.List;

/** Keeps a result within one record, in history and in a rebuild alike. */
public final class ResultSize {
    /** Under the 1 MiB that every topic takes. */
    private static final int MOST_BYTES = 900 * 1024;

    private static final StoreCodec<MatchResult> CODEC = new StoreCodec<>(MatchResult.class);

    private ResultSize() {}

    /** Leaves out the evidence of the last players of a result that is too large, and then those players. Gives it encoded. */
    public static byte[] cutToFit(MatchResult result) {
        byte[] encoded = CODEC.encode(result);
        for (int kept = result.getPlayers().size(); encoded.length > MOST_BYTES && kept > 0; ) {
            kept = (int) ((long) kept * MOST_BYTES / encoded.length * 9 / 10);
            result.getPlayers().stream().skip(kept).forEach(player -> player.setEvidence(null));
            encoded = CODEC.encode(result);
        }
        while (encoded.length > MOST_BYTES && !result.getPlayers().isEmpty()) {
            List<PlayerResult> players = result.getPlayers();
            int kept = (int) ((long) players.size() * MOST_BYTES / encoded.length);
            result.setPlayersLeftOut(result.getPlayersLeftOut() + players.size() - kept);
            result.setPlayers(players.subList(0, kept));
            encoded = CODEC.encode(result);
        }
        return encoded;
    }
}
