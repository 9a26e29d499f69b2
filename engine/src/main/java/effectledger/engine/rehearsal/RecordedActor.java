package effectledger.engine.rehearsal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.FoldedMatch;
import effectledger.schemas.ActorNotes;
import effectledger.schemas.ActorState;
import effectledger.schemas.ArchetypeRule;
import effectledger.schemas.AssumedBase;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Debt;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.PastSource;
import effectledger.schemas.ReportedModifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A copy of one actor of a recorded match at one moment, with the notes that checking keeps on it. The notes are a
 * draft: changing them here changes no state.
 */
public final class RecordedActor {
    private static final ActorNotes NO_NOTES =
            new ActorNotes(List.of(), List.of(), List.of(), List.of(), 0L, 0L, null, false);
    /** An ability has one cost and one cooldown, and few commit in one frame. */
    private static final int MOST_PREPAID = 16;

    /** The values that the game reported, by position, and the Bases that were assumed. */
    static final class Values {
        private final @Nullable AttributeValue[] reported;
        private final List<AssumedBase> assumed;

        private Values(@Nullable AttributeValue[] reported, List<AssumedBase> assumed) {
            this.reported = reported;
            this.assumed = assumed;
        }

        /** To the bit, which a record's own {@code equals} is not. */
        boolean areThoseOf(RecordedActor actor) {
            boolean same = assumed.size() == actor.assumed.size();
            for (int i = 0; same && i < assumed.size(); i++) {
                AssumedBase other = actor.assumed.get(assumed.get(i).getAttribute());
                same = other != null
                        && Objects.equals(other.getBase(), assumed.get(i).getBase());
            }
            for (int i = 0; same && i < reported.length; i++) {
                same = isSame(reported[i], actor.values[i]);
            }
            return same;
        }

        private static boolean isSame(@Nullable AttributeValue one, @Nullable AttributeValue other) {
            if (one == null || other == null) {
                return one == null && other == null;
            }
            return SettledActor.isSame(one.getBase(), other.getBase())
                    && SettledActor.isSame(one.getCurrent(), other.getCurrent());
        }
    }

    public final String id;
    public final ActorState state;

    /** The attributes whose Current is not judged until it has agreed once. */
    public final SortedSet<String> suspended = new TreeSet<>();
    /** The same, for what {@code observe} claims. */
    public final SortedSet<String> misobserved = new TreeSet<>();
    /** By attribute, the Bases that the game has not reported since the rules moved them. */
    public final SortedMap<String, AssumedBase> assumed = new TreeMap<>();

    public final NotesByInstance instanceNotes;

    private final CompiledRulebook book;
    private final @Nullable AttributeValue[] values;
    private final @Nullable ArchetypeRule archetype;
    private final List<String> prepaid;
    private final boolean copiedStale;
    private List<InstanceState> instances;
    private List<Debt> debts;
    private boolean stale;
    private boolean onlyASource;
    private boolean currentsAsRuled;
    private boolean saidToHaveNoAbilities;
    private long prepaidAtMicros;
    private long syncedGapSeq;
    private @Nullable Long unknownUntilMicros;

    public RecordedActor(FoldedActor actor, FoldedMatch match, CompiledRulebook book) {
        this(actor.toState(), match.isStale(actor), book);
    }

    private RecordedActor(ActorState state, boolean stale, CompiledRulebook book) {
        this.book = book;
        this.state = state;
        this.stale = stale;
        id = state.getActor();
        copiedStale = stale;
        instances = state.getInstances();
        archetype = state.getArchetype() == null ? null : book.archetypes.find(state.getArchetype());
        values = new AttributeValue[book.attributes.inOrder().size()];
        for (AttributeValue value : state.getAttributes()) {
            Attribute attribute = book.attributes.find(value.getAttribute());
            if (attribute != null) {
                values[attribute.position] = value;
            }
        }
        debts = state.getDebts();
        ActorNotes notes = requireNonNullElse(state.getNotes(), NO_NOTES);
        suspended.addAll(notes.getSuspended());
        misobserved.addAll(notes.getMisobserved());
        notes.getAssumed().forEach(base -> assumed.put(base.getAttribute(), base));
        prepaid = new ArrayList<>(notes.getPrepaid());
        prepaidAtMicros = notes.getPrepaidAtMicros();
        syncedGapSeq = notes.getSyncedGapSeq();
        unknownUntilMicros = notes.getUnknownUntilMicros();
        saidToHaveNoAbilities = notes.getSaidToHaveNoAbilities();
        instanceNotes = new NotesByInstance(instances.size());
        for (InstanceState instance : instances) {
            if (instance.getNotes() != null) {
                instanceNotes.put(instance.getNotes());
            }
        }
    }

    /** Only the part of an actor that can reach others. It must not be stale. */
    static RecordedActor asASource(FoldedActor actor, CompiledRulebook book) {
        List<AttributeValue> values = actor.attributes();
        values.removeIf(value -> !reachesOthers(value.getAttribute(), book));
        RecordedActor part =
                new RecordedActor(actor.toState(values, instance -> mayReachOthers(instance, book)), false, book);
        part.onlyASource = true;
        return part;
    }

    /** The game may have put a modifier on it that the rules lack, and of an unchecked one nothing is sure. */
    private static boolean mayReachOthers(FoldedInstance instance, CompiledRulebook book) {
        Effect effect = book.effects.find(instance.effect());
        if (effect == null || effect.rule.getReported()) {
            return true;
        }
        boolean reaches = false;
        for (int i = 0; i < effect.lasting.size(); i++) {
            reaches |= effect.lasting.get(i).attribute.reachesOthers();
        }
        List<ReportedModifier> said =
                requireNonNull(instance.application().getRecorded()).getModifiers();
        for (int i = 0; said != null && i < said.size(); i++) {
            reaches |= reachesOthers(said.get(i).getAttribute(), book);
        }
        return reaches;
    }

    private static boolean reachesOthers(String name, CompiledRulebook book) {
        Attribute attribute = book.attributes.find(name);
        return attribute != null && attribute.reachesOthers();
    }

    /** Another as this one was when it was made. */
    public RecordedActor copy() {
        return new RecordedActor(state, copiedStale, book);
    }

    /** A fresh copy, as if those instances had ended unsaid. The Currents that they were on are then out of date. */
    public RecordedActor without(Predicate<InstanceState> ended) {
        RecordedActor copy = copy();
        copy.instances = state.getInstances().stream().filter(ended.negate()).toList();
        for (InstanceState instance :
                state.getInstances().stream().filter(ended).toList()) {
            copy.instanceNotes.remove(instance.getNumber());
            for (Attribute attribute : book.attributes.inOrder()) {
                if (copy.isReported(attribute) && mayModify(instance, attribute)) {
                    copy.assumed.put(attribute.name, new AssumedBase(attribute.name, copy.base(attribute)));
                }
            }
        }
        return copy;
    }

    /** Has its suspended Currents read as the rules give them, as if only the game's report of them had been wrong. */
    public void readCurrentsAsRuled() {
        currentsAsRuled = true;
    }

    boolean readsCurrentsAsRuled() {
        return currentsAsRuled;
    }

    /** Whether the attribute is under an instance that may have ended unsaid. */
    public boolean isUnderAnOverdueInstance(Attribute attribute) {
        return instances.stream()
                .anyMatch(instance -> instance.getNotes() != null
                        && instance.getNotes().getStatus().getOverdue()
                        && mayModify(instance, attribute));
    }

    private boolean mayModify(InstanceState instance, Attribute attribute) {
        Effect effect = checkedEffect(instance);
        List<ReportedModifier> said = InstanceNoting.modifiersOf(instance);
        if (effect != null) {
            return effect.modifies(attribute);
        }
        AttributeValue value = reported(attribute);
        return said == null
                ? value != null && value.getCurrent() != value.getBase()
                : said.stream().anyMatch(modifier -> modifier.getAttribute().equalsIgnoreCase(attribute.name));
    }

    /** Its own notes as they now stand; null if they are still those that it was copied with. */
    public @Nullable ActorNotes changedNotes() {
        ActorNotes notes = new ActorNotes(
                List.copyOf(suspended),
                List.copyOf(misobserved),
                List.copyOf(assumed.values()),
                List.copyOf(prepaid),
                prepaid.isEmpty() ? 0 : prepaidAtMicros,
                syncedGapSeq,
                unknownUntilMicros,
                saidToHaveNoAbilities);
        return notes.equals(requireNonNullElse(state.getNotes(), NO_NOTES)) ? null : notes;
    }

    /** Whether there was a gap since its last {@code sync}. */
    public boolean stale() {
        return stale;
    }

    /** The game has said all that it is, so nothing that was in doubt still is. */
    public void beginAfresh(long gapSeq) {
        suspended.clear();
        misobserved.clear();
        assumed.clear();
        prepaid.clear();
        syncedGapSeq = gapSeq;
        stale = false;
    }

    /** Leaves it unchecked until the last part of its {@code sync}. */
    public void awaitTheRest() {
        syncedGapSeq = -1;
        stale = true;
    }

    public void forgetUntil(long tMicros) {
        unknownUntilMicros = Math.max(tMicros, requireNonNullElse(unknownUntilMicros, tMicros));
    }

    /** Whether the record holds all that happened to it from that time on. */
    public boolean isKnownSince(long tMicros) {
        return unknownUntilMicros == null || unknownUntilMicros < tMicros;
    }

    /** The game has listed its abilities. The state cannot tell an empty list from none. */
    public void noteAbilitiesListed() {
        saidToHaveNoAbilities = state.getAbilities().isEmpty();
    }

    /** Whether the game or its archetype says which abilities it has. */
    public boolean hasKnownAbilities() {
        return saidToHaveNoAbilities
                || !state.getAbilities().isEmpty()
                || !archetypeAbilities().isEmpty();
    }

    public List<PastSource> past() {
        return state.getPast();
    }

    public List<Debt> debts() {
        return debts;
    }

    public void owe(List<Debt> all) {
        debts = all;
    }

    /** Notes a cost or a cooldown that an activation at the same instant may claim. */
    public void prepay(String effect, long nowMicros) {
        if (prepaidAtMicros != nowMicros || prepaid.size() == MOST_PREPAID) {
            prepaid.clear();
        }
        prepaidAtMicros = nowMicros;
        prepaid.add(effect);
    }

    public boolean takePrepaid(String effect, long nowMicros) {
        return prepaidAtMicros == nowMicros && prepaid.remove(effect);
    }

    /** Oldest first. */
    public List<InstanceState> instances() {
        return instances;
    }

    /** Has it stand under the effects of another moment. */
    public void takeInstancesOf(RecordedActor other) {
        instances = other.instances;
        instanceNotes.replaceWith(other.instanceNotes);
    }

    public @Nullable InstanceState instance(long number) {
        for (InstanceState instance : instances) {
            if (instance.getNumber() == number) {
                return instance;
            }
        }
        return null;
    }

    /** The instance's effect, if the rules declare it and let it be checked. */
    public @Nullable Effect checkedEffect(InstanceState instance) {
        Effect effect = book.effects.find(instance.getApplication().getSpec().getEffect());
        return effect == null || effect.rule.getReported() ? null : effect;
    }

    /** The notes on an instance of a checked effect. If it has none, what can be told from the record alone. */
    public InstanceNotes notesOn(InstanceState instance, Effect effect) {
        InstanceNotes notes = instanceNotes.get(instance.getNumber());
        return notes != null ? notes : InstanceNoting.fromRecord(instance, effect);
    }

    @Nullable
    InstanceNotes notes(InstanceState instance) {
        return instanceNotes.get(instance.getNumber());
    }

    boolean isOnlyASource() {
        return onlyASource;
    }

    /** What it says of its values at this moment. */
    Values values() {
        return new Values(values, List.copyOf(assumed.values()));
    }

    /** What the game last said of it; null if it never did. */
    public @Nullable AttributeValue reported(Attribute attribute) {
        return values[attribute.position];
    }

    /** Whether its values are the game's word, rather than what the rules assume. */
    public boolean isReported(Attribute attribute) {
        return reported(attribute) != null && !assumed.containsKey(attribute.name);
    }

    /** Whether the game has changed its Base without saying to what, and the rules cannot tell. */
    public boolean isUnknown(Attribute attribute) {
        AssumedBase base = assumed.get(attribute.name);
        return base != null && base.getBase() == null;
    }

    public boolean has(Attribute attribute) {
        return reported(attribute) != null
                || ((!onlyASource || attribute.reachesOthers()) && attribute.isIn(archetype));
    }

    /** The Base that the rules assume, or else the game's, or else the declared one. */
    public float base(Attribute attribute) {
        AssumedBase base = assumed.get(attribute.name);
        if (base != null && base.getBase() != null) {
            return base.getBase();
        }
        AttributeValue value = reported(attribute);
        return value != null ? value.getBase() : attribute.startingBase(archetype);
    }

    List<String> archetypeAbilities() {
        return archetype == null ? List.of() : archetype.getAbilities();
    }
}
