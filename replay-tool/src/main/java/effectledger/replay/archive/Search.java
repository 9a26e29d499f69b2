package effectledger.replay.archive;

import effectledger.engine.FindingKind;
import effectledger.formats.source.Wording;
import effectledger.replay.BadQuestion;
import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Overview;
import effectledger.replay.answers.Parameters;
import effectledger.schemas.FindingNotice;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which matches a listing is about. A null part asks for nothing.
 *
 * @param until exclusive
 * @param rulesVersion a version label or a hash
 * @param partOfId matched in any letter case
 * @param suspect of a finding: a player, or an actor
 */
public record Search(
        @Nullable String player,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable String rulesVersion,
        @Nullable String partOfId,
        @Nullable String suspect,
        @Nullable FindingKind kind) {

    private static final Pattern HASH = Pattern.compile("\\p{XDigit}{64}");

    /** A hash may be typed in any letter case, and is indexed in lower case. */
    public Search {
        if (rulesVersion != null && HASH.matcher(rulesVersion).matches()) {
            rulesVersion = rulesVersion.toLowerCase(Locale.ROOT);
        }
    }

    public static Search of(Parameters parameters) {
        return new Search(
                parameters.text("player"),
                parameters.periodStart("since"),
                parameters.periodEnd("until"),
                parameters.text("rules-version"),
                parameters.text("search"),
                parameters.text("suspect"),
                kind(parameters.text("kind")));
    }

    /** A misspelt kind would find nothing, and so pass for a clean record. */
    private static @Nullable FindingKind kind(@Nullable String typed) {
        if (typed == null) {
            return null;
        }
        List<String> kinds =
                Stream.of(FindingKind.values()).map(FindingKind::text).sorted().toList();
        return FindingKind.spelled(typed.toLowerCase(Locale.ROOT))
                .orElseThrow(() -> new BadQuestion(
                        Wording.quote(typed) + " is not a kind of finding." + Wording.nearMissOrChoices(typed, kinds)));
    }

    public boolean fitsId(String match) {
        return partOfId == null || match.toLowerCase(Locale.ROOT).contains(partOfId.toLowerCase(Locale.ROOT));
    }

    public boolean fits(Overview match) {
        Instant started = match.startedAt();
        return fitsId(match.match())
                && (player == null || match.players().contains(player))
                && (since == null || (started != null && !started.isBefore(since)))
                && (until == null || (started != null && started.isBefore(until)))
                && (rulesVersion == null
                        || rulesVersion.equals(match.rulesVersion())
                        || rulesVersion.equals(match.rulesHash()));
    }

    /** A player's findings are those about that player, not all in the matches that they played. */
    public boolean fitsFinding(FindingRow row) {
        FindingNotice finding = row.finding();
        return (player == null || player.equals(finding.getPlayer()))
                && (suspect == null
                        || suspect.equals(finding.getSuspectPlayer())
                        || suspect.equals(finding.getSuspect()))
                && (kind == null || kind.text().equals(finding.getKind()));
    }
}
