package effectledger.replay.state;

import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.formats.wow.ImportSummary;
import effectledger.formats.wow.WowImport;
import effectledger.randomfights.RandomFight;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.file.FightFile;
import effectledger.replay.verify.Verification;
import effectledger.schemas.Event;
import effectledger.testkit.RealData;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A file's checkpoints and index must never show another state than a plain fold from the start does. */
class SameStateTest {
    private static final int SAMPLES = 8;

    @TempDir
    Path folder;

    @ParameterizedTest
    @ValueSource(longs = {1, 2, 3, 4})
    void inARandomFight(long seed) {
        RandomFight random = RandomFight.of(seed, 4_000);
        Fight file = check(Skirmish.play(Rulebook.compile(random.rules(), Plugins.none()), random.commands()));

        assertThat(file.checkpointBeforeSeq(file.lastSeq())).isPresent();
    }

    /** The command line's tests do this for all five logs, and against a server too. */
    @ParameterizedTest
    @ValueSource(strings = {"v09-classic-arenas", "v17-arena"})
    void inARealLog(String name) {
        Path log = RealData.combatLog(name);
        ImportSummary imported = WowImport.run(log, folder, bytes -> {});
        Rulebook book = Rulebook.compile(RulesReader.read(imported.rules()).rules(), Plugins.none());

        assertThat(imported.matches()).isNotEmpty();
        imported.matches()
                .forEach(match -> check(Skirmish.play(book, CommandReader.readAll(match.file(), book.hash()))));
    }

    private Fight check(MemoryFight played) {
        Fight file = FightFile.open(Skirmish.save(played, folder));
        List<Event> events = played.all();
        Random random = new Random(events.size());
        MatchState plain = new MatchState();
        boolean timeSampled = false;
        for (int i = 0; i < events.size(); i++) {
            Event event = events.get(i);
            plain.fold(event);
            if (random.nextInt(events.size()) < SAMPLES) {
                assertSame(file, Moment.atSeq(event.getSeq()), plain);
                timeSampled = true;
            }
            long nextMicros = i + 1 < events.size() ? events.get(i + 1).getTMicros() : event.getTMicros();
            if (timeSampled && nextMicros > event.getTMicros()) {
                assertSame(file, Moment.atTime(random.nextBoolean() ? event.getTMicros() : nextMicros - 1), plain);
                timeSampled = false;
            }
        }
        assertSame(file, Moment.END, plain);
        assertThat(new Verification(Plugins.none()).of(file).faults()).isEmpty();
        return file;
    }

    private static void assertSame(Fight file, Moment moment, MatchState plain) {
        assertThat(States.at(file, moment).checkpoint()).as("%s", moment).isEqualTo(plain.checkpoint());
    }
}
