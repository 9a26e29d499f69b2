package effectledger.cli.print;

import static effectledger.cli.print.Cells.rounded;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.replay.balance.Balance;
import effectledger.replay.balance.Balance.ArchetypeSum;
import effectledger.replay.balance.Balance.EffectSum;
import effectledger.replay.balance.Balance.TimeToKill;
import effectledger.replay.whatif.BalanceShift;
import java.util.List;
import java.util.Locale;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** What a change does to time to kill, to each effect's damage and to each archetype. */
record BalanceShiftText(Terminal terminal, Balance before, Balance after) {
    private static final int MOST_EFFECTS = 25;

    BalanceShiftText(Terminal terminal, BalanceShift shift) {
        this(terminal, shift.before(), shift.after());
    }

    void print() {
        terminal.blank();
        terminal.line("Time to kill: " + kills(before.timeToKill()) + " as it was; " + kills(after.timeToKill())
                + " changed.");
        effects();
        archetypes();
    }

    private void effects() {
        List<EffectSum> all = before.plus(after).effects().stream()
                .filter(sum -> sum.damage() > 0)
                .toList();
        terminal.blank();
        try (TextTable table = new TextTable(terminal, "DAMAGE BY EFFECT", ">AS IT WAS", ">CHANGED", ">BY")) {
            for (EffectSum sum : all.subList(0, Math.min(all.size(), MOST_EFFECTS))) {
                double was = before.effect(sum.effect()).damage();
                double is = after.effect(sum.effect()).damage();
                table.row(Phrases.or(sum.effect(), "(none)"), rounded(was), rounded(is), change(was, is));
            }
        }
        if (all.size() > MOST_EFFECTS) {
            terminal.line("and " + (all.size() - MOST_EFFECTS) + " more, which --json has");
        }
    }

    private void archetypes() {
        terminal.blank();
        try (TextTable table = new TextTable(
                terminal, "ARCHETYPE", ">ACTORS", ">SURVIVE", ">DEATHS", ">KILLS", ">DAMAGE", ">KILLED IN (S)")) {
            for (ArchetypeSum sum : before.plus(after).archetypes()) {
                String name = sum.archetype();
                table.row(
                        Phrases.or(name, "(none)"),
                        both(name, side -> Cells.whole(side.actors())),
                        both(name, side -> Cells.whole(side.survivors())),
                        both(name, side -> Cells.whole(side.deaths())),
                        both(name, side -> Cells.whole(side.kills())),
                        both(name, side -> rounded(side.damage())),
                        both(name, side -> Cells.mean(side.timeToKill().meanSeconds())));
            }
        }
    }

    private String both(@Nullable String archetype, Function<ArchetypeSum, String> cell) {
        String was = cell.apply(before.archetype(archetype));
        String is = cell.apply(after.archetype(archetype));
        return was.equals(is) ? was : was + " -> " + is;
    }

    private static String kills(TimeToKill time) {
        return time.kills() == 0
                ? "no kill"
                : Cells.mean(time.meanSeconds()) + " s in " + Phrases.count(time.kills(), "kill");
    }

    private static String change(double was, double is) {
        return was == 0 ? "new" : was == is ? "" : String.format(Locale.ROOT, "%+.1f%%", 100 * (is - was) / was);
    }
}
