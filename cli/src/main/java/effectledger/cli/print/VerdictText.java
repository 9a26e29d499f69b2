package effectledger.cli.print;

import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.count;
import static effectledger.cli.print.Phrases.join;

import effectledger.cli.terminal.Terminal;

/** A verification: the verdict first, then what it rests on. */
public record VerdictText(Terminal terminal, Names names) {
    public void print(Doc verdict) {
        terminal.line((verdict.is("ok") ? "OK" : "FAILED") + " (" + verdict.text("outcome") + "): "
                + verdict.text("summary"));
        verdict.list("faults").forEach(this::fault);
        terminal.blank();
        fact("match", join(", ", verdict.text("match"), verdict.is("ended") ? "ended" : "with no end on record"));
        fact("read", count(verdict.count("events"), "event") + ", " + count(verdict.count("commands"), "command"));
        fact("last hash", verdict.text("hash"));
        fact("signature", signature(verdict.text("signature")));
        verdict.list("notes").forEach(note -> fact("note", note.text()));
        if (verdict.is("ok") || verdict.count("findingCount") > 0) {
            terminal.blank();
            new FindingTable(terminal, names).print(verdict.list("findings"), verdict.count("findingCount"));
        }
    }

    private void fault(Doc fault) {
        terminal.blank();
        terminal.line("The " + fault.text("check") + " check: " + fault.text("message"));
        fact(
                "at",
                join(
                        ", ",
                        before("event ", fault.text("seq")),
                        before("actor ", names.withId(fault.text("actor"))),
                        before("field ", fault.text("field"))));
        fact("expected", fault.text("expected"));
        fact("found", fault.text("found"));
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
