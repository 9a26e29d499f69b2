package effectledger.replay.players;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import effectledger.replay.answers.Overview;
import effectledger.replay.catalogue.Catalogue;
import org.jspecify.annotations.Nullable;

/**
 * A row in the list of one player's matches. The match's own count of findings would lay a cheater's at their victim's door.
 *
 * @param playerFindings those whose suspect the player is; null from a server of release 0.1.0
 */
public record MatchOfPlayer(
        @JsonUnwrapped Overview overview, @Nullable Long playerFindings) {
    public static MatchOfPlayer of(String player, Overview match, Catalogue catalogue) {
        return new MatchOfPlayer(
                match,
                match.findings() == 0
                        ? 0
                        : Appearance.of(player, match, catalogue).findings());
    }
}
