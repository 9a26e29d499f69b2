package effectledger.cli.print;

import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.bracketed;
import static effectledger.cli.print.Phrases.join;
import static effectledger.cli.print.Phrases.unlessZero;
import static java.util.stream.Collectors.joining;

import effectledger.cli.terminal.Table;
import effectledger.cli.terminal.Terminal;
import java.util.List;
import java.util.function.Function;

/** The recap of a death. */
record DeathText(Terminal terminal, Names names) {
    void print(Doc death) {
        EventWords words = new EventWords(names);
        terminal.blank();
        terminal.line(names.in(death, "actor") + " died at " + death.text("t") + " s (event " + death.text("seq") + ")"
                + before(", to ", words.effect(death)));
        try (Table table = new Table(terminal, ">SEQ", ">T", "HIT", ">AMOUNT", "LEFT", "").indented()) {
            for (Doc hit : death.list("lastHits")) {
                table.row(
                        hit.text("seq"),
                        hit.time("t"),
                        words.effect(hit),
                        (hit.text("kind").equals("damage") ? "-" : "+") + hit.text("amount"),
                        hit.map("after").entrySet().stream()
                                .map(value ->
                                        value.getKey() + " " + value.getValue().text())
                                .collect(joining(", ")),
                        join(
                                ", ",
                                unlessZero("absorbed", hit, "absorbed"),
                                unlessZero("overkill", hit, "overkill"),
                                unlessZero("overheal", hit, "overheal")));
            }
        }
        effects(
                "active",
                death.list("active"),
                held -> join(
                        " ",
                        words.effect(held),
                        held.count("stacks") > 1 ? "x" + held.text("stacks") : "",
                        held.is("inhibited") ? "(inhibited)" : ""));
        effects(
                "just ended",
                death.list("justEnded"),
                ended -> words.effect(ended) + " " + bracketed(ended.text("how") + " at " + ended.text("t") + " s"));
    }

    private void effects(String label, List<Doc> effects, Function<Doc, String> words) {
        if (!effects.isEmpty()) {
            terminal.line("  " + label + ": " + effects.stream().map(words).collect(joining(", ")));
        }
    }
}
