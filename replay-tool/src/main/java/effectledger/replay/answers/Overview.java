package effectledger.replay.answers;

import com.fasterxml.jackson.annotation.JsonInclude;
import effectledger.engine.Chain;
import effectledger.engine.Conventions;
import effectledger.schemas.Authority;
import effectledger.schemas.MatchStatus;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import effectledger.schemas.Terms;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A match at a glance, as far as it can be read back.
 *
 * @param status {@code open} or {@code ended}
 * @param startedAt null for a fight file whose start does not say
 * @param commandSeq the last command decided
 * @param gap the missing command that later ones wait for
 * @param highestSeq the highest command received; null if that is unknown
 * @param names the display name of each player that has one
 * @param authority the game for a recorded match, and absent otherwise
 * @param teams the team of each player that has one
 * @param name its title, which like {@code map} is in the {@code meta} of its start
 * @param partial whether it is a file that was saved before the match ended, and so is open but will not grow
 * @param archived what the archive has of it: {@link #WHOLE}, {@link #PART} or {@link #CUT_SHORT}; absent for nothing
 * @param erased true if a player has been erased from it, and absent otherwise
 * @param held true if it is under a hold, its own or a player's, and absent otherwise
 * @param heldUnknown true, in place of {@code held}, while the archive has not been able to say
 */
public record Overview(
        String match,
        String status,
        String rulesName,
        @Nullable String rulesVersion,
        String rulesHash,
        @Nullable Instant startedAt,
        long tMicros,
        long seq,
        String hash,
        long commandSeq,
        @Nullable Long gap,
        @Nullable Long highestSeq,
        List<String> players,
        Map<String, String> names,
        long deaths,
        long findings,
        Map<String, String> meta,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Authority authority,
        Map<String, String> endMeta,
        @Nullable String name,
        @Nullable String map,
        Map<String, String> teams,
        @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean partial,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable String archived,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean erased,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean held,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Boolean heldUnknown) {

    /** The values of {@link #archived}. */
    public static final String WHOLE = "whole";

    public static final String PART = "part";
    public static final String CUT_SHORT = "cut-short";

    /** {@code behind} is the processor's word on a match that has received more than the summary holds. */
    public static Overview of(
            MatchSummary summary,
            @Nullable Instant startedAt,
            List<Participant> players,
            @Nullable MatchStatus behind) {
        return of(summary, startedAt, players, behind, false);
    }

    static Overview of(
            MatchSummary summary,
            @Nullable Instant startedAt,
            List<Participant> players,
            @Nullable MatchStatus behind,
            boolean saved) {
        Long gap = behind == null ? null : behind.getAwaitedSeq();
        Terms terms = summary.getTerms();
        return new Overview(
                summary.getMatch(),
                summary.getEnded() ? "ended" : "open",
                terms.getRulesName(),
                terms.getRulesVersion(),
                terms.getRulesHash(),
                startedAt,
                summary.getTMicros(),
                summary.getSeq(),
                Chain.hex(summary.getHash()),
                summary.getCommandSeq(),
                gap != null && gap > summary.getCommandSeq() ? gap : null,
                behind == null ? Long.valueOf(summary.getCommandSeq()) : behind.getHighestSeq(),
                players.stream().map(Participant::getPlayer).sorted().toList(),
                byPlayer(players, Participant::getName),
                summary.getDeaths(),
                summary.getFindings(),
                new TreeMap<>(summary.getMeta()),
                terms.getAuthority(),
                new TreeMap<>(summary.getEndMeta()),
                Conventions.title(summary.getMeta()),
                summary.getMeta().get(Conventions.MAP_KEY),
                byPlayer(players, Participant::getTeam),
                saved && !summary.getEnded(),
                null,
                null,
                null,
                null);
    }

    /** The same, with where it stands in the archive. */
    public Overview inArchive(@Nullable String extent, boolean redacted, Optional<Boolean> underHold) {
        return new Overview(
                match,
                status,
                rulesName,
                rulesVersion,
                rulesHash,
                startedAt,
                tMicros,
                seq,
                hash,
                commandSeq,
                gap,
                highestSeq,
                players,
                names,
                deaths,
                findings,
                meta,
                authority,
                endMeta,
                name,
                map,
                teams,
                partial,
                extent,
                redacted ? true : null,
                underHold.orElse(false) ? true : null,
                underHold.isEmpty() ? true : null);
    }

    public boolean hasEnded() {
        return status.equals("ended");
    }

    private static Map<String, String> byPlayer(
            List<Participant> players, Function<Participant, @Nullable String> label) {
        Map<String, String> labels = new TreeMap<>();
        players.forEach(player -> labels.compute(player.getPlayer(), (id, none) -> label.apply(player)));
        return labels;
    }
}
