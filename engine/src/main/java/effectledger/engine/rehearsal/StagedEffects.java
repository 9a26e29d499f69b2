package effectledger.engine.rehearsal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.ShortLists;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.Activation;
import effectledger.schemas.ActorState;
import effectledger.schemas.Application;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Debt;
import effectledger.schemas.InstanceState;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.TagCount;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * A recorded actor's instances, tags and abilities in the terms of the rules, and what was lost in putting them so. It
 * never changes once it is made.
 */
final class StagedEffects {
    final List<StagedInstance> instances;

    /** The attributes that a modifier is on which the rules do not have. */
    final Set<Attribute> foreign = new HashSet<>();

    boolean anyAttributeMayBeForeign;
    boolean hasUncountedEffects;
    boolean hasUnknownPool;
    boolean mayHaveMoreTags;
    boolean mayDrift;

    private final CompiledRulebook book;
    private final Map<String, Integer> looseTags = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> abilities = new TreeSet<>();

    // What it was made from, beside its instances.
    private final @Nullable String archetype;
    private final List<TagCount> recordedTags;
    private final List<String> recordedAbilities;
    private final List<Activation> activations;
    private final List<Debt> debts;
    private List<InstanceState> unchecked = List.of();

    /**
     * @param isStaged whether an actor is in the same scratch match
     * @param earlier staged instances of the same actor, oldest first, to use again where they still stand
     */
    StagedEffects(
            RecordedActor recorded, CompiledRulebook book, Predicate<String> isStaged, List<StagedInstance> earlier) {
        this.book = book;
        archetype = recorded.state.getArchetype();
        recordedTags = recorded.state.getLooseTags();
        recordedAbilities = recorded.state.getAbilities();
        activations = recorded.state.getActivations();
        debts = recorded.state.getDebts();
        recordedTags.forEach(tag -> looseTags.put(book.tag(tag.getTag()), tag.getCount()));
        addAbilities(recordedAbilities);
        addAbilities(recorded.archetypeAbilities());
        instances = new ArrayList<>(recorded.instances().size());
        int next = 0;
        for (InstanceState instance : recorded.instances()) {
            while (next < earlier.size() && earlier.get(next).state.getNumber() < instance.getNumber()) {
                next++;
            }
            if (next < earlier.size() && earlier.get(next).standsFor(instance, recorded.notes(instance), isStaged)) {
                add(earlier.get(next));
                continue;
            }
            Effect effect = recorded.checkedEffect(instance);
            if (effect == null) {
                addUnchecked(instance);
            } else {
                add(new StagedInstance(recorded, instance, effect, isStaged));
            }
        }
    }

    /** Whether staging that actor's would give these again. */
    boolean standFor(RecordedActor recorded, Predicate<String> isStaged) {
        ActorState state = recorded.state;
        return recorded.instances().size() == instances.size() + unchecked.size()
                && Objects.equals(archetype, state.getArchetype())
                && recordedTags.equals(state.getLooseTags())
                && recordedAbilities.equals(state.getAbilities())
                && activations.equals(state.getActivations())
                && debts.equals(state.getDebts())
                && standForInstancesOf(recorded, isStaged);
    }

    boolean hasUncheckedEffects() {
        return !unchecked.isEmpty();
    }

    ActorState toState(String id, List<AttributeValue> attributes) {
        List<InstanceState> states = new ArrayList<>(instances.size());
        instances.forEach(instance -> states.add(instance.state));
        ActorState state = new ActorState();
        state.setActor(id);
        state.setMeta(Map.of());
        state.setAttributes(attributes);
        state.setLooseTags(FoldedActor.counted(looseTags));
        state.setAbilities(List.copyOf(abilities));
        state.setInstances(states);
        state.setActivations(declaredActivations());
        state.setDebts(debts);
        return state;
    }

    private boolean standForInstancesOf(RecordedActor recorded, Predicate<String> isStaged) {
        int next = 0;
        for (int i = 0; i < recorded.instances().size(); i++) {
            InstanceState instance = recorded.instances().get(i);
            if (next < instances.size()
                    && instances.get(next).standsFor(instance, recorded.notes(instance), isStaged)) {
                next++;
            } else if (i - next == unchecked.size() || !grantAlike(unchecked.get(i - next), instance)) {
                return false;
            }
        }
        return true;
    }

    @SuppressWarnings("ReferenceEquality") // The fold replaces an application, and never changes one.
    private static boolean grantAlike(InstanceState one, InstanceState other) {
        return one.getApplication() == other.getApplication()
                && one.getStatus().getInhibited() == other.getStatus().getInhibited();
    }

    private void add(StagedInstance instance) {
        instances.add(instance);
        hasUnknownPool |=
                instance.effect.absorbs != null && instance.state.getStatus().getPool() == null;
        mayDrift |= !instance.drifting.isEmpty();
        addForeign(instance.extra);
    }

    /** All that the rules can make of it is the tags and abilities that it grants. */
    private void addUnchecked(InstanceState instance) {
        Application application = instance.getApplication();
        Effect declared = book.effects.find(application.getSpec().getEffect());
        List<String> granted = Tags.union(
                declared == null ? List.of() : declared.grantTags,
                book.tags(application.getSpec().getGrantTags()));
        unchecked = ShortLists.plus(unchecked, instance);
        hasUncountedEffects |= declared != null
                || !granted.isEmpty()
                || !requireNonNull(application.getRecorded()).getTags().isEmpty();
        if (instance.getStatus().getInhibited()) {
            return;
        }
        granted.forEach(tag -> looseTags.merge(tag, 1, Integer::sum));
        mayHaveMoreTags |= declared == null
                && granted.isEmpty()
                && !requireNonNull(application.getRecorded()).getGrantsNoTags();
        if (declared != null) {
            addAbilities(declared.rule.getGrantAbilities());
            hasUnknownPool |= declared.absorbs != null;
        }
        List<ReportedModifier> claimed = InstanceNoting.modifiersOf(instance);
        anyAttributeMayBeForeign |= claimed == null && application.getPeriodMicros() == null;
        addForeign(requireNonNullElse(claimed, List.of()));
    }

    private void addForeign(List<ReportedModifier> modifiers) {
        for (int i = 0; i < modifiers.size(); i++) {
            Attribute attribute = book.attributes.find(modifiers.get(i).getAttribute());
            if (attribute != null) {
                foreign.add(attribute);
            }
        }
    }

    private void addAbilities(List<String> names) {
        for (String name : names) {
            AbilityRule ability = book.abilities.find(name);
            if (ability != null) {
                abilities.add(ability.getName());
            }
        }
    }

    private List<Activation> declaredActivations() {
        List<Activation> declared = new ArrayList<>();
        for (Activation activation : activations) {
            AbilityRule ability = book.abilities.find(activation.getAbility());
            if (ability != null) {
                declared.add(new Activation(ability.getName(), activation.getTMicros()));
            }
        }
        return declared;
    }
}
