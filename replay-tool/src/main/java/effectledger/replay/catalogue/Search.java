package effectledger.replay.catalogue;

import effectledger.engine.Conventions;
import effectledger.engine.FindingKind;
import effectledger.formats.source.Wording;
import effectledger.replay.BadQuestion;
import effectledger.replay.answers.FindingRow;
import effectledger.replay.answers.Overview;
import effectledger.replay.answers.Parameters;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.MatchSummary;
import effectledger.schemas.Participant;
import java.text.Normalizer;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Which matches a listing is about. A null part asks for nothing.
 *
 * @param within the matches that the asker may know of
 * @param until exclusive
 * @param rulesVersion a version label or a hash
 * @param text part of the id, the title or a player's name, in any letter case
 * @param meta pairs that must each be in the {@code meta} of its start or of its end
 * @param suspect of a finding: a player, or an actor
 */
public record Search(
        MatchPrefixes within,
        @Nullable String player,
        @Nullable Instant since,
        @Nullable Instant until,
        @Nullable String rulesVersion,
        @Nullable String text,
        @Nullable Boolean ended,
        List<Map.Entry<String, String>> meta,
        @Nullable String suspect,
        @Nullable FindingKind kind) {

    /** The parameters that choose matches. */
    public static final List<String> MATCH_FILTERS =
            List.of("player", "since", "until", "rules-version", "search", "status", "meta");

    private static final Pattern HASH = Pattern.compile("\\p{XDigit}{64}");

    /** A hash may be typed in any letter case, and is indexed in lower case. */
    public Search {
        if (rulesVersion != null && HASH.matcher(rulesVersion).matches()) {
            rulesVersion = rulesVersion.toLowerCase(Locale.ROOT);
        }
    }

    public static Search of(Parameters parameters) {
        return new Search(
                MatchPrefixes.ALL,
                parameters.text("player"),
                parameters.periodStart("since"),
                parameters.periodEnd("until"),
                parameters.text("rules-version"),
                parameters.text("search"),
                ended(parameters.text("status")),
                parameters.all("meta").stream().map(Search::pair).toList(),
                parameters.text("suspect"),
                kind(parameters.text("kind")));
    }

    /** A player's matches that began before {@code until}. */
    public static Search ofPlayer(String player, @Nullable Instant until) {
        return new Search(MatchPrefixes.ALL, player, null, until, null, null, null, List.of(), null, null);
    }

    public Search keptTo(MatchPrefixes prefixes) {
        return new Search(prefixes, player, since, until, rulesVersion, text, ended, meta, suspect, kind);
    }

    private static @Nullable Boolean ended(@Nullable String status) {
        if (status != null && !status.equalsIgnoreCase("open") && !status.equalsIgnoreCase("ended")) {
            throw new BadQuestion("status is " + Wording.quote(status) + ". Give open or ended.");
        }
        return status == null ? null : status.equalsIgnoreCase("ended");
    }

    private static Map.Entry<String, String> pair(String typed) {
        int sign = typed.indexOf('=');
        if (sign < 1) {
            throw new BadQuestion("meta is " + Wording.quote(typed) + ". Give a key and a value, such as map=Docks.");
        }
        return Map.entry(typed.substring(0, sign), typed.substring(sign + 1));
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

    /** Whether it lets every match through. */
    public boolean isOfAllMatches() {
        return within.coversAll()
                && meta.isEmpty()
                && Stream.of(player, since, until, rulesVersion, text, ended).allMatch(Objects::isNull);
    }

    public boolean fits(Overview match) {
        return within.covers(match.match())
                && (player == null || match.players().contains(player))
                && fitsStart(match.startedAt())
                && fitsRules(match.rulesVersion(), match.rulesHash())
                && fitsStatusAndMeta(match.hasEnded(), match.meta(), match.endMeta())
                && fitsText(match.match(), match.meta(), () -> match.names().values().stream());
    }

    /** For a match that an index has chosen by player, time and rules. Its players are read only if they must be. */
    public boolean fitsUnindexed(MatchSummary match, Supplier<List<Participant>> players) {
        return within.covers(match.getMatch())
                && fitsStatusAndMeta(match.getEnded(), match.getMeta(), match.getEndMeta())
                && fitsText(match.getMatch(), match.getMeta(), () -> players.get().stream()
                        .map(Participant::getName));
    }

    private boolean fitsStart(@Nullable Instant started) {
        return (since == null || (started != null && !started.isBefore(since)))
                && (until == null || (started != null && started.isBefore(until)));
    }

    private boolean fitsRules(@Nullable String version, String hash) {
        return rulesVersion == null || rulesVersion.equals(version) || rulesVersion.equals(hash);
    }

    private boolean fitsStatusAndMeta(boolean hasEnded, Map<String, String> ofStart, Map<String, String> ofEnd) {
        return (ended == null || ended == hasEnded)
                && meta.stream()
                        .allMatch(pair -> pair.getValue().equals(ofStart.get(pair.getKey()))
                                || pair.getValue().equals(ofEnd.get(pair.getKey())));
    }

    private boolean fitsText(String id, Map<String, String> ofStart, Supplier<Stream<String>> names) {
        if (text == null) {
            return true;
        }
        String sought = folded(text);
        Predicate<@Nullable String> holdsIt =
                within -> within != null && folded(within).contains(sought);
        return holdsIt.test(id)
                || holdsIt.test(Conventions.title(ofStart))
                || names.get().anyMatch(holdsIt);
    }

    /** Keyboards differ in whether an accent is a character of its own. */
    private static String folded(String text) {
        return Normalizer.normalize(text, Normalizer.Form.NFC).toLowerCase(Locale.ROOT);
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
