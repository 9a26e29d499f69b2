package effectledger.replay.report;

import static effectledger.replay.report.Fights.advance;
import static effectledger.replay.report.Fights.apply;
import static effectledger.replay.report.Fights.play;
import static effectledger.replay.report.Fights.report;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import effectledger.replay.MemoryFight;
import effectledger.replay.report.Breakdown.Line;
import effectledger.replay.report.html.ReportPage;
import java.util.Collections;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;

/** The figures that players look for: rates, pets, healers, and their own deaths. */
class PeopleTest {
    private static String pet(String id, String name, String owner) {
        return "{'type':'spawn','actor':'%s','meta':{'name':'%s','owner':'%s'}}".formatted(id, name, owner);
    }

    private static String times(int count, String... commands) {
        return String.join("\n", Collections.nCopies(count, String.join("\n", commands)));
    }

    private static String page(Report report, String part) {
        return Jsoup.parse(ReportPage.render(report)).select(part).text();
    }

    @Test
    void aRateIsOverTheWindowAndUnknownOverNoTime() {
        MemoryFight fight = play(apply(2, "knight", "Strike", "orc", 100), advance(10));

        assertThat(report(fight).damage().total().perSecond()).isEqualTo(10);
        assertThat(report(fight, 1, 5).damage().total().perSecond()).isEqualTo(25);
        assertThat(report(fight, 2, 2).damage().total().perSecond()).isNull();
        assertThat(page(report(fight, 2, 2), "nav small")).startsWith("unknown per second");
    }

    @Test
    void petsCountForTheLastOfTheirOwners() {
        Report report = report(play(
                pet("w1", "Wolf", "bard"),
                pet("w2", "Wolf", "bard"),
                pet("flea", "Flea", "w1"),
                apply(1, "knight", "Strike", "orc", 100),
                apply(1, "w1", "Strike", "orc", 60),
                apply(1, "w2", "Strike", "orc", 50),
                apply(1, "flea", "Strike", "orc", 1)));

        assertThat(report.damage().byOwner())
                .extracting(Line::source, Line::amount)
                .containsExactly(tuple("bard", 111.0), tuple("knight", 100.0));
        assertThat(report.damage().bySource()).extracting(Line::source).containsExactly("knight", "w1", "w2", "flea");
        assertThat(page(report, "#damage .part")).startsWith("Wolf ×2 110").contains("Flea 1");
    }

    @Test
    void theChartMarksNoPetsDeath() {
        MemoryFight fight = play(
                pet("wolf", "Wolf", "bard"),
                apply(1, "knight", "Strike", "wolf", 100_000),
                apply(2, "knight", "Strike", "orc", 100_000));

        assertThat(report(fight).deathCount()).isEqualTo(2);
        assertThat(Jsoup.parse(ReportPage.render(report(fight), fight, null)).select("#pace rect.active"))
                .extracting(mark -> mark.attr("x"))
                .containsExactly("2");
    }

    @Test
    void actorsThatOwnEachOtherKeepTheirOwnHits() {
        Report report = report(play(pet("a", "A", "b"), pet("b", "B", "a"), apply(1, "a", "Strike", "orc", 5)));

        assertThat(report.damage().byOwner()).extracting(Line::source).containsExactly("a");
    }

    @Test
    void overhealRanksNobody() {
        Report report = report(play(
                apply(1, "knight", "Strike", "orc", 100),
                apply(2, "bard", "Mend", "orc", 90),
                apply(3, "knight", "Mend", "orc", 900)));

        assertThat(report.healing().byOwner())
                .extracting(Line::source, Line::effectivePerSecond)
                .containsExactly(tuple("bard", 30.0), tuple("knight", 10 / 3.0));
        assertThat(page(report, "#healing tbody tr")).startsWith("bard 90 30 90.0%");
    }

    @Test
    void aCrowdOfOtherDeathsDoesNotHideAPlayers() {
        String slaughter = times(
                Report.MOST_LISTED + 1,
                pet("imp", "Imp", "bard"),
                apply(0, "orc", "Strike", "imp", 10_000),
                "{'type':'despawn','actor':'imp'}");
        Report report = report(play(slaughter, apply(1, "orc", "Strike", "knight", 10_000)));

        assertThat(report.deathCount()).isEqualTo(502);
        assertThat(report.playerDeaths()).extracting(Death::actor).containsExactly("knight");
        assertThat(page(report, "#deaths")).startsWith("Deaths Players Sir Kay").endsWith("Imp bard 501");
    }

    @Test
    void aCrowdWithNoRecapsSaysSo() {
        String slaughter = times(
                11,
                "{'type':'spawn','actor':'imp'}",
                apply(0, "orc", "Strike", "imp", 10_000),
                "{'type':'despawn','actor':'imp'}");

        assertThat(page(report(play(slaughter)), "#deaths")).contains("imp 11", "too many to recap");
    }

    @Test
    void aRecapSaysWhatItLeavesOut() {
        String flickers = times(
                17,
                apply(1, "bard", "Mark", "knight"),
                apply(1, "orc", "Strike", "knight", 1),
                "{'type':'remove','target':'knight','effect':'Mark'}");
        Report report = report(play(flickers, apply(5, "orc", "Strike", "knight", 10_000)));

        assertThat(page(report, "#deaths")).contains("And 8 earlier hits").endsWith("and 7 more");
    }

    @Test
    void theEndSaysHowTheFightCameOut() {
        MemoryFight fight = play("{'t':5,'type':'end','meta':{'outcome':'lost'}}");

        assertThat(page(report(fight), ".outcome")).isEqualTo("lost");
        assertThat(report(fight, 0, 4).outcome()).isNull();
    }
}
