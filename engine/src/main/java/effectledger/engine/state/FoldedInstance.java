package effectledger.engine.state;

import effectledger.engine.BrokenHistory;
import effectledger.engine.Limits;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Effect;
import effectledger.schemas.Application;
import effectledger.schemas.ApplicationNotes;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.ModifierValue;
import effectledger.schemas.Spec;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A lasting effect on an actor, which only the fold changes. What it shares with its public view, {@code Instance}, is
 * documented there.
 */
public final class FoldedInstance implements Serial {
    private static final float[] NO_MAGNITUDES = {};
    private static final int MOST_MODIFIERS = Limits.EVENT_BYTES / StoredSizes.MODIFIER_VALUE;
    /** Kept for the face, so that it hands out one object for this instance. No rule reads it. */
    public @Nullable Object view;

    public final FoldedActor owner;
    private final long number;
    private final long createdSeq;
    private long appliedSeq;
    private Application application;
    private InstanceStatus status;
    /** By position among the effect's modifiers; NaN marks one that is left out. */
    private float[] magnitudes = NO_MAGNITUDES;

    private @Nullable InstanceNotes notes;

    // Caches, which are no part of the state.
    private int notesBytes;
    private int bytes;
    private @Nullable Effect compiled;
    private int tickPlace = TimerHeap.NOWHERE;
    private int expiryPlace = TimerHeap.NOWHERE;

    // Copies from the application and the status: each record that a reader of many instances follows is a cache miss.
    private String effect;
    private @Nullable String source;
    private @Nullable String handle;
    private boolean grantsTags;
    private int stacks;
    private boolean inhibited;

    FoldedInstance(FoldedActor owner, long number, long createdSeq, Application application, InstanceStatus status) {
        this.owner = owner;
        this.number = number;
        this.createdSeq = createdSeq;
        this.appliedSeq = createdSeq;
        setApplication(application);
        setStatus(status);
    }

    private FoldedInstance(FoldedActor owner, FoldedInstance original) {
        this.owner = owner;
        number = original.number;
        createdSeq = original.createdSeq;
        appliedSeq = original.appliedSeq;
        application = original.application;
        status = original.status;
        magnitudes = original.magnitudes.length == 0 ? NO_MAGNITUDES : original.magnitudes.clone();
        notes = original.notes;
        notesBytes = original.notesBytes;
        bytes = original.bytes;
        compiled = original.compiled;
        effect = original.effect;
        source = original.source;
        handle = original.handle;
        grantsTags = original.grantsTags;
        stacks = original.stacks;
        inhibited = original.inhibited;
    }

    FoldedInstance copyFor(FoldedActor newOwner) {
        return new FoldedInstance(newOwner, this);
    }

    /** A changed copy, which is on no actor's list. */
    public FoldedInstance with(Application newApplication, InstanceStatus newStatus) {
        FoldedInstance copy = copyFor(owner);
        copy.setApplication(newApplication);
        copy.setStatus(newStatus);
        return copy;
    }

    static FoldedInstance restore(FoldedActor owner, InstanceState state) {
        FoldedInstance instance = new FoldedInstance(
                owner, state.getNumber(), state.getCreatedSeq(), state.getApplication(), state.getStatus());
        instance.appliedSeq = state.getAppliedSeq();
        instance.setNotes(state.getNotes());
        List<ModifierValue> magnitudes = state.getMagnitudes();
        for (int i = 0; i < magnitudes.size(); i++) {
            instance.setMagnitude(magnitudes.get(i));
        }
        return instance;
    }

    /** One that is on no actor's list, for asking what would follow if it were applied. */
    public static FoldedInstance candidate(
            FoldedActor target, long number, Application application, InstanceStatus status) {
        return new FoldedInstance(target, number, 0, application, status);
    }

    public long number() {
        return number;
    }

    /** Negative, so that it differs from the actors'. */
    @Override
    public int serial() {
        return ~Long.hashCode(number);
    }

    public String effect() {
        return effect;
    }

    public @Nullable String source() {
        return source;
    }

    public int stacks() {
        return stacks;
    }

    public boolean inhibited() {
        return inhibited;
    }

    public @Nullable Long endsAtMicros() {
        return status.getEndsAtMicros();
    }

    public InstanceStatus status() {
        return status;
    }

    public Application application() {
        return application;
    }

    public long createdSeq() {
        return createdSeq;
    }

    public long appliedSeq() {
        return appliedSeq;
    }

    public Effect effectIn(CompiledRulebook book) {
        if (compiled == null || !compiled.book.equals(book)) {
            compiled = book.effects.get(effect());
        }
        return compiled;
    }

    public Spec spec() {
        return application.getSpec();
    }

    /** What checking remembers of it, in a checked match. */
    public @Nullable InstanceNotes notes() {
        return notes;
    }

    /** What those take when stored. */
    public int notesBytes() {
        return notesBytes;
    }

    void setNotes(@Nullable InstanceNotes notes) {
        this.notes = notes;
        notesBytes = notes == null ? 0 : StoredSizes.ofNotes(notes);
    }

    /** The spec that says whether it reads its source live. In a recorded match only the rules' can. */
    Spec followingSpec() {
        ApplicationNotes applied = notes == null ? null : notes.getApplied();
        return applied == null ? spec() : applied.getApplication().getSpec();
    }

    @Nullable
    String handle() {
        return handle;
    }

    boolean grantsTags() {
        return grantsTags;
    }

    /** Before scaling for stacks; NaN if the modifier is left out. */
    public float magnitude(int position) {
        return position < magnitudes.length ? magnitudes[position] : Float.NaN;
    }

    public boolean isFrozen(int position) {
        List<Integer> frozen = application.getFrozen();
        return !frozen.isEmpty() && Collections.binarySearch(frozen, position) >= 0;
    }

    /** A copy of the status, for the event that will change it. */
    public InstanceStatus nextStatus() {
        return copyOf(status);
    }

    public static InstanceStatus copyOf(InstanceStatus status) {
        return new InstanceStatus(
                status.getStacks(),
                status.getEndsAtMicros(),
                status.getNextTickMicros(),
                status.getInhibited(),
                status.getPool(),
                status.getOverdue(),
                status.getOtherTickMicros(),
                status.getSkippedTickMicros(),
                status.getUncutEndMicros());
    }

    public int mostBytes(CompiledRulebook book) {
        return applicationBytes() + (isRecorded() ? 0 : effectIn(book).growthBytes(spec()));
    }

    /** Whether it is the game's word. The rules then need not have its effect, and {@link #effectIn} is not for it. */
    public boolean isRecorded() {
        return application.getRecorded() != null;
    }

    private int applicationBytes() {
        if (bytes == 0) {
            bytes = StoredSizes.of(application);
        }
        return bytes;
    }

    int bytes() {
        int present = 0;
        for (float magnitude : magnitudes) {
            present += Float.isNaN(magnitude) ? 0 : 1;
        }
        return applicationBytes() + present * StoredSizes.MODIFIER_VALUE;
    }

    void setApplication(Application application) {
        this.application = application;
        bytes = 0;
        effect = application.getSpec().getEffect();
        source = application.getSpec().getSource();
        handle = application.getHandle();
        grantsTags = !application.getSpec().getGrantTags().isEmpty();
    }

    void reapplied(long seq) {
        appliedSeq = seq;
        magnitudes = NO_MAGNITUDES;
    }

    void setStatus(InstanceStatus status) {
        this.status = status;
        stacks = status.getStacks();
        inhibited = status.getInhibited();
    }

    int timerPlace(Schedule.Kind kind) {
        return kind == Schedule.Kind.TICK ? tickPlace : expiryPlace;
    }

    void setTimerPlace(Schedule.Kind kind, int place) {
        if (kind == Schedule.Kind.TICK) {
            tickPlace = place;
        } else {
            expiryPlace = place;
        }
    }

    void setMagnitude(ModifierValue value) {
        int position = value.getPosition();
        if (position < 0 || position >= MOST_MODIFIERS) {
            throw new BrokenHistory("instance " + number + " has no modifier " + position);
        }
        int known = magnitudes.length;
        if (position >= known) {
            magnitudes = Arrays.copyOf(magnitudes, position + 1);
            Arrays.fill(magnitudes, known, position, Float.NaN);
        }
        Float magnitude = value.getMagnitude();
        magnitudes[position] = magnitude == null ? Float.NaN : magnitude;
    }

    public InstanceState toState() {
        List<ModifierValue> values = List.of();
        for (int position = 0; position < magnitudes.length; position++) {
            if (!Float.isNaN(magnitudes[position])) {
                values = ShortLists.plus(values, new ModifierValue(number, position, magnitudes[position]));
            }
        }
        return new InstanceState(number, createdSeq, appliedSeq, application, status, values, notes);
    }
}
