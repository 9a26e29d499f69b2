package effectledger.replay;

import static java.nio.charset.StandardCharsets.UTF_8;

import effectledger.engine.Chain;
import effectledger.engine.MatchState;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.formats.commands.CommandReader;
import effectledger.formats.rules.RulesReader;
import effectledger.replay.file.FightWriter;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import effectledger.schemas.Hash;
import effectledger.schemas.MatchHeader;
import effectledger.schemas.Rules;
import effectledger.testkit.Checkout;
import effectledger.testkit.Played;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Predicate;

/** Small fights for tests, under the rules in skirmish.yaml. Commands are JSON Lines with single quotes. */
public final class Skirmish {
    public static final String RULES_TEXT = Checkout.text("replay-tool/src/test/resources/skirmish.yaml");
    public static final Rules RULES = rules(RULES_TEXT);

    /** Command 5 is the first strike, 6 the stun and 10 the killing blow. */
    public static final String DUEL = """
            {'t':0,'type':'spawn','actor':'knight','player':'p1','meta':{'name':'Knight'}}
            {'type':'spawn','actor':'orc','meta':{'name':'Orc'}}
            {'t':1,'type':'apply','effect':'Haste','target':'orc','source':'orc'}
            {'t':1,'type':'apply','effect':'Ward','target':'orc','source':'orc'}
            {'t':2,'type':'apply','effect':'Strike','target':'orc','source':'knight','setByCaller':{'Data.Damage':45}}
            {'t':3,'type':'apply','effect':'Stun','target':'orc','source':'knight'}
            {'t':4,'type':'apply','effect':'Execute','target':'orc','source':'knight'}
            {'t':4,'type':'apply','effect':'Burn','target':'orc','source':'knight'}
            {'t':6,'type':'observe','actor':'knight','attribute':'Speed','value':12}
            {'t':8,'type':'apply','effect':'Strike','target':'orc','source':'knight','setByCaller':{'Data.Damage':80}}
            {'t':9,'type':'apply','effect':'Execute','target':'knight','source':'orc'}
            {'t':9,'type':'end'}
            """;

    private Skirmish() {}

    public static Rules rules(String yaml) {
        return RulesReader.readText("skirmish.yaml", yaml.getBytes(UTF_8)).rules();
    }

    public static MemoryFight play(String commands) {
        return play(Rulebook.compile(RULES, Plugins.none()), commands);
    }

    public static MemoryFight play(Rulebook book, String commands) {
        List<Command> parsed = new ArrayList<>();
        InputStream text = new ByteArrayInputStream(commands.replace('\'', '"').getBytes(UTF_8));
        try (CommandReader reader = CommandReader.open(text, "m1.jsonl", book.hash())) {
            reader.forEach(parsed::add);
        }
        return play(book, parsed);
    }

    public static MemoryFight play(Rulebook book, List<Command> commands) {
        return new MemoryFight(book.model(), Played.of(book, commands).events());
    }

    /** A seeded free-for-all among four actors, a command every 50 ms. */
    public static String brawl(long seed, int commands) {
        Random random = new Random(seed);
        List<String> effects = List.of("Strike", "Strike", "Mend", "Mend", "Burn", "Haste", "Stun", "Ward", "Execute");
        StringBuilder lines = new StringBuilder();
        for (int i = 0; i < 4; i++) {
            lines.append("{'t':0,'type':'spawn','actor':'a").append(i).append("'}\n");
        }
        for (int i = 1; i <= commands; i++) {
            lines.append("{'t':%de-2,'type':'apply','effect':'%s','target':'a%d','source':'a%d',"
                            .formatted(5 * i, effects.get(random.nextInt(9)), random.nextInt(4), random.nextInt(4)))
                    .append("'setByCaller':{'Data.Damage':%d}}\n".formatted(random.nextInt(40)));
        }
        return lines.toString();
    }

    public static Path save(Fight fight, Path folder) {
        Path file = folder.resolve("saved.fight");
        FightWriter.copy(fight, file, null);
        return file;
    }

    public static MatchHeader lastCheckpoint(Fight fight) {
        return fight.checkpointBeforeSeq(fight.lastSeq()).orElseThrow().getHeader();
    }

    public static MatchState fold(List<Event> events) {
        MatchState state = new MatchState();
        events.forEach(state::fold);
        return state;
    }

    public static Event first(MemoryFight fight, Predicate<Event> test) {
        return fight.all().stream().filter(test).findFirst().orElseThrow();
    }

    /** The event that answers a command. */
    public static Event answer(MemoryFight fight, long commandSeq) {
        return first(fight, event -> event.getCommand() != null && event.getCommandSeq() == commandSeq);
    }

    /** Copies that a test may change. */
    public static List<Event> copyOf(MemoryFight fight) {
        return new ArrayList<>(fight.all().stream()
                .map(event -> Event.newBuilder(event).build())
                .toList());
    }

    /** What a careful forger does last: numbers the events and computes the chain again. */
    public static List<Event> rechained(List<Event> events) {
        Hash previous = Chain.ORIGIN;
        for (int i = 0; i < events.size(); i++) {
            events.get(i).setSeq(i + 1);
            previous = Chain.link(previous, events.get(i));
            events.get(i).setHash(previous);
        }
        return events;
    }
}
