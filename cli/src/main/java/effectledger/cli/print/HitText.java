package effectledger.cli.print;

import static effectledger.cli.print.Cells.number;
import static effectledger.cli.print.Cells.seconds;
import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.bracketed;
import static effectledger.cli.print.Phrases.join;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.formats.json.CommandJson;
import effectledger.replay.explain.HitExplanation;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Flow;
import effectledger.schemas.Share;
import effectledger.schemas.Write;
import java.util.Comparator;
import java.util.stream.Stream;

/** How a hit was worked out: the command behind it, what was read, each step, and who took the result. */
public record HitText(Terminal terminal, ActorNames names) {
    public void print(HitExplanation explanation) {
        Event event = explanation.event();
        Event cause = explanation.cause();
        names.learnEvent(event);
        terminal.line("Event " + event.getSeq() + " at " + seconds(event.getTMicros()) + " s"
                + before(", on ", names.withId(event.getActor())) + ": " + new EventWords(names).happening(event));
        terminal.blank();
        if (cause != null) {
            terminal.line("It follows from event " + cause.getSeq() + " at " + seconds(cause.getTMicros()) + " s: "
                    + join(": ", names.of(cause.getActor()), new EventWords(names).happening(cause)));
        }
        terminal.line(origin(event, explanation.command()).formatted(event.getCommandSeq()));
        terminal.line("  " + CommandJson.text(explanation.command()));
        if (explanation.recorded() != null) {
            new ReportedText(terminal, names).hit(explanation.recorded());
        }
        explanation.hits().forEach(hit -> working(hit, explanation.recorded() == null ? "" : ", by the rules"));
        if (explanation.caveat() != null) {
            terminal.blank();
            terminal.line(explanation.caveat());
        }
        Stream.concat(Stream.of(event), explanation.written().stream())
                .sorted(Comparator.comparingLong(Event::getSeq))
                .forEach(each -> result(each, explanation));
    }

    private static String origin(Event event, Command command) {
        if (event.getCommand() != null) {
            return "It answers command %s:";
        }
        Long tMicros = command.getTMicros();
        return tMicros != null && tMicros > event.getTMicros()
                ? "It came due when command %s moved the clock past it:"
                : "It arose in the handling of command %s:";
    }

    private void result(Event event, HitExplanation explanation) {
        event.getWrites().stream()
                .filter(write -> write.getFlow() != null)
                .forEach(write -> shares(write, explanation.recorded() == null || statesTotal(event, write)));
        if (!event.getChanges().isEmpty()) {
            terminal.blank();
            terminal.line("Event " + event.getSeq() + " left " + names.of(event.getActor()) + " with "
                    + EventWords.changes(event) + ".");
        }
    }

    private void working(HitExplanation.Working hit, String whose) {
        terminal.blank();
        terminal.line(
                (hit.execution() != null ? "Execution " + hit.execution() : "Modifiers of " + hit.effect()) + whose);
        try (TextTable table = new TextTable(terminal, "", "NAME", ">VALUE", "HOW").indented()) {
            hit.inputs().forEach(input -> table.row("read", input.name(), number(input.value()), ""));
            hit.steps().forEach(step -> table.row("step", step.name(), number(step.value()), text(step.formula())));
            hit.outputs()
                    .forEach(output -> table.row(
                            "write",
                            output.to() + "." + output.attribute(),
                            number(output.magnitude()),
                            text(output.op())));
        }
        if (!hit.followUps().isEmpty()) {
            terminal.line("  It then queues " + String.join(", ", hit.followUps()) + ".");
        }
    }

    /** Without the game's own total, a recorded hit is only what the target's values show of it. */
    private static boolean statesTotal(Event event, Write write) {
        Command command = event.getCommand();
        return command != null && (write.getFlow() == Flow.drains ? command.getDamage() : command.getHealing()) != null;
    }

    private void shares(Write write, boolean excessKnown) {
        terminal.blank();
        terminal.line("Where the " + number(write.getAmount()) + " " + write.getAttribute() + " went:");
        try (TextTable table = new TextTable(terminal, "TO", ">AMOUNT", "").indented()) {
            for (Share share : write.getShares()) {
                String pool = share.getPoolLeft() == null
                        ? ""
                        : bracketed("a pool, with " + number(share.getPoolLeft()) + " left");
                table.row(
                        EventWords.taker(share),
                        number(share.getAmount()),
                        join(" ", before("from ", names.of(share.getSource())), pool));
            }
            table.row(EventWords.excess(write), excessKnown ? number(write.getExcess()) : "unknown", "");
        }
    }
}
