package effectledger.cli.print;

import static effectledger.cli.print.Cells.number;
import static effectledger.cli.print.Cells.seconds;
import static effectledger.cli.print.Cells.text;
import static effectledger.cli.print.Cells.time;
import static effectledger.cli.print.Phrases.before;
import static effectledger.cli.print.Phrases.join;
import static java.util.stream.Collectors.joining;

import effectledger.cli.terminal.Terminal;
import effectledger.cli.terminal.TextTable;
import effectledger.replay.answers.State;

/** A state, actor by actor. */
public record StateText(Terminal terminal, ActorNames names) {
    public void print(State state) {
        names.learnState(state);
        terminal.line(state.match() + " at " + seconds(state.tMicros()) + " s, after event " + state.seq()
                + (state.ended() ? ", which ended it" : ""));
        terminal.line("hash " + state.hash());
        if (state.actors().isEmpty()) {
            terminal.line("No actor is in the match.");
        }
        state.actors().forEach((id, actor) -> {
            terminal.blank();
            terminal.line(join(
                    ", ",
                    names.withId(id),
                    actor.archetype(),
                    actor.erased() ? "player erased" : before("player ", actor.player())));
            attributes(actor);
            tags(actor);
            effects(actor, state.tMicros());
        });
    }

    private void attributes(State.Living actor) {
        try (TextTable table = new TextTable(terminal, "ATTRIBUTE", ">BASE", ">CURRENT").indented()) {
            actor.attributes().forEach((name, value) -> table.row(name, number(value.base()), number(value.current())));
        }
    }

    private void tags(State.Living actor) {
        if (!actor.tags().isEmpty()) {
            terminal.line(actor.tags().entrySet().stream()
                    .map(tag -> tag.getKey() + (tag.getValue() == 1 ? "" : " x" + tag.getValue()))
                    .collect(joining(", ", "  tags: ", "")));
        }
    }

    private void effects(State.Living actor, long nowMicros) {
        try (TextTable table =
                new TextTable(terminal, "EFFECT", "SOURCE", ">STACKS", ">LEFT", ">EVENT", "").indented()) {
            for (State.Active effect : actor.effects()) {
                Long endsAtMicros = effect.endsAtMicros();
                table.row(
                        effect.effect(),
                        names.of(effect.source()),
                        text(effect.stacks()),
                        endsAtMicros == null ? "no end" : time(endsAtMicros - nowMicros) + " s",
                        text(effect.appliedSeq()),
                        join(", ", effect.inhibited() ? "inhibited" : "", before("pool ", number(effect.pool()))));
            }
        }
    }
}
