package effectledger.replay.report;

import effectledger.engine.Hit;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.replay.Checkpoints;
import effectledger.replay.DamagedFight;
import effectledger.replay.Fight;
import effectledger.replay.Folds;
import effectledger.replay.Rerun;
import effectledger.replay.RerunRules;
import effectledger.replay.report.Credit.Status;
import effectledger.replay.state.Events;
import effectledger.schemas.Authority;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Flow;
import effectledger.schemas.Terms;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;

/** Works out credit by running again the commands that dealt damage in a window. All others are only folded. */
final class Credits {
    private final long fromMicros;
    private final long toMicros;
    private final CreditTally tally = new CreditTally();

    Credits(long fromMicros, long toMicros) {
        this.fromMicros = fromMicros;
        this.toMicros = toMicros;
    }

    Credit of(Fight fight, Plugins plugins) {
        if (Events.terms(fight).getAuthority() == Authority.game) {
            return Credit.none(
                    Status.notApplicable, "The game worked out these hits, so they cannot be computed again.");
        }
        if (!Buffable.isDamageUnder(fight.rules())) {
            return Credit.none(Status.notApplicable, "Under these rules no lasting effect can change a hit.");
        }
        try {
            Terms terms = Events.terms(fight);
            Rulebook book = RerunRules.cached(fight.rules(), terms, plugins);
            if (!RerunRules.absentPlugins(book, terms).isEmpty()) {
                return unavailable(String.join(" ", RerunRules.pluginChanges(book, terms)));
            }
            Optional<String> unknown = Rerun.unknownSemantics(terms);
            if (unknown.isPresent()) {
                return unavailable(unknown.get());
            }
            rerun(fight, book, terms);
            return tally.credit();
        } catch (DamagedFight e) {
            return unavailable(Objects.requireNonNull(e.getMessage()));
        }
    }

    private void rerun(Fight fight, Rulebook book, Terms terms) {
        Optional<Checkpoint> checkpoint = Checkpoints.strictlyBefore(fight, fromMicros);
        MatchState state = Checkpoints.stateOf(checkpoint);
        Rerun rerun = new Rerun(book, terms, state, fight.budget());
        List<Event> ofCommand = new ArrayList<>();
        try (Stream<Event> events = fight.events(Checkpoints.seqOf(checkpoint) + 1)) {
            for (Iterator<Event> each = events.iterator(); each.hasNext() && state.clockMicros() <= toMicros; ) {
                Event event = each.next();
                ofCommand.add(event);
                if (event.getLastOfCommand()) {
                    handle(rerun, ofCommand);
                    ofCommand.clear();
                }
            }
        }
    }

    private void handle(Rerun rerun, List<Event> recorded) {
        if (recorded.stream().noneMatch(this::isDamageInWindow)) {
            recorded.forEach(event -> Folds.fold(rerun.state(), event));
            return;
        }
        Event last = recorded.get(recorded.size() - 1);
        Command command = recorded.stream()
                .map(Event::getCommand)
                .filter(Objects::nonNull)
                .findFirst()
                .orElseThrow(() -> differs(last));
        recorded.forEach(rerun::noteRecorded);
        rerun.decide(command, event -> {}, hit -> observe(hit, recorded));
        if (!rerun.state().hash().equals(last.getHash())) {
            throw differs(last);
        }
    }

    /** One command lets many timers run, and only some of them may be in the window. */
    private void observe(Hit hit, List<Event> recorded) {
        long position = hit.seq() - recorded.get(0).getSeq();
        if (position >= 0 && position < recorded.size() && isInWindow(recorded.get((int) position))) {
            tally.add(hit);
        }
    }

    /** A write of nothing counts too: some armor may be owed for it. */
    private boolean isDamageInWindow(Event event) {
        return isInWindow(event) && event.getWrites().stream().anyMatch(write -> write.getFlow() == Flow.drains);
    }

    private boolean isInWindow(Event event) {
        return event.getTMicros() >= fromMicros && event.getTMicros() <= toMicros;
    }

    private static DamagedFight differs(Event last) {
        return new DamagedFight("Command %d, run again, gives other events than the record's. Run verify on this fight."
                .formatted(last.getCommandSeq()));
    }

    private static Credit unavailable(String why) {
        return Credit.none(Status.unavailable, "The hits cannot be computed again. " + why);
    }
}
