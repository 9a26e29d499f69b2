package effectledger.engine.redecide;

import static effectledger.engine.rules.Arithmetic.held;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.Commands;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.rehearsal.KeptActors;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.Rehearsal;
import effectledger.engine.rehearsal.Stage;
import effectledger.engine.rules.Attribute;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.Flow;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.InstanceState;
import effectledger.schemas.Op;
import effectledger.schemas.ReportedWrite;
import effectledger.schemas.Share;
import effectledger.schemas.Write;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** The actors that a command touches, as one course had them just before it, and what its rules make of them. */
final class Scene {
    /** The actors once some writes were executed on them, and what those came to on the command's own. */
    record Executed(MatchInPlay match, float damage, float healing, float absorbed) {}

    final Course course;
    final long nowMicros;
    final Map<String, RecordedActor> was = new LinkedHashMap<>();
    /** The instance that the command selects. */
    final @Nullable InstanceState selected;

    private @Nullable Stage stage;

    Scene(Course course, Command command, long nowMicros) {
        this.course = course;
        this.nowMicros = nowMicros;
        FoldedInstance instance = course.selectedBy(command);
        HeldSpec held = command.getSpec() == null ? null : course.state.heldSpec(command.getSpec(), nowMicros);
        add(Refusal.actorOf(command));
        add(command.getSource());
        add(instance == null ? null : instance.source());
        add(held == null ? null : held.getSpec().getSource());
        Rewrites.listed(command.getChanges()).forEach(change -> add(change.getActor()));
        Rewrites.listed(command.getWrites()).forEach(write -> add(write.getActor()));
        selected = instance == null
                ? null
                : requireNonNull(was.get(instance.owner.id())).instance(instance.number());
    }

    void add(@Nullable String id) {
        FoldedActor actor = id == null ? null : course.state.actor(id);
        if (actor != null && !was.containsKey(id)) {
            was.put(actor.id(), new RecordedActor(actor, course.state, course.book));
        }
    }

    Stage stage() {
        if (stage == null) {
            stage = Stage.of(course.at(nowMicros), was.values());
        }
        return stage;
    }

    Rehearsal rehearse(List<Double> rolls) {
        return new Rehearsal(stage().copy(), rolls, false, null);
    }

    /** @param shielded what shields that the rules do not have take of a hit on the command's own actor */
    Executed execute(List<ReportedWrite> writes, String own, float shielded) {
        if (writes.isEmpty()) {
            return new Executed(stage().match, 0, 0, 0);
        }
        Rehearsal rehearsal = rehearse(List.of());
        Command hit = Commands.of(course.state.match(), CommandType.apply);
        hit.setTarget(own);
        hit.setAbsorbed(shielded);
        rehearsal.match.shields.serve(hit);
        for (ReportedWrite write : writes) {
            String id = requireNonNullElse(write.getActor(), own);
            Attribute attribute = course.book.attributes.find(write.getAttribute());
            if (attribute != null
                    && stage().staged(id) != null
                    && stage().actor(id).has(attribute)) {
                rehearsal.write(id, attribute, write.getOp(), write.getMagnitude());
            }
        }
        return totals(rehearsal, own);
    }

    /** What is left in the actor's absorb pools. */
    float pools(String id) {
        RecordedActor actor = was.get(id);
        return actor == null
                ? 0
                : (float) actor.instanceNotes.values().stream()
                        .map(InstanceNotes::getStatus)
                        .filter(status -> !status.getInhibited())
                        .mapToDouble(status -> requireNonNullElse(status.getPool(), 0f))
                        .sum();
    }

    /** Those values under the effects that the actors have once the course has recorded the command. */
    Stage settle(Executed executed) {
        List<RecordedActor> now = was.keySet().stream()
                .map(course.state::actor)
                .filter(Objects::nonNull)
                .map(actor -> new RecordedActor(actor, course.state, course.book))
                .toList();
        return Stage.settledFrom(new KeptActors(course.at(nowMicros)), now, (actor, attribute) -> {
            FoldedActor written = executed.match().state.actor(actor.recorded.id);
            return written == null || !written.has(attribute)
                    ? Stage.recordedValue(actor, attribute)
                    : new AttributeValue(attribute.name, written.base(attribute), written.current(attribute));
        });
    }

    private Executed totals(Rehearsal rehearsal, String own) {
        float damage = 0;
        float healing = 0;
        float absorbed = 0;
        for (Event event : rehearsal.events()) {
            for (Write write : own.equals(event.getActor()) ? event.getWrites() : List.<Write>of()) {
                float rise = riseOfHealth(write);
                damage += Math.max(0, -rise);
                healing += Math.max(0, rise);
                for (Share share : write.getShares()) {
                    absorbed += share.getAttribute() == null ? share.getAmount() : 0;
                }
            }
        }
        return new Executed(rehearsal.match, held(damage), held(healing), held(absorbed));
    }

    private float riseOfHealth(Write write) {
        if (write.getFlow() != null) {
            return write.getFlow() == Flow.drains ? -write.getAmount() : write.getAmount();
        }
        boolean isHealth = requireNonNull(course.state.terms().getHealth()).stream()
                .anyMatch(write.getAttribute()::equalsIgnoreCase);
        return isHealth && write.getOp() == Op.AddBase ? write.getMagnitude() : 0;
    }
}
