package effectledger.replay.audit;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.replay.MemoryFight;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.testkit.Played;
import java.util.List;

/** A game's commands, recorded with no rules. */
record Recording(List<Event> events) {
    static Recording of(List<Command> commands) {
        return new Recording(Played.of(Rulebook.EMPTY, commands).events());
    }

    Audit auditedBy(Rulebook book) {
        return new Auditor(book, Plugins.none())
                .add(new MemoryFight(Rulebook.EMPTY.model(), events))
                .result();
    }
}
