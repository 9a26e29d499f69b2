package effectledger.replay.report;

import static effectledger.replay.report.Fights.advance;
import static effectledger.replay.report.Fights.apply;
import static effectledger.replay.report.Fights.play;
import static effectledger.replay.report.Fights.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.replay.BadQuestion;
import effectledger.replay.Fight;
import effectledger.replay.MemoryFight;
import effectledger.replay.Skirmish;
import effectledger.replay.file.FightFile;
import effectledger.replay.report.Breakdown.Line;
import effectledger.replay.report.html.ReportPage;
import effectledger.schemas.Command;
import effectledger.schemas.Event;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ReportsTest {
    private final MemoryFight fight = play(
            apply(1, "knight", "Strike", "orc", 100),
            apply(12, "bard", "Mend", "orc", 250),
            apply(13, "orc", "Ward", "orc"),
            apply(13, "bard", "Mark", "orc"),
            apply(14, "bard", "Strike", "orc", 500),
            apply(20, "knight", "Strike", "orc", 10_000),
            "{'t':21,'type':'observe','actor':'knight','attribute':'Speed','value':12}",
            apply(22, "knight", "Nonsense", "bard"),
            apply(23, "knight", "Nonsense", "bard"));

    /** A line of a report on so many seconds. */
    private static Line line(double seconds, String source, String target, String effect, long hits, double... sums) {
        return new Line(
                source,
                target,
                effect,
                hits,
                sums[0],
                sums[1],
                sums[2],
                sums[3],
                sums[4],
                sums[0] / seconds,
                sums[1] / seconds,
                List.of());
    }

    @Test
    void damageAndHealingAreSplitIntoTheirShares() {
        Report report = report(fight);

        assertThat(report.damage().total()).isEqualTo(line(23, null, null, null, 3, 10_600, 10_100, 300, 200, 0));
        assertThat(report.damage().bySource())
                .containsExactly(
                        line(23, "knight", null, null, 2, 10_100, 9_900, 0, 200, 0),
                        line(23, "bard", null, null, 1, 500, 200, 300, 0, 0));
        assertThat(report.damage().byTarget())
                .extracting(Line::target, Line::amount)
                .containsExactly(tuple("orc", 10_600.0));
        assertThat(report.healing().bySourceAndEffect())
                .containsExactly(line(23, "bard", null, "Mend", 1, 250, 100, 0, 0, 150));
    }

    @Test
    void anExecutionsWriteToItsSourceCounts() {
        Report report = report(play(apply(1, "orc", "Strike", "knight", 200), apply(2, "knight", "Leech", "orc")));

        assertThat(report.healing().byTarget()).containsExactly(line(2, null, "knight", null, 1, 500, 200, 0, 0, 300));
        assertThat(report.healing().bySourceAndEffect())
                .extracting(Line::source, Line::effect)
                .containsExactly(tuple("knight", "Leech"));
    }

    @Test
    void bothEndsOfTheWindowCount() {
        assertThat(report(fight, 14, 20).damage().total().hits()).isEqualTo(2);
        assertThat(report(fight, 14.000001, 19.999999).damage().total().hits()).isZero();
    }

    @Test
    void aRecapLooksTenSecondsBackEvenPastTheWindow() {
        Death death = report(fight, 19, 21).deaths().get(0);

        assertThat(List.of(death.actor(), death.source(), death.effect())).containsExactly("orc", "knight", "Strike");
        assertThat(death.lastHits())
                .extracting(Death.Blow::kind, Death.Blow::amount, Death.Blow::after)
                .containsExactly(
                        tuple("healing", 250f, Map.of("Health", 10_000f)),
                        tuple("damage", 500f, Map.of("Health", 9_800f)),
                        tuple("damage", 10_000f, Map.of("Health", 0f)));
        assertThat(death.active()).containsExactly(new Death.Held(2, "Mark", "bard", 1, false));
        assertThat(death.justEnded()).containsExactly(new Death.Ended(1, "Ward", "orc", 14_000_000, "removed"));
    }

    @Test
    void refusalsAndFindingsAreCounted() {
        Report report = report(fight);

        assertThat(report.refusals())
                .extracting(Report.RefusalCount::reason, Report.RefusalCount::count)
                .containsExactly(tuple("unknown-effect", 2L));
        assertThat(report.findings())
                .extracting(
                        Report.Finding::kind, Report.Finding::actor, Report.Finding::expected, Report.Finding::claimed)
                .containsExactly(tuple("mismatch", "knight", 10.0, 12.0), tuple("unknown-name", "bard", null, null));
    }

    @Test
    void findingsPastTheListsEndAreStillCounted() {
        String lie = "{'type':'observe','actor':'orc','attribute':'Speed','value':99}";
        Report report = report(play(String.join("\n", Collections.nCopies(Report.MOST_LISTED + 7, lie))));

        assertThat(report.findings()).hasSize(Report.MOST_LISTED);
        assertThat(report.findingCounts().get(0).count()).isEqualTo(Report.MOST_LISTED + 7);
    }

    @Test
    void actorsAreThoseOfTheWindowWithTheirDisplayNames() {
        MemoryFight leaving = play("{'t':1,'type':'despawn','actor':'bard'}", advance(5));

        assertThat(report(leaving, 2, 5).names()).isEqualTo(Map.of("knight", "Sir Kay", "orc", "orc"));
        assertThat(report(leaving, 1, 5).names()).containsKey("bard");
    }

    @Test
    void aFightSentTwiceIsCountedOnce() {
        List<Command> commands = fight.all().stream()
                .map(Event::getCommand)
                .filter(Objects::nonNull)
                .toList();
        MemoryFight twice = Skirmish.play(
                Fights.BUFFS,
                Stream.concat(commands.stream(), commands.stream()).toList());

        assertThat(report(twice)).isEqualTo(report(fight));
    }

    @Test
    void checkpointsChangeNothing(@TempDir Path folder) {
        MemoryFight brawl = Skirmish.play(Skirmish.brawl(5, 12_000));
        Fight file = FightFile.open(Skirmish.save(brawl, folder));
        long checkpointMicros = Skirmish.lastCheckpoint(file).getTMicros();

        for (long offset : new long[] {0, 1, Recaps.LOOK_BACK_MICROS, Recaps.LOOK_BACK_MICROS + 1}) {
            ReportRequest request = new ReportRequest(checkpointMicros + offset, null, true);
            assertThat(Reports.of(file, request)).isEqualTo(Reports.of(brawl, request));
        }
    }

    @Test
    void aFindingsSuspectMayHaveStruckBeforeTheWindowsCheckpoint(@TempDir Path folder) {
        MemoryFight quiet = play(
                apply(1, "knight", "Strike", "orc", 100),
                String.join("\n", Collections.nCopies(12_000, "{'t':2,'type':'tag','actor':'bard','add':['A']}")),
                "{'t':60,'type':'observe','actor':'orc','attribute':'Health','value':1}");
        Fight file = FightFile.open(Skirmish.save(quiet, folder));
        Report report = Reports.of(file, new ReportRequest(50_000_000L, null, false));

        assertThat(Skirmish.lastCheckpoint(file).getTMicros()).isEqualTo(2_000_000);
        assertThat(report.findings())
                .extracting(Report.Finding::suspect, Report.Finding::suspectPlayer, Report.Finding::favours)
                .containsExactly(tuple("knight", "p1", true));
        assertThat(Jsoup.parse(ReportPage.render(report)).select("#findings").text())
                .contains("mismatch orc Sir Kay yes");
    }

    @Test
    void aWindowPastTheEndIsEmptyAndOneBackToFrontIsRefused() {
        Report late = report(fight, 100, 200);

        assertThat(late.toMicros()).isEqualTo(late.fromMicros());
        assertThat(late.uptimes()).isEmpty();
        assertThatThrownBy(() -> report(fight, 2, 1))
                .isInstanceOf(BadQuestion.class)
                .hasMessageContaining("before it starts");
    }
}
