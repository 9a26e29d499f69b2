package effectledger.benchmarks.workloads;

import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.formats.wow.ImportSummary;
import effectledger.formats.wow.WowImport;
import effectledger.schemas.Command;
import effectledger.schemas.Rules;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;

/** The longest fight of a real combat log, whole, again and again under new match ids. */
public final class CombatLog implements Workload {
    private final Rules rules;
    private final List<Command> commands;
    private int copies;

    public CombatLog(Path log, Path folder) {
        ImportSummary imported = WowImport.run(log, folder, bytes -> {});
        Path longest = imported.matches().stream()
                .max(Comparator.comparingLong(match -> match.commands()))
                .orElseThrow()
                .file();
        rules = RulesReader.read(imported.rules()).rules();
        commands = CommandReader.readAll(longest, null);
    }

    @Override
    public Rules rules() {
        return rules;
    }

    @Override
    public List<Command> setUp() {
        return List.of();
    }

    /** The commands are reused: finish with one copy before asking for the next. */
    @Override
    public List<Command> next(int count) {
        String match = "log-" + ++copies;
        commands.forEach(command -> command.setMatch(match));
        return commands;
    }
}
