package effectledger.engine.state;

import effectledger.engine.BrokenHistory;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.Tags;
import effectledger.schemas.Activation;
import effectledger.schemas.ActorState;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Debt;
import effectledger.schemas.InstanceState;
import effectledger.schemas.LastHit;
import effectledger.schemas.TagCount;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * A living actor, which only the fold changes. What it shares with its public view, {@code Actor}, is documented there.
 */
public final class FoldedActor {
    /** Kept for the face, so that it hands out one object for this actor. No rule reads it. */
    public @Nullable Object view;

    private final String id;
    private final @Nullable String player;
    private final @Nullable String archetype;
    private final Map<String, String> meta;

    final AttributeSlots slots;
    final float[] base;
    final float[] current;
    final NavigableMap<String, Integer> looseTags = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    public final InstanceList instances = new InstanceList();
    final NavigableMap<String, Long> activations = new TreeMap<>();
    List<String> abilities;
    List<Debt> debts;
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

    private final int spawnBytes;

    // Two caches, which are no part of the state.
    private @Nullable List<TagCount> tags;
    private @Nullable List<String> heldTags;

    FoldedActor(ActorState state, AttributeSlots slots) {
        this.slots = slots;
        id = state.getActor();
        player = state.getPlayer();
        archetype = state.getArchetype();
        meta = state.getMeta();
        spawnBytes = StoredSizes.FIXED
                + StoredSizes.text(id)
                + StoredSizes.text(player)
                + StoredSizes.text(archetype)
                + StoredSizes.texts(meta.keySet())
                + StoredSizes.texts(meta.values())
                + slots.bytes;
        base = new float[slots.names.size()];
        current = new float[base.length];
        abilities = state.getAbilities();
        debts = state.getDebts();
        seq = state.getSeq();
        tMicros = state.getTMicros();
        ticks = state.getTicks();
        draws = state.getDraws();
        hits = new InstantHits(state.getLastHits());
        state.getAttributes().forEach(this::set);
        state.getLooseTags().forEach(this::set);
        state.getInstances().forEach(instance -> instances.append(FoldedInstance.restore(this, instance)));
        state.getActivations().forEach(last -> activations.put(last.getAbility(), last.getTMicros()));
    }

    public String id() {
        return id;
    }

    public @Nullable String player() {
        return player;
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
        int bytes = spawnBytes
                + StoredSizes.numbered(looseTags.keySet())
                + StoredSizes.texts(abilities)
                + StoredSizes.numbered(activations.keySet());
        for (Debt debt : debts) {
            bytes += StoredSizes.numbered(List.of(debt.getAbility(), debt.getEffect()));
        }
        return bytes;
    }

    public ActorState toState() {
        List<Activation> lastActivations = new ArrayList<>();
        activations.forEach((ability, time) -> lastActivations.add(new Activation(ability, time)));
        List<InstanceState> instanceStates = new ArrayList<>(instances.size());
        instances.forEach(instance -> instanceStates.add(instance.toState()));
        return new ActorState(
                id,
                player,
                archetype,
                meta,
                attributes(),
                counted(looseTags),
                abilities,
                instanceStates,
                lastActivations,
                debts,
                seq,
                tMicros,
                ticks,
                draws,
                null,
                null,
                hits.all());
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
            List<TagCount> counts = tags();
            String[] names = new String[counts.size()];
            Arrays.setAll(names, position -> counts.get(position).getTag());
            heldTags = List.of(names);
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
