package effectledger.engine.redecide;

import static java.util.Objects.requireNonNull;

import effectledger.engine.FindingKind;
import effectledger.engine.Semantics;
import effectledger.engine.Verdict;
import effectledger.engine.decide.CommandDecider;
import effectledger.engine.effects.MatchInPlay;
import effectledger.engine.recording.Recorder;
import effectledger.engine.rules.CompiledRulebook;
import effectledger.engine.rules.Effect;
import effectledger.engine.state.FoldedInstance;
import effectledger.engine.state.FoldedMatch;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import java.util.ArrayList;
import java.util.Collections;
import java.util.EnumSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** One course of a recorded match, checked against one version of the rules, which keeps the notes that rehearsing needs. */
final class Course {
    /** What checking a command came to. */
    record Heard(Verdict verdict, Event answer, Set<FindingKind> findings) {
        private static final Set<FindingKind> ABOUT_VALUES = EnumSet.of(
                FindingKind.ILLEGAL_EFFECT,
                FindingKind.WRONG_MAGNITUDE,
                FindingKind.WRONG_DURATION,
                FindingKind.WRONG_STACKS,
                FindingKind.WRONG_INHIBITION,
                FindingKind.CUT_SHORT,
                FindingKind.MISMATCH);

        boolean differsInValues() {
            return !Collections.disjoint(findings, ABOUT_VALUES);
        }

        boolean refused() {
            return answer.getType() == EventType.Refused;
        }

        /** Whether the rules know all that it executed or granted. */
        boolean covered() {
            return verdict.ruling() != null;
        }
    }

    final CompiledRulebook book;
    final FoldedMatch state = new FoldedMatch();

    private final CommandDecider decider;
    private final MatchInPlay view;
    private final Recorder recorder;
    private @Nullable Verdict verdict;

    Course(CompiledRulebook book, Event started) {
        Semantics semantics = Semantics.of(requireNonNull(started.getTerms()));
        this.book = book;
        decider = new CommandDecider(book, state, semantics);
        decider.decide(requireNonNull(started.getCommand()), event -> {}, null);
        decider.tellVerdictsTo(last -> verdict = last);
        view = new MatchInPlay(book, state, semantics);
        recorder = new Recorder(view);
    }

    Heard record(Command command) {
        List<Event> answers = new ArrayList<>(1);
        Set<FindingKind> findings = EnumSet.noneOf(FindingKind.class);
        decider.decide(
                command,
                event -> {
                    if (event.getCommand() != null) {
                        answers.add(event);
                    } else if (event.getType() == EventType.Finding) {
                        FindingKind.spelled(requireNonNull(event.getKind())).ifPresent(findings::add);
                    }
                },
                null);
        return new Heard(requireNonNull(verdict), answers.get(0), findings);
    }

    /** Records a command that has no {@code seq} as the next one, after so many that were lost. */
    Heard append(Command command, long lost) {
        Command numbered = Rewrites.copy(command);
        numbered.setSeq(state.commandSeq() + 1 + lost);
        return record(numbered);
    }

    /** The match as it stands, to be read and staged at that time. */
    MatchInPlay at(long tMicros) {
        view.journal.open(state.match(), state.commandSeq(), event -> {});
        view.journal.advanceTo(tMicros);
        return view;
    }

    /** The oldest instance that the command selects, or that an {@code apply} joins by its handle. */
    @Nullable
    FoldedInstance selectedBy(Command command) {
        boolean selects = command.getType() != CommandType.apply || command.getHandle() != null;
        return command.getTarget() == null || !selects ? null : recorder.firstSelected(command);
    }

    /** The effect of that name, if the rules declare it and it is not game code. */
    @Nullable
    Effect ruled(@Nullable String name) {
        Effect effect = name == null ? null : book.effects.find(name);
        return effect == null || effect.rule.getReported() ? null : effect;
    }
}
