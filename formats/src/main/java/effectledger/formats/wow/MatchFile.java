package effectledger.formats.wow;

import effectledger.engine.Commands;
import effectledger.engine.Conventions;
import effectledger.formats.json.CommandJson;
import effectledger.formats.wow.Line.Unit;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The command file of one stretch. It numbers and dates the commands, and spawns each unit before its first use. */
final class MatchFile implements AutoCloseable {
    private final Stretch stretch;
    private final String match;
    private final Path file;
    private final Writer out;
    private final Set<String> spawned = new HashSet<>();
    private long seq;
    private long clockMicros;

    MatchFile(Stretch stretch, String rulesName, Path folder) throws IOException {
        this.stretch = stretch;
        this.match = stretch.matchId(rulesName);
        this.file = folder.resolve(match + ".jsonl");
        this.out = Files.newBufferedWriter(file);
        Command start = command(CommandType.start);
        start.setRules(rulesName);
        start.setStartedAt(stretch.start().dated() ? stretch.start().millis() : null);
        Map<String, String> meta = new TreeMap<>(Map.of(Conventions.NAME_KEY, stretch.title()));
        String outcome = stretch.outcome();
        if (outcome != null) {
            meta.put(Conventions.OUTCOME_KEY, outcome);
        }
        start.setMeta(meta);
        write(start);
    }

    /** Moves the clock, though never back: the order of the lines is what counts. */
    void advanceTo(LogTime stamp) {
        clockMicros = Math.max(clockMicros, (stamp.millis() - stretch.start().millis()) * 1000);
    }

    /** The unit's actor, spawned if need be. Its owners are too, so that a report can name them. */
    String actor(String unit) {
        for (String id = unit; id != null && spawned.add(id); id = stretch.namedOwnerOf(id)) {
            UnitFacts facts = stretch.unit(id);
            Command spawn = command(CommandType.spawn);
            spawn.setActor(id);
            spawn.setPlayer(facts.isPlayer() ? id : null);
            spawn.setArchetype(facts.archetype());
            spawn.setAttributes(facts.startingBases());
            spawn.setMeta(facts.meta());
            write(spawn);
        }
        return unit;
    }

    /** An {@code apply}, to be completed and written. */
    Command apply(String effect, @Nullable Unit source, Unit target) {
        Command apply = command(CommandType.apply);
        apply.setEffect(effect);
        apply.setSource(source == null ? null : actor(source.id()));
        apply.setTarget(actor(target.id()));
        return apply;
    }

    Command command(CommandType type) {
        return Commands.of(match, type);
    }

    void write(Command command) {
        command.setSeq(++seq);
        command.setTMicros(clockMicros);
        try {
            out.append(CommandJson.text(command)).append('\n');
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    ImportedMatch end() {
        write(command(CommandType.end));
        return new ImportedMatch(match, stretch.title(), stretch.outcome(), file, seq, spawned.size(), clockMicros);
    }

    @Override
    public void close() throws IOException {
        out.close();
    }
}
