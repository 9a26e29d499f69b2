package effectledger.replay.whatif;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.assertj.core.api.Assertions.within;

import effectledger.engine.Commands;
import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.randomfights.RandomFight;
import effectledger.randomfights.RandomRecording;
import effectledger.randomfights.shooter.Player;
import effectledger.randomfights.shooter.ShooterMatch;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.balance.Balance;
import effectledger.replay.balance.Balance.EffectSum;
import effectledger.replay.tables.Rows;
import effectledger.replay.tables.SqlSession;
import effectledger.replay.whatif.Outcome.Fate;
import effectledger.replay.whatif.Outcome.FinalDifference;
import effectledger.replay.whatif.Outcome.Refusal;
import effectledger.schemas.Command;
import effectledger.schemas.CommandType;
import effectledger.schemas.Driver;
import effectledger.schemas.Event;
import effectledger.schemas.EventType;
import effectledger.schemas.Rules;
import effectledger.testkit.Checkout;
import effectledger.testkit.recorded.GameReport;
import effectledger.testkit.recorded.GameReport.Told;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * A what-if on a game that reports its own timers, follow-ups or results. Its oracle is the same fight with the ledger
 * deciding everything, which needs none of that machinery.
 */
class ReportingGamesTest {
    private static final String ARENA = Checkout.text("examples/arena/rules.yaml");
    private static final String FIGHT = """
            {'t':0,'type':'spawn','actor':'ranger','archetype':'Ranger'}
            {'t':0,'type':'spawn','actor':'mage','archetype':'Mage'}
            {'t':1,'type':'activate','actor':'mage','ability':'Fireball','targets':['ranger']}
            {'t':5.5,'type':'activate','actor':'mage','ability':'Fireball','targets':['ranger']}
            {'t':6.2,'type':'activate','actor':'mage','ability':'Frost','targets':['ranger']}
            {'t':9.7,'type':'apply','effect':'Shot','source':'ranger','target':'mage','setByCaller':{'Data.Damage':70,'Data.HeadshotMultiplier':2}}
            {'t':10.2,'type':'activate','actor':'mage','ability':'Regenerate'}
            {'t':12,'type':'activate','actor':'ranger','ability':'Focus'}
            {'t':13,'type':'apply','effect':'Shot','source':'ranger','target':'mage','setByCaller':{'Data.Damage':80,'Data.HeadshotMultiplier':2}}
            {'t':13.9,'type':'end'}
            """;
    private static final MemoryFight DECIDED = play(ARENA, FIGHT);

    enum Game {
        REPORTS_TIMERS,
        REPORTS_FOLLOW_UPS,
        RECORDS_WITH_RULES,
        RECORDS_WITHOUT_RULES,
        RECORDS_ONLY_RESULTS,
        RECORDS_ONLY_RESULTS_WITH_RULES
    }

    static Stream<Arguments> patches() {
        return Stream.of(
                        Named.of("a longer Burn", patch("Burn:", "duration: 3", "duration: 6")),
                        Named.of("a shorter Burn", patch("Burn:", "duration: 3", "duration: 1.5")),
                        Named.of("a faster Burn", patch("Burn:", "period: 1", "period: 0.5")),
                        Named.of("a slower Burn", patch("Burn:", "period: 1", "period: 2")),
                        Named.of("a hotter Burn", patch("Burn:", "magnitude: 10", "magnitude: 60")),
                        Named.of("a longer Slow", patch("Slow:", "duration: 4", "duration: 40")),
                        Named.of("a weaker Focus", patch("Focused:", "magnitude: 1.5", "magnitude: 1.1")),
                        Named.of("a Focus that ends first", patch("Focused:", "duration: 5", "duration: 0.5")),
                        Named.of("a longer cooldown", patch("FireballCooldown:", "duration: 4", "duration: 8")),
                        Named.of("a higher cost", patch("SpellCost:", "-30", "-40")))
                .flatMap(patch -> Stream.of(Game.values()).map(game -> Arguments.of(patch, game)));
    }

    @ParameterizedTest
    @MethodSource("patches")
    void aPatchEndsAsItDoesWhereTheLedgerDecidesEverything(Rules patch, Game game) {
        Outcome expected = under(DECIDED, patch);
        Outcome outcome = under(as(game, DECIDED), patch);

        assertThat(expected.differences()).isNotEmpty();
        assertThat(outcome.differences()).isEqualTo(expected.differences());
        assertThat(outcome.fates()).isEqualTo(expected.fates());
        assertThat(outcome.balance()).isEqualTo(expected.balance());
        assertThat(outcome.limits()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Game.class)
    void theRulesThatTheGameFollowedChangeNothing(Game game) {
        Outcome outcome = under(as(game, DECIDED), DECIDED.rules());

        assertThat(outcome.firstDivergence()).isNull();
        assertThat(outcome.timersRun()).isEmpty();
    }

    @ParameterizedTest
    @EnumSource(Game.class)
    void itNamesTheTimersThatItRanAndTheUseThatACooldownRefuses(Game game) {
        Outcome outcome = under(as(game, DECIDED), patch("FireballCooldown:", "duration: 4", "duration: 8"));

        assertThat(outcome.timersRun()).containsExactly("FireballCooldown");
        assertThat(outcome.newlyRefused())
                .extracting(Refusal::tMicros, Refusal::reason)
                .contains(tuple(5_500_000L, "cooldown"));
    }

    @Test
    void whatTheRulesLackIsCarriedOverAndCounted() {
        MemoryFight fight = Skirmish.play(Rulebook.EMPTY, """
                {'t':0,'type':'start','authority':'game'}
                {'t':0,'type':'spawn','actor':'orc','attributes':{'Health':100,'MaxHealth':100,'Armor':5}}
                {'t':1,'type':'apply','effect':'Strike','target':'orc','setByCaller':{'Data.Damage':45},'writes':[{'attribute':'Damage','magnitude':40}],'changes':[{'attribute':'Health','base':60}]}
                {'t':2,'type':'apply','effect':'Trap','target':'orc','changes':[{'attribute':'Health','base':35}]}
                {'t':3,'type':'apply','effect':'Trap','target':'orc','damage':45,'changes':[{'attribute':'Health','base':0}]}
                """);
        Outcome patched = under(fight, Skirmish.rules(Skirmish.RULES_TEXT.replace("raw - target", "raw - 4 * target")));
        Outcome spared = WhatIf.run(
                fight, Plugins.none(), new Change(Set.of(fight.all().get(2).getCommandSeq()), null));

        assertThat(patched.coverage()).isEqualTo(new Coverage(1, 2, 1 / 3.0));
        assertThat(patched.differences()).extracting(FinalDifference::after).containsExactly(5f);
        assertThat(patched.fates()).extracting(Fate::change).containsExactly("survives");
        assertThat(spared.coverage()).isEqualTo(new Coverage(0, 3, 0.0));
        assertThat(spared.differences()).extracting(FinalDifference::after).containsExactly(30f);
    }

    @Test
    void whatHappenedInAGapIsCarriedOverByItsSync() {
        MemoryFight fight = Skirmish.play(Rulebook.EMPTY, """
                {'seq':1,'t':0,'type':'start','authority':'game'}
                {'seq':2,'t':0,'type':'spawn','actor':'orc','attributes':{'Health':100,'MaxHealth':100,'Armor':5}}
                {'seq':3,'t':1,'type':'apply','effect':'Strike','target':'orc','setByCaller':{'Data.Damage':45},'changes':[{'attribute':'Health','base':60}]}
                {'seq':8,'t':5,'type':'advance'}
                {'seq':9,'t':5,'type':'sync','actor':'orc','changes':[{'attribute':'Health','base':20}]}
                """);

        assertThat(under(fight, Skirmish.rules(Skirmish.RULES_TEXT.replace("raw - target", "raw - 4 * target")))
                        .differences())
                .extracting(FinalDifference::before, FinalDifference::after)
                .containsExactly(tuple(20f, 35f));
    }

    @Test
    void aRefusedUseTakesTheEffectsThatNeedItAndSaysWhichItCannotFind() {
        String rules = Checkout.text(ShooterMatch.RULES);
        MemoryFight fight = Skirmish.play(
                Rulebook.EMPTY,
                ShooterMatch.of(3, 45, Player.honest("a"), Player.honest("b")).commands());
        Outcome outcome = WhatIf.run(
                fight,
                Plugins.none(),
                new Change(
                        Set.of(),
                        Skirmish.rules(rules.replaceAll("duration: \\d+, grantTags", "duration: 60, grantTags")),
                        Skirmish.rules(rules)));

        assertThat(outcome.balance().before().effect("Blast").hits()).isGreaterThan(2);
        assertThat(outcome.balance().after().effect("Blast").hits()).isLessThanOrEqualTo(2);
        assertThat(outcome.limits()).anyMatch(limit -> limit.contains("cannot tell which effects came of"));
    }

    @Test
    void aCooldownThatIsReportedBeforeItsActivationGoesWithIt() {
        String use = """
                {'t':%1$d,'type':'apply','effect':'FireballCooldown','source':'mage','target':'mage','handle':'%1$d','duration':4,'grantTags':['Cooldown.Fireball']}
                {'t':%1$d,'type':'activate','actor':'mage','ability':'Fireball'}
                {'t':%2$d,'type':'expire','target':'mage','handle':'%1$d'}
                """;
        MemoryFight fight = play(
                ARENA,
                "{'t':0,'type':'start','authority':'game'}\n{'t':0,'type':'spawn','actor':'mage','archetype':'Mage'}\n"
                        + use.formatted(0, 4) + use.formatted(5, 9) + use.formatted(10, 14));

        assertThat(under(fight, patch("FireballCooldown:", "duration: 4", "duration: 8"))
                        .newlyRefused())
                .extracting(Refusal::tMicros, Refusal::reason)
                .containsExactly(tuple(5_000_000L, "cooldown"));
    }

    @Test
    void itSaysWhichTimersItCannotRun() {
        String rules = ARENA.replaceFirst("(?s)(Burn:.*?)period: 1", "$1period: reported");
        MemoryFight fight = play(rules, """
                {'t':0,'type':'start','timers':'reported'}
                {'t':0,'type':'spawn','actor':'ranger','archetype':'Ranger'}
                {'t':0,'type':'apply','effect':'Slow','target':'ranger','duration':2}
                {'t':0,'type':'apply','effect':'Burn','target':'ranger'}
                {'t':1,'type':'period','effect':'Burn','target':'ranger'}
                {'t':9,'type':'end'}
                """);
        Outcome outcome = under(fight, Skirmish.rules(rules.replaceAll("duration: [34]", "duration: 6")));

        assertThat(outcome.limits())
                .satisfiesExactly(
                        ticks -> assertThat(ticks).contains("cannot run the ticks of Burn"),
                        duration -> assertThat(duration).contains("the game gave Slow its own"));
        assertThat(outcome.balance().after().effects()).containsExactly(new EffectSum("Burn", 1, 10, 0));
    }

    @Test
    void aGameWithArithmeticOfItsOwnKeepsEveryBitUnderItsRulesAndFeelsAPatch() {
        String rules = Checkout.text(ShooterMatch.RULES);
        MemoryFight fight = Skirmish.play(
                Rulebook.EMPTY,
                ShooterMatch.of(1, 40, Player.honest("a"), Player.honest("b")).commands());
        Outcome same = under(fight, Skirmish.rules(rules));
        Outcome patched = under(fight, Skirmish.rules(rules.replace("(20 + snapshot", "(5 + snapshot")));

        assertThat(same.firstDivergence()).isNull();
        assertThat(same.coverage().share()).isBetween(0.5, 0.999);
        assertThat(patched.balance().after().effect("Blast").damage())
                .isLessThan(patched.balance().before().effect("Blast").damage());
    }

    @Test
    void aBaselineKeepsDrawsThatWereNotSentInProportion() {
        String rules = Checkout.text(ShooterMatch.RULES);
        List<Command> commands =
                ShooterMatch.of(2, 6, Player.honest("a"), Player.honest("b")).commands();
        commands.forEach(command -> command.setRolls(List.of()));
        MemoryFight fight = Skirmish.play(Rulebook.EMPTY, commands);
        Rules patch = Skirmish.rules(rules.replace("Power * 0.6", "Power * 0.57"));
        Outcome told = WhatIf.run(fight, Plugins.none(), new Change(Set.of(), patch, Skirmish.rules(rules)));

        assertThat(told.balance().after().effect("Bullet").damage()
                        / told.balance().before().effect("Bullet").damage())
                .isCloseTo(0.95, within(1e-4));
        assertThat(told.limits()).isEmpty();
        assertThat(under(fight, patch).limits()).singleElement().asString().contains("draws of Bullet", "--baseline");
    }

    @ParameterizedTest
    @EnumSource(Game.class)
    void tablesGetTheChangedRunUnderThePatchsVersion(Game game) {
        Rules patch = patch("Burn:", "duration: 3", "duration: 6");
        patch.setVersion("next");
        MemoryFight fight = as(game, DECIDED);
        try (SqlSession sql = SqlSession.open()) {
            new ChangedFights(sql, Plugins.none(), new Change(Set.of(), patch)).add(fight, null, seq -> {});
            try (Rows rows =
                    sql.query("select rules_version, sum(amount) from hits where effect = 'Burn' group by all")) {
                double burnt =
                        under(DECIDED, patch).balance().after().effect("Burn").damage();
                assertThat(rows.next()).map(Rows::text).containsExactly("next", Long.toString(Math.round(burnt)));
            }
        }
    }

    static LongStream seeds() {
        return LongStream.range(0, Long.getLong("seeds", 2));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void itsOwnRulesChangeARandomRecordingOnlyAtAFindingAndAnyOthersRun(long seed) {
        RandomFight random = RandomFight.of(seed, 120);
        MemoryFight decided = Skirmish.play(Rulebook.compile(random.rules(), Plugins.none()), random.commands());
        MemoryFight recorded = as(Game.RECORDS_WITH_RULES, decided);
        MemoryFight wild = Skirmish.play(Rulebook.EMPTY, RandomRecording.of("m", seed, 120));
        Change other = new Change(Set.of(9L), RandomFight.of(seed + 1, 1).rules());

        Outcome.Divergence first = under(recorded, random.rules()).firstDivergence();
        if (first != null) {
            assertThat(recorded.all())
                    .anyMatch(event ->
                            event.getType() == EventType.Finding && event.getCommandSeq() == first.commandSeq());
        }
        for (MemoryFight fight : List.of(recorded, wild)) {
            Outcome outcome = WhatIf.run(fight, Plugins.none(), other);
            assertThat(outcome.balance().before()).isEqualTo(Balance.of(fight));
        }
    }

    /** The fight as that game would have sent it. */
    private static MemoryFight as(Game game, MemoryFight decided) {
        List<Told> told = GameReport.of(decided.rules(), Driver.ledger, decided.all());
        Rulebook book = Rulebook.compile(decided.rules(), Plugins.none());
        List<Command> recorded = told.stream().map(Told::command).toList();
        return switch (game) {
            case RECORDS_WITH_RULES -> Skirmish.play(book, recorded);
            case RECORDS_WITHOUT_RULES -> Skirmish.play(Rulebook.EMPTY, recorded);
            case RECORDS_ONLY_RESULTS -> Skirmish.play(Rulebook.EMPTY, withoutWorking(recorded));
            case RECORDS_ONLY_RESULTS_WITH_RULES -> Skirmish.play(book, withoutWorking(recorded));
            case REPORTS_TIMERS -> Skirmish.play(book, inputs(decided, Driver.ledger));
            case REPORTS_FOLLOW_UPS -> Skirmish.play(book, inputs(decided, Driver.reported));
        };
    }

    private static List<Command> withoutWorking(List<Command> commands) {
        commands.forEach(command -> {
            command.setWrites(null);
            command.setModifiers(null);
        });
        return commands;
    }

    private static List<Command> inputs(MemoryFight decided, Driver followUps) {
        List<Command> commands = new ArrayList<>();
        for (Event event : decided.all()) {
            CommandType reported =
                    switch (event.getType()) {
                        case PeriodExecuted -> CommandType.period;
                        case EffectExpired -> CommandType.expire;
                        // The ledger applies what is under onMin in any case.
                        case EffectApplied ->
                            followUps == Driver.reported && !"Dead".equals(event.getEffect())
                                    ? CommandType.apply
                                    : null;
                        default -> null;
                    };
            if (event.getCommand() != null) {
                commands.add(Command.newBuilder(event.getCommand()).build());
            } else if (reported != null) {
                Command command = Commands.of(event.getMatch(), reported);
                command.setTMicros(event.getTMicros());
                command.setTarget(event.getActor());
                command.setSource(event.getSource());
                command.setEffect(event.getEffect());
                commands.add(command);
            }
        }
        IntStream.range(0, commands.size()).forEach(i -> commands.get(i).setSeq(i + 1L));
        commands.get(0).setTimers(Driver.reported);
        commands.get(0).setFollowUps(followUps);
        return commands;
    }

    private static Rules patch(String effect, String was, String is) {
        int at = ARENA.indexOf(was, ARENA.lastIndexOf("  " + effect));
        return Skirmish.rules(ARENA.substring(0, at) + is + ARENA.substring(at + was.length()));
    }

    private static MemoryFight play(String rules, String commands) {
        return Skirmish.play(Rulebook.compile(Skirmish.rules(rules), Plugins.none()), commands);
    }

    private static Outcome under(MemoryFight fight, Rules patch) {
        return WhatIf.run(fight, Plugins.none(), new Change(Set.of(), patch));
    }
}
