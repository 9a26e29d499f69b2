package effectledger.replay.suspects;

import effectledger.engine.Admission;
import effectledger.engine.Chain;
import effectledger.engine.LocalRun;
import effectledger.engine.MatchState;
import effectledger.engine.Rulebook;
import effectledger.engine.results.ResultTally;
import effectledger.formats.source.Wording;
import effectledger.replay.BadQuestion;
import effectledger.replay.Fight;
import effectledger.replay.Rerun;
import effectledger.replay.audit.Auditor;
import effectledger.replay.state.Events;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.MatchResult;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiConsumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The players of some fights, read here from their events. A server has the same from its results. */
public final class Population {
    private final @Nullable Rulebook given;
    private final Dossiers dossiers = new Dossiers();
    private final Set<Reading> unended = new LinkedHashSet<>();
    /** By their last hashes. A match that was counted twice would make luck look like a habit. */
    private final Set<String> counted = new HashSet<>();

    /** @param given the rules to audit recorded matches against; null to take the findings that they have */
    public Population(@Nullable Rulebook given) {
        this.given = given == null ? null : Auditor.runnable(given);
    }

    /** Adds a fight, whether or not it has ended. */
    public Population add(Fight fight) {
        Terms terms = Events.terms(fight);
        try (Stream<Event> events = fight.events(1)) {
            if (given != null && terms.getAuthority() == Authority.game) {
                Reading reading = new Reading(given.model());
                Rerun rerun = new Rerun(given, terms, new MatchState(), fight.budget());
                events.map(Event::getCommand)
                        .filter(Objects::nonNull)
                        .forEachOrdered(command -> rerun.decide(command, reading::follow));
            } else {
                events.forEachOrdered(new Reading(fight.rules())::follow);
            }
        }
        return this;
    }

    /**
     * Begins a match from its commands, with the first. Give the run the rest, and finish it.
     *
     * @throws BadQuestion if no rules were given
     */
    public LocalRun begin(Command first, BiConsumer<Command, Admission.Rejected> onRejected) {
        if (given == null) {
            throw new BadQuestion("The commands of " + Wording.quote(first.getMatch())
                    + " hold no rules. Give some with --rules RULES.");
        }
        LocalRun run = new LocalRun(given, new Reading(given.model())::follow, onRejected);
        run.accept(first);
        return run;
    }

    /** Every player, the most suspect first. Ask once, after the last match. */
    public List<Suspect> ranking() {
        List.copyOf(unended).forEach(Reading::finish);
        return Ranking.of(dossiers.stream());
    }

    /** The pass over one match. */
    private final class Reading {
        private final Rules rules;
        private @Nullable ResultTally tally;

        Reading(Rules rules) {
            this.rules = rules;
        }

        void follow(Event event) {
            if (tally == null) {
                tally = new ResultTally(event.getMatch(), Events.terms(event), rules, 0);
                unended.add(this);
            }
            tally.follow(event);
            if (event.getType() == EventType.MatchEnded) {
                finish();
            }
        }

        void finish() {
            MatchResult result = Objects.requireNonNull(tally).result();
            unended.remove(this);
            if (counted.add(Chain.hex(result.getHash()))) {
                Dossier.allOf(result).forEach(dossiers::add);
            }
        }
    }
}
