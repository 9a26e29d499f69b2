package effectledger.cli.print;

import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.join;
import static java.util.stream.Collectors.joining;

import effectledger.cli.terminal.Table;
import effectledger.cli.terminal.Terminal;

/** A state, actor by actor. */
public record StateText(Terminal terminal, Names names) {
    public void print(Doc state) {
        names.learnState(state);
        terminal.line(state.text("match") + " at " + state.text("t") + " s, after event " + state.text("seq")
                + (state.is("ended") ? ", which ended it" : ""));
        terminal.line("hash " + state.text("hash"));
        if (state.map("actors").isEmpty()) {
            terminal.line("No actor is in the match.");
        }
        state.map("actors").forEach((id, actor) -> {
            terminal.blank();
            terminal.line(
                    join(", ", names.withId(id), actor.text("archetype"), before("player ", actor.text("player"))));
            attributes(actor);
            tags(actor);
            effects(actor, state);
        });
    }

    private void attributes(Doc actor) {
        try (Table table = new Table(terminal, "ATTRIBUTE", ">BASE", ">CURRENT").indented()) {
            actor.map("attributes")
                    .forEach((name, value) -> table.row(name, value.text("base"), value.text("current")));
        }
    }

    private void tags(Doc actor) {
        if (!actor.map("tags").isEmpty()) {
            terminal.line(actor.map("tags").entrySet().stream()
                    .map(tag -> tag.getKey()
                            + (tag.getValue().text().equals("1")
                                    ? ""
                                    : " x" + tag.getValue().text()))
                    .collect(joining(", ", "  tags: ", "")));
        }
    }

    private void effects(Doc actor, Doc state) {
        try (Table table = new Table(terminal, "EFFECT", "SOURCE", ">STACKS", ">LEFT", ">EVENT", "").indented()) {
            for (Doc effect : actor.list("effects")) {
                String left = Doc.seconds(effect.decimal("endsAt").subtract(state.decimal("t"))) + " s";
                table.row(
                        effect.text("effect"),
                        names.in(effect, "source"),
                        effect.text("stacks"),
                        effect.has("endsAt") ? left : "no end",
                        effect.text("appliedSeq"),
                        join(", ", effect.is("inhibited") ? "inhibited" : "", before("pool ", effect.text("pool"))));
            }
        }
    }
}
