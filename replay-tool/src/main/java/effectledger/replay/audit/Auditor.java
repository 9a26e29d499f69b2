package effectledger.replay.audit;

import effectledger.engine.Admission;
import effectledger.engine.LocalRun;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.Verdict;
import effectledger.formats.source.Wording;
import effectledger.replay.BadQuestion;
import effectledger.replay.Fight;
import effectledger.replay.Rerun;
import effectledger.replay.RerunRules;
import effectledger.replay.state.Events;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.FindingNotice;
import effectledger.schemas.Terms;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Audits any number of recorded matches, and sums them up. Each is recorded again with the rules named, so it gets the
 * very check that it would have got as it was played. Nothing is written.
 */
public final class Auditor {
    private final @Nullable Rulebook given;
    private final Plugins plugins;
    private final AuditTally tally = new AuditTally();

    /** @param given the rules for every match; null to hold each against those that it started with */
    public Auditor(@Nullable Rulebook given, Plugins plugins) {
        this.given = given;
        this.plugins = plugins;
    }

    /**
     * Audits a fight.
     *
     * @throws BadQuestion if it is not a recorded match, or there are no rules to hold it against
     */
    public Auditor add(Fight fight) {
        return add(fight, finding -> {});
    }

    /** As {@link #add(Fight)}, and tells of every finding. Its {@code seq} is not one of the fight's own events. */
    public Auditor add(Fight fight, Consumer<FindingNotice> onFinding) {
        return add(fight, onFinding, (event, verdict) -> {});
    }

    /** After a command's findings, {@code onVerdict} is given its verdict and the fight's own event that carries it. */
    Auditor add(Fight fight, Consumer<FindingNotice> onFinding, BiConsumer<Event, Verdict> onVerdict) {
        Terms terms = Events.terms(Events.one(fight, 1));
        requireRecorded(fight.match(), terms.getAuthority());
        Rulebook book = runnable(given != null ? given : ownRules(fight, terms));
        MatchAudit audit = new MatchAudit(book.model(), tally, onFinding);
        List<Verdict> verdicts = new ArrayList<>();
        Consumer<Verdict> judged = audit::judged;
        Rerun rerun =
                new Rerun(book, terms, new MatchState(), fight.budget()).withVerdicts(judged.andThen(verdicts::add));
        try (Stream<Event> events = fight.events(1)) {
            events.filter(event -> event.getCommand() != null).forEach(event -> {
                rerun.decide(Objects.requireNonNull(event.getCommand()), audit::follow);
                verdicts.forEach(verdict -> onVerdict.accept(event, verdict));
                verdicts.clear();
            });
        }
        return this;
    }

    /**
     * Begins to audit a match from its commands, with the first. Give the run the rest, and finish it.
     *
     * @throws BadQuestion if that is not the start of a recorded match, or no rules were given
     */
    public LocalRun begin(Command first, BiConsumer<Command, Admission.Rejected> onRejected) {
        String match = Wording.quote(first.getMatch());
        if (first.getType() != CommandType.start) {
            throw new BadQuestion("The commands of " + match + " do not begin with a start. Only a match that starts"
                    + " with \"authority\": \"game\" can be audited.");
        }
        requireRecorded(first.getMatch(), first.getAuthority());
        if (given == null) {
            throw new BadQuestion("The commands of " + match + " hold no rules. Give some with --rules RULES.");
        }
        MatchAudit audit = new MatchAudit(given.model(), tally, finding -> {});
        LocalRun run = new LocalRun(runnable(given), audit::follow, onRejected).withVerdicts(audit::judged);
        run.accept(first);
        return run;
    }

    /** The sum of the matches so far. */
    public Audit result() {
        return tally.result();
    }

    private Rulebook ownRules(Fight fight, Terms terms) {
        if (Rulebook.isEmpty(terms.getRulesHash())) {
            throw new BadQuestion("The match " + Wording.quote(fight.match())
                    + " was recorded with no rules. Give some with --rules RULES.");
        }
        return RerunRules.cached(fight.rules(), terms, plugins);
    }

    private static void requireRecorded(String match, @Nullable Authority authority) {
        if (authority != Authority.game) {
            throw new BadQuestion("The ledger decided the match " + Wording.quote(match)
                    + ", so there is no word of the game's to audit. \"ledger verify\" lists its findings, and"
                    + " \"ledger what-if\" tries other rules on it.");
        }
    }

    /**
     * Gives back rules that an audit can run.
     *
     * @throws BadQuestion if they name a plug-in that is missing
     */
    public static Rulebook runnable(Rulebook book) {
        if (!book.missingPlugins().isEmpty()) {
            throw new BadQuestion("An audit needs the plug-ins that the rules name. Put these on the class path: "
                    + String.join(", ", book.missingPlugins()) + ".");
        }
        return book;
    }
}
