package effectledger.cli.print;

import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.join;

import effectledger.cli.terminal.Table;
import effectledger.cli.terminal.Terminal;
import java.util.List;

/** Why a value is what it is: from Base through each channel and the clamp to Current, then how Base got there. */
public record ValueText(Terminal terminal, Names names) {
    public void print(Doc explanation) {
        terminal.line(explanation.text("attribute") + " of " + names.withId(explanation.text("actor")) + " is "
                + explanation.text("current") + " at " + explanation.text("t") + " s, after event "
                + explanation.text("seq") + ".");
        terminal.blank();
        Doc derivation = explanation.get("derivation");
        step("Base", explanation.text("base"));
        if (derivation.list("channels").isEmpty()) {
            step("Modifiers", "none");
        }
        derivation.list("channels").forEach(this::channel);
        clamp(derivation);
        step("Current", explanation.text("current"));
        if (explanation.has("caveat")) {
            terminal.line(explanation.text("caveat"));
        }
        writes(explanation.list("recentWrites"));
    }

    private void channel(Doc channel) {
        step("Channel " + channel.text("channel"), formula(channel));
        try (Table table = new Table(terminal, "EFFECT", "SOURCE", ">STACKS", ">EVENT", "OP", ">MAGNITUDE", "")
                .indented()
                .indented()) {
            for (Doc modifier : channel.list("modifiers")) {
                boolean scaled = !modifier.text("scaled").equals(modifier.text("magnitude"));
                table.row(
                        modifier.text("effect"),
                        names.in(modifier, "source"),
                        modifier.text("stacks"),
                        modifier.text("appliedSeq"),
                        modifier.text("op"),
                        modifier.text("scaled"),
                        join(
                                "; ",
                                standing(modifier.text("standing")),
                                scaled ? modifier.text("magnitude") + " for one stack" : "",
                                modifier.is("frozen") ? "frozen, or it would feed itself" : ""));
            }
        }
    }

    /** The channel's formula with its numbers filled in, less the terms that change nothing. */
    private static String formula(Doc channel) {
        if (channel.has("override")) {
            return channel.text("input") + " is overridden with " + channel.text("result");
        }
        String sum = channel.text("input") + added(channel, "addBase");
        String factors = factor(" x ", channel, "multiply")
                + factor(" / ", channel, "divide")
                + factor(" x ", channel, "compound");
        boolean bracketed = channel.decimal("addBase").signum() != 0 && !factors.isEmpty();
        String formula = (bracketed ? "(" + sum + ")" : sum) + factors + added(channel, "addFinal");
        return formula.equals(channel.text("result"))
                ? formula + ", unchanged"
                : formula + " = " + channel.text("result");
    }

    private static String added(Doc channel, String field) {
        int sign = channel.decimal(field).signum();
        return sign == 0
                ? ""
                : (sign > 0 ? " + " : " - ") + Doc.plain(channel.decimal(field).abs());
    }

    private static String factor(String operator, Doc channel, String field) {
        return channel.text(field).equals("1") ? "" : operator + channel.text(field);
    }

    private static String standing(String standing) {
        return switch (standing) {
            case "COUNTS" -> "counts";
            case "INHIBITED" -> "does not count: inhibited";
            case "NOT_FINITE" -> "does not count: its magnitude is not a finite number";
            case "WHEN" -> "does not count: its \"when\" does not hold";
            case "NOT_WORST" -> "does not count: not the worst penalty";
            case "OVERRIDDEN" -> "does not count: overridden";
            default -> standing;
        };
    }

    private void clamp(Doc derivation) {
        String bounds = join(", ", bound("at least ", derivation.get("min")), bound("at most ", derivation.get("max")));
        if (bounds.isEmpty()) {
            return;
        }
        String unclamped = derivation.text("unclamped");
        if (derivation.text("clamp").equals("base")) {
            step("Clamp", bounds + "; it holds only Base");
        } else if (unclamped.equals(derivation.text("current"))) {
            step("Clamp", bounds + ": " + unclamped + " is within it");
        } else {
            step("Clamp", bounds + ": " + unclamped + " is held to " + derivation.text("current"));
        }
    }

    private static String bound(String relation, Doc limit) {
        return before(relation, join(" ", limit.text("value"), Phrases.bracketed(limit.text("attribute"))));
    }

    private void writes(List<Doc> writes) {
        if (writes.isEmpty()) {
            return;
        }
        terminal.blank();
        terminal.line("Recent writes to Base:");
        try (Table table = new Table(terminal, ">SEQ", ">T", ">BEFORE", ">AFTER", "TYPE", "BY").indented()) {
            writes.forEach(write -> table.row(
                    write.text("seq"),
                    write.time("t"),
                    write.text("before"),
                    write.text("after"),
                    write.text("type"),
                    new EventWords(names).effect(write)));
        }
    }

    private void step(String label, String working) {
        terminal.line("  %-10s %s".formatted(label, working));
    }
}
