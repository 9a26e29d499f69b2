package effectledger.cli.print;

import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.count;
import static effectledger.cli.print.Phrases.join;

import effectledger.cli.terminal.Terminal;
import effectledger.replay.cases.CaseVerdict;
import effectledger.replay.verify.Fault;
import effectledger.replay.verify.Verdict;

/** A verification: the verdict first, then what it rests on. */
public record VerdictText(Terminal terminal, ActorNames names) {
    public void print(Verdict verdict) {
        terminal.line(standing(verdict.ok(), verdict.outcome()) + verdict.summary());
        verdict.faults().forEach(this::fault);
        terminal.blank();
        fact("match", join(", ", verdict.match(), verdict.ended() ? "ended" : "with no end on record"));
        fact("read", count(verdict.events(), "event") + ", " + count(verdict.commands(), "command"));
        fact("last hash", verdict.hash());
        fact("signature", signature(verdict.signature()));
        if (verdict.erasedActors() > 0) {
            fact("erased", "the player and meta of " + count(verdict.erasedActors(), "actor"));
        }
        verdict.notes().forEach(note -> fact("note", note));
        if (verdict.ok() || verdict.findingCount() > 0) {
            terminal.blank();
            new FindingTable(terminal, names).print(verdict.findings(), verdict.findingCount());
        }
    }

    /** One of several: a line, and under it whatever is wrong. */
    public void print(Verdict.OfFight named) {
        Verdict verdict = named.verdict();
        terminal.line(standing(verdict.ok(), verdict.outcome()) + named.fight() + ": "
                + join(
                        ", ",
                        count(verdict.events(), "event"),
                        count(verdict.findingCount(), "finding"),
                        verdict.erasedActors() == 0 ? "" : count(verdict.erasedActors(), "actor") + " erased",
                        verdict.ended() ? "" : "no end on record",
                        verdict.signature().equals("none") ? "" : "signature " + verdict.signature()));
        if (!verdict.ok() && verdict.faults().isEmpty()) {
            terminal.line("  " + verdict.summary());
        }
        verdict.faults().forEach(fault -> terminal.line("  The " + fault.check() + " check: " + fault.message()));
        if (!verdict.ok()) {
            verdict.notes().forEach(note -> terminal.line("  " + note));
        }
    }

    public void print(CaseVerdict verdict) {
        terminal.line(standing(verdict.ok(), verdict.outcome()) + verdict.file() + ": " + verdict.summary());
        verdict.faults().forEach(fault -> terminal.line("  " + fault.message()));
        terminal.blank();
        fact("player", verdict.player());
        fact("case hash", verdict.hash());
        fact("signature", signature(verdict.signature()));
        terminal.blank();
        verdict.fights().forEach(this::print);
    }

    private static String standing(boolean ok, String outcome) {
        return (ok ? "OK" : "FAILED") + " (" + outcome + "): ";
    }

    private void fault(Fault fault) {
        terminal.blank();
        terminal.line("The " + fault.check() + " check: " + fault.message());
        fact(
                "at",
                join(
                        ", ",
                        before("event ", text(fault.seq())),
                        before("actor ", names.withId(fault.actor())),
                        before("field ", fault.field())));
        fact("expected", text(fault.expected()));
        fact("found", text(fault.found()));
    }

    private static String signature(String state) {
        return state.equals("unchecked") ? "present, but not checked: pass --key" : state;
    }

    private void fact(String label, String value) {
        if (!value.isEmpty()) {
            terminal.line("  %-10s %s".formatted(label, value));
        }
    }
}
