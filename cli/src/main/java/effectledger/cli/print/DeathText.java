package effectledger.cli.print;

import static effectledger.cli.print.Cells.number;
import static effectledger.cli.print.Cells.seconds;
import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Cells.time;
import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.bracketed;
import static effectledger.cli.print.Phrases.join;
import static effectledger.cli.print.Phrases.unlessZero;
import static java.util.stream.Collectors.joining;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.replay.report.Death;
import effectledger.replay.report.Figure;
import java.util.List;
import java.util.stream.Stream;

/** The recap of a death. */
record DeathText(Terminal terminal, ActorNames names) {
    void print(Death death) {
        EventWords words = new EventWords(names);
        terminal.blank();
        terminal.line(names.of(death.actor()) + " died at " + seconds(death.tMicros()) + " s (event " + death.seq()
                + ")" + before(", to ", words.effect(death.effect(), death.source(), death.actor())));
        if (!death.lastHits().isEmpty()) {
            hits(death, words);
        }
        effects(death, words);
    }

    private void hits(Death death, EventWords words) {
        List<Figure> neverKnown = Stream.of(Figure.values())
                .filter(figure -> neverKnown(figure, death.lastHits()))
                .toList();
        try (TextTable table = new TextTable(terminal, ">SEQ", ">T", "HIT", ">AMOUNT", "LEFT", "").indented()) {
            for (Death.Blow hit : death.lastHits()) {
                table.row(
                        text(hit.seq()),
                        time(hit.tMicros()),
                        words.effect(hit.effect(), hit.source(), null),
                        (hit.kind().equals("damage") ? "-" : "+") + number(hit.amount()),
                        hit.after().entrySet().stream()
                                .map(value -> value.getKey() + " " + number(value.getValue()))
                                .collect(joining(", ")),
                        join(
                                ", ",
                                unlessZero("absorbed", hit.absorbed()),
                                unlessZero("overkill", hit.overkill()),
                                unlessZero("overheal", hit.overheal()),
                                unknown(hit.unknown().stream().filter(figure -> !neverKnown.contains(figure)))));
            }
        }
        if (!neverKnown.isEmpty()) {
            terminal.line("  in all of these: " + unknown(neverKnown.stream()));
        }
        if (death.hitsUnlisted() > 0) {
            terminal.line("  and " + Phrases.count(death.hitsUnlisted(), "earlier hit") + " in the last ten seconds");
        }
    }

    /** Whether every hit that could have the figure leaves it unknown. That is said once, and not on each line. */
    private static boolean neverKnown(Figure figure, List<Death.Blow> hits) {
        String kind = figure == Figure.overheal ? "healing" : "damage";
        List<Death.Blow> ofKind =
                hits.stream().filter(hit -> hit.kind().equals(kind)).toList();
        return !ofKind.isEmpty()
                && ofKind.stream().allMatch(hit -> hit.unknown().contains(figure));
    }

    private static String unknown(Stream<Figure> figures) {
        return figures.map(figure -> figure + " unknown").collect(joining(", "));
    }

    private void effects(Death death, EventWords words) {
        Stream<String> held = death.active().stream()
                .map(each -> join(
                        " ",
                        words.effect(each.effect(), each.source(), null),
                        each.stacks() > 1 ? "x" + each.stacks() : "",
                        each.inhibited() ? "(inhibited)" : ""));
        Stream<String> stripped =
                death.endedWithIt().stream().map(each -> words.effect(each.effect(), each.source(), null));
        list("active", Stream.concat(held, stripped), 0);
        // An answer from release 0.1.0 has no counts, and only the one list.
        List<Death.Ended> earlier = death.endedCount() == 0 ? death.justEnded() : death.endedBefore();
        list(
                "just ended",
                earlier.stream()
                        .map(ended -> words.effect(ended.effect(), ended.source(), null) + " "
                                + bracketed(ended.how() + " at " + seconds(ended.tMicros()) + " s")),
                death.endedUnlisted());
    }

    private void list(String label, Stream<String> effects, long more) {
        String all = join(", and ", effects.collect(joining(", ")), more == 0 ? "" : more + " more");
        if (!all.isEmpty()) {
            terminal.line("  " + label + ": " + all);
        }
    }
}
