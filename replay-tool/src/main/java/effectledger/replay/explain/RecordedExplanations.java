package effectledger.replay.explain;

import static java.util.Objects.requireNonNull;

import effectledger.engine.Actor;
import effectledger.engine.Derivation;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.replay.Fight;
import effectledger.replay.state.Events;
import effectledger.schemas.AttributeValue;
import effectledger.schemas.Event;
import effectledger.schemas.Rules;
import effectledger.schemas.Terms;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Explains a recorded match: the game's word, which needs no rules, and beside it the working of any that there are. */
final class RecordedExplanations {
    private final Fight fight;
    private final Plugins plugins;
    private final Terms terms;
    private final @Nullable Rules given;
    /** Why the match's own rules show no working. */
    private final @Nullable String caveat;

    /** @param given rules to use in place of the match's own */
    RecordedExplanations(Fight fight, Plugins plugins, Terms terms, @Nullable Rules given) {
        this.fight = fight;
        this.plugins = plugins;
        this.terms = terms;
        this.given = given;
        caveat = given == null && hasOwnRules()
                ? Recheck.obstacle(fight, terms, plugins).orElse(null)
                : null;
    }

    ValueExplanation value(MatchState state, Actor actor, String attribute) {
        Recheck recheck =
                recheck(RecordedCommand.around(fight, RecordedCommand.executionOf(Events.one(fight, state.seq()))));
        Actor settled = recheck == null ? null : recheck.after().actor(actor.id());
        Derivation.Ruled ruled = recheck != null && settled != null && isSame(actor, settled)
                ? Derivation.ruled(recheck.book(), recheck.after(), settled, attribute)
                : null;
        Derivation derivation = ruled == null ? null : ruled.derivation();
        BaseWrites bases = new BaseWrites(fight, actor.id(), attribute, state.seq(), AttributeValue::getBase);
        BaseWrites currents = new BaseWrites(fight, actor.id(), attribute, state.seq(), AttributeValue::getCurrent);
        return new ValueExplanation(
                actor.id(),
                attribute,
                state.seq(),
                state.clockMicros(),
                actor.base(attribute),
                actor.current(attribute),
                derivation == null ? null : GamesWord.numberedAs(actor, derivation),
                bases.recent(),
                bases.fromSeq(),
                recheck != null && ruled == null
                        ? "The rules' working is not shown, because a later event of the same command changes this actor."
                        : caveat,
                GamesWord.value(
                        actor,
                        attribute,
                        currents,
                        recheck == null || ruled == null ? null : GamesWord.check(recheck, ruled)));
    }

    /** A finding or a death has the writes and the working of the event that it follows from. */
    HitExplanation hit(Event event, @Nullable Event cause, RecordedCommand recorded) {
        boolean followsAnswer =
                cause != null && cause.getCommand() != null && cause.getCommandSeq() == event.getCommandSeq();
        boolean isOwnApplication = event.getApplication() != null && event.getCommand() == null;
        RecordedCommand answer = followsAnswer && !isOwnApplication
                ? RecordedCommand.around(fight, requireNonNull(cause).getSeq())
                : recorded;
        boolean ofTheCommand = event.getCommand() != null || followsAnswer;
        Recheck recheck = ofTheCommand ? recheck(recorded) : null;
        return new HitExplanation(
                event,
                recorded.command(),
                cause,
                recorded.eventsBeside(event),
                recheck == null ? List.of() : recheck.hits(),
                caveat,
                ofTheCommand ? GamesWord.hit(answer, recheck) : new ReportedHit(null, null, null));
    }

    private @Nullable Recheck recheck(RecordedCommand recorded) {
        if (recorded.restSeq() == 0) {
            return null;
        }
        if (given != null) {
            return Recheck.under(given, fight, plugins, terms, recorded);
        }
        return hasOwnRules() && caveat == null ? Recheck.underOwnRules(fight, plugins, terms, recorded) : null;
    }

    private boolean hasOwnRules() {
        return !Rulebook.isEmpty(terms.getRulesHash());
    }

    private static boolean isSame(Actor one, Actor other) {
        return one.attributes().equals(other.attributes()) && effectsOf(one).equals(effectsOf(other));
    }

    private static List<?> effectsOf(Actor actor) {
        return actor.instances().stream()
                .map(instance -> List.of(instance.number(), instance.application(), instance.status()))
                .toList();
    }
}
