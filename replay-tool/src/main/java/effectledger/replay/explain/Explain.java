package effectledger.replay.explain;

import effectledger.engine.Actor;
import effectledger.engine.Derivation;
import effectledger.engine.InvalidRules;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.replay.BadQuestion;
import effectledger.replay.DamagedFight;
import effectledger.replay.Difference;
import effectledger.replay.Fight;
import effectledger.replay.Rerun;
import effectledger.replay.RerunRules;
import effectledger.replay.explain.HitExplanation.Working;
import effectledger.replay.state.Events;
import effectledger.replay.state.Excerpt;
import effectledger.replay.state.Moment;
import effectledger.replay.state.States;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Authority;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Shows the working behind a value or an event. It never passes off a number of its own as the record's. */
public final class Explain {
    private static final int MOST_SUGGESTED = 20;
    private static final String NOT_IN_RULES =
            "The events name something that the rules lack. Run verify on this fight.";

    private Explain() {}

    /**
     * Why an attribute, named in any letter case, is what it is. In a match that the ledger decided, it runs no
     * formula, so it needs no plug-in.
     *
     * @throws BadQuestion if the actor is not there at that moment, or lacks the attribute
     */
    public static ValueExplanation value(Fight whole, Plugins plugins, String actorId, String name, Moment moment) {
        return value(whole, plugins, actorId, name, moment, null);
    }

    /** The same, with any rules given in place of a recorded match's own. */
    public static ValueExplanation value(
            Fight whole, Plugins plugins, String actorId, String name, Moment moment, @Nullable Rules given) {
        Fight fight = Excerpt.through(whole, moment);
        MatchState state = States.at(fight, moment);
        Actor actor = state.actor(actorId);
        if (actor == null) {
            throw new BadQuestion("There is no actor \"%s\" after event %d. The actors then are: %s."
                    .formatted(
                            actorId, state.seq(), some(state.actors().stream().map(Actor::id))));
        }
        String attribute = attributeOf(actor, name);
        if (isRecorded(state.terms(), given)) {
            return new RecordedExplanations(fight, plugins, state.terms(), given).value(state, actor, attribute);
        }
        Derivation derivation =
                derive(RerunRules.cached(fight.rules(), state.terms(), plugins), state, actor, attribute);
        float current = actor.current(attribute);
        BaseWrites writes = new BaseWrites(fight, actorId, attribute, state.seq(), AttributeValue::getBase);
        return new ValueExplanation(
                actorId,
                attribute,
                state.seq(),
                state.clockMicros(),
                actor.base(attribute),
                current,
                derivation,
                writes.recent(),
                writes.fromSeq(),
                Float.compare(current, derivation.current()) == 0 ? null : disagreement(fight, state),
                null);
    }

    /**
     * How an event was worked out.
     *
     * @throws BadQuestion if there is no such event
     */
    public static HitExplanation hit(Fight whole, Plugins plugins, long seq) {
        return hit(whole, plugins, seq, null);
    }

    /** The same, with any rules given in place of a recorded match's own. */
    public static HitExplanation hit(Fight whole, Plugins plugins, long seq, @Nullable Rules given) {
        Fight fight = Excerpt.through(whole, Moment.atSeq(seq));
        Event event = Events.one(fight, seq);
        Long causeSeq = event.getCause();
        RecordedCommand recordedCommand = RecordedCommand.around(fight, RecordedCommand.executionOf(event));
        Event cause = causeSeq == null ? null : Events.one(fight, causeSeq);
        MatchState state = States.at(fight, Moment.atSeq(Math.max(1, recordedCommand.restSeq())));
        if (isRecorded(state.terms(), given)) {
            return new RecordedExplanations(fight, plugins, state.terms(), given).hit(event, cause, recordedCommand);
        }
        List<Working> hits = new ArrayList<>();
        String caveat = recordedCommand.restSeq() == 0 ? null : rerun(fight, plugins, state, recordedCommand, hits);
        return new HitExplanation(
                event,
                recordedCommand.command(),
                cause,
                recordedCommand.eventsBeside(event),
                caveat == null ? hits : List.of(),
                caveat,
                null);
    }

    private static boolean isRecorded(Terms terms, @Nullable Rules given) {
        if (given != null && terms.getAuthority() != Authority.game) {
            throw new BadQuestion("The ledger decided this match, so only its own rules explain it. Leave the rules"
                    + " out, or try them with what-if.");
        }
        return terms.getAuthority() == Authority.game;
    }

    /** Collects the working, and returns why it cannot be trusted, if it cannot. */
    private static @Nullable String rerun(
            Fight fight, Plugins plugins, MatchState state, RecordedCommand recordedCommand, List<Working> hits) {
        Rulebook book = RerunRules.cached(fight.rules(), state.terms(), plugins);
        Optional<String> unknown = Rerun.unknownSemantics(state.terms());
        if (unknown.isPresent()) {
            return "No working is shown. " + unknown.get();
        }
        long executionSeq = recordedCommand.events().get(0).getSeq();
        Map<Long, Event> again = new HashMap<>();
        Rerun rerun = new Rerun(book, state.terms(), state, fight.budget());
        recordedCommand.circumstances().forEach(rerun::noteRecorded);
        rerun.decide(
                recordedCommand.command(),
                event -> {
                    if (RecordedCommand.executionOf(event) == executionSeq) {
                        again.put(event.getSeq(), event);
                    }
                },
                hit -> {
                    if (hit.seq() == executionSeq) {
                        hits.add(Working.of(hit));
                    }
                });
        return recordedCommand.events().stream()
                .flatMap(recorded -> mismatch(again.get(recorded.getSeq()), recorded).stream())
                .findFirst()
                .map(mismatch -> {
                    List<String> changes = RerunRules.pluginChanges(book, state.terms());
                    return "No working is shown, because running the command again %s. %s"
                            .formatted(mismatch, changes.isEmpty() ? "Run verify." : String.join(" ", changes));
                })
                .orElse(null);
    }

    private static Optional<String> mismatch(@Nullable Event again, Event recorded) {
        if (again == null) {
            return Optional.of("does not give event " + recorded.getSeq());
        }
        return Difference.inContent(again, recorded).map(difference -> "gives %s for %s, where the record has %s"
                .formatted(difference.expected(), difference.field(), difference.found()));
    }

    private static String attributeOf(Actor actor, String name) {
        List<String> attributes =
                actor.attributes().stream().map(AttributeValue::getAttribute).toList();
        return attributes.stream()
                .filter(name::equalsIgnoreCase)
                .findFirst()
                .orElseThrow(() -> new BadQuestion("%s has no attribute \"%s\". It has: %s."
                        .formatted(actor.id(), name, some(attributes.stream()))));
    }

    private static Derivation derive(Rulebook book, MatchState state, Actor actor, String attribute) {
        try {
            return Derivation.of(book, state, actor, attribute).orElseThrow(() -> new DamagedFight(NOT_IN_RULES));
        } catch (InvalidRules e) {
            throw new DamagedFight(NOT_IN_RULES, e);
        }
    }

    private static String disagreement(Fight fight, MatchState state) {
        return Events.one(fight, state.seq()).getLastOfCommand()
                ? "The modifiers do not give the recorded Current. Run verify."
                : "The match is still settling after this event: a later one of the same command brings Current in line.";
    }

    private static String some(Stream<String> names) {
        List<String> first = names.limit(MOST_SUGGESTED + 1).toList();
        return first.size() > MOST_SUGGESTED
                ? String.join(", ", first.subList(0, MOST_SUGGESTED)) + " and more"
                : first.isEmpty() ? "none" : String.join(", ", first);
    }
}
