package effectledger.cli.print;

import static effectledger.cli.print.Cells.number;
import static effectledger.cli.print.Cells.seconds;
import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Cells.time;
import static effectledger.cli.print.Phrases.count;
import static effectledger.cli.print.Phrases.join;
import static effectledger.cli.print.Phrases.or;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.replay.whatif.Outcome;
import effectledger.schemas.Event;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A what-if: where the two runs part, who lives or dies by it, and how they end. */
public record OutcomeText(Terminal terminal, ActorNames names) {
    /** Prints it under a heading that names the change, such as {@code without command 7}. */
    public void print(Outcome outcome, String change, boolean withBalance) {
        outcome.names().forEach(names::learn);
        terminal.line(outcome.match() + ", " + change);
        terminal.blank();
        if (outcome.firstDivergence() != null) {
            divergence(outcome.firstDivergence());
            fates(outcome.fates());
            differences(outcome);
            commands(outcome.newlyRefused(), outcome.newlyRefusedCount(), "would be refused");
            commands(outcome.newlyAccepted(), outcome.newlyAcceptedCount(), "would no longer be refused");
        } else {
            terminal.line("Nothing changes in " + count(outcome.commands(), "command") + ".");
        }
        if (outcome.ignoredAdoptions() > 0) {
            terminal.line("Neither run adopts the game's " + count(outcome.ignoredAdoptions(), "observation")
                    + ", which would erase the difference.");
        }
        outcome.notes().forEach(terminal::line);
        if (withBalance && outcome.firstDivergence() != null && outcome.balance() != null) {
            new BalanceShiftText(terminal, outcome.balance()).print();
        }
        WhatIfReach.print(terminal, outcome.coverage(), outcome.timersRun(), outcome.limits());
    }

    private void divergence(Outcome.Divergence first) {
        terminal.line("The runs part at " + seconds(first.tMicros()) + " s, in command " + first.commandSeq() + ":");
        terminal.line("  as it was:  " + event(first.before()));
        terminal.line("  changed:    " + event(first.after()));
        terminal.blank();
    }

    private String event(@Nullable Event event) {
        if (event == null) {
            return "nothing happens";
        }
        String told = join(": ", names.of(event.getActor()), new EventWords(names).happening(event));
        return join(" -> ", told, EventWords.changes(event));
    }

    private void fates(List<Outcome.Fate> fates) {
        if (fates.isEmpty()) {
            terminal.line("The same actors live and die.");
        }
        fates.forEach(fate -> terminal.line(names.withId(fate.actor()) + " " + fate(fate) + "."));
    }

    private static String fate(Outcome.Fate fate) {
        String before = seconds(fate.diedBeforeMicros()) + " s";
        String after = seconds(fate.diedAfterMicros()) + " s";
        return switch (fate.change()) {
            case "survives" -> "survives, instead of dying at " + before;
            case "dies" -> "dies at " + after + ", instead of surviving";
            case "earlier", "later" -> "dies " + fate.change() + ": at " + after + " instead of " + before;
            default -> "dies " + count(fate.deathsAfter(), "time") + " instead of " + fate.deathsBefore();
        };
    }

    private void differences(Outcome outcome) {
        terminal.blank();
        long total = outcome.differenceCount();
        terminal.line(total == 0 ? "The last state is the same." : count(total, "difference") + " in the last state:");
        try (TextTable table = new TextTable(terminal, "ACTOR", "KIND", "NAME", ">AS IT WAS", ">CHANGED").indented()) {
            for (Outcome.FinalDifference difference : outcome.differences()) {
                table.row(
                        names.of(difference.actor()),
                        difference.what(),
                        difference.name(),
                        value(difference.before(), difference.baseBefore()),
                        value(difference.after(), difference.baseAfter()));
            }
        }
        rest(total, outcome.differences().size());
    }

    private static String value(@Nullable Float current, @Nullable Float base) {
        boolean apart = base != null && !number(base).equals(number(current));
        return or(number(current), "none") + (apart ? " (base " + number(base) + ")" : "");
    }

    private void commands(List<Outcome.Refusal> listed, long total, String fate) {
        if (total == 0) {
            return;
        }
        terminal.blank();
        terminal.line(count(total, "command") + " " + fate + ":");
        try (TextTable table = new TextTable(terminal, ">CMD", ">T", "TYPE", "ACTOR", "REASON").indented()) {
            for (Outcome.Refusal command : listed) {
                table.row(
                        text(command.commandSeq()),
                        time(command.tMicros()),
                        text(command.type()),
                        names.of(command.actor()),
                        command.reason());
            }
        }
        rest(total, listed.size());
    }

    private void rest(long total, int shown) {
        if (total > shown) {
            terminal.line("  and " + (total - shown) + " more");
        }
    }
}
