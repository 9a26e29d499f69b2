package effectledger.replay.report;

import com.fasterxml.jackson.annotation.JsonInclude;
import effectledger.engine.Rulebook;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What happened in a window of a fight. Rows name actors by id.
 *
 * @param toMicros the end of the window, cut to the match clock
 * @param actors everyone who was in the match at some time in the window, by id
 * @param uptimes by actor, then longest first
 * @param deaths the first {@link #MOST_LISTED} of {@code deathCount}, in order
 * @param refusals most frequent first
 * @param findingCounts all findings, most frequent first
 * @param findings the first {@link #MOST_LISTED}, in order
 * @param title the {@code name} in the start's {@code meta}
 * @param outcome the {@code outcome} in the {@code meta} of the end, if the window reaches it, or else of the start
 * @param absorbs largest first
 * @param casts most frequent first
 * @param playerDeaths the first {@link #MOST_LISTED} of {@code playerDeathCount}, in order
 * @param otherDeaths the rest of {@code deathCount}, most frequent first
 * @param extent null only from a server too old to give it
 */
public record Report(
        String match,
        String rules,
        @Nullable String rulesVersion,
        long fromMicros,
        long toMicros,
        List<Participant> actors,
        Breakdown damage,
        Breakdown healing,
        List<Uptime> uptimes,
        long deathCount,
        List<Death> deaths,
        List<RefusalCount> refusals,
        List<FindingCount> findingCounts,
        List<Finding> findings,
        Credit credit,
        @Nullable String title,
        @Nullable String outcome,
        List<Absorb> absorbs,
        List<Casts> casts,
        long playerDeathCount,
        List<Death> playerDeaths,
        List<DeathCount> otherDeaths,
        @Nullable Extent extent) {

    /** How many deaths, and how many findings, are listed one by one. */
    public static final int MOST_LISTED = 500;

    /** For a total whose amount is unknown. */
    public static final String WHY_NO_HITS = "Hits are unknown in this match. They need rules with an attribute that"
            + " drains or fills, or a game that reports the attributes in its start's \"health\".";

    private static final int FEW_DEATHS = 10;

    /** Display names by actor id. A source that left before the window has none. */
    public Map<String, String> names() {
        return actors.stream().collect(Collectors.toMap(Participant::actor, Participant::name));
    }

    /** The rules' name and version, or "no rules". */
    public String rulesLabel() {
        return rulesVersion != null
                ? rules + " " + rulesVersion
                : rules.equals(Rulebook.EMPTY.model().getName()) ? "no rules" : rules;
    }

    /** How many findings there are, listed or not. */
    public long findingTotal() {
        return findingCounts.stream().mapToLong(FindingCount::count).sum();
    }

    /** Whether there are players, and others died. If not, one list of deaths says it all. */
    public boolean setsPlayersApart() {
        return !otherDeaths.isEmpty() && actors.stream().anyMatch(Participant::played);
    }

    /** The recaps of those who are neither players nor pets, such as a boss, unless they are a crowd. */
    public List<Death> recapsOfOthers() {
        Set<String> others = ids(actor -> !actor.played() && actor.owner == null);
        List<Death> recaps =
                deaths.stream().filter(death -> others.contains(death.actor())).toList();
        return recaps.size() <= FEW_DEATHS ? recaps : List.of();
    }

    /** The rows about players, then the others, each in the order given. */
    public <T> List<T> playersFirst(List<T> rows, Function<T, String> actor) {
        Set<String> players = ids(Participant::played);
        return rows.stream()
                .sorted(Comparator.comparing(row -> !players.contains(actor.apply(row))))
                .toList();
    }

    private Set<String> ids(Predicate<Participant> chosen) {
        return actors.stream().filter(chosen).map(Participant::actor).collect(Collectors.toSet());
    }

    /** An actor. Its {@code name} and {@code owner} are those in its spawn's {@code meta}; with no name, its id. */
    public record Participant(
            String actor,
            String name,
            @Nullable String player,
            @Nullable String archetype,
            @Nullable String owner,
            @JsonInclude(JsonInclude.Include.NON_DEFAULT) boolean erased) {
        /** A pet is no player, even if it carries its owner's player id. */
        public boolean played() {
            return (player != null || erased) && owner == null;
        }
    }

    /** The damage that one effect's shields took, cast by one actor or its pets. Both are null where the game did not say. */
    public record Absorb(
            @Nullable String source,
            @Nullable String effect,
            long hits,
            double amount,
            @Nullable Double perSecond) {}

    /** How often an actor activated an ability. */
    public record Casts(String actor, String ability, long count) {}

    /** How many of one name and owner died. */
    public record DeathCount(String name, @Nullable String owner, long count) {}

    /** How often the rules turned down the same thing for the same reason, and the first event that says so. */
    public record RefusalCount(
            String reason,
            @Nullable String actor,
            @Nullable String effect,
            @Nullable String ability,
            long count,
            long firstSeq) {}

    /** How many findings of one kind are about one actor, and the first of them. */
    public record FindingCount(String kind, @Nullable String actor, long count, long firstSeq) {}

    /** One thing that the game claimed and the rules do not bear out. */
    public record Finding(
            long seq,
            long tMicros,
            String kind,
            @Nullable String actor,
            @Nullable String source,
            @Nullable String effect,
            @Nullable String ability,
            @Nullable String attribute,
            @Nullable Double expected,
            @Nullable Double claimed,
            @Nullable String detail,
            @Nullable String suspect,
            @Nullable String suspectPlayer,
            @Nullable Boolean favours) {
        /** Whether it favours its suspect, in a word; null if there is none. */
        public @Nullable String favoured() {
            return suspect == null ? null : favours == null ? "unknown" : favours ? "yes" : "no";
        }
    }
}
