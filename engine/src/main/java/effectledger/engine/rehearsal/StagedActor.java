package effectledger.engine.rehearsal;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.effects.SpecCopies;
import effectledger.engine.rules.Attribute;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Effect;
import effectledger.engine.rules.Modifier;
import effectledger.engine.rules.Tags;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.AbilityRule;
import effectledger.schemas.Activation;
import effectledger.schemas.ActorState;
import effectledger.schemas.Application;
import effectledger.schemas.ApplicationNotes;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.ReportedModifier;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A recorded actor in the terms of the rules, and what was lost in putting it so. */
public final class StagedActor {
    public final RecordedActor recorded;

    /** The attributes that a modifier is on which the rules do not have. */
    public final Set<Attribute> foreign = new HashSet<>();
    /** The attributes whose Current may have moved for a reason that the rules cannot see. */
    public final Set<Attribute> doubted = new HashSet<>();

    private final CompiledRulebook book;
    private final Map<String, Integer> looseTags = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> abilities = new TreeSet<>();
    final List<InstanceState> instances = new ArrayList<>();
    /** By position, what the rules give for each attribute from its Base and its modifiers. */
    final float[] ruledBase;

    final float[] ruledCurrent;

    private boolean anyAttributeMayBeForeign;
    private boolean hasUncheckedEffects;
    private boolean hasUncountedEffects;
    private boolean hasUnknownPool;
    private boolean mayHaveMoreTags;

    /**
     * @param isStaged whether an actor is in the same scratch match
     * @param stated an instance whose modifiers the game has just stated, so that they cannot have drifted
     */
    StagedActor(RecordedActor recorded, CompiledRulebook book, Predicate<String> isStaged, @Nullable Long stated) {
        this.recorded = recorded;
        this.book = book;
        ruledBase = new float[book.attributes.inOrder().size()];
        ruledCurrent = new float[ruledBase.length];
        recorded.state.getLooseTags().forEach(tag -> looseTags.put(book.tag(tag.getTag()), tag.getCount()));
        addAbilities(recorded.state.getAbilities());
        addAbilities(recorded.archetypeAbilities());
        for (InstanceState instance : recorded.instances()) {
            Effect effect = recorded.checkedEffect(instance);
            if (effect == null) {
                addUnchecked(instance);
            } else {
                add(instance, effect, isStaged, Objects.equals(stated, instance.getNumber()));
            }
        }
    }

    public float ruledBase(Attribute attribute) {
        return ruledBase[attribute.position];
    }

    public float ruledCurrent(Attribute attribute) {
        return ruledCurrent[attribute.position];
    }

    /** Whether the rules have all that its Current comes from. */
    public boolean explainsCurrent(Attribute attribute) {
        return !anyAttributeMayBeForeign
                && !foreign.contains(attribute)
                && !attribute.rule.getReported()
                && !recorded.isUnknown(attribute);
    }

    /** Whether the game's Current stands for it without being judged. */
    public boolean isLeftToTheGame(Attribute attribute) {
        return recorded.isReported(attribute)
                && (!explainsCurrent(attribute) || (isSuspended(attribute) && !isOverruled(attribute)));
    }

    /** Whether the game's Current was found wrong, and still is. The game may be using that, or the rules'. */
    public boolean isDisputed(Attribute attribute) {
        return isSuspended(attribute)
                && !doubted.contains(attribute)
                && !Closeness.agree(requireNonNull(recorded.reported(attribute)).getCurrent(), ruledCurrent(attribute));
    }

    /** Whether the rules' Current is read in place of the game's. */
    boolean isOverruled(Attribute attribute) {
        return recorded.readsCurrentsAsRuled() && isSuspended(attribute);
    }

    private boolean isSuspended(Attribute attribute) {
        return recorded.suspended.contains(attribute.name)
                && recorded.isReported(attribute)
                && explainsCurrent(attribute);
    }

    public boolean mayBeModified(Attribute attribute) {
        return anyAttributeMayBeForeign
                || foreign.contains(attribute)
                || instances.stream()
                        .flatMap(instance ->
                                book
                                        .effects
                                        .get(instance.getApplication().getSpec().getEffect())
                                        .lasting
                                        .stream())
                        .anyMatch(modifier -> modifier.attribute.equals(attribute));
    }

    public boolean hasUncheckedEffects() {
        return hasUncheckedEffects;
    }

    /** Whether it has effects with tags that {@code countEffects} would not find. */
    boolean hasUncountedEffects() {
        return hasUncountedEffects;
    }

    /** Whether it has an effect whose granted tags neither the rules nor the game have told. */
    public boolean mayHaveMoreTags() {
        return mayHaveMoreTags;
    }

    public boolean hasUnknownPool() {
        return hasUnknownPool;
    }

    ActorState toState(Function<Attribute, AttributeValue> values) {
        ActorState state = new ActorState();
        state.setActor(recorded.id);
        state.setMeta(Map.of());
        List<AttributeValue> attributes = new ArrayList<>(ruledBase.length);
        for (Attribute attribute : book.attributes.inOrder()) {
            if (recorded.has(attribute)) {
                attributes.add(values.apply(attribute));
            }
        }
        state.setAttributes(attributes);
        state.setLooseTags(FoldedActor.counted(looseTags));
        state.setAbilities(List.copyOf(abilities));
        state.setInstances(instances);
        state.setActivations(declaredActivations());
        state.setDebts(recorded.state.getDebts());
        return state;
    }

    private void add(InstanceState instance, Effect effect, Predicate<String> isStaged, boolean stated) {
        InstanceNotes notes = recorded.notesOn(instance, effect);
        ApplicationNotes applied = InstanceNoting.applied(notes);
        Application application = granting(applied.getApplication(), Tags.union(effect.grantTags, grantedBy(instance)));
        Spec spec = application.getSpec();
        boolean sourceLost = spec.getFollowsSource() && !isStaged.test(requireNonNull(spec.getSource()));
        if (sourceLost) {
            application = SpecCopies.withSpec(application, spec);
            application.setFrozen(
                    effect.lasting.stream().map(modifier -> modifier.position).toList());
        }
        InstanceStatus status = FoldedInstance.copyOf(notes.getStatus());
        status.setStacks(instance.getStatus().getStacks());
        status.setInhibited(instance.getStatus().getInhibited());
        instances.add(new InstanceState(
                instance.getNumber(),
                instance.getCreatedSeq(),
                instance.getAppliedSeq(),
                application,
                status,
                applied.getMagnitudes(),
                null));

        hasUnknownPool |= effect.absorbs != null && status.getPool() == null;
        List<ReportedModifier> claimed = InstanceNoting.modifiersOf(instance);
        boolean inputsInDoubt = sourceLost || !applied.getOtherSpecs().isEmpty();
        for (Modifier modifier : effect.lasting) {
            boolean mayDrift = notes.getDoubted() || modifier.isReported() || (inputsInDoubt && modifier.isLive());
            if (mayDrift && !(stated && claimed != null)) {
                doubted.add(modifier.attribute);
            }
        }
        if (claimed != null && !ModifierPairs.pairOff(effect, claimed)) {
            addForeign(new ModifierPairs(effect, claimed).extra);
        }
    }

    private static Application granting(Application application, List<String> tags) {
        if (tags.equals(application.getSpec().getGrantTags())) {
            return application;
        }
        Spec spec = SpecCopies.copy(application.getSpec());
        spec.setGrantTags(tags);
        return SpecCopies.withSpec(application, spec);
    }

    /** All that the rules can make of it is the tags and abilities that it grants. */
    private void addUnchecked(InstanceState instance) {
        Application application = instance.getApplication();
        Effect declared = book.effects.find(application.getSpec().getEffect());
        List<String> granted = Tags.union(declared == null ? List.of() : declared.grantTags, grantedBy(instance));
        hasUncheckedEffects = true;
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
        for (ReportedModifier modifier : modifiers) {
            Attribute attribute = book.attributes.find(modifier.getAttribute());
            if (attribute != null) {
                foreign.add(attribute);
            }
        }
    }

    private List<String> grantedBy(InstanceState instance) {
        return book.tags(instance.getApplication().getSpec().getGrantTags());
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
        List<Activation> activations = new ArrayList<>();
        for (Activation activation : recorded.state.getActivations()) {
            AbilityRule ability = book.abilities.find(activation.getAbility());
            if (ability != null) {
                activations.add(new Activation(ability.getName(), activation.getTMicros()));
            }
        }
        return activations;
    }
}
