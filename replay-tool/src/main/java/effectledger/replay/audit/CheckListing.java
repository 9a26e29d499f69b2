package effectledger.replay.audit;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.Verdict;
import effectledger.formats.source.Wording;
import effectledger.replay.BadQuestion;
import effectledger.replay.Fight;
import effectledger.replay.state.EventFilter;
import effectledger.replay.state.Events;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.Rules;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Audits one recorded match, and lists some of its commands with what came of each. */
public final class CheckListing {
    public static final int MOST_LISTED = 1000;
    private static final List<String> OUTCOMES =
            Stream.of(Verdict.Outcome.values()).map(CheckListing::text).toList();

    /** Which commands to list, by the events that carry them. A part that is null holds for all. */
    public record Wanted(
            EventFilter events,
            @Nullable String outcome,
            @Nullable String effect,
            long limit) {
        public Wanted {
            if (outcome != null && !OUTCOMES.contains(outcome)) {
                throw new BadQuestion("outcome is %s. Give one of %s."
                        .formatted(Wording.quote(outcome), String.join(", ", OUTCOMES)));
            } else if (limit > MOST_LISTED) {
                throw new BadQuestion("limit may be at most %d. Ask for the rest with after.".formatted(MOST_LISTED));
            }
        }

        private boolean admits(Event event, Verdict verdict) {
            return events.fits(event)
                    && (outcome == null || outcome.equals(text(verdict.outcome())))
                    && (effect == null || effect.equalsIgnoreCase(verdict.effect()));
        }
    }

    private final Wanted wanted;
    private final List<FindingNotice> findingsOfCommand = new ArrayList<>();
    private final List<Checks.Check> listed = new ArrayList<>();
    private long remaining;
    private long differed;

    private CheckListing(Wanted wanted) {
        this.wanted = wanted;
    }

    /**
     * Reads the match from its start, whichever commands are wanted.
     *
     * @param given rules to use in place of the match's own
     * @throws BadQuestion if it is not a recorded match, or there are no rules to hold it against
     */
    public static Checks of(Fight fight, Plugins plugins, @Nullable Rules given, Wanted wanted) {
        CheckListing listing = new CheckListing(wanted);
        Audit audit = new Auditor(given == null ? null : Rulebook.compile(given, plugins), plugins)
                .add(fight, listing.findingsOfCommand::add, listing::add)
                .result();
        return new Checks(
                given == null ? Events.terms(fight).getRulesName() : given.getName(),
                fight.lastSeq(),
                audit.commands(),
                audit.checked(),
                audit.nothingToCheck(),
                listing.differed,
                audit.unchecked(),
                audit.effects(),
                List.copyOf(listing.listed),
                listing.remaining);
    }

    private void add(Event event, Verdict verdict) {
        differed += verdict.outcome() == Verdict.Outcome.DIFFERED ? 1 : 0;
        if (wanted.admits(event, verdict)) {
            if (listed.size() < wanted.limit()) {
                listed.add(row(event, verdict));
            } else {
                remaining++;
            }
        }
        findingsOfCommand.clear();
    }

    private Checks.Check row(Event event, Verdict verdict) {
        return new Checks.Check(
                event.getSeq(),
                event.getCommandSeq(),
                event.getTMicros(),
                verdict.type().name(),
                event.getActor(),
                verdict.effect(),
                text(verdict.outcome()),
                verdict.why() == null ? null : verdict.why().text(),
                findingsOfCommand.stream()
                        .map(finding -> MatchAudit.row(finding, event.getCommandSeq()))
                        .toList());
    }

    private static String text(Verdict.Outcome outcome) {
        return outcome.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
