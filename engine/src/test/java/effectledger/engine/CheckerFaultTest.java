package effectledger.engine;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.check.Checker;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.recording.Recorder;
import effectledger.randomfights.RandomFight;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;

/** A fault in checking costs the game no command. */
class CheckerFaultTest {
    @Test
    void afterAFaultInJudgingTheCommandIsRecordedAndItsActorAwaitsASync() {
        // The checker is told of a tick where a tag is recorded, and so finds no effect on the event.
        Command tick = Commands.of("m", CommandType.period);
        tick.setTarget("orc");

        assertATagIsRecordedUncheckedWhenTheCheckerIsToldOf(tick);
    }

    @Test
    void soItIsAfterAFaultInWorkingOutTheNotes() {
        Command failing = new Command() {
            @Override
            public CommandType getType() {
                if (StackWalker.getInstance()
                        .walk(frames ->
                                frames.anyMatch(frame -> frame.getClassName().endsWith(".NoteKeeping")))) {
                    throw new IllegalStateException("a fault in the notes");
                }
                return CommandType.tag;
            }
        };
        failing.setActor("orc");
        failing.setAttributes(Map.of());

        assertATagIsRecordedUncheckedWhenTheCheckerIsToldOf(failing);
    }

    private static void assertATagIsRecordedUncheckedWhenTheCheckerIsToldOf(Command told) {
        Played played = new Played(RandomFight.of(0, 1).rules());
        played.answer(CommandType.start, start -> start.setAuthority(Authority.game));
        played.answer(CommandType.spawn, spawn -> spawn.setActor("orc"));
        Command tag = Commands.of("m", CommandType.tag);
        tag.setActor("orc");
        tag.setAdd(List.of("Marked"));
        MatchInPlay match = new MatchInPlay(played.book.compiled, played.state.folded, Semantics.NEWEST);
        match.journal.open("m", 3, played.events::add);
        match.journal.beginAnswer(tag);

        Verdict verdict = new Checker(match).check(told, () -> new Recorder(match).record(tag), null);
        match.journal.close();

        assertThat(verdict.why()).isEqualTo(Verdict.Why.CHECK_FAILED);
        assertThat(played.state.actor("orc").toState().getLooseTags()).hasSize(1);
        assertThat(match.state.isStale(match.actor("orc"))).isTrue();
    }
}
