package effectledger.cli.print;

import effectledger.cli.terminal.Table;
import effectledger.cli.terminal.Terminal;
import java.util.List;
import java.util.Set;

/**
 * Every change of a Base or a Current with its cause, and the turns of the fight that change no value. Every attribute
 * counts as starting from zero, so a spawn shows only the others.
 */
public final class Timeline implements EventRows {
    private static final Set<String> ALWAYS_TOLD =
            Set.of("MatchStarted", "MatchEnded", "ActorSpawned", "Refused", "Finding");

    private final Table table;
    private final Names names;
    private final EventWords words;

    public Timeline(Terminal terminal, Names names) {
        this.table = new Table(terminal, ">SEQ", ">T", "ACTOR", "ATTRIBUTE", ">BASE", ">CURRENT", "WHY");
        this.names = names;
        this.words = new EventWords(names);
    }

    @Override
    public void accept(Doc event) {
        names.learnEvent(event);
        boolean spawn = event.text("type").equals("ActorSpawned");
        List<Doc> changes = event.list("changes").stream()
                .filter(change -> !spawn || !isZero(change))
                .toList();
        if (changes.isEmpty() && !isTurn(event)) {
            return;
        }
        Doc first = changes.isEmpty() ? Doc.NOTHING : changes.get(0);
        row(event.text("seq"), event.time("t"), names.in(event, "actor"), first, words.happening(event));
        changes.stream().skip(1).forEach(change -> row("", "", "", change, ""));
    }

    @Override
    public void close() {
        table.close();
    }

    private void row(String seq, String time, String actor, Doc change, String why) {
        table.row(seq, time, actor, change.text("attribute"), change.text("base"), change.text("current"), why);
    }

    private static boolean isZero(Doc change) {
        return change.decimal("base").signum() == 0 && change.decimal("current").signum() == 0;
    }

    private static boolean isTurn(Doc event) {
        String type = event.text("type");
        return ALWAYS_TOLD.contains(type) || event.has("writes") || (type.equals("Signal") && !event.has("cue"));
    }
}
