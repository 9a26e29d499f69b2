package effectledger.cli.print;

import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.bracketed;
import static effectledger.cli.print.Phrases.join;
import static effectledger.cli.print.Phrases.or;
import static java.util.stream.Collectors.joining;

import java.util.function.Function;

/** Tells an event in a few words. */
final class EventWords {
    private final Names names;

    EventWords(Names names) {
        this.names = names;
    }

    /** What happened, apart from whom to and from the values that it left. */
    String happening(Doc event) {
        Doc command = event.get("command");
        Doc terms = event.get("terms");
        String told =
                switch (event.text("type")) {
                    case "MatchStarted" ->
                        join(" ", "starts under", terms.text("rulesName"), terms.text("rulesVersion"));
                    case "MatchEnded" -> "ends";
                    case "ClockAdvanced" -> "time passes";
                    case "ActorSpawned" -> "spawns" + before(" as ", event.text("archetype"));
                    case "ActorDespawned" -> "despawns";
                    case "SpecMade" -> "keeps " + effect(event) + before(" as ", command.text("spec"));
                    case "EffectApplied" -> join(" ", effect(event), bracketed(status(event)));
                    case "PeriodExecuted" -> effect(event) + " ticks";
                    case "EffectExpired" -> effect(event) + " expires";
                    case "EffectRemoved" -> join(" ", effect(event), "is removed", bracketed(event.text("reason")));
                    case "StackChanged", "EffectAdjusted" ->
                        join(" ", effect(event), "goes on", bracketed(status(event)));
                    case "EffectInhibited" -> effect(event) + " is inhibited";
                    case "EffectResumed" -> effect(event) + " resumes";
                    case "Recalculated" -> "follows a change";
                    case "TagsChanged", "AbilitiesChanged" ->
                        join("; ", before("gains ", command.text("add")), before("loses ", command.text("remove")));
                    case "AbilityActivated" -> "activates " + event.text("ability") + before(" at ", targets(command));
                    case "Observed" -> "the game reports " + event.text("attribute") + " " + event.text("claimed");
                    case "Refused" -> "refused: " + refusal(event);
                    case "Signal" -> join(" ", event.text("signal"), event.text("cue"));
                    case "Finding" -> "finding: " + finding(event);
                    default -> effect(event);
                };
        return join(": ", or(told, event.text("type")), each(event, "writes", "; ", this::passedOn));
    }

    /** {@code Health 95, MoveSpeed 300 (base 600)}. */
    static String changes(Doc event) {
        return each(event, "changes", ", ", change -> {
            String base = change.text("base").equals(change.text("current")) ? "" : "base " + change.text("base");
            return join(" ", change.text("attribute"), change.text("current"), bracketed(base));
        });
    }

    /** What a finding is about. */
    static String about(Doc finding) {
        String subject = join(" ", finding.text("ability"), finding.text("effect"), finding.text("attribute"));
        return join(" ", subject, subject.isEmpty() ? finding.text("detail") : bracketed(finding.text("detail")));
    }

    /** {@code 40 Damage (Shield 15, Health 25)}; empty for a write that passes no amount on. */
    String passedOn(Doc write) {
        if (!write.has("flow")) {
            return "";
        }
        String shares = each(write, "shares", ", ", share -> taker(share) + " " + share.text("amount"));
        return join(
                " ",
                write.text("amount"),
                write.text("attribute"),
                bracketed(join(", ", shares, Phrases.unlessZero(excess(write), write, "excess"))));
    }

    static String taker(Doc share) {
        return or(share.text("attribute"), share.text("effect"));
    }

    static String excess(Doc write) {
        return write.text("flow").equals("drains") ? "overkill" : "overheal";
    }

    /** {@code Burn from Ayla}. */
    String effect(Doc doc) {
        boolean own = doc.text("source").equals(doc.text("actor"));
        return doc.text("effect") + (own ? "" : before(" from ", names.in(doc, "source")));
    }

    private static String finding(Doc event) {
        return join(
                ", ",
                event.text("kind"),
                about(event),
                before("expected ", event.text("expected")),
                before("claimed ", event.text("claimed")));
    }

    private String refusal(Doc event) {
        String what = or(
                or(effect(event), event.text("ability")), event.get("command").text("type"));
        return join(" ", what, bracketed(join(": ", event.text("reason"), event.text("detail"))));
    }

    private String targets(Doc command) {
        return each(command, "targets", ", ", target -> names.of(target.text()));
    }

    private static String status(Doc event) {
        Doc status = event.get("status");
        return join(
                ", ",
                status.count("stacks") > 1 ? status.text("stacks") + " stacks" : "",
                before("pool ", status.text("pool")),
                status.has("endsAt") ? "until " + status.text("endsAt") + " s" : "");
    }

    private static String each(Doc doc, String field, String separator, Function<Doc, String> words) {
        return doc.list(field).stream()
                .map(words)
                .filter(text -> !text.isEmpty())
                .collect(joining(separator));
    }
}
