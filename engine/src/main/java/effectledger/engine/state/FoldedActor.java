package effectledger.engine.state;

import effectledger.engine.BrokenHistory;
import effectledger.engine.Conventions;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Tags;
import effectledger.schemas.Activation;
import effectledger.schemas.ActorNotes;
import effectledger.schemas.ActorState;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.Debt;
import effectledger.schemas.InstanceState;
import effectledger.schemas.LastHit;
import effectledger.schemas.OpenSync;
import effectledger.schemas.PastSource;
import effectledger.schemas.TagCount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A living actor, which only the fold changes. What it shares with its public view, {@code Actor}, is documented there.
 */
public final class FoldedActor implements Serial {
    /** Kept for the face, so that it hands out one object for this actor. No rule reads it. */
    public @Nullable Object view;

    /** Only in a scratch match: the attributes whose Current the rules take as it stands, and do not work out. */
    private Set<Attribute> givenCurrents = Set.of();

    private final int serial;
    private final String id;
    private @Nullable String player;
    private boolean erased;
    private @Nullable String archetype;
    private Map<String, String> meta;

    AttributeSlots slots;
    private float[] base;
    private float[] current;
    final NavigableMap<String, Integer> looseTags = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    public final InstanceList instances;
    final NavigableMap<String, Long> activations = new TreeMap<>();
    List<String> abilities;
    List<Debt> debts;

    @Nullable
    ActorNotes notes;

    List<PastSource> past;

    @Nullable
    OpenSync openSync;

    long seq;
    long tMicros;
    int ticks;
    int draws;
    final InstantHits hits;

    /** Whether {@link LivingActors} already counts it as changed. */
    boolean unsaved;
    /** What {@link MatchSize} last counted for it, and whether that is out of date. */
    int countedBytes;

    boolean resized;

    private int identityBytes;

    // Two caches, which are no part of the state.
    private @Nullable List<TagCount> tags;
    private @Nullable List<String> heldTags;

    /** @param slots those of the state's attributes, in its order */
    FoldedActor(ActorState state, AttributeSlots slots, int serial) {
        this.serial = serial;
        this.slots = slots;
        id = state.getActor();
        player = state.getPlayer();
        erased = state.getErased();
        archetype = state.getArchetype();
        meta = state.getMeta();
        identityBytes = identityBytes(player, archetype, meta);
        openSync = state.getOpenSync();
        base = new float[slots.names.size()];
        current = new float[base.length];
        abilities = state.getAbilities();
        debts = state.getDebts();
        notes = state.getNotes();
        past = state.getPast();
        seq = state.getSeq();
        tMicros = state.getTMicros();
        ticks = state.getTicks();
        draws = state.getDraws();
        hits = new InstantHits(state.getLastHits());
        List<AttributeValue> values = state.getAttributes();
        for (int slot = 0; slot < base.length; slot++) {
            base[slot] = values.get(slot).getBase();
            current[slot] = values.get(slot).getCurrent();
        }
        state.getLooseTags().forEach(this::set);
        instances = new InstanceList(state.getInstances().size());
        state.getInstances().forEach(instance -> instances.append(FoldedInstance.restore(this, instance)));
        state.getActivations().forEach(last -> activations.put(last.getAbility(), last.getTMicros()));
    }

    /** A copy of one in a scratch match, which has had no event yet. */
    FoldedActor(FoldedActor original, Function<FoldedInstance, @Nullable FoldedInstance> recast, int serial) {
        this.serial = serial;
        id = original.id;
        meta = original.meta;
        identityBytes = original.identityBytes;
        slots = original.slots;
        base = original.base.clone();
        current = original.current.clone();
        givenCurrents = original.givenCurrents;
        abilities = original.abilities;
        debts = original.debts;
        past = original.past;
        hits = new InstantHits(List.of());
        looseTags.putAll(original.looseTags);
        activations.putAll(original.activations);
        instances = new InstanceList(original.instances.size() + 1);
        for (int i = 0; i < original.instances.size(); i++) {
            FoldedInstance instance = recast.apply(original.instances.get(i));
            if (instance != null) {
                instances.append(instance.copyFor(this));
            }
        }
    }

    public String id() {
        return id;
    }

    /** Not the hash of its id, since a game could choose ids that collide. */
    @Override
    public int serial() {
        return serial;
    }

    public @Nullable String player() {
        return player;
    }

    public boolean erased() {
        return erased;
    }

    public @Nullable String archetype() {
        return archetype;
    }

    public Map<String, String> meta() {
        return meta;
    }

    public long seq() {
        return seq;
    }

    public long tMicros() {
        return tMicros;
    }

    public boolean has(String attribute) {
        return slots.slot(attribute) != AttributeSlots.ABSENT;
    }

    public float base(String attribute) {
        return valueAt(base, slots.slot(attribute));
    }

    public float current(String attribute) {
        return valueAt(current, slots.slot(attribute));
    }

    public List<AttributeValue> attributes() {
        List<AttributeValue> values = new ArrayList<>(base.length);
        for (int slot = 0; slot < base.length; slot++) {
            values.add(new AttributeValue(slots.names.get(slot), base[slot], current[slot]));
        }
        return values;
    }

    public @Nullable FoldedInstance instance(long number) {
        return instances.numbered(number);
    }

    /** The oldest instance that the game knows by that handle. */
    public @Nullable FoldedInstance instanceWithHandle(String handle) {
        for (int i = 0; i < instances.size(); i++) {
            if (handle.equals(instances.get(i).handle())) {
                return instances.get(i);
            }
        }
        return null;
    }

    public int attributeCount() {
        return base.length;
    }

    public Set<String> looseTags() {
        return Collections.unmodifiableSet(looseTags.keySet());
    }

    /** The {@code sync} that it is in the middle of. */
    public @Nullable OpenSync openSync() {
        return openSync;
    }

    public static int identityBytes(@Nullable String player, @Nullable String archetype, Map<String, String> meta) {
        return StoredSizes.text(player)
                + StoredSizes.text(archetype)
                + StoredSizes.texts(meta.keySet())
                + StoredSizes.texts(meta.values());
    }

    /** What it would grow by if a {@code sync} gave it that player, archetype and {@code meta}. */
    public int identityGrowthBytes(Command sync) {
        return identityBytes(
                        sync.getPlayer() == null ? player : sync.getPlayer(),
                        sync.getArchetype() == null ? archetype : sync.getArchetype(),
                        metaWith(sync))
                - identityBytes;
    }

    public List<TagCount> tags() {
        if (tags == null) {
            tags = counted(tagCounts(Set.of()));
        }
        return tags;
    }

    public int tagCount(String tag) {
        return tags().stream()
                .filter(held -> Tags.implies(held.getTag(), tag))
                .mapToInt(TagCount::getCount)
                .sum();
    }

    public int weightBytes() {
        int bytes = bytesWithoutInstances();
        for (FoldedInstance instance : instances) {
            bytes += instance.bytes();
        }
        return bytes;
    }

    public int bytesWithoutInstances() {
        int bytes = StoredSizes.FIXED
                + StoredSizes.text(id)
                + identityBytes
                + slots.bytes
                + StoredSizes.numbered(looseTags.keySet())
                + StoredSizes.texts(abilities)
                + StoredSizes.numbered(activations.keySet());
        for (int i = 0; i < debts.size(); i++) {
            Debt debt = debts.get(i);
            bytes += StoredSizes.numbered(List.of(debt.getAbility(), debt.getEffect()));
        }
        return bytes;
    }

    public ActorState toState() {
        return toState(attributes(), instance -> true);
    }

    /** The same with these values, and with only some of its instances. */
    public ActorState toState(List<AttributeValue> values, Predicate<FoldedInstance> kept) {
        List<Activation> lastActivations = new ArrayList<>();
        activations.forEach((ability, time) -> lastActivations.add(new Activation(ability, time)));
        List<InstanceState> instanceStates = new ArrayList<>(instances.size());
        for (int i = 0; i < instances.size(); i++) {
            if (kept.test(instances.get(i))) {
                instanceStates.add(instances.get(i).toState());
            }
        }
        return new ActorState(
                id,
                player,
                archetype,
                meta,
                values,
                counted(looseTags),
                abilities,
                instanceStates,
                lastActivations,
                debts,
                seq,
                tMicros,
                ticks,
                draws,
                openSync,
                hits.all(),
                notes,
                past,
                erased);
    }

    public boolean has(Attribute attribute) {
        return slots.slot(attribute) != AttributeSlots.ABSENT;
    }

    public float base(Attribute attribute) {
        return valueAt(base, slots.slot(attribute));
    }

    public float current(Attribute attribute) {
        return valueAt(current, slots.slot(attribute));
    }

    public List<String> abilities() {
        return abilities;
    }

    public Set<Attribute> givenCurrents() {
        return givenCurrents;
    }

    /** In a checked match, whether any Current is not being judged until it has agreed once. */
    public boolean hasSuspendedCurrents() {
        return notes != null && !notes.getSuspended().isEmpty();
    }

    public boolean isGiven(Attribute attribute) {
        return !givenCurrents.isEmpty() && givenCurrents.contains(attribute);
    }

    /** For a scratch match, in which checking has the rules go on from the game's values. */
    public void giveCurrents(Set<Attribute> attributes) {
        givenCurrents = attributes;
    }

    public List<Debt> debts() {
        return debts;
    }

    /** How often it holds exactly that loose tag, in any letter case. */
    public int looseTagCount(String tag) {
        return looseTags.getOrDefault(tag, 0);
    }

    /** When it last activated the ability, if ever. */
    public @Nullable Long activatedAtMicros(String ability) {
        return activations.get(ability);
    }

    /** What its attributes' names and values take when stored. */
    public int attributeBytes() {
        return slots.bytes;
    }

    public List<String> heldTags() {
        if (heldTags == null) {
            List<String> sorted = looseTags.isEmpty() ? List.of() : new ArrayList<>(looseTags.keySet());
            for (int i = 0; i < instances.size(); i++) {
                FoldedInstance instance = instances.get(i);
                if (instance.grantsTags() && !instance.inhibited()) {
                    sorted = withTags(sorted, instance.spec().getGrantTags());
                }
            }
            heldTags = List.copyOf(sorted);
        }
        return heldTags;
    }

    public List<String> heldTagsWithout(Set<Long> absentInstances) {
        return List.copyOf(tagCounts(absentInstances).keySet());
    }

    public int ticksAt(long nowMicros) {
        return tMicros == nowMicros ? ticks : 0;
    }

    public int drawsAt(long nowMicros) {
        return tMicros == nowMicros ? draws : 0;
    }

    /** The last hit on the attribute, if it came at this very time. */
    public @Nullable LastHit lastHitAt(long nowMicros, Attribute attribute) {
        return tMicros == nowMicros ? hits.on(attribute.name) : null;
    }

    /** Takes what a {@code sync} says of who it is. */
    void identify(Command sync, @Nullable String syncedArchetype) {
        if (Conventions.hasPlayer(sync)) {
            player = sync.getPlayer();
            erased = player == null;
        }
        archetype = syncedArchetype == null ? archetype : syncedArchetype;
        meta = metaWith(sync);
        identityBytes = identityBytes(player, archetype, meta);
    }

    private Map<String, String> metaWith(Command sync) {
        Map<String, String> merged = new TreeMap<>(meta);
        merged.putAll(sync.getMeta());
        return merged;
    }

    /** Makes room for the attributes that it lacks, and says whether there were any. */
    boolean gain(List<AttributeValue> values) {
        int known = 0;
        while (known < values.size() && has(values.get(known).getAttribute())) {
            known++;
        }
        if (known == values.size()) {
            return false;
        }
        Set<String> names = new LinkedHashSet<>(slots.names);
        names.addAll(AttributeSlots.namesOf(values));
        slots = new AttributeSlots(List.copyOf(names));
        base = Arrays.copyOf(base, names.size());
        current = Arrays.copyOf(current, names.size());
        return true;
    }

    void set(AttributeValue value) {
        int slot = slots.slot(value.getAttribute());
        if (slot == AttributeSlots.ABSENT) {
            throw new BrokenHistory("actor " + id + " has no attribute " + value.getAttribute());
        }
        base[slot] = value.getBase();
        current[slot] = value.getCurrent();
    }

    void set(TagCount loose) {
        if (loose.getCount() > 0) {
            looseTags.put(loose.getTag(), loose.getCount());
        } else {
            looseTags.remove(loose.getTag());
        }
        tagsChanged();
    }

    void tagsChanged() {
        tags = null;
        heldTags = null;
    }

    private static float valueAt(float[] values, int slot) {
        return slot == AttributeSlots.ABSENT ? 0 : values[slot];
    }

    /** A tag keeps the spelling that it first had, as in {@link #tagCounts}. */
    private static List<String> withTags(List<String> sorted, List<String> more) {
        List<String> all = sorted;
        for (int i = 0; i < more.size(); i++) {
            int place = -1 - Collections.binarySearch(all, more.get(i), String.CASE_INSENSITIVE_ORDER);
            if (place == all.size()) {
                all = ShortLists.plus(all, more.get(i));
            } else if (place >= 0) {
                all = all instanceof ArrayList ? all : new ArrayList<>(all);
                all.add(place, more.get(i));
            }
        }
        return all;
    }

    private Map<String, Integer> tagCounts(Set<Long> absentInstances) {
        Map<String, Integer> counts = new TreeMap<>(looseTags);
        for (FoldedInstance instance : instances) {
            if (instance.grantsTags() && !instance.inhibited() && !absentInstances.contains(instance.number())) {
                for (String tag : instance.spec().getGrantTags()) {
                    counts.merge(tag, 1, Integer::sum);
                }
            }
        }
        return counts;
    }

    public static List<TagCount> counted(Map<String, Integer> counts) {
        List<TagCount> tags = new ArrayList<>(counts.size());
        counts.forEach((tag, count) -> tags.add(new TagCount(tag, count)));
        return tags;
    }
}
