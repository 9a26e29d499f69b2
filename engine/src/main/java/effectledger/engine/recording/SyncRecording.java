package effectledger.engine.recording;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.RemovalReason;
import effectledger.engine.effects.SizeLimits;
import effectledger.engine.encoding.StoredSizes;
import effectledger.engine.journal.Journal;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.ReportedEffect;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Records a {@code sync}. An instance whose handle is listed stays the same instance, and has an event only if it differs. */
final class SyncRecording {
    private final MatchInPlay match;
    private final Journal journal;
    private final Names names;
    private final ActorRecording actors;

    SyncRecording(MatchInPlay match, Names names, ActorRecording actors) {
        this.match = match;
        this.names = names;
        this.actors = actors;
        journal = match.journal;
    }

    void sync(Command command) {
        String id = requireNonNull(command.getActor());
        FoldedActor actor = match.state.actor(id);
        Event lead = actor == null ? actors.spawned(command) : journal.draft(EventType.Written, id);
        lead.setArchetype(command.getArchetype());
        lead.setReason(actor == null ? null : command.getReason());
        SyncPart part = new SyncPart(command, actor);
        int moreBytes = part.putOn(lead, names::tag, names.abilities(command.getAbilities()));

        List<Event> following = new ArrayList<>();
        for (FoldedInstance gone : part.gone()) {
            following.add(EffectRecording.removed(gone, RemovalReason.SYNC, journal));
            moreBytes -= StoredSizes.of(gone.application());
        }
        int created = 0;
        for (ReportedEffect listed : part.effects()) {
            FoldedInstance before = part.instanceOf(listed);
            InstanceReport report = report(listed, before);
            moreBytes += report.growthBytes(before);
            if (before == null) {
                following.add(report.applied(id, match.state.nextInstanceNumber() + created++, journal));
            } else if (report.differsFrom(before)) {
                following.add(report.adjusted(before, RemovalReason.SYNC, journal));
            }
        }
        SizeLimits.requireRoomForInstances(
                (actor == null ? 0 : actor.instances.size()) - part.gone().size() + created);
        Results.of(command, lead, match, names).requireRoom(moreBytes).emit();
        following.forEach(journal::emit);
    }

    /** A sync tells the whole status, so what it leaves out is at its default. */
    private InstanceReport report(ReportedEffect listed, @Nullable FoldedInstance before) {
        InstanceReport report = InstanceReport.of(listed, before, names, match.nowMicros());
        InstanceStatus status = report.status();
        status.setStacks(requireNonNullElse(listed.getStackCount(), 1));
        status.setInhibited(requireNonNullElse(listed.getInhibited(), false));
        if (listed.getDuration() == null && listed.getRemaining() == null) {
            InstanceReport.endAt(status, null);
        }
        return report;
    }
}
