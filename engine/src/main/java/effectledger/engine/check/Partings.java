package effectledger.engine.check;

import static java.util.Objects.requireNonNull;

import effectledger.engine.effects.SpecCopies;
import effectledger.engine.effects.Specs;
import effectledger.engine.rehearsal.InstanceNoting;
import effectledger.engine.rehearsal.Readability;
import effectledger.engine.rehearsal.RecordedActor;
import effectledger.engine.rehearsal.Stage;
import effectledger.engine.state.FoldedActor;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.FoldedMatch;
import effectledger.schemas.ApplicationNotes;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.HeldSpec;
import effectledger.schemas.InstanceNotes;
import effectledger.schemas.Spec;
import java.util.ArrayList;
import java.util.List;

/** At a despawn, gives whatever read the actor live the last values that it had, as the deciding code does. */
final class Partings {
    private final Hearing hearing;
    private final List<FoldedInstance> instances = new ArrayList<>();
    private final List<HeldSpec> specs = new ArrayList<>();

    /** Make it before the command is recorded, while the actor is still there. */
    Partings(Hearing hearing) {
        this.hearing = hearing;
        FoldedMatch state = hearing.match.state;
        Command command = hearing.command;
        FoldedActor leaving =
                command.getType() == CommandType.despawn ? state.actor(requireNonNull(command.getActor())) : null;
        if (leaving != null) {
            // Its own effects leave with it.
            state.instancesFollowing(leaving).stream()
                    .filter(instance -> !instance.owner.equals(leaving))
                    .forEach(instances::add);
            specs.addAll(state.specsFollowing(leaving));
        }
    }

    void note() {
        for (FoldedInstance instance : instances) {
            RecordedActor owner = hearing.now.computeIfAbsent(
                    instance.owner.id(), id -> new RecordedActor(instance.owner, hearing.match.state, hearing.book));
            InstanceNotes notes = InstanceNoting.copy(requireNonNull(instance.notes()));
            ApplicationNotes applied = InstanceNoting.applied(notes);
            Spec spec = applied.getApplication().getSpec();
            List<String> tags = instance.owner.heldTags();
            boolean known = isKnown(spec);
            notes.setApplied(new ApplicationNotes(
                    SpecCopies.withSpec(applied.getApplication(), parted(spec, tags)),
                    applied.getMagnitudes(),
                    applied.getOtherSpecs().stream()
                            .map(other -> parted(other, tags))
                            .toList(),
                    applied.getSpecUnknown() || !known));
            notes.setDoubted(notes.getDoubted() || !known);
            owner.instanceNotes.put(notes);
        }
        for (HeldSpec held : specs) {
            Spec spec = requireNonNull(held.getRuled());
            if (held.getExpiresAtMicros() >= hearing.match.nowMicros()) {
                NoteKeeping.keep(hearing.match, held, isKnown(spec) ? parted(spec, List.of()) : null);
            }
        }
    }

    private boolean isKnown(Spec spec) {
        return hearing.book.effects.get(spec.getEffect()).followedOnSource.stream()
                .allMatch(read -> Readability.knows(hearing.before(), hearing.own(), read));
    }

    private Spec parted(Spec spec, List<String> targetTags) {
        hearing.match.heartbeat.step();
        Stage before = hearing.before();
        if (before.staged(hearing.own()) != null) {
            return new Specs(before.match).parted(spec, before.actor(hearing.own()), targetTags);
        }
        Spec alone = SpecCopies.copy(spec);
        alone.setFollowsSource(false);
        return alone;
    }
}
