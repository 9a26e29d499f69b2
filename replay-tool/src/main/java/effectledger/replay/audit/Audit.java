package effectledger.replay.audit;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What holding recorded matches against rules came to.
 *
 * @param checked the commands that the rules left nothing unknown about
 * @param nothingToCheck those of the checked that claim nothing, such as {@code advance}
 * @param unchecked how many of the others there are for each reason, the commonest first
 * @param findings the first {@link #MOST_FINDINGS} of {@code findingTotal}, in the order in which they were made
 * @param effects first those whose rules would add the most coverage
 * @param players each who is a suspect or has something counted, first those whom the most findings favour
 */
public record Audit(
        long matches,
        long commands,
        long checked,
        long nothingToCheck,
        Map<String, Long> unchecked,
        long findingTotal,
        List<Finding> findings,
        List<Coverage> effects,
        List<Conduct> players) {
    public static final int MOST_FINDINGS = 10_000;

    /** One finding. {@code favours} says whether it is to the gain of its suspect, and is null if that cannot be told. */
    public record Finding(
            String match,
            long commandSeq,
            long tMicros,
            String kind,
            @Nullable String actor,
            @Nullable String suspect,
            @Nullable String suspectPlayer,
            @Nullable Boolean favours,
            @Nullable String effect,
            @Nullable String ability,
            @Nullable String attribute,
            @Nullable Double expected,
            @Nullable Double claimed,
            @Nullable String detail) {}

    /**
     * The commands about one effect.
     *
     * @param differed those of the checked that gave a finding
     * @param why the commonest reason that the others went unchecked; null if none did
     */
    public record Coverage(
            String effect,
            long seen,
            long checked,
            long differed,
            @Nullable String why) {}

    /**
     * One player's findings, and how often they did each thing that is legal and still worth comparing.
     *
     * @param player null for all the actors that belong to no player
     * @param suspected the findings that they are the suspect of
     * @param favoured those of them that are to their gain
     */
    public record Conduct(
            @Nullable String player,
            long suspected,
            long favoured,
            Count unexplainedRises,
            Count harmlessDamage,
            Count unexplainedRemovals,
            Count cooldownCuts,
            Count keptEffects) {}

    /** How often, and how much in all: points of an attribute, or seconds of an effect. */
    public record Count(long times, double amount) {
        static final Count NONE = new Count(0, 0);

        Count plus(Count other) {
            return new Count(times + other.times, amount + other.amount);
        }
    }
}
