package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Conventions;
import effectledger.engine.FindingKind;
import effectledger.engine.Verdict;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.effects.Specs;
import effectledger.engine.effects.TimingFault;
import effectledger.engine.explain.HitWorking;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.KeptActors;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rehearsal.Stage;
import effectledger.engine.rehearsal.StagedActor;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.Oddity;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One command being checked: the actors that it touches, before and after, and all that is found and noted. */
final class Hearing {
    final MatchInPlay match;
    final CompiledRulebook book;
    final CheckedRules rules;
    final KeptActors kept;
    final Command command;
    final Claims claims;
    final @Nullable Consumer<HitWorking> observer;

    /** The actors that it touches, just before it. */
    final Map<String, RecordedActor> was = new LinkedHashMap<>();
    /** The same once it is recorded. The notes on these are the ones that are kept. */
    final Map<String, RecordedActor> now = new LinkedHashMap<>();

    /** The event that answers it. */
    Event lead;
    /** All the events that recording it gave. */
    List<Event> events = List.of();

    /** The rules' own try at it, if they had one. */
    @Nullable
    Rehearsal rehearsal;

    Verdict.@Nullable Ruling ruling;
    /** Shows the observer the rules' working, once it is settled that this hearing stands. */
    Runnable showWorking = () -> {};

    /** The instance whose modifiers it states. */
    @Nullable
    Long statedInstance;
    /** Whether its {@code changes} can be a {@code mismatch}. */
    boolean judgesChanges;
    /** Whether the game's figure is above what one reading gives, and below another's. */
    boolean liesBetweenReadings;

    /** Whether any of it was held against the rules. */
    boolean judged;

    private final List<Verdict.Oddity> oddities = new ArrayList<>();
    private final List<Event> findings = new ArrayList<>();
    private final long seqBefore;
    private final boolean isFirst;
    /** The instances that it takes to have ended unsaid. */
    private final Predicate<InstanceState> ended;

    private @Nullable Event differenceInSize;
    private boolean differs;
    private Verdict.@Nullable Why why;
    private @Nullable Stage before;
    private @Nullable Stage after;

    Hearing(
            MatchInPlay match,
            CheckedRules rules,
            KeptActors kept,
            Command command,
            @Nullable Consumer<HitWorking> observer) {
        this.match = match;
        this.rules = rules;
        this.kept = kept;
        this.command = command;
        this.observer = observer;
        book = match.book;
        claims = new Claims(command, Refusal.actorOf(command), book);
        lead = match.journal.draft(EventType.Unknown);
        seqBefore = match.state.seq();
        isFirst = true;
        ended = instance -> false;
        claims.actors.forEach(id -> copyInto(was, id));
    }

    private Hearing(Hearing first, Predicate<InstanceState> ended) {
        match = first.match;
        rules = first.rules;
        kept = first.kept;
        command = first.command;
        observer = first.observer;
        book = first.book;
        claims = first.claims;
        lead = first.lead;
        events = first.events;
        seqBefore = first.seqBefore;
        isFirst = false;
        this.ended = ended;
        first.was.forEach((id, actor) -> was.put(id, actor.without(ended)));
        first.now.forEach((id, actor) -> now.put(id, actor.without(ended)));
    }

    /** Another, as if each instance whose time is up had ended unsaid. Null if its actors have no such instance. */
    @Nullable
    Hearing asIfExpired() {
        Predicate<InstanceState> over = instance -> isUp(instance)
                && events.stream().noneMatch(event -> Objects.equals(event.getInstance(), instance.getNumber()));
        return instancesBefore().anyMatch(over) ? new Hearing(this, over) : null;
    }

    /** Another, as if the game had been using the rules' Currents where it misreported them. Null if it did not. */
    @Nullable
    Hearing asIfMisreported() {
        if (!before().hasADisputedCurrent()) {
            return null;
        }
        Hearing other = new Hearing(this, ended);
        other.was.values().forEach(RecordedActor::readCurrentsAsRuled);
        other.now.values().forEach(RecordedActor::readCurrentsAsRuled);
        return other;
    }

    /** A figure that is too high by one hearing and too low by another favours nobody that can be told. */
    void allowFor(Hearing other) {
        if (excess() * other.excess() < 0 && !liesBetweenReadings) {
            liesBetweenReadings = true;
            markBetween(requireNonNull(differenceInSize));
        }
    }

    private double excess() {
        Double claimed = differenceInSize == null ? null : differenceInSize.getClaimed();
        Double expected = differenceInSize == null ? null : differenceInSize.getExpected();
        return claimed == null || expected == null ? 0 : claimed - expected;
    }

    private static void markBetween(Event finding) {
        finding.setDetail(finding.getDetail() + " " + Conventions.BETWEEN);
    }

    /** One that finds nothing. What this one would have noted is lost, so its actors await a {@code sync}. */
    Hearing abandoned() {
        Hearing none = new Hearing(this, instance -> false);
        none.was.values().forEach(RecordedActor::awaitTheRest);
        none.now.values().forEach(RecordedActor::awaitTheRest);
        none.cannotCheck(Verdict.Why.CHECK_FAILED);
        return none;
    }

    boolean hasLateInstance() {
        return instancesBefore()
                .map(instance -> timersOf(instance).getEndsAtMicros())
                .anyMatch(end -> end != null && match.deadlines().isLate(end));
    }

    /** Call it once the command is recorded. */
    void begin() {
        events = match.journal.openEvents().stream()
                .filter(event -> event.getSeq() > seqBefore)
                .toList();
        lead = events.get(0);
        claims.actors.forEach(id -> copyInto(now, id));
        String source = lead.getSource();
        if (source != null && !claims.actors.contains(source)) {
            copyInto(was, source);
            RecordedActor untouched = was.get(source);
            if (untouched != null) {
                now.put(source, untouched.copy());
            }
        }
    }

    /** The id of its own actor or target. */
    String own() {
        return requireNonNull(lead.getActor());
    }

    RecordedActor ownNow() {
        return requireNonNull(now.get(own()));
    }

    RecordedActor ownBefore() {
        return requireNonNull(was.get(own()));
    }

    Stage before() {
        if (before == null) {
            before = Stage.before(kept, was.values(), now.keySet());
        }
        return before;
    }

    Stage after() {
        if (after == null) {
            after = Stage.of(kept, now.values(), statedInstance);
        }
        return after;
    }

    /** Call it after changing notes that a stage is built from. */
    void restage() {
        after = null;
    }

    boolean mayChangeValues() {
        return switch (command.getType()) {
            case spawn, apply, period, adjust, remove, expire, tag, set, sync -> !now.isEmpty();
            default -> false;
        };
    }

    /** Whether it is of a kind that can write to a Base. */
    boolean executes() {
        return command.getType() == CommandType.period
                || (command.getType() == CommandType.apply && lead.getInstance() == null);
    }

    /** Whether all that moved on the actor must be in its {@code changes}. What follows another actor may come later. */
    boolean answersForAllOf(String actor) {
        return actor.equals(lead.getActor()) && claims.actors.size() == 1;
    }

    /** Whether its own actor can be checked. If not, the verdict says why. */
    boolean ownIsKnown() {
        if (ownNow().stale()) {
            cannotCheck(Verdict.Why.AFTER_GAP);
        }
        return !ownNow().stale();
    }

    /** The effect of one of its events, if that can be checked. If not, the verdict says why. */
    @Nullable
    Effect checkedEffect(Event event) {
        Effect effect = book.effects.find(requireNonNull(event.getEffect()));
        if (effect == null || effect.rule.getReported()) {
            cannotCheck(effect == null ? Verdict.Why.UNDECLARED_EFFECT : Verdict.Why.REPORTED_EFFECT);
            return null;
        }
        return ownIsKnown() ? effect : null;
    }

    /** A copy of the notes on the instance of one of its events, as they were before it. */
    InstanceNotes notesBefore(Event event, Effect effect) {
        return InstanceNoting.copy(ownBefore().notesOn(instanceBefore(event), effect));
    }

    InstanceState instanceBefore(Event event) {
        return requireNonNull(ownBefore().instance(requireNonNull(event.getInstance())));
    }

    void note(InstanceNotes notes) {
        ownNow().instanceNotes.put(notes);
    }

    void cannotCheck(Verdict.Why reason) {
        why = why == null || reason.compareTo(why) < 0 ? reason : why;
    }

    /** Only the first difference in values becomes a finding. */
    void differ(@Nullable Difference difference) {
        differ(difference, lead);
    }

    void differ(@Nullable Difference difference, Event about) {
        if (difference == null || differs) {
            return;
        }
        if (mayRestOnUntoldTags(difference, about)) {
            cannotCheck(Verdict.Why.UNKNOWN_INPUT);
        } else {
            differs = true;
            Event finding = difference.finding(match.journal, about);
            // An observation has no detail to mark.
            differenceInSize = difference.isInSize() && difference.detail() != null ? finding : null;
            if (liesBetweenReadings && differenceInSize != null) {
                markBetween(finding);
            }
            find(difference.kind(), finding);
        }
    }

    private boolean mayRestOnUntoldTags(Difference difference, Event about) {
        Effect effect = about.getEffect() == null ? null : book.effects.find(about.getEffect());
        StagedActor staged = before().staged(difference.actor());
        return effect != null
                && staged != null
                && staged.mayHaveMoreTags()
                && difference.mayVanishWithMoreThan(
                        before().actor(difference.actor()).heldTags(), effect.rule);
    }

    boolean differs() {
        return differs;
    }

    void find(TimingFault fault) {
        find(fault.kind(), Difference.of(fault, own()).finding(match.journal, lead));
    }

    /** For a finding that is not about values. */
    void find(FindingKind kind, Event finding) {
        finding.setKind(kind.text());
        findings.add(finding);
    }

    void count(
            Verdict.Oddity.Kind kind,
            String actor,
            @Nullable String effect,
            @Nullable String attribute,
            double amount) {
        oddities.add(new Verdict.Oddity(kind, actor, effect, attribute, amount));
    }

    int findingCount() {
        return findings.size();
    }

    /** These findings are raised at once, and no second hearing could change them. */
    void checkRanges(@Nullable String sender) {
        if (isFirst) {
            new Specs(match).checkRanges(command, sender);
        }
    }

    /** As the actor's event carries them, so that players can be compared without checking again. */
    List<Oddity> odditiesOf(String actor) {
        return oddities.stream()
                .filter(oddity -> oddity.actor().equals(actor))
                .map(oddity -> new Oddity(oddity.kind().text(), oddity.effect(), oddity.attribute(), oddity.amount()))
                .toList();
    }

    void raiseFindings() {
        findings.forEach(match.journal::raise);
    }

    Verdict verdict() {
        boolean found = match.journal.openEvents().stream()
                .anyMatch(event -> event.getSeq() > seqBefore && event.getType() == EventType.Finding);
        Verdict.Outcome outcome = found
                ? Verdict.Outcome.DIFFERED
                : why != null
                        ? Verdict.Outcome.UNCHECKED
                        : judged ? Verdict.Outcome.AGREED : Verdict.Outcome.NOTHING_TO_CHECK;
        String named = command.getType() == CommandType.signal ? null : lead.getEffect();
        Effect effect = named == null ? null : book.effects.find(named);
        return new Verdict(
                lead.getCommandSeq(),
                command.getType(),
                effect == null ? named : effect.name,
                outcome,
                found ? null : why,
                List.copyOf(oddities),
                ruling);
    }

    private boolean isUp(InstanceState instance) {
        InstanceStatus status = timersOf(instance);
        Long end = status.getEndsAtMicros();
        return status.getOverdue() || (end != null && end <= match.nowMicros());
    }

    private static InstanceStatus timersOf(InstanceState instance) {
        InstanceNotes notes = instance.getNotes();
        return notes == null ? instance.getStatus() : notes.getStatus();
    }

    private Stream<InstanceState> instancesBefore() {
        return was.values().stream().flatMap(actor -> actor.instances().stream());
    }

    private void copyInto(Map<String, RecordedActor> copies, String id) {
        match.heartbeat.step();
        FoldedActor actor = match.state.actor(id);
        if (actor != null) {
            copies.put(id, new RecordedActor(actor, match.state, book));
        }
    }
}
