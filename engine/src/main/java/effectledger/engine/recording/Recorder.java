package effectledger.engine.recording;

import effectledger.engine.RefusalReason;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.effects.Refusal;
import effectledger.engine.journal.Journal;
import effectledger.engine.state.FoldedInstance;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.NameKind;
import org.jspecify.annotations.Nullable;

/** Records one command. Every guard runs before its first event, so a command is recorded whole or refused. */
public final class Recorder {
    private final Journal journal;
    private final Names names;
    private final MatchInPlay match;
    private final ActorRecording actors;
    private final EffectRecording effects;
    private final SyncRecording syncs;

    public Recorder(MatchInPlay match) {
        this.match = match;
        journal = match.journal;
        names = new Names(match.state);
        actors = new ActorRecording(match, names);
        effects = new EffectRecording(match, names);
        syncs = new SyncRecording(match, names, actors);
    }

    /** Emits the answer to the command, and what follows from it. The journal must have begun that answer. */
    public void record(Command command) {
        try {
            names.beginCommand();
            handle(command);
        } catch (Refusal refusal) {
            refuse(command, refusal);
        }
    }

    /** The oldest instance that the command would select, if there is one. */
    public @Nullable FoldedInstance firstSelected(Command command) {
        try {
            return effects.select(command).get(0);
        } catch (Refusal none) {
            return null;
        }
    }

    private void handle(Command command) {
        switch (command.getType()) {
            case spawn -> actors.spawn(command);
            case despawn -> actors.despawn(command);
            case tag -> actors.tag(command);
            case grant -> actors.grant(command);
            case activate -> actors.activate(command);
            case observe -> actors.observe(command);
            case set -> actors.set(command);
            case signal -> actors.signal(command);
            case sync -> syncs.sync(command);
            case apply -> effects.apply(command);
            case makeSpec -> effects.makeSpec(command);
            case period -> effects.period(command);
            case adjust -> effects.adjust(command);
            case expire -> effects.expire(command);
            case remove -> effects.remove(command);
            case advance -> journal.emit(journal.draft(EventType.ClockAdvanced));
            case end -> journal.emit(journal.draft(EventType.MatchEnded));
            case start -> throw new Refusal(RefusalReason.ALREADY_STARTED, null);
            case unknown -> throw new IllegalArgumentException("the command is not well formed");
        }
    }

    /** The game's values are true whatever else was wrong, and dropping them would spoil every later hit. */
    public void refuse(Command command, Refusal refusal) {
        names.beginCommand();
        Event event = refusal.answerTo(command, journal);
        if (command.getEffect() != null) {
            event.setEffect(names.known(NameKind.effect, command.getEffect()));
        }
        Results.keptFrom(command, event, match, names).emit();
    }
}
