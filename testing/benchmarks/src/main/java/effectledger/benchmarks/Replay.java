package effectledger.benchmarks;

import effectledger.engine.Chain;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.replay.file.FightFile;
import effectledger.replay.file.FightWriter;
import effectledger.replay.tables.ParquetFolder;
import effectledger.replay.verify.Verification;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.FightEntry;
import effectledger.schemas.Hash;
import effectledger.schemas.Rules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Consumer;
import org.apache.avro.file.DataFileReader;
import org.apache.avro.specific.SpecificDatumReader;
import org.apache.kafka.common.utils.Utils;

/** One match's fight file, with no Kafka: folding and verifying it against only reading it, and exporting it. */
final class Replay {
    private final Path file;
    private final MatchState decided = new MatchState();
    private final double events;

    Replay(Rules rules, List<Command> commands, Path file) {
        this.file = file;
        try (FightWriter writer = FightWriter.create(file, rules, null)) {
            Deciding.decide(Rulebook.compile(rules, Plugins.none()), decided, commands, writer);
            writer.finish();
        }
        events = (double) decided.seq();
    }

    void againstOwnReader(Figures all) {
        all.add("fileBytesPerEvent", file.toFile().length() / events);
        all.add(
                "effectsPerActor",
                decided.actors().stream()
                        .mapToInt(actor -> actor.instances().size())
                        .average()
                        .orElse(0));
        for (Figures figures : all.roundsAfter(Deciding.WARM_UPS)) {
            double reading = Figures.seconds(() -> read(event -> {}));
            double folding = Figures.seconds(this::fold);
            figures.add("foldVsRead", reading / folding);
            figures.add("foldEventsPerSecond", events / folding);

            double hashing = Figures.seconds(() -> hash(this::read));
            double verifying = Figures.seconds(this::verify);
            figures.add("verifyVsReadAndHash", hashing / verifying);
            figures.add("verifyEventsPerSecond", events / verifying);
        }
    }

    /** Avro's reader is slower than the ledger's, so these two tell more of it than of any overhead. */
    void againstAvrosReader(Figures all) {
        for (Figures figures : all.rounds()) {
            figures.add("foldVsDecode", Figures.seconds(() -> readWithAvro(event -> {})) / Figures.seconds(this::fold));
            figures.add(
                    "verifyVsHash", Figures.seconds(() -> hash(this::readWithAvro)) / Figures.seconds(this::verify));
        }
    }

    void toParquet(Figures all) throws IOException {
        Path tables = file.resolveSibling("tables");
        for (Figures figures : all.rounds()) {
            double folding = Figures.seconds(this::fold);
            double exporting = Figures.seconds(() -> export(tables));
            figures.add("parquetVsFold", folding / exporting);
            figures.add("parquetEventsPerSecond", events / exporting);
            Utils.delete(tables.toFile());
        }
    }

    private void export(Path tables) {
        try (ParquetFolder folder = ParquetFolder.open(tables)) {
            require(folder.add(FightFile.open(file), null, seq -> {}) == decided.seq());
        }
    }

    private void fold() {
        MatchState state = new MatchState();
        read(state::fold);
        require(state.hash().equals(decided.hash()));
    }

    private void verify() {
        require(new Verification(Plugins.none()).of(file).ok());
    }

    private void hash(Consumer<Consumer<Event>> reader) {
        Hash[] last = {Chain.ORIGIN};
        reader.accept(event -> last[0] = Chain.link(last[0], event));
        require(last[0].equals(decided.hash()));
    }

    private void read(Consumer<Event> sink) {
        try (var all = FightFile.open(file).events(1)) {
            all.forEach(sink);
        }
    }

    private void readWithAvro(Consumer<Event> sink) {
        try (var entries = new DataFileReader<>(file.toFile(), new SpecificDatumReader<>(FightEntry.class))) {
            for (FightEntry entry : entries) {
                if (entry.getEvent() != null) {
                    sink.accept(entry.getEvent());
                }
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static void require(boolean sound) {
        if (!sound) {
            throw new IllegalStateException("The replay did not reach the state that was decided.");
        }
    }
}
