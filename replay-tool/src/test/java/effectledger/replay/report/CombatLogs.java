package effectledger.replay.report;

import effectledger.engine.Rulebook;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.wow.ImportSummary;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import java.util.stream.Stream;

/** Plays what an import wrote. */
final class CombatLogs {
    private CombatLogs() {}

    static Stream<MemoryFight> fights(ImportSummary imported) {
        Rulebook book = Fights.book(imported.rules());
        return imported.matches().stream()
                .map(match -> Skirmish.play(book, CommandReader.readAll(match.file(), book.hash())));
    }
}
