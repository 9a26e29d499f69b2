package effectledger.engine.state;

import effectledger.engine.BrokenHistory;
import effectledger.engine.Chain;
import effectledger.engine.FindingKind;
import effectledger.engine.encoding.Micros;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.NoRules;
import effectledger.schemas.ActorState;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Authority;
import effectledger.schemas.Checkpoint;
import effectledger.schemas.Command;
import effectledger.schemas.Debt;
import effectledger.schemas.Driver;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Hash;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.MatchHeader;
import effectledger.schemas.ModifierValue;
import effectledger.schemas.Notes;
import effectledger.schemas.Spelling;
import effectledger.schemas.Terms;
import effectledger.schemas.Write;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * One match as the fold of its events, and the only way into the state from outside this package. What it shares with
 * its public face, {@code MatchState}, is documented there.
 */
public final class FoldedMatch {
    /** The names are saved with every header. One that comes after so many is raised each time. */
    private static final int MOST_UNKNOWN_NAMES = 1_000;

    private final HeldSpecs specs = new HeldSpecs();
    private final Spellings spellings = new Spellings();
    private final Set<String> unknownNames = new TreeSet<>(String.CASE_INSENSITIVE_ORDER);

    private LivingActors living;
    private @Nullable Opening opening;
    private long seq;
    private long clockMicros;
    private Hash hash = Chain.ORIGIN;
    private long commandSeq;
    private long instances;
    private boolean ended;
    private long gapSeq;
    private @Nullable LongFrame longFrame;

    private record Opening(
            String match, Terms terms, @Nullable Long startedAt, Map<String, String> meta) {}

    public FoldedMatch() {
        living = new LivingActors(true, false, false);
    }

    private FoldedMatch(Opening start) {
        open(start);
    }

    public static FoldedMatch restore(Checkpoint checkpoint) {
        MatchHeader header = checkpoint.getHeader();
        FoldedMatch state = new FoldedMatch(
                new Opening(header.getMatch(), header.getTerms(), header.getStartedAt(), header.getMeta()));
        state.seq = header.getSeq();
        state.clockMicros = header.getTMicros();
        state.hash = header.getHash();
        state.commandSeq = header.getCommandSeq();
        state.instances = header.getInstances();
        state.ended = header.getEnded();
        state.gapSeq = header.getGapSeq();
        if (header.getFrameFromMicros() != null && header.getFrameToMicros() != null) {
            state.longFrame = new LongFrame(header.getFrameFromMicros(), header.getFrameToMicros());
        }
        state.unknownNames.addAll(header.getUnknownNames());
        state.learn(header.getSpellings());
        checkpoint.getActors().forEach(state.living::restore);
        checkpoint.getSpecs().forEach(state.specs::restore);
        return state;
    }

    /**
     * A match of these actors alone, at this moment and under the same terms, in which the rules decide. Whatever is
     * folded into it leaves this one as it is.
     */
    public FoldedMatch scratch(List<ActorState> actors) {
        Terms own = terms();
        Terms terms = new Terms();
        terms.setSemantics(own.getSemantics());
        terms.setSeed(own.getSeed());
        terms.setTimers(Driver.reported);
        terms.setFollowUps(Driver.reported);
        terms.setToleranceMicros(own.getToleranceMicros());
        FoldedMatch scratch = new FoldedMatch(new Opening(match(), terms, null, Map.of()));
        scratch.seq = seq;
        scratch.clockMicros = clockMicros;
        scratch.commandSeq = commandSeq;
        scratch.instances = instances;
        scratch.longFrame = longFrame;
        living.lendSlotsTo(scratch.living);
        actors.forEach(scratch.living::add);
        return scratch;
    }

    /** Lets this scratch match read an actor of another. It is in no index, and no event here may change it. */
    public void borrow(FoldedActor actor) {
        living.borrow(actor);
    }

    /** Gives this scratch match a copy of an actor of another, with what {@code recast} gives for each instance. */
    public void addCopy(FoldedActor actor, Function<FoldedInstance, @Nullable FoldedInstance> recast) {
        living.addCopy(actor, recast);
    }

    public void fold(Event event) {
        if (event.getSeq() != seq + 1) {
            throw new BrokenHistory("event " + event.getSeq() + " stands where event " + (seq + 1) + " belongs");
        }
        if (ended || started() == (event.getType() == EventType.MatchStarted)) {
            throw new BrokenHistory("event " + event.getSeq() + " lies outside the match's one start and its end");
        }
        if (event.getType() == EventType.ClockAdvanced && event.getCommand() != null) {
            longFrame = longFrameWith(event.getCommand(), event.getTMicros());
        } else if (event.getType() == EventType.Finding) {
            noteUnknownName(event);
        }
        seq = event.getSeq();
        clockMicros = event.getTMicros();
        hash = event.getHash();
        if (event.getCommandSeq() > commandSeq + 1) {
            living.endSyncs();
            gapSeq = recorded() ? event.getSeq() : 0;
        }
        commandSeq = event.getCommandSeq();
        learn(event.getSpellings());
        specs.dropExpired(clockMicros);

        if (event.getType() == EventType.MatchStarted) {
            Command start = ActorFold.part(event.getCommand(), "command");
            Terms terms = ActorFold.part(event.getTerms(), "terms");
            open(new Opening(event.getMatch(), terms, start.getStartedAt(), start.getMeta()));
        } else if (event.getType() == EventType.MatchEnded) {
            ended = true;
        } else if (event.getTerms() != null) {
            Opening start = opening();
            Terms terms = PluginChanges.applied(start.terms(), event.getTerms().getPlugins());
            opening = new Opening(start.match(), terms, start.startedAt(), start.meta());
        } else if (ActorFold.changesActor(event)) {
            ActorFold.fold(event, living);
        }
        ActorFold.endSyncAnsweredBy(event, living);
        if (event.getHeldSpec() != null) {
            specs.put(event.getHeldSpec());
        }
        if (event.getInstance() != null) {
            instances = Math.max(instances, event.getInstance());
        }
    }

    /** Folds the values and draws that have joined an event since it was folded. It must be the last on the actor. */
    public void foldAmended(
            Event event, FoldedActor actor, List<AttributeValue> changes, List<ModifierValue> magnitudes) {
        if (ActorFold.changesActor(event)) {
            ActorFold.stamp(event, actor, living);
            ActorFold.foldValues(changes, magnitudes, actor, living);
        }
    }

    /** The same for a write. */
    public void foldAmended(Event event, FoldedActor actor, Write write) {
        ActorFold.foldWrite(write, event, actor, living);
    }

    /** Folds the notes and debts that have joined an event since it was folded. It must be the last on the actor. */
    public void foldNoted(FoldedActor actor, @Nullable Notes notes, @Nullable List<Debt> debts) {
        if (debts != null) {
            living.setDebts(actor, debts);
            living.size.resized(actor);
        }
        if (notes != null) {
            NotesFold.fold(notes, actor, living);
        }
    }

    /** An event is folded as soon as it is decided, and gets its hash only once it is complete. */
    public void chained(Hash hash) {
        this.hash = hash;
    }

    public boolean started() {
        return opening != null;
    }

    public boolean ended() {
        return ended;
    }

    public long seq() {
        return seq;
    }

    public long clockMicros() {
        return clockMicros;
    }

    public Hash hash() {
        return hash;
    }

    public long commandSeq() {
        return commandSeq;
    }

    public String match() {
        return opening().match();
    }

    public Terms terms() {
        return opening().terms();
    }

    /** Whether the game has the authority, and the ledger records its word. */
    public boolean recorded() {
        return opening != null && opening.terms().getAuthority() == Authority.game;
    }

    /** Empty unless the match is recorded. Do not change them. */
    public Spellings spellings() {
        return spellings;
    }

    /** In a recorded match, the event that followed the last gap; 0 if there was none. */
    public long gapSeq() {
        return gapSeq;
    }

    /** Whether a recorded actor has had no whole {@code sync} since the last gap, and so may be out of date. */
    public boolean isStale(FoldedActor actor) {
        return (actor.notes == null ? 0 : actor.notes.getSyncedGapSeq()) < gapSeq;
    }

    public @Nullable FoldedActor actor(String id) {
        return living.get(id);
    }

    public List<FoldedActor> actors() {
        return living.byId();
    }

    public boolean anyActor(Predicate<FoldedActor> test) {
        return living.any(test);
    }

    public int actorCount() {
        return living.count();
    }

    public int heldSpecCount() {
        return specs.count();
    }

    public MatchHeader header() {
        Opening start = opening();
        return new MatchHeader(
                start.match(),
                start.terms(),
                start.startedAt(),
                start.meta(),
                seq,
                clockMicros,
                hash,
                commandSeq,
                instances,
                ended,
                recorded() ? spellings.all() : null,
                longFrame == null ? null : longFrame.fromMicros(),
                longFrame == null ? null : longFrame.toMicros(),
                List.copyOf(unknownNames),
                gapSeq);
    }

    public Checkpoint checkpoint() {
        return new Checkpoint(
                header(), actors().stream().map(FoldedActor::toState).toList(), specs.all());
    }

    /** Hands over the actors that changed or went since the last call. */
    public void drainActors(Consumer<FoldedActor> changed, Consumer<String> gone) {
        living.drainChanges(changed, gone);
    }

    /** The same for held specs. */
    public void drainSpecs(Consumer<HeldSpec> changed, Consumer<String> gone) {
        specs.drainChanges(changed, gone);
    }

    public long nextInstanceNumber() {
        return instances + 1;
    }

    /** The held spec, if it can still be applied at that time. */
    public @Nullable HeldSpec heldSpec(String id, long nowMicros) {
        return specs.get(id, nowMicros);
    }

    /** The instances on other actors that read this one live, oldest first. */
    public Collection<FoldedInstance> instancesFollowing(FoldedActor source) {
        return living.followers.of(source);
    }

    /** The held specs that read this actor live, by id. */
    public Collection<HeldSpec> specsFollowing(FoldedActor source) {
        return specs.followers.of(source);
    }

    /** The first tick or expiry, if it is due by then. */
    public Schedule.@Nullable Timer firstTimerDueBy(long tMicros) {
        return living.schedule.firstTimerDueBy(tMicros);
    }

    /** The actor that has owed a cost or cooldown for longest, if any does. */
    public Schedule.@Nullable Debtor firstDebtor() {
        return living.schedule.firstDebtor();
    }

    public @Nullable LongFrame longFrame() {
        return longFrame;
    }

    /** The long frame once a command has been handled at that time. A short frame does not displace a long one. */
    public @Nullable LongFrame longFrameWith(Command command, long nowMicros) {
        if (command.getFrame() == null) {
            return longFrame;
        }
        LongFrame reported = LongFrame.reported(Micros.of(command.getFrame()), clockMicros, nowMicros);
        return longFrame != null
                        && longFrame.excusesAt(nowMicros, terms().getToleranceMicros())
                        && longFrame.fromMicros() < reported.fromMicros()
                ? longFrame
                : reported;
    }

    /** Whether {@code unknown-name} was raised for it, in any letter case. */
    public boolean hasFoundUnknown(String name) {
        return unknownNames.contains(name);
    }

    /** What it counts towards the limit on a match's state. */
    public long countedBytes(CompiledRulebook book) {
        // A recorded match must meet its limits at the same command under any rules.
        CompiledRulebook weighedBy = recorded() ? NoRules.BOOK : book;
        return living.size.bytes(weighedBy) + specs.bytes(weighedBy);
    }

    private void learn(@Nullable List<Spelling> names) {
        if (names != null) {
            names.forEach(spellings::add);
        }
    }

    private void noteUnknownName(Event finding) {
        if (FindingKind.UNKNOWN_NAME.text().equals(finding.getKind()) && unknownNames.size() < MOST_UNKNOWN_NAMES) {
            unknownNames.add(ActorFold.part(finding.getDetail(), "detail"));
        }
    }

    private void open(Opening start) {
        opening = start;
        living = new LivingActors(
                start.terms().getTimers() == Driver.ledger,
                SemanticsDifference.OBSERVED_DEATH.isIn(start.terms()) && !recorded(),
                recorded());
    }

    private Opening opening() {
        if (opening == null) {
            throw new IllegalStateException("the match has not started");
        }
        return opening;
    }
}
