package effectledger.cli.print;

import static effectledger.cli.print.Phrases.count;
import static effectledger.cli.print.Phrases.join;
import static effectledger.cli.print.Phrases.or;

import effectledger.cli.terminal.Table;
import effectledger.cli.terminal.Terminal;

/** A what-if: where the two runs part, who lives or dies by it, and how they end. */
public record OutcomeText(Terminal terminal, Names names) {
    /** Prints it under a heading that names the change, such as {@code without command 7}. */
    public void print(Doc outcome, String change) {
        outcome.map("names").forEach((id, name) -> names.learn(id, name.text()));
        terminal.line(outcome.text("match") + ", " + change);
        terminal.blank();
        if (outcome.has("firstDivergence")) {
            divergence(outcome.get("firstDivergence"));
            fates(outcome);
            differences(outcome);
            commands(outcome, "newlyRefused", "would be refused");
            commands(outcome, "newlyAccepted", "would no longer be refused");
        } else {
            terminal.line("Nothing changes in " + count(outcome.count("commands"), "command") + ".");
        }
        if (outcome.count("ignoredAdoptions") > 0) {
            terminal.line("Neither run adopts the game's " + count(outcome.count("ignoredAdoptions"), "observation")
                    + ", which would erase the difference.");
        }
        outcome.list("notes").forEach(note -> terminal.line(note.text()));
    }

    private void divergence(Doc first) {
        terminal.line("The runs part at " + first.text("t") + " s, in command " + first.text("commandSeq") + ":");
        terminal.line("  as it was:  " + event(first, "before"));
        terminal.line("  changed:    " + event(first, "after"));
        terminal.blank();
    }

    private String event(Doc divergence, String side) {
        Doc event = divergence.get(side);
        String told = join(": ", names.in(event, "actor"), new EventWords(names).happening(event));
        return divergence.has(side) ? join(" -> ", told, EventWords.changes(event)) : "nothing happens";
    }

    private void fates(Doc outcome) {
        if (outcome.list("fates").isEmpty()) {
            terminal.line("The same actors live and die.");
        }
        outcome.list("fates").forEach(fate -> terminal.line(names.withId(fate.text("actor")) + " " + fate(fate) + "."));
    }

    private static String fate(Doc fate) {
        String before = fate.text("diedBefore") + " s";
        String after = fate.text("diedAfter") + " s";
        return switch (fate.text("change")) {
            case "survives" -> "survives, instead of dying at " + before;
            case "dies" -> "dies at " + after + ", instead of surviving";
            case "earlier", "later" -> "dies " + fate.text("change") + ": at " + after + " instead of " + before;
            default -> "dies " + count(fate.count("deathsAfter"), "time") + " instead of " + fate.text("deathsBefore");
        };
    }

    private void differences(Doc outcome) {
        terminal.blank();
        long total = outcome.count("differenceCount");
        terminal.line(total == 0 ? "The last state is the same." : count(total, "difference") + " in the last state:");
        try (Table table = new Table(terminal, "ACTOR", "KIND", "NAME", ">AS IT WAS", ">CHANGED").indented()) {
            for (Doc difference : outcome.list("differences")) {
                table.row(
                        names.in(difference, "actor"),
                        difference.text("what"),
                        difference.text("name"),
                        value(difference, "before", "baseBefore"),
                        value(difference, "after", "baseAfter"));
            }
        }
        rest(total, outcome.list("differences").size());
    }

    private static String value(Doc difference, String current, String base) {
        boolean apart = difference.has(base) && !difference.text(base).equals(difference.text(current));
        return or(difference.text(current), "none") + (apart ? " (base " + difference.text(base) + ")" : "");
    }

    private void commands(Doc outcome, String field, String fate) {
        long total = outcome.count(field + "Count");
        if (total == 0) {
            return;
        }
        terminal.blank();
        terminal.line(count(total, "command") + " " + fate + ":");
        try (Table table = new Table(terminal, ">CMD", ">T", "TYPE", "ACTOR", "REASON").indented()) {
            for (Doc command : outcome.list(field)) {
                table.row(
                        command.text("commandSeq"),
                        command.time("t"),
                        command.text("type"),
                        names.in(command, "actor"),
                        command.text("reason"));
            }
        }
        rest(total, outcome.list(field).size());
    }

    private void rest(long total, int shown) {
        if (total > shown) {
            terminal.line("  and " + (total - shown) + " more");
        }
    }
}
