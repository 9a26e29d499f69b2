package effectledger.replay.redaction;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.engine.Plugins;
import effectledger.engine.Rulebook;
import effectledger.engine.results.ResultTally;
import effectledger.randomfights.RandomFight;
import effectledger.randomfights.RandomRecording;
import effectledger.randomfights.Salts;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.audit.Auditor;
import effectledger.replay.report.Report;
import effectledger.replay.report.ReportRequest;
import effectledger.replay.report.Reports;
import effectledger.replay.verify.Verification;
import effectledger.replay.whatif.Change;
import effectledger.replay.whatif.WhatIf;
import effectledger.schemas.Authority;
import effectledger.schemas.Command;
import effectledger.schemas.Driver;
import effectledger.schemas.MatchResult;
import effectledger.schemas.PlayerResult;
import effectledger.testkit.Played;
import effectledger.testkit.recorded.GameReport;
import java.util.List;
import java.util.Set;
import java.util.stream.LongStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** As its players are erased one by one, a fight keeps its hash and its answers, and the others keep their results. */
class RedactionPropertiesTest {
    private static final ReportRequest WHOLE = new ReportRequest(null, null, false);

    static LongStream seeds() {
        return LongStream.range(Long.getLong("firstSeed", 0), Long.getLong("seeds", 3));
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aDecidedFight(long seed) {
        RandomFight fight = RandomFight.of(seed, 80);

        eraseEveryone(Rulebook.compile(fight.rules(), Plugins.none()), fight.commands(), seed);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aCheckedRecording(long seed) {
        RandomFight fight = RandomFight.of(seed, 80);
        List<Command> told =
                GameReport.of(
                                fight.rules(),
                                Driver.ledger,
                                Played.of(fight.rules(), fight.commands()).events())
                        .stream()
                        .map(GameReport.Told::command)
                        .toList();

        eraseEveryone(Rulebook.compile(fight.rules(), Plugins.none()), told, seed);
    }

    @ParameterizedTest
    @MethodSource("seeds")
    void aCarelessRecording(long seed) {
        eraseEveryone(Rulebook.EMPTY, RandomRecording.of("m", seed, 300), seed);
    }

    private static void eraseEveryone(Rulebook book, List<Command> commands, long seed) {
        MemoryFight original = Skirmish.play(book, Salts.added(commands, seed));
        MatchResult result = result(original);
        List<PlayerResult> left = result.getPlayers();
        assertThat(left).isNotEmpty();
        MemoryFight fight = original;
        while (!left.isEmpty()) {
            String player = left.get(0).getPlayer();
            left = left.subList(1, left.size());
            Redaction redaction = Redaction.of(fight, player, Plugins.none());
            assertThat(redaction.obstacle()).isEmpty();
            fight = new MemoryFight(
                    fight.rules(), fight.all().stream().map(redaction).toList());

            assertThat(fight.all().toString()).doesNotContain(player, Salts.nameOf(player));
            assertThat(result(fight).getPlayers()).isEqualTo(left);
        }
        assertThat(new Verification(Plugins.none())
                        .expectHash(Played.of(book, Salts.added(commands, seed)).lastHash())
                        .of(fight)
                        .faults())
                .isEmpty();
        assertSameAnswers(original, fight, book);
    }

    private static void assertSameAnswers(MemoryFight original, MemoryFight erased, Rulebook book) {
        Report before = Reports.of(original, WHOLE);
        assertThat(Reports.of(erased, WHOLE))
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes("actors", ".*[nN]ame", ".*[pP]layer")
                .isEqualTo(before);
        if (book == Rulebook.EMPTY) {
            return;
        }
        Change change = new Change(Set.of(20L), null);
        assertThat(WhatIf.run(erased, Plugins.none(), change))
                .usingRecursiveComparison()
                .ignoringFieldsMatchingRegexes("names", "fates.*player")
                .isEqualTo(WhatIf.run(original, Plugins.none(), change));
        if (requireNonNull(original.all().get(0).getTerms()).getAuthority() == Authority.game) {
            assertThat(new Auditor(null, Plugins.none()).add(erased).result())
                    .usingRecursiveComparison()
                    .ignoringFieldsMatchingRegexes("players", ".*[pP]layer")
                    .isEqualTo(new Auditor(null, Plugins.none()).add(original).result());
        }
    }

    private static MatchResult result(MemoryFight fight) {
        return ResultTally.of(fight.all(), fight.rules(), 0);
    }
}
