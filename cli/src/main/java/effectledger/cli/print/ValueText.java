package effectledger.cli.print;

import static effectledger.cli.print.Cells.number;
import static effectledger.cli.print.Cells.seconds;
import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Cells.time;
import static effectledger.cli.print.Phrases.join;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.engine.Derivation;
import effectledger.replay.explain.ReportedValue;
import effectledger.replay.explain.ValueExplanation;
import effectledger.schemas.Clamp;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Why a value is what it is: from Base through each channel and the clamp to Current, then how Base got there. */
public record ValueText(Terminal terminal, ActorNames names) {
    public void print(ValueExplanation explanation) {
        terminal.line(explanation.attribute() + " of " + names.withId(explanation.actor()) + " is "
                + number(explanation.current()) + " at " + seconds(explanation.tMicros()) + " s, after event "
                + explanation.seq() + ".");
        terminal.blank();
        ReportedValue recorded = explanation.recorded();
        Derivation derivation = explanation.derivation();
        if (recorded != null) {
            gamesWord(explanation, recorded);
        }
        if (derivation != null) {
            derivation(derivation, recorded != null ? derivation.current() : explanation.current(), recorded != null);
        }
        if (explanation.caveat() != null) {
            terminal.line(explanation.caveat());
        }
        if (recorded != null && !recorded.recentCurrents().equals(explanation.recentWrites())) {
            writes("Recent changes of Current:", recorded.recentCurrents());
        }
        writes("Recent writes to Base:", explanation.recentWrites());
    }

    private void gamesWord(ValueExplanation explanation, ReportedValue recorded) {
        terminal.line("The game says:");
        step("Base", number(explanation.base()));
        if (!recorded.modifiers().isEmpty()) {
            step("Modifiers", "each for one stack");
            new ReportedText(terminal, names).modifiers(recorded.modifiers());
        } else if (recorded.unstated().isEmpty()) {
            step("Modifiers", "none reported");
        }
        if (!recorded.unstated().isEmpty()) {
            step("Unknown", "it did not send the modifiers of " + String.join(", ", recorded.unstated()));
        }
        step("Current", number(explanation.current()));
        ReportedValue.Check check = recorded.check();
        if (check != null) {
            terminal.blank();
            terminal.line(ReportedText.standing(check.rules(), check.outcome(), check.why()));
        }
    }

    private void derivation(Derivation derivation, float current, boolean recorded) {
        step("Base", number(derivation.base()));
        if (derivation.channels().isEmpty()) {
            step("Modifiers", "none");
        }
        String frozen = recorded ? "taken as it stands, not worked out again" : "frozen, or it would feed itself";
        derivation.channels().forEach(channel -> channel(channel, frozen));
        clamp(derivation);
        step("Current", number(current));
    }

    private void channel(Derivation.Channel channel, String frozen) {
        step("Channel " + channel.channel(), formula(channel));
        try (TextTable table = new TextTable(terminal, "EFFECT", "SOURCE", ">STACKS", ">EVENT", "OP", ">MAGNITUDE", "")
                .indented()
                .indented()) {
            for (Derivation.Contribution modifier : channel.modifiers()) {
                boolean scaled = !number(modifier.scaled()).equals(number(modifier.magnitude()));
                table.row(
                        modifier.effect(),
                        names.of(modifier.source()),
                        text(modifier.stacks()),
                        text(modifier.appliedSeq()),
                        text(modifier.op()),
                        number(modifier.scaled()),
                        join(
                                "; ",
                                standing(modifier.standing()),
                                scaled ? number(modifier.magnitude()) + " for one stack" : "",
                                modifier.frozen() ? frozen : ""));
            }
        }
    }

    /** The channel's formula with its numbers filled in, less the terms that change nothing. */
    private static String formula(Derivation.Channel channel) {
        String result = number(channel.result());
        if (channel.override() != null) {
            return number(channel.input()) + " is overridden with " + result;
        }
        String sum = number(channel.input()) + added(channel.addBase());
        String factors =
                factor(" x ", channel.multiply()) + factor(" / ", channel.divide()) + factor(" x ", channel.compound());
        boolean bracketed = channel.addBase() != 0 && !factors.isEmpty();
        String formula = (bracketed ? "(" + sum + ")" : sum) + factors + added(channel.addFinal());
        return formula.equals(result) ? formula + ", unchanged" : formula + " = " + result;
    }

    private static String added(float term) {
        return term == 0 ? "" : (term > 0 ? " + " : " - ") + number(Math.abs(term));
    }

    private static String factor(String operator, float factor) {
        return factor == 1 ? "" : operator + number(factor);
    }

    private static String standing(Derivation.Standing standing) {
        return switch (standing) {
            case COUNTS -> "counts";
            case INHIBITED -> "does not count: inhibited";
            case NOT_FINITE -> "does not count: its magnitude is not a finite number";
            case WHEN -> "does not count: its \"when\" does not hold";
            case NEEDS_GAME -> "does not count: its magnitude is game code";
            case NOT_WORST -> "does not count: not the worst penalty";
            case OVERRIDDEN -> "does not count: overridden";
        };
    }

    private void clamp(Derivation derivation) {
        String bounds = join(", ", bound("at least ", derivation.min()), bound("at most ", derivation.max()));
        if (bounds.isEmpty()) {
            return;
        }
        String unclamped = number(derivation.unclamped());
        if (derivation.clamp() == Clamp.base) {
            step("Clamp", bounds + "; it holds only Base");
        } else if (unclamped.equals(number(derivation.current()))) {
            step("Clamp", bounds + ": " + unclamped + " is within it");
        } else {
            step("Clamp", bounds + ": " + unclamped + " is held to " + number(derivation.current()));
        }
    }

    private static String bound(String relation, Derivation.@Nullable Limit limit) {
        return limit == null ? "" : relation + join(" ", number(limit.value()), Phrases.bracketed(limit.attribute()));
    }

    private void writes(String title, List<ValueExplanation.BaseWrite> writes) {
        if (writes.isEmpty()) {
            return;
        }
        terminal.blank();
        terminal.line(title);
        try (TextTable table = new TextTable(terminal, ">SEQ", ">T", ">BEFORE", ">AFTER", "TYPE", "BY").indented()) {
            writes.forEach(write -> table.row(
                    text(write.seq()),
                    time(write.tMicros()),
                    number(write.before()),
                    number(write.after()),
                    text(write.type()),
                    join(
                            " ",
                            new EventWords(names)
                                    .effect(write.effect(), write.source(), null)
                                    .strip(),
                            Phrases.bracketed(write.reason()))));
        }
    }

    private void step(String label, String working) {
        terminal.line("  %-10s %s".formatted(label, working));
    }
}
