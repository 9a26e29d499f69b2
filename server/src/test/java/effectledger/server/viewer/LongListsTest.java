package effectledger.server.viewer;

import static effectledger.server.viewer.Brawl.times;
import static org.assertj.core.api.Assertions.assertThat;

import effectledger.replay.Fight;
import java.util.HashSet;
import java.util.Set;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Whatever the viewer cuts, it says so and leads to the rest. */
class LongListsTest extends BrowserFixture {
    @Test
    void lanesAreCountedKeepTheKillingHitAndCanAllBeReached() {
        serve(Brawl.play(
                "lanes",
                "'type':'spawn','actor':'orc'",
                "'type':'spawn','actor':'elf'",
                times(210, "'type':'apply','effect':'Aura#','target':'orc'"),
                times(210, "'type':'apply','effect':'Jab#','target':'orc'"),
                "'t':1,'type':'apply','effect':'Slay','target':'orc'",
                "'t':2,'type':'end'"));

        open("match=lanes&tab=Report");
        browser.see(".lanes", "421 effects", "200 of the 421");
        assertThat(browser.texts(".lanes .label span")).startsWith("Slay").contains("Aura1", "Jab1");
        browser.click(".lanes .cut button", "Show more");
        browser.see(".lanes", "400 of the 421");
        Set<String> seen = new HashSet<>(browser.texts(".lanes .label span"));
        browser.click(".lanes .cut button", "Show others");
        browser.see(".lanes", "21 of the 421");
        seen.addAll(browser.texts(".lanes .label span"));
        assertThat(seen).hasSize(421);

        browser.choose("Table", "Uptime");
        browser.see(".lists .cut", "The first 100 of 210 rows");
        browser.click(".lists .cut button", "Show all");
        browser.seeCount(".lists tbody tr", 210);

        open("match=lanes&seq=1");
        browser.click(".lists .cut button", "Later events");
        browser.see(".lists .cut", "starts at event 41");
    }

    @Test
    void deathsGoOnPastWhatOneReportHolds() {
        serve(Brawl.play(
                "deaths",
                times(510, "'t':#,'type':'spawn','actor':'imp#'\n'type':'apply','effect':'Slay','target':'imp#'")));

        open("match=deaths&tab=Deaths");
        browser.see(".lists .cut", "The first 100 of 510 deaths");
        browser.click(".lists .cut button", "Show the first 500");
        browser.click(".lists .cut button", "Go on from 8:20");
        browser.seeCount(".recap", 11);
        browser.see(".recap", "imp510 died");
    }

    @Test
    void differencesAndFindingsGoOnPastWhatOneAnswerHolds() {
        serve(Brawl.play(
                "many",
                "'type':'spawn','actor':'orc'",
                "'type':'spawn','actor':'elf'",
                times(1001, "'type':'apply','effect':'Jab1','target':'orc'"),
                times(201, "'type':'observe','actor':'elf','attribute':'Health','value':#")));

        open("match=many&without=2&pick=what-if&tab=Findings");
        browser.see(".inspector .cut", "The first 30 of 1,001 commands newly refused");
        browser.click(".inspector .cut button", "Show the first 1,000");
        browser.click(".inspector .cut button", "Fetch the rest");
        browser.see(".inspector .cut button", "Show all 1,001");

        browser.click(".lists .cut button", "Later findings");
        browser.seeCount(".lists tbody tr", 1);
    }

    @Test
    void matchesAndTheirPlayersCanAllBeListed() {
        String players = times(5, "'type':'spawn','actor':'a#','player':'p-#'");
        serve(IntStream.range(0, 201)
                .mapToObj(number -> Brawl.play("m" + number, number == 0 ? players : ""))
                .toArray(Fight[]::new));

        open("");
        browser.click("td button", "2 more");
        browser.see("td a[href='#about=p-5']");
        browser.click(".cut button", "Show more");
        browser.seeCount("tbody tr", 201);
    }

    @Test
    void suspectsCanAllBeListed() {
        serve(Brawl.play("crowd", times(101, "'type':'spawn','actor':'a#','player':'p-#'"), "'type':'end'"));

        open("page=suspects");
        browser.see(".cut", "The first 100");
        browser.seeCount("tbody tr", 100);
        browser.click(".cut button", "Show more");
        browser.seeCount("tbody tr", 101);
    }
}
