package effectledger.testkit.recorded;

import effectledger.schemas.Command;
import effectledger.schemas.EffectRule;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.FollowUpRule;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The level and SetByCaller values behind each application. The event of an instant follow-up does not hold them, so
 * they are traced from its cause. The {@code Data.Amount} of an {@code onPassed} is not among them.
 */
final class SpecLineage {
    record Inherited(@Nullable Float level, Map<String, Float> setByCaller) {
        static final Inherited NOTHING = new Inherited(null, Map.of());

        static Inherited from(Spec spec) {
            return new Inherited(spec.getLevel(), spec.getSetByCaller());
        }
    }

    /** A follow-up of an instance that something else ended. It has that instance's spec, and not its cause's. */
    private record Called(
            long cause, String effect, @Nullable String source, Inherited spec) {}

    private final Map<String, EffectRule> effects;
    private final Map<String, Inherited> ofHeldSpecs = new HashMap<>();
    private final Map<Long, Inherited> ofInstances = new HashMap<>();
    private final Map<Long, Inherited> ofEvents = new HashMap<>();
    private final List<Called> called = new ArrayList<>();
    private long commandSeq;

    SpecLineage(Map<String, EffectRule> effects) {
        this.effects = effects;
    }

    void follow(Event event) {
        if (event.getCommandSeq() != commandSeq) {
            commandSeq = event.getCommandSeq();
            ofEvents.clear();
            called.clear();
        }
        HeldSpec held = event.getHeldSpec();
        if (held != null) {
            ofHeldSpecs.put(held.getId(), Inherited.from(held.getSpec()));
        }
        Inherited spec = traced(event);
        ofEvents.put(event.getSeq(), spec);
        if (event.getType() == EventType.EffectApplied && event.getInstance() != null) {
            ofInstances.put(event.getInstance(), spec);
        } else if (event.getType() == EventType.EffectExpired || event.getType() == EventType.EffectRemoved) {
            noteEnding(event, spec);
        }
    }

    /** For an event of the command that is being followed. */
    Inherited of(Event event) {
        return Objects.requireNonNull(ofEvents.get(event.getSeq()));
    }

    private Inherited traced(Event event) {
        Command command = event.getCommand();
        boolean applies = event.getType() == EventType.EffectApplied || event.getType() == EventType.Refused;
        Inherited ofAnEnding = applies && command == null ? takeCalled(event) : null;
        if (event.getApplication() != null) {
            return Inherited.from(event.getApplication().getSpec());
        }
        if (event.getInstance() != null) {
            return ofInstances.getOrDefault(event.getInstance(), Inherited.NOTHING);
        }
        if (command == null) {
            return ofAnEnding != null ? ofAnEnding : ofEvents.getOrDefault(event.getCause(), Inherited.NOTHING);
        }
        return command.getSpec() == null
                ? new Inherited(command.getLevel(), command.getSetByCaller())
                : ofHeldSpecs.getOrDefault(command.getSpec(), Inherited.NOTHING);
    }

    private @Nullable Inherited takeCalled(Event event) {
        for (Called call : called) {
            if (Objects.equals(call.cause(), event.getCause())
                    && call.effect().equals(event.getEffect())
                    && Objects.equals(call.source(), event.getSource())) {
                called.remove(call);
                return call.spec();
            }
        }
        return null;
    }

    private void noteEnding(Event ending, Inherited spec) {
        ofInstances.remove(ending.getInstance());
        Long cause = ending.getCause();
        if (ending.getType() == EventType.EffectExpired) {
            return;
        }
        EffectRule rule = Objects.requireNonNull(effects.get(ending.getEffect()));
        List<String> names = new ArrayList<>(rule.getExecuteOnEnd() ? List.of(rule.getName()) : List.of());
        rule.getOnRemove().stream().map(FollowUpRule::getEffect).forEach(names::add);
        rule.getOnEnd().stream().map(FollowUpRule::getEffect).forEach(names::add);
        for (String name : names) {
            called.add(new Called(cause == null ? ending.getSeq() : cause, name, ending.getSource(), spec));
        }
    }
}
