package effectledger.cli.print;

import static effectledger.cli.print.Cells.figure;
import static effectledger.cli.print.Cells.number;
import static effectledger.cli.print.Cells.seconds;
import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.bracketed;
import static effectledger.cli.print.Phrases.join;
import static effectledger.cli.print.Phrases.or;
import static java.util.stream.Collectors.joining;

import effectledger.engine.Rulebook;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Event;
import effectledger.schemas.Flow;
import effectledger.schemas.InstanceStatus;
import effectledger.schemas.Share;
import effectledger.schemas.Terms;
import effectledger.schemas.Write;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Tells an event in a few words. */
final class EventWords {
    private final ActorNames names;

    EventWords(ActorNames names) {
        this.names = names;
    }

    /** What happened, apart from whom to and from the values that it left. */
    String happening(Event event) {
        Optional<Command> command = Optional.ofNullable(event.getCommand());
        String effect = effect(event.getEffect(), event.getSource(), event.getActor());
        String told =
                switch (event.getType()) {
                    case MatchStarted -> start(event.getTerms());
                    case MatchEnded -> "ends";
                    case ClockAdvanced -> "time passes";
                    case ActorSpawned -> "spawns" + before(" as ", event.getArchetype());
                    case ActorDespawned -> "despawns";
                    case SpecMade ->
                        "keeps " + effect
                                + before(" as ", command.map(Command::getSpec).orElse(null));
                    case EffectApplied -> join(" ", effect, bracketed(status(event.getStatus())));
                    case PeriodExecuted -> effect + " ticks";
                    case EffectExpired -> effect + " expires";
                    case EffectRemoved -> join(" ", effect, "is removed", bracketed(event.getReason()));
                    case StackChanged, EffectAdjusted ->
                        join(" ", effect, "goes on", bracketed(status(event.getStatus())));
                    case EffectInhibited -> effect + " is inhibited";
                    case EffectResumed -> effect + " resumes";
                    case Written -> event.getEffect() == null ? setByGame(event) : effect;
                    case Recalculated -> "follows a change";
                    case TagsChanged, AbilitiesChanged ->
                        join(
                                "; ",
                                before("gains ", listed(command.map(Command::getAdd), name -> name)),
                                before("loses ", listed(command.map(Command::getRemove), name -> name)));
                    case AbilityActivated ->
                        "activates " + text(event.getAbility())
                                + before(" at ", listed(command.map(Command::getTargets), names::of));
                    case Observed ->
                        "the game reports " + text(event.getAttribute()) + " " + figure(event.getClaimed());
                    case Refused -> "refused: " + refusal(event, or(effect, event.getAbility()));
                    case Signal -> join(" ", event.getSignal(), text(event.getCue()));
                    case Finding -> "finding: " + finding(event);
                    default -> effect;
                };
        return join(": ", or(told, text(event.getType())), each(event.getWrites(), "; ", EventWords::passedOn));
    }

    /** {@code Health 95, MoveSpeed 300 (base 600)}. */
    static String changes(Event event) {
        return each(event.getChanges(), ", ", change -> {
            String base = change.getBase() == change.getCurrent() ? "" : "base " + number(change.getBase());
            return join(" ", change.getAttribute(), number(change.getCurrent()), bracketed(base));
        });
    }

    /** What a finding is about. */
    static String about(
            @Nullable String ability, @Nullable String effect, @Nullable String attribute, @Nullable String detail) {
        String subject = join(" ", ability, effect, attribute);
        if (subject.equals(detail)) {
            return subject;
        }
        return join(" ", subject, subject.isEmpty() ? detail : bracketed(detail));
    }

    static String about(Event finding) {
        return about(finding.getAbility(), finding.getEffect(), finding.getAttribute(), finding.getDetail());
    }

    static String taker(Share share) {
        return or(or(share.getAttribute(), share.getEffect()), "absorbed");
    }

    static String excess(Write write) {
        return write.getFlow() == Flow.drains ? "overkill" : "overheal";
    }

    /** {@code Burn from Ayla}. The source goes unsaid if it is the actor given. */
    String effect(@Nullable String effect, @Nullable String source, @Nullable String actor) {
        return join(" from ", effect, Objects.equals(source, actor) ? "" : names.of(source));
    }

    /** {@code 40 Damage (Shield 15, Health 25)}; empty for a write that passes no amount on. */
    private static String passedOn(Write write) {
        if (write.getFlow() == null) {
            return "";
        }
        String shares = each(write.getShares(), ", ", share -> taker(share) + " " + number(share.getAmount()));
        return join(
                " ",
                number(write.getAmount()),
                write.getAttribute(),
                bracketed(join(", ", shares, Phrases.unlessZero(excess(write), write.getExcess()))));
    }

    private static String start(@Nullable Terms terms) {
        String rules = terms == null ? "" : join(" ", terms.getRulesName(), terms.getRulesVersion());
        if (terms == null || terms.getAuthority() != Authority.game) {
            return join(" ", "starts under", rules);
        }
        boolean unchecked = Rulebook.isEmpty(terms.getRulesHash());
        return "starts, recorded " + (unchecked ? "with no rules" : "and checked under " + rules);
    }

    /** A {@code Written} with no effect behind it. */
    private String setByGame(Event event) {
        boolean sync = event.getCommand() != null && event.getCommand().getType() == CommandType.sync;
        return join(
                " ",
                sync ? "is synced" : "is set" + before(" by ", names.of(event.getSource())),
                bracketed(event.getReason()));
    }

    private static String finding(Event event) {
        return join(
                ", ",
                event.getKind(),
                about(event),
                before("expected ", figure(event.getExpected())),
                before("claimed ", figure(event.getClaimed())));
    }

    private static String refusal(Event event, String subject) {
        Command command = event.getCommand();
        String what = or(subject, command == null ? null : text(command.getType()));
        return join(" ", what, bracketed(join(": ", event.getReason(), event.getDetail())));
    }

    private static String status(@Nullable InstanceStatus status) {
        if (status == null) {
            return "";
        }
        return join(
                ", ",
                status.getStacks() > 1 ? status.getStacks() + " stacks" : "",
                before("pool ", number(status.getPool())),
                status.getEndsAtMicros() == null ? "" : "until " + seconds(status.getEndsAtMicros()) + " s");
    }

    private static String listed(Optional<List<String>> items, Function<String, String> words) {
        return each(items.orElse(List.of()), ", ", words);
    }

    private static <T> String each(List<T> items, String separator, Function<T, String> words) {
        return items.stream().map(words).filter(text -> !text.isEmpty()).collect(joining(separator));
    }
}
