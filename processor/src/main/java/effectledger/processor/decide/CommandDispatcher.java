package effectledger.processor.decide;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Admission;
import effectledger.engine.InvalidRules;
import effectledger.engine.Rulebook;
import effectledger.engine.Sequencer;
import effectledger.engine.TooManyEvents;
import effectledger.plumbing.plugins.PluginStuck;
import effectledger.plumbing.store.Store;
import effectledger.processor.intake.FeatureGate;
import effectledger.processor.intake.ReceivedCommand;
import effectledger.processor.output.TaskOutput;
import effectledger.processor.store.MatchWriter;
import effectledger.processor.store.StoreKeys;
import effectledger.processor.waiting.EarlyCommands;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Takes commands to their matches, and has them decided in order. One command can release many, so the work comes in
 * steps: after {@link #take}, call {@link #step} while it is {@link #busy}. It may be saved between any two steps.
 */
public final class CommandDispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(CommandDispatcher.class);
    private static final String DO_LESS = "; under new seqs, do it in parts or remove that effect";

    private final Store store;
    private final OpenMatches matches;
    private final EarlyCommands early;
    private final RulesForStarts rulesForStarts;
    private final MatchWriter writer;
    private final TaskOutput output;
    private final SharedByTasks shared;

    /** The command whose match may have more to decide. */
    private @Nullable ReceivedCommand trigger;

    private @Nullable Iterator<Store.Entry> held;
    private @Nullable Iterator<Store.Entry> stranded;
    private boolean mayHaveStranded;
    private boolean pauseSaved;

    public CommandDispatcher(
            Store store,
            OpenMatches matches,
            EarlyCommands early,
            RulesForStarts rulesForStarts,
            MatchWriter writer,
            TaskOutput output,
            SharedByTasks shared) {
        this.store = store;
        this.matches = matches;
        this.early = early;
        this.rulesForStarts = rulesForStarts;
        this.writer = writer;
        this.output = output;
        this.shared = shared;
        trigger = store.get(StoreKeys.PAUSED)
                .map(stored -> ReceivedCommand.stored(stored, shared.codecs().commands()))
                .orElse(null);
        pauseSaved = trigger != null;
        mayHaveStranded = trigger != null;
    }

    public boolean busy() {
        return trigger != null;
    }

    public void take(ReceivedCommand received) {
        if (admit(received)) {
            trigger = received;
        }
    }

    /** Decides one command, rejects one that waited beyond the end, lets an early one in, or finds that nothing is left. */
    public void step() {
        ReceivedCommand cause = requireNonNull(trigger);
        LiveMatch match = matches.touch(cause.match(), cause.arrival().getTakenAt());
        ReceivedCommand next = match == null ? null : match.next();
        if (match != null && next != null) {
            decide(match, next);
            return;
        }
        if (mayHaveStranded && (match == null || match.state().ended()) && rejectStranded(cause.match())) {
            return;
        }
        if (held == null && cause.command().getType() == CommandType.start) {
            held = early.heldFor(cause);
        }
        if (held != null && held.hasNext()) {
            early.release(held.next(), cause).ifPresent(this::admit);
        } else {
            trigger = null;
            held = null;
            stranded = null;
            mayHaveStranded = false;
        }
    }

    /** One a step, since there may be more than a transaction has time for. Says whether there was one. */
    private boolean rejectStranded(String match) {
        if (stranded == null) {
            stranded = store.scan(StoreKeys.WAITING.and(match)).iterator();
        }
        if (!stranded.hasNext()) {
            return false;
        }
        Store.Entry entry = stranded.next();
        store.put(entry.key(), null);
        ReceivedCommand received =
                ReceivedCommand.stored(entry.value(), shared.codecs().commands());
        reject(Sequencer.sealedAgainst(received.command()), received);
        return true;
    }

    /** Writes all that is only in memory. */
    public void save() {
        matches.commit();
        if (trigger != null) {
            store.put(StoreKeys.PAUSED, trigger.toStore());
        } else if (pauseSaved) {
            store.delete(StoreKeys.PAUSED);
        }
        pauseSaved = trigger != null;
    }

    /** Says whether the command's match may now have something to decide. */
    private boolean admit(ReceivedCommand received) {
        LiveMatch match = matches.touch(received.match(), received.arrival().getTakenAt());
        if (match != null) {
            return admitted(match.offer(received), received, match.order());
        }
        Optional<byte[]> seal = store.get(StoreKeys.SEALS.and(received.match()));
        if (seal.isPresent()) {
            Sequencer sealed = Sequencer.restore(StoreKeys.SEAL.decode(seal.get()), List.of());
            admitted(sealed.offer(received.command()), received, sealed);
            writer.seal(received.match(), sealed);
            return false;
        }
        if (received.command().getType() == CommandType.start) {
            return start(received);
        }
        early.hold(received);
        return false;
    }

    private boolean admitted(Admission admission, ReceivedCommand received, Sequencer order) {
        if (admission instanceof Admission.Rejected rejected) {
            reject(rejected, received);
        } else if (admission instanceof Admission.Ignored) {
            reject(order.outdated(received.command()), received);
        } else if (admission instanceof Admission.Repeat) {
            shared.meters().repeated();
        }
        return admission instanceof Admission.Admitted;
    }

    private void reject(Admission.Rejected why, ReceivedCommand received) {
        output.reject(why.reason(), why.detail(), received);
    }

    private boolean start(ReceivedCommand start) {
        Optional<Rulebook> rules = rulesFor(start);
        if (rules.isEmpty()) {
            return false;
        }
        LiveMatch match = matches.before(start);
        match.follow(rules.get(), shared.gate().level().semantics());
        match.offer(start);
        decide(match, requireNonNull(match.next()));
        if (match.state().started()) {
            match.heard(start.arrival().getTakenAt());
            matches.add(match);
        }
        return match.state().started();
    }

    /** The rules that a start names, or none after rejecting it. */
    private Optional<Rulebook> rulesFor(ReceivedCommand start) {
        String name = start.command().getRules();
        if (name == null) {
            return Optional.of(Rulebook.EMPTY);
        }
        try {
            Optional<Rulebook> rules = rulesForStarts.find(name);
            if (rules.isEmpty()) {
                output.reject(
                        "unknown-rules", "no rules have the name or hash \"" + name + "\"; publish them first", start);
            } else if (!rules.get().missingPlugins().isEmpty()) {
                output.reject(
                        "missing-plugin",
                        "the ledger lacks the plug-ins " + rules.get().missingPlugins() + "; install them first",
                        start);
                return Optional.empty();
            }
            return rules;
        } catch (InvalidRules e) {
            output.reject("invalid-rules", "the rules \"" + name + "\" do not compile: " + e.getMessage(), start);
            return Optional.empty();
        }
    }

    private void decide(LiveMatch match, ReceivedCommand received) {
        // It may have been put to wait by an earlier release, which saw nothing new in it.
        Optional<String> objection = shared.gate().objection(received);
        if (objection.isPresent()) {
            matches.undo(match);
            output.reject(FeatureGate.REASON, objection.get(), received);
            return;
        }
        Outcome outcome = attempt(match, () -> match.decide(received, shared));
        // In a recorded match the rules only check, so their failure must not cost the game its word.
        if (outcome instanceof Failed check && match.isRecorded()) {
            outcome = attempt(match, () -> match.recordUnchecked(received, check.reason(), shared));
        }
        if (outcome instanceof Decided decided) {
            publish(match, received, decided.events());
        } else if (outcome instanceof Failed failed) {
            output.reject(failed.reason(), failed.detail(), received);
        }
    }

    /** After a failure the match is as it was, and none of the command's events has left. */
    private Outcome attempt(LiveMatch match, Supplier<List<Event>> decision) {
        if (match.needsRules()) {
            match.follow(shared.rulebooks().pinned(match.state().terms()));
        }
        Failed failed;
        try {
            return new Decided(decision.get());
        } catch (OutOfMemoryError e) {
            throw e;
        } catch (TooManyEvents e) {
            failed = new Failed("too-many-events", e.getMessage() + DO_LESS);
        } catch (TimeLimit.Exceeded e) {
            match.ranOutOfTime();
            failed = new Failed("too-slow", e.getMessage() + DO_LESS);
        } catch (PluginStuck e) {
            failed = new Failed("plugin-stuck", e.getMessage() + "; the ledger's log shows where it was");
        } catch (Throwable e) {
            LOG.error("The engine failed on a command", e);
            failed = new Failed("failed", "the engine failed on it: " + e);
        }
        matches.undo(match);
        return failed;
    }

    private void publish(LiveMatch match, ReceivedCommand received, List<Event> events) {
        for (Event event : events) {
            matches.decided(match, event, output.event(event, received));
            match.projector().event(event, received.arrivedAt());
        }
        shared.meters().decided(events.size(), received.arrivedAt());
        if (match.state().ended()) {
            mayHaveStranded = match.seal();
            // The first release would not go on with them after a pause, and they would be lost unseen.
            while (mayHaveStranded && shared.gate().level().isFirst()) {
                mayHaveStranded = rejectStranded(match.id());
            }
        }
    }

    private sealed interface Outcome {}

    private record Decided(List<Event> events) implements Outcome {}

    /** If the command is rejected for it, the match goes on, and records the missing seq as a gap. */
    private record Failed(String reason, String detail) implements Outcome {}
}
