package effectledger.engine.recording;

import static java.util.Objects.requireNonNullElse;

import effectledger.engine.effects.LooseTagChanges;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.OpenSync;
import effectledger.schemas.ReportedEffect;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/**
 * What one {@code sync} does to an actor's lists, in either kind of match. The first part to give a list replaces it,
 * and later parts add to it. Instances go only with the last part, so that one which is listed late does not flicker.
 */
public final class SyncPart {
    private final Command command;
    private final @Nullable FoldedActor actor;
    private final OpenSync before;
    private final Map<String, FoldedInstance> kept = new HashMap<>();
    private final List<FoldedInstance> gone = new ArrayList<>();
    private final List<Long> unlisted = new ArrayList<>();

    /** @param actor null if the sync is to spawn it */
    public SyncPart(Command command, @Nullable FoldedActor actor) {
        this.command = command;
        this.actor = actor;
        before = actor == null || actor.openSync() == null ? new OpenSync(false, false, null) : actor.openSync();
        if (actor != null && listsEffects()) {
            sort(actor.instances);
        }
    }

    /** Whether this part or an earlier one says which effects the actor has. */
    public boolean listsEffects() {
        return command.getEffects() != null || before.getUnlisted() != null;
    }

    public List<ReportedEffect> effects() {
        return requireNonNullElse(command.getEffects(), List.of());
    }

    /** The live instance that an item is about, if any. */
    public @Nullable FoldedInstance instanceOf(ReportedEffect listed) {
        return kept.get(listed.getHandle());
    }

    /** The instances to remove, oldest first. */
    public List<FoldedInstance> gone() {
        return gone;
    }

    /**
     * Gives the sync's first event the actor's tags and abilities, and what the next part continues.
     *
     * @param abilities those that this part lists, as they are to be spelled
     * @return the bytes that the event adds to the actor, apart from attributes
     */
    public int putOn(Event lead, UnaryOperator<String> tagSpelling, List<String> abilities) {
        boolean listsTags = command.getNoTags() || !command.getTags().isEmpty();
        boolean listsAbilities =
                command.getNoAbilities() || !command.getAbilities().isEmpty();
        int bytes = (actor == null ? StoredSizes.FIXED : 0) + identityBytes();
        if (listsTags) {
            LooseTagChanges tags = new LooseTagChanges(actor, tagSpelling);
            lead.setLooseTags((before.getTags() ? tags : tags.clear())
                    .add(command.getTags())
                    .counts());
            bytes += tags.growthBytes();
        }
        if (listsAbilities) {
            List<String> had = actor == null ? List.of() : actor.abilities();
            Set<String> owned = new TreeSet<>(before.getAbilities() ? had : List.of());
            owned.addAll(abilities);
            lead.setAbilities(List.copyOf(owned));
            bytes += StoredSizes.texts(owned) - StoredSizes.texts(had);
        }
        if (actor != null && !actor.debts().isEmpty()) {
            lead.setDebts(List.of());
        }
        if (command.getMore()) {
            lead.setOpenSync(new OpenSync(
                    before.getTags() || listsTags,
                    before.getAbilities() || listsAbilities,
                    listsEffects() ? unlisted : null));
        }
        return bytes;
    }

    private void sort(List<FoldedInstance> instances) {
        Map<String, String> effectsByHandle = new HashMap<>();
        effects().forEach(listed -> effectsByHandle.put(listed.getHandle(), listed.getEffect()));
        Set<Long> inDoubt = before.getUnlisted() == null ? null : new HashSet<>(before.getUnlisted());
        for (FoldedInstance instance : instances) {
            String handle = instance.application().getHandle();
            String effect = effectsByHandle.get(handle);
            if (effect != null) {
                if (!effect.equalsIgnoreCase(instance.effect()) || kept.putIfAbsent(handle, instance) != null) {
                    gone.add(instance);
                }
            } else if (inDoubt == null || inDoubt.contains(instance.number())) {
                if (command.getMore()) {
                    unlisted.add(instance.number());
                } else {
                    gone.add(instance);
                }
            }
        }
    }

    private int identityBytes() {
        return actor == null
                ? FoldedActor.identityBytes(command.getPlayer(), command.getArchetype(), command.getMeta())
                : actor.identityGrowthBytes(command);
    }
}
