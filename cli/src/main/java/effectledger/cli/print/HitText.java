package effectledger.cli.print;

import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.bracketed;
import static effectledger.cli.print.Phrases.join;

import effectledger.cli.terminal.Table;
import effectledger.cli.terminal.Terminal;
import java.util.Comparator;
import java.util.stream.Stream;

/** How a hit was worked out: the command behind it, what was read, each step, and who took the result. */
public record HitText(Terminal terminal, Names names) {
    public void print(Doc explanation) {
        Doc event = explanation.get("event");
        names.learnEvent(event);
        terminal.line("Event " + event.text("seq") + " at " + event.text("t") + " s"
                + before(", on ", names.withId(event.text("actor"))) + ": " + new EventWords(names).happening(event));
        terminal.blank();
        if (explanation.has("cause")) {
            Doc cause = explanation.get("cause");
            terminal.line("It follows from event " + cause.text("seq") + " at " + cause.text("t") + " s: "
                    + join(": ", names.in(cause, "actor"), new EventWords(names).happening(cause)));
        }
        terminal.line(origin(event, explanation.get("command")).formatted(event.text("commandSeq")));
        terminal.line("  " + explanation.get("command"));
        explanation.list("hits").forEach(this::working);
        if (explanation.has("caveat")) {
            terminal.blank();
            terminal.line(explanation.text("caveat"));
        }
        Stream.concat(Stream.of(event), explanation.list("written").stream())
                .sorted(Comparator.comparingLong(written -> written.count("seq")))
                .forEach(this::result);
    }

    private static String origin(Doc event, Doc command) {
        if (event.has("command")) {
            return "It answers command %s:";
        }
        return command.has("t") && command.decimal("t").compareTo(event.decimal("t")) > 0
                ? "It came due when command %s moved the clock past it:"
                : "It arose in the handling of command %s:";
    }

    private void result(Doc event) {
        event.list("writes").stream().filter(write -> write.has("flow")).forEach(this::shares);
        if (event.has("changes")) {
            terminal.blank();
            terminal.line("Event " + event.text("seq") + " left " + names.in(event, "actor") + " with "
                    + EventWords.changes(event) + ".");
        }
    }

    private void working(Doc hit) {
        terminal.blank();
        terminal.line(
                hit.has("execution") ? "Execution " + hit.text("execution") : "Modifiers of " + hit.text("effect"));
        try (Table table = new Table(terminal, "", "NAME", ">VALUE", "HOW").indented()) {
            hit.list("inputs").forEach(input -> table.row("read", input.text("name"), input.text("value"), ""));
            hit.list("steps")
                    .forEach(step -> table.row("step", step.text("name"), step.text("value"), step.text("formula")));
            hit.list("outputs")
                    .forEach(output -> table.row(
                            "write",
                            output.text("to") + "." + output.text("attribute"),
                            output.text("magnitude"),
                            output.text("op")));
        }
        if (!hit.list("followUps").isEmpty()) {
            terminal.line("  It then queues " + hit.text("followUps") + ".");
        }
    }

    private void shares(Doc write) {
        terminal.blank();
        terminal.line("Where the " + write.text("amount") + " " + write.text("attribute") + " went:");
        try (Table table = new Table(terminal, "TO", ">AMOUNT", "").indented()) {
            for (Doc share : write.list("shares")) {
                String pool =
                        share.has("poolLeft") ? bracketed("a pool, with " + share.text("poolLeft") + " left") : "";
                table.row(
                        EventWords.taker(share),
                        share.text("amount"),
                        join(" ", before("from ", names.in(share, "source")), pool));
            }
            table.row(EventWords.excess(write), write.text("excess"), "");
        }
    }
}
